"""The buttons of a running game: on its board and DMs, and on the private questions that follow."""

from collections.abc import Awaitable

from bot.core.discord.cogs import Cog
from bot.core.discord.replies import Tap
from bot.core.i18n import say
from bot.core.refusals import refusal
from bot.core.services import needs
from bot.features.boards.cog.prompts import Prompts
from bot.features.boards.cog.showing import Showing
from bot.features.boards.cog.taps import board_button, redraw
from bot.features.boards.model import Verb
from bot.features.boards.views.board import presenter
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


class TurnButtons(Cog):
    _turns = needs(Turns)
    _matches = needs(Matches)
    _prompts = needs(Prompts)

    @board_button(Verb.MOVE)
    async def _move(self, tap: Tap, match: Match) -> None:
        moves = [parse_move(tap.press.argument)]
        match = await self._turns.move(match.number, tap.reply.user_id, tap.press.prompt, moves)
        await redraw(self, tap, match)

    @board_button(Verb.PICK)
    async def _pick(self, tap: Tap, match: Match) -> None:
        match.view().check_turn(match.acting_seat(tap.reply.user_id, tap.press.prompt))
        await redraw(self, tap, match, pick=tap.press)

    @board_button(Verb.UNDO)
    async def _undo(self, tap: Tap, match: Match) -> None:
        match = await self._turns.undo(match.number, tap.reply.user_id, tap.press.prompt)
        await redraw(self, tap, match)

    @board_button(Verb.ORDER)
    async def _order(self, tap: Tap, match: Match) -> None:
        reply, order = tap.reply, tap.press.argument or None
        match = await self._turns.order(match.number, reply.user_id, tap.press.prompt, order)
        await redraw(self, tap, match)
        if not order:
            await reply.note(say(views.ORDER_CANCELLED))
        elif match.orders[match.seat_of(reply.user_id)]:
            await reply.note(presenter(view_of(match)).ordered(order))

    @board_button(Verb.THROW_HERE)
    async def _throw_here(self, tap: Tap, match: Match) -> None:
        # It makes no move, so it is good whichever round it was posted in.
        seat = match.acting_seat(tap.reply.user_id)
        await self._prompts.show(match.number, seat, tap.reply, Showing(anew=True))

    @board_button(Verb.ASK_TO_RESIGN)
    async def _ask_to_resign(self, tap: Tap, match: Match) -> None:
        seat = match.acting_seat(tap.reply.user_id)
        await tap.reply.note(views.confirm_resigning(view_of(match), seat))

    @board_button(Verb.CALL_OFF)
    async def _call_off(self, tap: Tap, match: Match) -> None:
        reply, seat = tap.reply, match.acting_seat(tap.reply.user_id)
        if match.computer_plays_on(seat):
            why = say(views.COMPUTER_PLAYS_ON)
            await reply.note(views.confirm_resigning(view_of(match), seat, why))
        elif match.is_alone(seat):
            # Nobody else has to tap it, so a slip of the thumb would end the game.
            await reply.note(views.confirm_calling_off(view_of(match)))
        else:
            match = await self._turns.call_off(match.number, reply.user_id, agree=True)
            await redraw(self, tap, match)
            if not match.game.outcome:
                await reply.note(views.offered_to_call_off(view_of(match)))

    @match_button(Verb.TYPED_HAND)
    async def _typed_hand(self, tap: Tap, match: Match) -> None:
        typing = Typing(self.core, tap.reply.user_id, tap.reply.replace, in_dm=True)
        await typing.move(match.number, tap.press.prompt, [parse_move(tap.press.argument)])

    @match_button(Verb.RESIGN)
    async def _resign(self, tap: Tap, match: Match) -> None:
        cost = int(tap.press.argument) if tap.press.argument.isdecimal() else None
        await self._close(tap, self._turns.resign(match.number, tap.reply.user_id, cost))

    @match_button(Verb.CALL_OFF_NOW, Verb.RETRACT)
    async def _agree_or_retract(self, tap: Tap, match: Match) -> None:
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
