"""Moves that are typed, with `/move` or into the bot's DM."""

from collections.abc import Awaitable, Callable, Sequence

from bot.core.events import Dispatcher, Event
from bot.core.i18n import say
from bot.core.refusals import NotAllowed, refusal
from bot.core.screen import Screen
from bot.core.services import Core, Service, needs
from bot.features.boards.cog.showing import Showing
from bot.features.boards.cog.updater import BoardUpdater
from bot.features.boards.store import posts_of
from bot.features.boards.views.screens import view_of
from bot.features.matches.model.match import Match
from bot.features.matches.model.stored import CHANNEL, MATCH_CHANGED
from bot.features.matches.service import Matches
from bot.features.turns import views
from bot.features.turns.model import moves_in, wants_to_resign, wants_to_undo
from bot.features.turns.service import Turns
from bot.games import Hand, Refusal
from bot.games.actions import Move

Answer = Callable[[Screen | str], Awaitable[None]]
"""Tells the typist, and nobody else: what was typed may be a hand."""


class Typing(Service):
    """One thing that one player has typed."""

    _matches = needs(Matches)
    _turns = needs(Turns)
    _boards = needs(BoardUpdater)

    def __init__(self, core: Core, user_id: int, answer: Answer, *, in_dm: bool = False) -> None:
        super().__init__(core)
        self.user_id, self.answer, self.in_dm = user_id, answer, in_dm
        self.game: int | None = None
        """Its number, for the log, once it is known."""

    async def command(self, match: Match, text: str) -> None:
        """What was typed with `/move`."""
        if moves := moves_in(text):
            await self.move(match.number, match.stored.prompt, moves)
        else:
            await self._not_a_move(match, text)

    async def move(self, number: int, prompt: int, moves: Sequence[Move]) -> None:
        self.game = number
        try:
            match = await self._turns.move(number, self.user_id, prompt, moves)
        except Refusal as refused:
            match = await self._matches.get(number)
            seat, link = match.seat_of(self.user_id), await self._link(match)
            await self.answer(views.not_moved(view_of(match), seat, refusal(refused), link))
            await self._boards.keep_in_sight(match, self._board(match))
            return
        if match.game.actions[-1].move == moves[0]:
            moves = moves[:1]  # nothing is played after a move that ends the game
        await self.answer(views.moved(view_of(match), moves, in_dm=self.in_dm))
        # The answer has covered the board. A DM that was refused before is open now.
        await self._boards.show(number, self._board(match), Showing(buried=True, rewrite=True))

    async def direct_message(self, text: str) -> None:
        """A hand, or another move if just one game that is played by DM is waiting for it."""
        games = [m for m in await self._matches.of_user(self.user_id) if m.view().has_secrets]
        moves = moves_in(text)
        hand = moves[0] if moves and isinstance(moves[0], Hand) else None
        meant = [match for match in games if moves and self._awaits(match, moves[0])]
        if hand and len(meant) > 1:
            await self.answer(views.which_game([view_of(match) for match in meant], hand))
            return
        if moves and not meant:
            meant = games  # if that is just one, its own rules say best why that is not due
        if len(meant) == 1:
            await self._check_it_was_shown(meant[0])
            await self.move(meant[0].number, meant[0].stored.prompt, moves)
        elif hand:
            raise NotAllowed("no_hand_due")
        elif len(games) == 1:
            await self._not_a_move(games[0], text)
        else:
            await self.answer(say(views.DM_HELP_FOR_SEVERAL if games else views.DM_HELP))

    async def _not_a_move(self, match: Match, text: str) -> None:
        seen, seat = view_of(match), match.acting_seat(self.user_id)
        if wants_to_resign(text):
            await self.answer(views.confirm_resigning(seen, seat))
        else:
            words = views.how_to_undo if wants_to_undo(text) else views.not_read
            await self.answer(words(seen, seat, await self._link(match)))
            await self._boards.keep_in_sight(match, self._board(match))

    async def _check_it_was_shown(self, match: Match) -> None:
        """Or a hand that is typed again, for want of an answer, would be thrown in a new round."""
        posts = await self.db.look_up(posts_of, match.number)
        seen = (posts.get(seat) for seat in (CHANNEL, match.seat_of(self.user_id)))
        kept = [post for post in seen if post and post.message_id and not post.closed]
        if kept and all(post.behind and post.turn != match.stored.turn for post in kept):
            self.core.get(Dispatcher).remind(Event(MATCH_CHANGED, match.number))
            raise NotAllowed("round_not_shown")

    def _awaits(self, match: Match, move: Move) -> bool:
        seat = match.seat_of(self.user_id)
        return any(type(legal) is type(move) for legal in match.view(seat).legal(seat))

    def _board(self, match: Match) -> int:
        return match.seat_of(self.user_id) if self.in_dm else CHANNEL

    async def _link(self, match: Match) -> str:
        return await self._boards.link(match, self._board(match))
