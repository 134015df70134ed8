"""The shop floor as a few integers, which is many times quicker to try dashes on than `Floor`.

A square is a number, and a set of squares has their bits. A spare column keeps the rows apart.
"""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from bot.computer.sales.aisles import PIPS
from bot.games import Direction, Square
from bot.games.sales.floor import Floor
from bot.games.sales.shop import Shop
from bot.games.squares import Grid

GONE = -1
"""The square of a token that has left or dropped out."""
_HEADINGS = tuple(Direction)


def number(side: int, square: Square) -> int:
    return square.row * (side + 1) + square.column


def square_at(side: int, at: int) -> Square:
    row, column = divmod(at, side + 1)
    return Square(column, row)


def bits(side: int, squares: Iterable[Square]) -> int:
    return sum(1 << number(side, square) for square in squares)


def numbers(squares: int) -> list[int]:
    found = []
    while squares:
        found.append(squares.bit_length() - 1)
        squares ^= 1 << found[-1]
    return found


class BitFloor(NamedTuple):
    """Its tuples run by seat."""

    shop: Shop
    exits: tuple[int, ...]
    tokens: tuple[int, ...]
    collected: tuple[int, ...]
    wanted: tuple[int, ...]
    """The things that the others laid."""
    free: int
    """The squares that are not trail."""

    @classmethod
    def of(cls, floor: Floor) -> "BitFloor":
        side, seats, things = floor.shop.side, floor.shop.seats_from(1), floor.things
        return cls(
            floor.shop,
            tuple(number(side, floor.shop.exit(seat)) for seat in seats),
            tuple(number(side, token) if token else GONE for token in floor.tokens),
            floor.collected,
            tuple(bits(side, (at for at in things if things[at] != seat)) for seat in seats),
            _all_squares(side) & ~bits(side, floor.trail),
        )

    def things_to_open_exit(self, seat: int) -> int:
        if not self.shop.return_home:
            return 0
        short = self.shop.players - self.collected[seat - 1]
        return max(0, min(short, self.wanted[seat - 1].bit_count()))

    def enterable(self, seat: int) -> int:
        """With a trail, the squares that do not stop the seat's token."""
        # Any other seat wants all of this one's things.
        own = self.wanted[seat % len(self.wanted)] & ~self.wanted[seat - 1]
        return self.free & ~own

    def dashes(self, seat: int) -> dict[Direction, list["BitFloor"]]:
        """For each legal direction, the floor after each number of steps from 1."""
        dashes = {}
        for heading, path in zip(
            _HEADINGS, paths(self.shop.side, self.tokens[seat - 1]), strict=True
        ):
            if floors := self._along(seat, path):
                dashes[heading] = floors + floors[-1:] * (len(PIPS) - len(floors))
        return dashes

    def _along(self, seat: int, path: tuple[tuple[int, bool], ...]) -> list["BitFloor"]:
        """After each step, until the token leaves or is stopped."""
        shop, exits, tokens, collected, wanted, free = floor = self
        before, after, floors = tokens[: seat - 1], tokens[seat:], []
        for at, bounces in path:
            at_the_exit = floor.tokens[seat - 1] == exits[seat - 1]
            if bounces and at_the_exit and not floor.things_to_open_exit(seat):
                floors.append(floor._replace(tokens=(*before, GONE, *after)))
                break
            if shop.trail:
                if bounces or not self.enterable(seat) >> at & 1:
                    break
                if at not in exits:  # which are the corners where players start
                    free ^= 1 << at
            if wanted[seat - 1] >> at & 1:
                collected = (*collected[: seat - 1], collected[seat - 1] + 1, *collected[seat:])
                wanted = tuple(each & ~(1 << at) for each in wanted)
            floor = BitFloor(shop, exits, (*before, at, *after), collected, wanted, free)
            floors.append(floor)
        return floors


@cache
def paths(side: int, start: int) -> tuple[tuple[tuple[int, bool], ...], ...]:
    """For each direction, the squares that the highest roll enters, and whether by a bounce."""
    found = []
    for heading in Direction:
        at, path = square_at(side, start), []
        for _ in PIPS:
            if bounces := not Grid(side, side).holds(at.toward(heading)):
                heading = heading.opposite
            at = at.toward(heading)
            path.append((number(side, at), bounces))
        found.append(tuple(path))
    return tuple(found)


@cache
def _all_squares(side: int) -> int:
    return bits(side, Grid(side, side).squares())
