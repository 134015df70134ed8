"""The rules of Blockade after its first two turns, on bitboards, for the exact search.

A tile is one bit, and `clear` is the tiles with no bagball. A side is a seat less one.
"""

from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from bot.computer.blockade.terrain import Terrain
from bot.games import Action
from bot.games.blockade import Blockade
from bot.games.blockade.pitch import Pitch
from bot.games.blockade.rules import TURN_LIMIT

NO_ROUTE = 1000

Drop = tuple[int, int, int]
"""A bagball's tile, then the mover's route and the other's once it is there."""


class TooHard(Exception):
    """The search has met more positions than it was allowed."""


class Turn(NamedTuple):
    landing: int
    bagball: int
    """0 if none is dropped."""


class Endgame(NamedTuple):
    """A position at the start of a turn. `token` and `balls` are the mover's."""

    clear: int
    token: int
    other: int
    side: int
    balls: int
    other_balls: int
    turns_left: int
    earlier: tuple[tuple[int, int, int], ...] = ()
    """The token, other and side of each earlier turn since the last bagball."""

    @classmethod
    def of(cls, view: Blockade) -> "Endgame":
        pitch, side = view.pitch, view.mover - 1
        *earlier, now = (
            (pitch.bit(tokens[mover - 1]), pitch.bit(tokens[2 - mover]), mover - 1)
            for tokens, mover in (*view.begun[:-1], (view.tokens, view.mover))
        )
        balls = view.balls_left[side], view.balls_left[1 - side]
        clear = pitch.open_tiles(view.bagballs)
        return cls(clear, *now, *balls, TURN_LIMIT - view.turns, tuple(earlier))

    @property
    def is_race(self) -> bool:
        return not self.balls and not self.other_balls

    def after(self, turn: Turn) -> "Endgame":
        clear, token, other, side, balls, other_balls, turns_left, earlier = self
        landing, bagball = turn
        if bagball:
            clear, balls, earlier = clear ^ bagball, balls - 1, ()
        else:
            earlier = (*earlier, (token, other, side))
        return Endgame(clear, other, landing, 1 - side, other_balls, balls, turns_left - 1, earlier)


class Rules:
    def __init__(self, pitch: Pitch, most_positions: float = inf) -> None:
        self.terrain, self._positions_left = Terrain(pitch), most_positions
        self.goals = pitch.bit(pitch.goal(1)), pitch.bit(pitch.goal(2))
        self.starts = self.goals[0] | self.goals[1]

    def count_position(self) -> None:
        self._positions_left -= 1
        if self._positions_left < 0:
            raise TooHard

    def route(self, clear: int, tile: int, side: int) -> int:
        if tile == self.goals[side]:
            return 0
        return self.terrain.route(clear, tile, side) or NO_ROUTE

    def mover_leads(self, at: Endgame) -> bool:
        """In a game that is over, by a goal or as a race, this is whether the mover has won."""
        own = self.route(at.clear, at.token, at.side)
        return own <= self.route(at.clear, at.other, 1 - at.side)

    def is_over(self, at: Endgame) -> bool:
        return (
            at.other == self.goals[1 - at.side]
            or not at.turns_left
            or at.earlier.count((at.token, at.other, at.side)) == 2
        )

    def landings(self, at: Endgame) -> list[int]:
        return sorted(self.terrain.landings(at.clear, at.token, at.other, at.side))

    def turns(self, at: Endgame) -> list[Turn]:
        """Every legal turn: by the lead that it leaves, then by the mover's own route."""
        ranked = sorted(
            (own - theirs if own else -NO_ROUTE, own, landing, bagball)
            for landing in self.landings(at)
            for bagball, own, theirs in self.drops(at, landing)
        )
        return [Turn(landing, bagball) for _, _, landing, bagball in ranked]

    def drops(self, at: Endgame, landing: int) -> list[Drop]:
        """Each legal way to end the turn after that step. With no legal tile, none is dropped."""
        own = self.route(at.clear, landing, at.side)
        drops = list(self.drops_on(at.clear, at, landing)) if at.balls and own else []
        return drops or [(0, own, self.route(at.clear, at.other, 1 - at.side))]

    def drops_on(self, tiles: int, at: Endgame, landing: int) -> Iterator[Drop]:
        """The legal bagballs among those tiles, after a step that has not reached the goal."""
        clear, other, side = at.clear, at.other, at.side
        own, _, own_chokes, *_ = self.terrain.way(clear, landing, side)
        theirs, _, their_chokes, *_ = self.terrain.way(clear, other, 1 - side)
        for tile in tiles_in(tiles & clear & ~(landing | other | self.starts)):
            # A route changes only if every shortest way crosses the tile.
            own_now = self.route(clear ^ tile, landing, side) if tile & own_chokes else own
            theirs_now = (
                self.route(clear ^ tile, other, 1 - side) if tile & their_chokes else theirs
            )
            if NO_ROUTE not in (own_now, theirs_now):
                yield tile, own_now, theirs_now

    def may_drop(self, at: Endgame, turn: Turn) -> bool:
        """Whether a turn that dropped a bagball in another position is legal in this one."""
        landing, bagball = turn
        return landing in self.landings(at) and any(self.drops_on(bagball, at, landing))


def tiles_in(tiles: int) -> Iterator[int]:
    while tiles:
        tile = tiles & -tiles
        yield tile
        tiles ^= tile


def actions_of(view: Blockade, turn: Turn) -> tuple[Action, ...]:
    """A token that has no legal step stays put without an action."""
    pitch = view.pitch
    steps = [step for step, tile in view.steps.items() if pitch.bit(tile) == turn.landing]
    tiles = [pitch.tile(turn.bagball)] if turn.bagball else []
    return (*(Action(view.mover, s) for s in steps), *(Action(view.mover, t) for t in tiles))
