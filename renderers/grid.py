"""Where the cells lie in the picture."""

from dataclasses import dataclass
from typing import Self

from renderers.canvas import WIDTH, Box
from renderers.scenes import Cell, Heading
from renderers.shapes import STEPS
from renderers.sprites import Point

_NUMBERS = 50
_LETTERS = 44
_MARGIN = 18


@dataclass(frozen=True)
class Grid:
    columns: int
    rows: int
    tile: int
    left: int
    top: int
    border: int
    """The room kept round the cells for bandages or walls."""

    @classmethod
    def below(cls, header: int, columns: int, rows: int, border: int) -> Self:
        """The largest grid that fits the picture's width, under a header of that height."""
        room = WIDTH - _NUMBERS - _MARGIN - 2 * border
        tile = room // columns
        left = _NUMBERS + border + room % columns // 2
        return cls(columns, rows, tile, left, header + _LETTERS + border, border)

    @property
    def box(self) -> Box:
        return self.span((0, 0), (self.columns - 1, self.rows - 1))

    @property
    def header(self) -> int:
        """Where the pavement begins."""
        return self.top - self.border - _LETTERS

    @property
    def bottom(self) -> int:
        """Where the pavement ends."""
        return self.box[3] + self.border + _MARGIN

    @property
    def seams(self) -> tuple[int, ...]:
        """Above the cells, and under the pavement."""
        return self.top - 4, self.bottom

    @property
    def numerals(self) -> int:
        """The size of type for a number that fills a cell. Few sizes, so that they stay cached."""
        return 36 if self.tile >= 64 else 30 if self.tile >= 50 else 25

    def span(self, first: Cell, last: Cell) -> Box:
        """The box from one cell's top left to another's bottom right."""
        left, top = self.left + first[0] * self.tile, self.top + first[1] * self.tile
        right, bottom = self.left + last[0] * self.tile, self.top + last[1] * self.tile
        return left, top, right + self.tile, bottom + self.tile

    def centre(self, cell: Cell, offset: Point = (0, 0)) -> Point:
        """A cell's middle, moved by an offset in tiles."""
        return (
            self.left + cell[0] * self.tile + round((0.5 + offset[0]) * self.tile),
            self.top + cell[1] * self.tile + round((0.5 + offset[1]) * self.tile),
        )

    def toward(self, cell: Cell, heading: Heading, tiles: float) -> Point:
        x, y = STEPS[heading]
        return self.centre(cell, (x * tiles, y * tiles))

    def letter(self, column: int) -> Point:
        return self.centre((column, 0))[0], self.top - self.border - _LETTERS // 2 - 2

    def number(self, row: int) -> Point:
        return self.left - self.border - _NUMBERS // 2 + 2, self.centre((0, row))[1]
