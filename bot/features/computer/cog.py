"""Setting the computer thinking whenever a game waits for it, and the Hint button."""

import asyncio

from bot.core.background import log_fault
from bot.core.db.errors import Unavailable
from bot.core.discord.cogs import Cog, on_event
from bot.core.discord.replies import Tap
from bot.core.events import FIRST_WAIT_SECONDS, LONGEST_WAIT_SECONDS
from bot.core.locks import Locks
from bot.core.logs import about
from bot.core.refusals import NotAllowed, refusal
from bot.core.services import Core, needs
from bot.features.boards.model import Verb
from bot.features.boards.views.screens import view_of
from bot.features.computer.service import Computer
from bot.features.computer.views import hint_played, hint_screen
from bot.features.matches.cog import match_button
from bot.features.matches.model.match import Match
from bot.features.matches.model.stored import MATCH_CHANGED
from bot.features.matches.service import Matches
from bot.features.matches.store.writing import note_hint
from bot.features.turns.service import Turns
from bot.games import Refusal
from bot.games.actions import parse_moves, written


class ComputerCog(Cog):
    _computer = needs(Computer)
    _matches = needs(Matches)
    _turns = needs(Turns)

    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self._locks = Locks()

    @on_event(MATCH_CHANGED, first=True)
    async def _start_thinking(self, match: Match) -> None:
        """Beside the posting. If the turn is missed, the match's timer tells of it again."""
        if match.computer_due:
            self.core.background.start(self._take_turn, match.number)

    async def _take_turn(self, number: int, wait: int = FIRST_WAIT_SECONDS) -> None:
        """Its move is another change, so the next computer's turn follows by itself."""
        try:
            async with self._locks[number]:
                await self._computer.move(number)
        except Exception as error:
            log_fault(error, about(number))
            if isinstance(error, Unavailable):
                again = self._take_turn, number, min(2 * wait, LONGEST_WAIT_SECONDS)
                asyncio.get_running_loop().call_later(wait, self.core.background.start, *again)

    @match_button(Verb.HINT)
    async def _hint(self, tap: Tap, match: Match) -> None:
        # It makes no move, so it is good whichever board it was posted on.
        reply, seat = tap.reply, match.acting_seat(tap.reply.user_id)
        await reply.think(private=True)
        match, moves = await self._computer.hint(match.number, reply.user_id)
        if (await self._matches.get(match.number)).stored.prompt != match.stored.prompt:
            raise NotAllowed("hint_overtaken")
        await self.db.write(note_hint, match.number)
        seen = view_of(match, seat)
        await reply.note(hint_screen(seen, seat, moves, seen.press(Verb.PLAY_HINT, written(moves))))

    @match_button(Verb.PLAY_HINT)
    async def _play_the_hint(self, tap: Tap, match: Match) -> None:
        reply, moves = tap.reply, parse_moves(tap.press.argument)
        if not moves:
            raise NotAllowed("unknown_button")
        try:
            await self._turns.move(match.number, reply.user_id, tap.press.prompt, moves)
        except Refusal as refused:
            is_old = refused.reason == "old_button"
            await reply.replace(refusal(NotAllowed("old_hint") if is_old else refused))
        else:
            await reply.replace(hint_played(view_of(match), moves))

    async def cog_unload(self) -> None:
        self._computer.thinking.pool.close()
