"""Moves that are typed, with `/move` or into the bot's DM."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from bot.chat import tables
from bot.chat.posting import Poster
from bot.games import Hand, Refusal, Unreadable
from bot.games.actions import Move
from bot.games.typed import read_moves
from bot.play import CHANNEL, Match, NotAllowed, Play
from bot.present import notes
from bot.present.refusals import refusal
from bot.present.screen import Screen

Answer = Callable[[Screen | str], Awaitable[None]]
"""Tells the typist, and nobody else: what was typed may be a hand."""


@dataclass
class Typing:
    play: Play
    poster: Poster
    user_id: int
    in_dm: bool = False
    game: int | None = None
    """Its number, for the log, once it is known."""

    async def move(self, number: int, prompt: int, moves: Sequence[Move], answer: Answer) -> None:
        self.game = number
        try:
            match = await self.play.turns.move(number, self.user_id, prompt, moves)
        except Refusal as refused:
            match = await self.play.matches.get(number)
            seat, link = match.seat_of(self.user_id), await self._link(match)
            await answer(notes.not_moved(tables.table(match), seat, refusal(refused), link))
            return
        link = await self._link(match)
        await answer(notes.moved(tables.table(match), moves, link, in_dm=self.in_dm))
        if self.in_dm:
            # Their DMs are open now, even if one was refused before.
            await self.poster.show(number, match.seat_of(self.user_id))
        await self.poster.refresh(number)

    async def direct_message(self, text: str, answer: Answer) -> None:
        """A hand, or another move if just one game that is played by DM is waiting for it."""
        games = [m for m in await self.play.matches.of_user(self.user_id) if m.view().has_secrets]
        try:
            moves = read_moves(text)
        except Unreadable:
            moves = ()
        hand = moves[0] if moves and isinstance(moves[0], Hand) else None
        meant = [match for match in games if moves and self._awaits(match, moves[0])]
        if hand and len(meant) > 1:
            await answer(notes.which_game([tables.table(match) for match in meant], hand))
            return
        if hand and not meant:
            meant = games  # if that is just one, its own rules say best why no hand is due
        if len(meant) == 1:
            await self._check_it_was_shown(meant[0])
            await self.move(meant[0].number, meant[0].stored.prompt, moves, answer)
        elif hand:
            raise NotAllowed("no_hand_due")
        else:
            await answer(notes.dm_help(await self._link(games[-1]) if games else ""))

    async def _check_it_was_shown(self, match: Match) -> None:
        """Or a hand that is typed again, for want of an answer, would be thrown in a new round."""
        posts = await self.play.posts.of(match.number)
        seen = (posts.get(seat) for seat in (CHANNEL, match.seat_of(self.user_id)))
        kept = [post for post in seen if post and post.message_id and not post.closed]
        if kept and all(post.behind and post.turn != match.stored.turn for post in kept):
            await self.poster.refresh(match.number)
            raise NotAllowed("round_not_shown")

    def _awaits(self, match: Match, move: Move) -> bool:
        seat = match.seat_of(self.user_id)
        return any(type(legal) is type(move) for legal in match.view(seat).legal(seat))

    async def _link(self, match: Match) -> str:
        return await self.poster.link(match, match.seat_of(self.user_id) if self.in_dm else CHANNEL)
