"""The buttons on private notes, which ask one player one question."""

from collections.abc import Awaitable

from bot.core.discord.cogs import Cog
from bot.core.discord.replies import Tap
from bot.core.refusals import refusal
from bot.core.services import needs
from bot.features.boards.model import Verb
from bot.features.boards.views.screens import view_of
from bot.features.matches.cog import match_button
from bot.features.matches.model.match import Match
from bot.features.matches.service import Matches
from bot.features.turns import views
from bot.features.turns.cog.typed import Typing
from bot.features.turns.service import Turns
from bot.games import Refusal
from bot.games.actions import parse_move

_NO_LONGER_PLAYING = ("game_over", "dropped_out")


class Questions(Cog):
    _turns = needs(Turns)
    _matches = needs(Matches)

    @match_button(Verb.TYPED_HAND)
    async def _typed_hand(self, tap: Tap, match: Match) -> None:
        typing = Typing(self.core, tap.reply.user_id, tap.reply.replace, in_dm=True)
        await typing.move(match.number, tap.press.prompt, [parse_move(tap.press.argument)])

    @match_button(Verb.RESIGN)
    async def _resign(self, tap: Tap, match: Match) -> None:
        cost = int(tap.press.argument) if tap.press.argument.isdecimal() else None
        await self._close(tap, self._turns.resign(match.number, tap.reply.user_id, cost))

    @match_button(Verb.CALL_OFF_NOW, Verb.RETRACT)
    async def _call_off(self, tap: Tap, match: Match) -> None:
        agree = tap.press.verb == Verb.CALL_OFF_NOW
        await self._close(tap, self._turns.call_off(match.number, tap.reply.user_id, agree=agree))

    @match_button(Verb.PLAY_ON)
    async def _play_on(self, tap: Tap, match: Match) -> None:
        seat = match.seat_of(tap.reply.user_id)
        await tap.reply.replace(views.after_asking(view_of(match), seat))

    async def _close(self, tap: Tap, change: Awaitable[Match]) -> None:
        reply = tap.reply
        try:
            match = await change
        except Refusal as refused:
            match = await self._matches.get(tap.press.number)
            if refused.reason == "cost_changed":
                seat, why = match.acting_seat(reply.user_id), refusal(refused)
                await reply.replace(views.confirm_resigning(view_of(match), seat, why))
                return
            if refused.reason not in _NO_LONGER_PLAYING:
                raise
        await reply.replace(views.after_asking(view_of(match), match.seat_of(reply.user_id)))
