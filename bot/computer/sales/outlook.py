"""What each of a seat's next dashes is worth, and the simplest way of telling."""

from dataclasses import dataclass
from math import exp

from bot.computer.sales.bit_floor import GONE, BitFloor, numbers
from bot.computer.sales.distances import to_leave, to_take
from bot.games import Direction, Square
from bot.games.sales import Sales
from bot.games.sales.floor import Floor

WON, THROWN_AWAY = 1.0, -1.0
"""Leaving as a loser is worse than any position, however bad."""

_TURN = 0.13
"""What a turn is worth, in things."""


@dataclass(frozen=True)
class Outlook:
    """Chances of winning."""

    staying: float
    dashes: dict[Direction, list[float]]
    """For each legal direction, by the number of steps from 1."""

    def best(self, steps: int) -> float:
        """With the direction chosen once the steps are known, as in morra."""
        if not steps or not self.dashes:
            return self.staying
        return max(chances[steps - 1] for chances in self.dashes.values())


def chance(lead: float) -> float:
    """Of winning, when ahead by so many things."""
    return 1 / (1 + exp(-lead))


def wanted(floor: Floor, seat: int) -> list[Square]:
    return [square for square, owner in floor.things.items() if owner != seat]


def sensible_directions(floor: Floor, seat: int) -> list[Direction]:
    """Heading into a wall is the same as heading away from it, and looks foolish."""
    token = floor.token(seat)
    return [
        way
        for way in floor.directions(seat)
        if floor.shop.grid.holds(token.toward(way)) or floor.leaves(seat, token, way)
    ]


def rivals(view: Sales, seat: int) -> list[int]:
    """The one with the most things first."""
    others = (each for each in view.still_in if each != seat)
    return sorted(others, key=lambda each: -view.floor.collected[each - 1])


def glance(view: Sales, seat: int) -> Outlook:
    """One dash ahead: things in hand, less the turns to the next thing or, if ahead, the exit."""
    side, to_match = view.shop.side, view.floor.collected[rivals(view, seat)[0] - 1]

    def worth(floor: BitFloor) -> float:
        lead, token = floor.collected[seat - 1] - to_match, floor.tokens[seat - 1]
        if token == GONE:
            return WON if lead >= 0 else THROWN_AWAY
        if lead >= 0 and not floor.things_to_open_exit(seat):
            return chance(lead + 1 - _TURN * to_leave(side, floor.exits[seat - 1])[token])
        turns = (to_take(side, thing)[token] for thing in numbers(floor.wanted[seat - 1]))
        return chance(lead + 0.5 - _TURN * min(turns, default=0))

    now = BitFloor.of(view.floor)
    dashes = now.dashes(seat).items()
    return Outlook(worth(now), {heading: list(map(worth, floors)) for heading, floors in dashes})
