"""Moves that are typed, with `/move` or into the bot's DM."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from bot.chat import tables
from bot.chat.posting import Poster
from bot.games import Hand, Refusal
from bot.games.actions import Move
from bot.games.typed import read_hand
from bot.play import CHANNEL, Match, NotAllowed, Play
from bot.present import notes
from bot.present.refusals import refusal
from bot.present.screen import Screen
from bot.present.words import sentences

Answer = Callable[[Screen | str], Awaitable[None]]
"""Tells the typist, and nobody else: what was typed may be a hand."""


@dataclass(frozen=True)
class Typing:
    play: Play
    poster: Poster
    user_id: int
    in_dm: bool = False

    async def move(self, number: int, prompt: int, moves: Sequence[Move], answer: Answer) -> None:
        try:
            match = await self.play.turns.move(number, self.user_id, prompt, moves)
        except Refusal as refused:
            standing = notes.standing(tables.table(await self.play.matches.get(number)))
            await answer(sentences(refusal(refused), standing))
            return
        link = await self.poster.link(match, match.seat_of(self.user_id) if self.in_dm else CHANNEL)
        await answer(notes.moved(tables.table(match), moves, link, in_dm=self.in_dm))
        await self.poster.refresh(number)

    async def direct_message(self, text: str, answer: Answer) -> None:
        if (hand := read_hand(text)) is None:
            await answer(notes.DM_HELP)
            return
        games = [m for m in await self.play.matches.of_user(self.user_id) if m.view().has_secrets]
        waiting = [match for match in games if self._awaits_hand(match)]
        if len(waiting) > 1:
            await answer(notes.which_game([tables.table(match) for match in waiting], hand))
        elif len(only := waiting or games) == 1:
            # With one game that is not waiting, its own rules say best why not.
            await self.move(only[0].number, only[0].stored.prompt, [hand], answer)
        else:
            raise NotAllowed("no_hand_due")

    def _awaits_hand(self, match: Match) -> bool:
        seat = match.seat_of(self.user_id)
        return any(isinstance(move, Hand) for move in match.view(seat).legal(seat))
