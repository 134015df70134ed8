"""What each of a seat's next dashes is worth, and the simplest way of telling."""

from dataclasses import dataclass
from math import exp

from bot.computer.sales.aisles import PIPS, turns_to_leave, turns_to_take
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


def rivals(view: Sales, seat: int) -> list[int]:
    """The one with the most things first."""
    others = (each for each in view.still_in if each != seat)
    return sorted(others, key=lambda each: -view.floor.collected[each - 1])


def glance(view: Sales, seat: int) -> Outlook:
    """One dash ahead: things in hand, less the turns to the next thing or, if ahead, the exit."""
    side, to_match = view.shop.side, view.floor.collected[rivals(view, seat)[0] - 1]

    def worth(floor: Floor) -> float:
        lead, token = floor.collected[seat - 1] - to_match, floor.tokens[seat - 1]
        if token is None:
            return WON if lead >= 0 else THROWN_AWAY
        if lead >= 0 and floor.exit_open(seat):
            return chance(lead + 1 - _TURN * turns_to_leave(side, token, view.shop.exit(seat)))
        turns = (turns_to_take(side, token, thing) for thing in wanted(floor, seat))
        return chance(lead + 0.5 - _TURN * min(turns, default=0))

    return Outlook(
        worth(view.floor),
        {
            heading: [worth(view.floor.dash(seat, heading, steps)[0]) for steps in PIPS]
            for heading in view.floor.directions(seat)
        },
    )
