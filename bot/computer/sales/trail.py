"""Planning a dash with `trail`, where tokens wall each other in: expectimax on bitboards.

Morra is searched as if the seats moved in turn, each by a random number of fingers.
"""

from collections.abc import Iterator, Sequence

from bot.computer.budget import SearchBudget
from bot.computer.sales.aisles import PIPS
from bot.computer.sales.outlook import THROWN_AWAY, WON, Outlook, chance
from bot.games import Direction, Square
from bot.games.sales import Sales, morra

_DEEPEST = 24
_THING, _DOOR, _FADING = 0.7, 0.9, 0.9
"""What a thing and an open exit are worth while in reach, and what is left of that at each step."""

_Floor = tuple[tuple[int, ...], tuple[int, ...], int, int]
"""The tokens and their counts, by place in the order of play; the things; the squares off trail."""


def plans(view: Sales, seat: int, budget: SearchBudget) -> Iterator[Outlook]:
    """Ever better ones, each looking one more move ahead. Raises `OutOfTime`."""
    search = _Search(view, seat, budget)
    for depth in range(_DEEPEST):
        search.cut_short = False
        yield search.outlook(depth)
        if not search.cut_short:
            return


class _Search:
    """The seat that plans is at place 0, and takes all the others to be against it."""

    def __init__(self, view: Sales, seat: int, budget: SearchBudget) -> None:
        shop, floor = view.shop, view.floor
        seats = [each for each in shop.seats_from(seat) if each in view.still_in]
        self._shop, self._thought, self._stride = shop, budget, shop.side + 1
        self._corners = self._bits(shop.starts)
        self._squares = self._bits(shop.grid.squares())
        self._doors = [self._bits([shop.exit(each)]) for each in seats]
        self._own = [self._bits([at for at, by in floor.things.items() if by == s]) for s in seats]
        self._start: _Floor = (
            tuple(self._bits([floor.token(each)]) for each in seats),
            tuple(floor.collected[each - 1] for each in seats),
            self._bits(list(floor.things)),
            self._squares & ~self._bits(list(floor.trail)),
        )
        self.cut_short = False

    def outlook(self, depth: int) -> Outlook:
        dashes = {
            heading: chances
            for heading in Direction
            if (chances := self._dash(self._start, 0, heading, depth))
        }
        return Outlook(self._worth(self._start, 1, depth), dashes)

    def _bits(self, squares: Sequence[Square]) -> int:
        return sum(1 << (row * self._stride + column) for column, row in squares)

    def _worth(self, floor: _Floor, first: int, depth: int) -> float:
        """With the next move due to the first place from `first` that has one."""
        if not depth:
            self.cut_short = True
            return self._guess(floor)
        self._thought.spend(1)
        places = len(floor[0])
        for place in ((first + later) % places for later in range(places)):
            ways = [
                c for heading in Direction if (c := self._dash(floor, place, heading, depth - 1))
            ]
            if not ways:
                continue
            best = min if place else max
            if self._shop.morra:
                by_fingers = list(map(best, zip(*ways, strict=True)))[: morra.MOST_FINGERS]
                return max(0, sum(by_fingers) / morra.MOST_FINGERS)
            return max(0, best(map(sum, ways)) / len(PIPS))
        counts = floor[1]
        return WON / counts.count(counts[0]) if counts[0] == max(counts) else 0

    def _dash(self, floor: _Floor, place: int, heading: Direction, depth: int) -> list[float]:
        """The chances after each roll, or none if the direction is not legal."""
        (tokens, counts, things, free), chances = floor, list[float]()
        at, own = tokens[place], self._own[place]
        shift = 1 if heading in (Direction.EAST, Direction.WEST) else self._stride
        while len(chances) < len(PIPS):
            ahead = at << shift if heading in (Direction.EAST, Direction.SOUTH) else at >> shift
            if not ahead & free & ~own:
                at_the_door = at == self._doors[place] and not ahead & self._squares
                if at_the_door and self._is_open(place, counts, things):
                    chances.append(self._leaving(place, counts))
                return chances + chances[-1:] * (len(PIPS) - len(chances))
            if (at := ahead) & things:
                things ^= at
                counts = (*counts[:place], counts[place] + 1, *counts[place + 1 :])
            free ^= at & ~self._corners
            tokens = (*tokens[:place], at, *tokens[place + 1 :])
            chances.append(self._worth((tokens, counts, things, free), place + 1, depth))
        return chances

    def _is_open(self, place: int, counts: tuple[int, ...], things: int) -> bool:
        shop = self._shop
        return not (
            shop.return_home and counts[place] < shop.players and things & ~self._own[place]
        )

    def _leaving(self, place: int, counts: tuple[int, ...]) -> float:
        if counts[place] == max(counts):
            return 0 if place else WON
        if not place:
            return THROWN_AWAY
        return WON / counts.count(counts[0]) if counts[0] == max(counts) else 0

    def _guess(self, floor: _Floor) -> float:
        self._thought.spend(1)
        own, *others = (self._prospects(floor, place) for place in range(len(floor[0])))
        return chance(1.5 * (own - max(others)))

    def _prospects(self, floor: _Floor, place: int) -> float:
        """Things in hand, and what the token can still get to."""
        tokens, counts, things, free = floor
        leads = counts[place] == max(counts) and self._is_open(place, counts, things)
        ring, stride, door = tokens[place], self._stride, self._doors[place] if leads else 0
        unseen, near, total = free & ~self._own[place] & ~ring, 1.0, float(counts[place])
        while ring:
            if ring & things:
                total += _THING * near * (ring & things).bit_count()
            if ring & door:
                total += _DOOR * near
            ring = (ring << 1 | ring >> 1 | ring << stride | ring >> stride) & unseen
            unseen ^= ring
            near *= _FADING
        return total
