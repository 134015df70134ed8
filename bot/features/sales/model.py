"""What a direction may bring: the facts from which a hint or a review gives its reason."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

from bot.computer.sales.aisles import PIPS, turns_to_leave, turns_to_take
from bot.games import Direction, Square
from bot.games.sales import Sales, morra
from bot.games.sales.floor import Floor


@dataclass(frozen=True)
class DashFacts:
    """Each list is of the `lengths` that bring something about."""

    view: Sales
    seat: int
    heading: Direction
    lengths: Sequence[int]

    @cached_property
    def floors(self) -> dict[int, Floor]:
        return {n: self.view.floor.dash(self.seat, self.heading, n)[0] for n in self.lengths}

    @property
    def collecting(self) -> list[int]:
        held = self.view.score(self.seat)
        return [n for n, floor in self.floors.items() if floor.collected[self.seat - 1] > held]

    @property
    def leaving(self) -> list[int]:
        return [n for n, floor in self.floors.items() if floor.tokens[self.seat - 1] is None]

    @property
    def winning(self) -> list[int]:
        return [n for n in self.leaving if self._leads(self.floors[n])]

    @property
    def losing(self) -> list[int]:
        return [n for n in self.leaving if n not in self.winning]

    @property
    def boxed_in(self) -> list[int]:
        return [n for n, floor in self._staying.items() if not floor.directions(self.seat)]

    @property
    def lined_up(self) -> list[int]:
        """Those after which one move can collect a thing."""

        def reaches(floor: Floor) -> bool:
            longest = lengths_of(self.view)[-1]
            return any(floor.dash(self.seat, way, longest)[1].collected for way in Direction)

        return [n for n, floor in self._staying.items() if reaches(floor)]

    @property
    def may_leave(self) -> bool:
        return self._leads(self.view.floor) and self.view.floor.exit_open(self.seat)

    @property
    def turns_from_the_exit(self) -> float:
        shop = self.view.shop
        tokens = (floor.tokens[self.seat - 1] for floor in self.floors.values())
        door = shop.exit(self.seat)
        return fmean(turns_to_leave(shop.side, at, door) if at else 0 for at in tokens)

    @property
    def _staying(self) -> dict[int, Floor]:
        return {n: floor for n, floor in self.floors.items() if n not in self.leaving}

    def _leads(self, floor: Floor) -> bool:
        return floor.collected[self.seat - 1] >= max(
            floor.collected[each - 1] for each in self.view.still_in
        )


def lengths_of(view: Sales) -> range:
    """That a move can have, before the roll or the hands."""
    return range(1, morra.MOST_FINGERS + 1) if view.shop.morra else PIPS


def next_dash(view: Sales, heading: Direction) -> DashFacts:
    """The mover's."""
    lengths = [view.reveal.hands[view.mover].fingers] if view.reveal else PIPS
    return DashFacts(view, view.mover, heading, lengths)


def dashes_of(view: Sales, seat: int, lengths: Sequence[int]) -> list[DashFacts]:
    return [DashFacts(view, seat, way, lengths) for way in view.floor.directions(seat)]


def turns_from_a_rival(view: Sales, seat: int, square: Square) -> float:
    """How long the nearest would take to collect a thing there."""
    starts = (start for each, start in enumerate(view.shop.starts, 1) if each != seat)
    return min(turns_to_take(view.shop.side, start, square) for start in starts)
