"""Planning a dash where there is no trail.

Tokens pass through each other, so a rival matters only for when they take a thing and when they
leave. With those as chances for each turn, a seat's own game is small enough to solve: a chance of
winning for every square, given the things that are left and the count to match.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from operator import itemgetter, sub

from bot.computer.budget import SearchBudget
from bot.computer.sales.aisles import turns_to_leave, turns_to_take, walk
from bot.computer.sales.outlook import THROWN_AWAY, WON, Outlook, chance, rivals, wanted
from bot.games import Direction, Square
from bot.games.sales import Sales, morra

HEADINGS = (Direction.NORTH, Direction.SOUTH, Direction.EAST, Direction.WEST)
_SETTLED = 0.002
_HASTE = 0.995
"""So that a win now is better than one as certain later."""

Chances = list[float]
"""By square, counted along the rows."""
_OUT = -1
_Endings = dict[frozenset[int], list[int]]
"""By the things that are left, the squares that a dash ends on. One that leaves ends on `_OUT`."""


def plans(view: Sales, seat: int, budget: SearchBudget) -> Iterator[Outlook]:
    """Ever better ones, each looking one more taking ahead. Raises `OutOfTime`."""
    planner = _Planner(view, seat, budget)
    for takings in range(1, len(view.floor.things) + 2):
        yield planner.outlook(takings)


@cache
def _paths(side: int) -> list[tuple[int, ...]]:
    """The squares that the highest roll enters, for each square and each of `HEADINGS` from it."""
    return [
        path
        for row in range(side)
        for column in range(side)
        for path in (
            *(tuple(r * side + column for r in walk(side, row, way)) for way in (-1, 1)),
            *(tuple(row * side + c for c in walk(side, column, way)) for way in (1, -1)),
        )
    ]


@cache
def _ends(side: int) -> list[int]:
    return [square for path in _paths(side) for square in path]


@cache
def _crossing(side: int) -> list[set[int]]:
    """By square, which of `_paths` enter it."""
    crossing: list[set[int]] = [set() for _ in range(side * side)]
    for number, path in enumerate(_paths(side)):
        for square in path:
            crossing[square].add(number)
    return crossing


class _Planner:
    def __init__(self, view: Sales, seat: int, budget: SearchBudget) -> None:
        self._view, self._seat, self._thought = view, seat, budget
        self._side = side = view.shop.side
        self._things = frozenset(map(self._number, wanted(view.floor, seat)))
        self._rival = rivals(view, seat)[0]
        self._to_match = view.floor.collected[self._rival - 1]
        self._solved: dict[tuple[frozenset[int], int, int], tuple[Chances, Chances]] = {}
        self._latest: dict[tuple[frozenset[int], int], Chances] = {}
        self._followed: dict[frozenset[int], tuple[list[int], _Endings]] = {}
        door = view.shop.exit(seat)
        self._door = self._number(door)
        self._outward = {
            n
            for n, heading in enumerate(HEADINGS)
            if not view.shop.grid.holds(door.toward(heading))
        }
        self._to_the_door = _crossing(side)[self._door] | {4 * self._door + n for n in range(4)}

    def outlook(self, takings: int) -> Outlook:
        after = self._solve(self._things, self._to_match, takings)[1]
        places, elsewhere = self._dashes(self._things, self._to_match, takings)
        at, chances = self._number(self._view.floor.token(self._seat)), after + elsewhere
        dashes = {
            heading: [chances[place] for place in places[number * 6 : number * 6 + 6]]
            for number, heading in enumerate(HEADINGS, 4 * at)
        }
        return Outlook(after[at], dashes)

    def _number(self, square: Square) -> int:
        return square.row * self._side + square.column

    def _held(self, things: frozenset[int]) -> int:
        return self._view.floor.collected[self._seat - 1] + len(self._things) - len(things)

    def _solve(
        self, things: frozenset[int], to_match: int, takings: int
    ) -> tuple[Chances, Chances]:
        """The chances when the seat is about to move, and when it has just moved."""
        if solved := self._solved.get((things, to_match, takings)):
            return solved
        guess = [chance(0.8 * (self._held(things) - to_match))] * self._side**2
        if not takings:
            return guess, guess
        takes, leaves = self._threats(things, to_match)
        outdone = self._solve(things, to_match + 1, takings - 1)[0] if takes else guess
        places, elsewhere = self._dashes(things, to_match, takings)
        gather, calm = itemgetter(*places), _HASTE * (1 - takes - leaves)
        before = self._latest.get((things, to_match), guess)
        while True:
            after = [calm * a + takes * b for a, b in zip(before, outdone, strict=True)]
            before, last = self._best(gather(after + elsewhere)), before
            self._thought.spend(len(before))
            if max(map(abs, map(sub, before, last))) < _SETTLED:
                break
        self._latest[things, to_match] = before
        self._solved[things, to_match, takings] = before, after
        return before, after

    def _best(self, dashes: Sequence[float]) -> Chances:
        """By square, from the chances after each of its 24 dashes."""
        if self._view.shop.morra:
            by_fingers = (
                map(max, *(dashes[6 * heading + steps :: 24] for heading in range(4)))
                for steps in range(morra.MOST_FINGERS)
            )
            return [sum(each) / morra.MOST_FINGERS for each in zip(*by_fingers, strict=True)]
        by_heading = map(sum, zip(*[iter(dashes)] * 6, strict=True))
        return [best / 6 for best in map(max, *[by_heading] * 4)]

    def _dashes(
        self, things: frozenset[int], to_match: int, takings: int
    ) -> tuple[list[int], list[float]]:
        """Where to find the chance after every dash: at its square, or in the list that follows.

        That holds the chances after the dashes that take a thing or leave.
        """
        if things not in self._followed:
            self._followed[things] = self._follow(things)
        places, endings = self._followed[things]
        elsewhere: list[float] = []
        for left, squares in endings.items():
            after = self._solve(left, to_match, takings - 1)[1] if left != things else []
            leaving = WON if self._held(left) >= to_match else THROWN_AWAY
            elsewhere += [leaving if square == _OUT else after[square] for square in squares]
        return places, elsewhere

    def _follow(self, things: frozenset[int]) -> tuple[list[int], _Endings]:
        """The places for `_dashes`, and how those end that take a thing or leave."""
        side, shop = self._side, self._view.shop
        dashes: dict[frozenset[int], dict[int, list[int]]] = {}
        for number in self._to_the_door.union(*(_crossing(side)[thing] for thing in things)):
            (at, heading), left = divmod(number, 4), things
            for dash, square in enumerate(_paths(side)[number], 6 * number):
                is_open = not shop.return_home or not left or self._held(left) >= shop.players
                if at == _OUT or (at == self._door and heading in self._outward and is_open):
                    at = _OUT
                else:
                    at, left = square, left - {square} if square in left else left
                if at == _OUT or left is not things:
                    dashes.setdefault(left, {}).setdefault(at, []).append(dash)
        places = _ends(side).copy()
        alike = (each for by_square in dashes.values() for each in by_square.values())
        for place, each in enumerate(alike, side * side):
            for dash in each:
                places[dash] = place
        return places, {left: list(by_square) for left, by_square in dashes.items()}

    def _threats(self, things: frozenset[int], to_match: int) -> tuple[float, float]:
        """In one turn, the chances that the count to match rises, and that a rival wins."""
        view, side, rival = self._view, self._side, self._rival
        theirs, token = wanted(view.floor, rival), view.floor.token(rival)
        left = len(theirs) - (to_match - self._to_match)
        if to_match == self._to_match:
            turns = [turns_to_take(side, token, thing) for thing in theirs]
            takes = 0.8 / min(turns) + 0.02 * left if left else 0
            leaves = 0.8 / turns_to_leave(side, token, view.shop.exit(rival))
        else:
            takes, leaves = min(0.4, 0.1 + 0.4 * left / side) if left else 0, 0.12
        shut = view.shop.return_home and left and to_match < view.shop.players
        if shut or to_match < self._held(things):
            return min(takes, 0.9), 0
        return min(0.7 * takes, 0.9 - leaves), leaves
