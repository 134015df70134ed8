"""Tokens, and how they make room when they share a cell."""

from collections.abc import Iterable, Mapping

from renderers import marks
from renderers.canvas import Canvas
from renderers.grid import Grid
from renderers.scenes import Cell, Piece
from renderers.sprites import Point

_NW, _NE, _SW, _SE = (-0.25, -0.25), (0.25, -0.25), (-0.25, 0.25), (0.25, 0.25)

# By the size of the crowd: each one's scale, and the offsets in tiles.
_LAYOUTS: dict[int, tuple[float, tuple[Point, ...]]] = {
    1: (1.0, ((0, 0),)),
    2: (0.66, ((-0.21, -0.21), (0.21, 0.21))),
    3: (0.58, (_SW, _SE, (0, -0.23))),
    4: (0.56, (_NW, _SE, _NE, _SW)),
    5: (0.5, ((-0.3, -0.3), (0.3, 0.3), (0.3, -0.3), (-0.3, 0.3), (0, 0))),
}


def draw_tokens(
    canvas: Canvas, grid: Grid, tokens: Iterable[Piece], shared: Iterable[Cell] = ()
) -> Mapping[Cell, tuple[Point, int]]:
    """Draw the tokens, leaving room for one more thing in each of the `shared` cells.

    Returns the middle and the size in pixels of that room, for each such cell.
    """
    crowds: dict[Cell, list[int | None]] = {}
    for token in tokens:
        crowds.setdefault(token.cell, []).append(token.seat)
    for cell in dict.fromkeys(shared):
        crowds.setdefault(cell, []).append(None)

    rooms = {}
    for cell, crowd in crowds.items():
        scale, offsets = _LAYOUTS[len(crowd)]
        size = round(grid.tile * scale)
        for seat, offset in zip(crowd, offsets, strict=True):
            if seat is None:
                rooms[cell] = grid.centre(cell, offset), size
            else:
                canvas.stamp(marks.token(size, seat), grid.centre(cell, offset))
    return rooms
