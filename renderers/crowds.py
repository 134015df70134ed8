"""Tokens, and how they make room when they share a cell."""

from collections.abc import Iterable, Sequence

from renderers import marks
from renderers.canvas import Canvas
from renderers.grid import Grid
from renderers.scenes import Card, Cell, Piece
from renderers.sprites import Point

Room = tuple[Point, int]
"""A middle, and a size in pixels."""

_NW, _NE, _SW, _SE = (-0.45, -0.45), (0.45, -0.45), (-0.45, 0.45), (0.45, 0.45)

# By the size of the crowd: each one's share of a tile, and the offsets in units of that.
_LAYOUTS: dict[int, tuple[float, tuple[Point, ...]]] = {
    1: (1.0, ((0, 0),)),
    2: (0.66, ((-0.33, -0.33), (0.33, 0.33))),
    3: (0.58, (_SW, _SE, (0, -0.4))),
    4: (0.56, (_NW, _SE, _NE, _SW)),
    5: (0.5, ((-0.58, -0.58), (0.58, 0.58), (0.58, -0.58), (-0.58, 0.58), (0, 0))),
}
_SMALLEST = 36
"""Below this a phone cannot show a token's number, so a crowd spills over its cell instead."""


def lone_size(grid: Grid) -> int:
    """A token's size with a cell to itself. On small tiles it spills over, to be found at once."""
    return max(grid.tile, min(58, grid.tile + 8))


class Crowds:
    """The tokens' places, with room for one more thing in each of the `shared` cells."""

    def __init__(self, grid: Grid, tokens: Iterable[Piece], shared: Iterable[Cell] = ()) -> None:
        crowds: dict[Cell, list[int | None]] = {}
        for token in tokens:
            crowds.setdefault(token.cell, []).append(token.seat)
        for cell in dict.fromkeys(shared):
            crowds.setdefault(cell, []).append(None)

        self.rooms: dict[Cell, Room] = {}
        self._tokens: list[tuple[int, Room]] = []
        for cell, crowd in crowds.items():
            scale, offsets = _LAYOUTS[len(crowd)]
            alone = len(crowd) == 1 and crowd[0]
            size = lone_size(grid) if alone else max(_SMALLEST, round(grid.tile * scale))
            x, y = grid.centre(cell)
            for seat, (across, down) in zip(crowd, offsets, strict=True):
                room = (x + across * size, y + down * size), size
                if seat is None:
                    self.rooms[cell] = room
                else:
                    self._tokens.append((seat, room))

    def draw_tokens(self, canvas: Canvas, cards: Sequence[Card]) -> None:
        for seat, room in self._tokens:
            draw_token(canvas, seat, room, cards)


def is_crowned(seat: int, cards: Sequence[Card]) -> bool:
    return any(card.winner for card in cards[seat - 1 : seat])


def draw_token(canvas: Canvas, seat: int, room: Room, cards: Sequence[Card]) -> None:
    (x, y), size = room
    canvas.stamp(marks.token(size, seat), (x, y))
    if is_crowned(seat, cards):
        canvas.stamp(marks.crown(round(size * 0.68)), (x, y - size * 0.56))
