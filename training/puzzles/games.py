"""The games that puzzles are taken from.

The players are the script's own, so that a change to the computer's levels changes no puzzle.
"""

from collections.abc import Iterator
from dataclasses import asdict
from functools import reduce
from random import Random
from typing import NamedTuple, cast

from bot.computer.blockade.endgame import NO_ROUTE, Endgame, Rules, Turn, actions_of, tiles_in
from bot.games import Game
from bot.games.blockade import Blockade
from bot.games.blockade.pitch import Pitch
from bot.games.blockade.rules import BAGBALLS

ENDINGS = 20
ENDING_TURNS = 3
AIMS = range(7, 13)
"""Both players keep both routes near one of these, so that a game ends in a close, short race."""


class Played(NamedTuple):
    turns: tuple[Turn, ...]
    at: Endgame

    def as_game(self, pitch: Pitch) -> Game:
        game = Game(Blockade.start(asdict(pitch)))
        for turn in self.turns:
            game = reduce(Game.play, actions_of(cast(Blockade, game.position), turn), game)
        return game


def endings(pitch: Pitch, balls_left: int, dice: Random) -> Iterator[Played]:
    """One new game up to that many bagballs left, with its last few turns played several ways."""
    players, turns = _Players(pitch, dice), 2 * BAGBALLS - balls_left
    start = Played((), Endgame.of(Blockade(pitch, pitch.starts)))
    if opening := players.play(start, turns - ENDING_TURNS):
        yield from filter(None, (players.play(opening, turns) for _ in range(ENDINGS)))


class _Players:
    """Each steps along a shortest route, then tries a few bagballs on or by the other's way."""

    def __init__(self, pitch: Pitch, dice: Random) -> None:
        self._rules, self._dice, self._aim = Rules(pitch), dice, dice.choice(AIMS)
        self._stride, self._all = pitch.stride, pitch.open_tiles(())

    def play(self, played: Played, until: int) -> Played | None:
        """None if the game ends sooner, or a player finds no tile."""
        turns, at = played
        while len(turns) < until:
            if not (turn := self._turn(at, is_first=len(turns) < 2)):
                return None
            turns, at = (*turns, turn), at.after(turn)
        return Played(turns, at)

    def _turn(self, at: Endgame, is_first: bool) -> Turn | None:
        rules, dice = self._rules, self._dice
        own, _, landing = min(
            (rules.route(at.clear, each, at.side), dice.random(), each)
            for each in sorted(rules.landings(at))
        )
        if not own:
            return None
        _, their_ways, *_ = rules.terrain.way(at.clear, at.other, 1 - at.side)
        barred = landing | at.other | (self._around(rules.starts) if is_first else rules.starts)
        free, by_walls = at.clear & ~barred, self._around(self._all & ~at.clear)
        tried = self._some(free & their_ways, 5) + self._some(free & self._around(their_ways), 2)
        merits = {}
        for tile in tried:
            own = rules.route(at.clear ^ tile, landing, at.side)
            theirs = rules.route(at.clear ^ tile, at.other, 1 - at.side)
            if NO_ROUTE not in (own, theirs):
                merits[tile] = (
                    bool(tile & by_walls) - abs(theirs - self._aim) - abs(own - self._aim)
                )
        return Turn(landing, max(merits, key=merits.__getitem__)) if merits else None

    def _some(self, tiles: int, most: int) -> list[int]:
        return self._dice.sample(list(tiles_in(tiles)), min(most, tiles.bit_count()))

    def _around(self, tiles: int) -> int:
        across = (tiles | tiles << 1 | tiles >> 1) & self._all
        return (across | across << self._stride | across >> self._stride) & self._all
