"""Squares and directions, as both games name them."""

from enum import Enum
from functools import lru_cache
from typing import NamedTuple


class Direction(Enum):
    NORTH = "n"
    SOUTH = "s"
    EAST = "e"
    WEST = "w"

    def __str__(self) -> str:
        return self.value

    @property
    def opposite(self) -> "Direction":
        return Direction({"n": "s", "s": "n", "e": "w", "w": "e"}[self.value])


_OFFSETS = {
    Direction.NORTH: (0, -1),
    Direction.SOUTH: (0, 1),
    Direction.EAST: (1, 0),
    Direction.WEST: (-1, 0),
}


class Square(NamedTuple):
    """Counted from 0 at the top left, so `a1` is `Square(0, 0)`."""

    column: int
    row: int

    def __str__(self) -> str:
        return f"{column_name(self.column)}{self.row + 1}"

    @classmethod
    def named(cls, letter: str, number: str) -> "Square":
        return cls(ord(letter) - ord("a"), int(number) - 1)

    def toward(self, direction: Direction) -> "Square":
        across, down = _OFFSETS[direction]
        return Square(self.column + across, self.row + down)


def column_name(column: int) -> str:
    return chr(ord("a") + column)


class Grid(NamedTuple):
    columns: int
    rows: int

    def holds(self, square: Square) -> bool:
        return 0 <= square.column < self.columns and 0 <= square.row < self.rows

    def squares(self) -> list[Square]:
        return list(_squares(self))

    @property
    def last(self) -> Square:
        return Square(self.columns - 1, self.rows - 1)


@lru_cache(maxsize=64)
def _squares(grid: Grid) -> tuple[Square, ...]:
    return tuple(Square(column, row) for column in range(grid.columns) for row in range(grid.rows))
