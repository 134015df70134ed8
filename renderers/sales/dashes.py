"""The lines that show how tokens ran."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from renderers import marks
from renderers.canvas import Canvas
from renderers.crowds import draw_token, is_crowned
from renderers.grid import Grid
from renderers.sales import art
from renderers.scenes import Cell, Dash, Heading, Piece, SalesScene
from renderers.shapes import STEPS, heading_from
from renderers.sprites import Point

_AT_WALL = 0.42
_INTO_WALL, _LEAVER = 6, 54
_CLEAR, _CROWN_CLEAR = 10, 26
"""How far inside the left and top walls a leaver's middle stays, to cover no coordinate."""


@dataclass(frozen=True)
class _Leg:
    """A straight part of a dash."""

    seat: int
    cells: tuple[Cell, ...]
    heading: Heading

    @property
    def level(self) -> bool:
        return self.heading in ("e", "w")

    def overlaps(self, other: "_Leg") -> bool:
        """Whether the two run along the same row or column."""
        axis = int(self.level)
        return self.level == other.level and self.cells[0][axis] == other.cells[0][axis]


def draw_dashes(
    canvas: Canvas, grid: Grid, dashes: Sequence[Dash], taken: Collection[Cell]
) -> None:
    """Legs in one row or column run side by side, so that none hides another."""
    runs = [(dash, _legs(dash)) for dash in dashes]
    every = [leg for _, legs in runs for leg in legs]
    for dash in dashes:
        for thing in dash.collected:
            canvas.stamp(art.taken_thing(grid.tile, thing.seat), grid.centre(thing.cell))
    for dash, legs in runs:
        if legs:
            if dash.path[0] not in taken:
                prints = marks.footprints(round(grid.tile * 0.85), dash.seat, legs[0].heading)
                canvas.stamp(
                    prints, _point(grid, legs[0], _lane(legs[0], every), dash.path[0], -0.1)
                )
            _draw_dash(canvas, grid, dash, [(leg, _lane(leg, every)) for leg in legs])


def crowded_leavers(scene: SalesScene) -> tuple[Piece, ...]:
    """Those who left by a square where another token stands. They join it, so as not to hide it."""
    taken = {token.cell for token in scene.tokens}
    leavers = (Piece(dash.seat, dash.path[-1]) for dash in scene.dashes if dash.left_by)
    return tuple(leaver for leaver in leavers if leaver.cell in taken)


def draw_leavers(canvas: Canvas, grid: Grid, scene: SalesScene) -> None:
    """A token that has left stands in the wall that it went through, short of the coordinates."""
    crowded = {leaver.seat for leaver in crowded_leavers(scene)}
    for dash in scene.dashes:
        if dash.left_by and dash.seat not in crowded:
            x, y = grid.toward(dash.path[-1], dash.left_by, 0.5 + _INTO_WALL / grid.tile)
            below = _CROWN_CLEAR if is_crowned(dash.seat, scene.cards) else _CLEAR
            at = max(x, grid.left + _CLEAR), max(y, grid.top + below)
            draw_token(canvas, dash.seat, (at, _LEAVER), scene.cards)


def draw_takings(canvas: Canvas, grid: Grid, dashes: Sequence[Dash]) -> None:
    """A "+1" at the side of each square where a thing was taken, clear of the line and tokens."""
    for dash in dashes:
        for thing in dash.collected:
            level = dash.path[0][1] == dash.path[1][1]
            at = grid.centre(thing.cell, (0.12, -0.5) if level else (0.52, -0.14))
            canvas.stamp(art.plus_one(max(32, round(grid.tile * 0.42)), dash.seat), at)


def _legs(dash: Dash) -> list[_Leg]:
    path = dash.path
    if len(path) < 2:
        return [_Leg(dash.seat, path, dash.left_by)] if dash.left_by else []
    if dash.bounce is None:
        return [_Leg(dash.seat, path, heading_from(path[0], path[1]))]
    turn = path.index(dash.bounce)
    # A bounce at either end of the path has a neighbour on one side only.
    neighbour = path[turn - 1] if turn else path[1]
    return [
        _Leg(dash.seat, path[: turn + 1], heading_from(neighbour, dash.bounce)),
        _Leg(dash.seat, path[turn:], heading_from(dash.bounce, neighbour)),
    ]


def _lane(leg: _Leg, every: Sequence[_Leg]) -> float:
    """How far the leg runs from the middle of its cells, in tiles."""
    abreast = [other for other in every if other.overlaps(leg)]
    return (abreast.index(leg) - (len(abreast) - 1) / 2) * min(0.34, 0.9 / len(abreast))


def _point(grid: Grid, leg: _Leg, lane: float, cell: Cell, ahead: float = 0) -> Point:
    x, y = STEPS[leg.heading]
    return grid.centre(cell, (x * ahead, lane) if leg.level else (lane, y * ahead))


def _draw_dash(canvas: Canvas, grid: Grid, dash: Dash, legs: list[tuple[_Leg, float]]) -> None:
    """One arrow for each square entered, so that the roll can be counted."""
    tile, first, last = grid.tile, legs[0], legs[-1]

    def pace(leg: _Leg, lane: float, cell: Cell, start: float, end: float, head: bool) -> None:
        stretch = art.pace(tile, dash.seat, leg.heading, round(end - start, 2), head=head)
        canvas.stamp(stretch, _point(grid, leg, lane, cell, end))

    for leg, lane in legs:
        # Last first, so that each head lies over the tail of the next.
        for place, cell in reversed(list(enumerate(leg.cells[:-1]))):
            start = -0.5 if place else 0.3 if leg is first[0] else -_AT_WALL
            pace(leg, lane, cell, start, 0.5, head=True)
    if dash.bounce:
        pace(*first, dash.bounce, -0.4 if first[0].cells[1:] else 0.3, _AT_WALL, head=False)
        wall = _point(grid, first[0], (first[1] + last[1]) / 2, dash.bounce, 0.52)
        canvas.stamp(art.bump(round(tile * 0.36) + 18, dash.seat), wall)
    if dash.left_by and dash.path[1:]:
        pace(*last, dash.path[-1], -0.4, _AT_WALL, head=False)
