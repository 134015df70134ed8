"""The buttons of a running game: on its board, in its DMs and on its private prompts."""

from bot.core.discord.cogs import Cog
from bot.core.discord.replies import Tap
from bot.core.i18n import say
from bot.core.services import needs
from bot.features.boards.cog.prompts import Prompts
from bot.features.boards.cog.showing import Showing
from bot.features.boards.cog.taps import board_button, redraw
from bot.features.boards.model import Verb
from bot.features.boards.views.board import presenter
from bot.features.boards.views.screens import view_of
from bot.features.matches.model.match import Match
from bot.features.turns import views
from bot.features.turns.service import Turns
from bot.games.actions import parse_move


class TurnButtons(Cog):
    _turns = needs(Turns)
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
