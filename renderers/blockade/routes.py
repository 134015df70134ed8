"""Routes: dotted while they are to be walked, and numbered when they are to be paid for."""

from collections.abc import Collection
from itertools import pairwise

from renderers.blockade import art
from renderers.canvas import Canvas
from renderers.grid import Grid
from renderers.palette import SEATS, tint
from renderers.scenes import BlockadeScene, Cell
from renderers.shapes import heading_from
from renderers.sprites import Point
from renderers.text import Style, line

# Routes often share their tiles, so each seat keeps to a lane.
_LANES = {1: (-0.13, -0.13), 2: (0.13, 0.13)}


def draw_ways(canvas: Canvas, grid: Grid, scene: BlockadeScene, marked: Collection[Cell]) -> None:
    """Dot each seat's way, but not over the cells that are `marked` with something else."""
    for seat, lane in _LANES.items():
        way = [piece.cell for piece in scene.ways if piece.seat == seat]
        for here, there in pairwise(_from_token(scene, seat, way)):
            stride = art.stride(
                grid.tile, seat, heading_from(here, there), dotted=there not in marked
            )
            canvas.stamp(stride, grid.centre(there, lane))


def draw_route(canvas: Canvas, grid: Grid, scene: BlockadeScene) -> None:
    for seat in _LANES:
        route = [piece.cell for piece in scene.route if piece.seat == seat]
        for here, there in pairwise(_from_token(scene, seat, route)):
            canvas.bar(grid.centre(here), grid.centre(there), 4, SEATS[seat])
    for number, step in enumerate(scene.route, 1):
        _number(canvas, number, step.seat, grid.centre(step.cell), grid.tile, grid.numerals)


def draw_hidden_numbers(canvas: Canvas, grid: Grid, scene: BlockadeScene) -> None:
    """Where the route passes under a token, its number shows at the token's foot."""
    stood_on = {token.cell for token in scene.tokens}
    for number, step in enumerate(scene.route, 1):
        if step.cell in stood_on:
            _number(canvas, number, step.seat, grid.centre(step.cell, (0.38, 0.38)), 40, 25)


def _number(canvas: Canvas, number: int, seat: int, at: Point, size: int, type_size: int) -> None:
    canvas.stamp(art.hopscotch(size, seat), at)
    style = Style(20 if number > 99 else type_size, ground=tint(seat, art.HOPSCOTCH))
    canvas.stamp(line(str(number), style, max(34, round(size * 0.72))), at)


def _from_token(scene: BlockadeScene, seat: int, cells: list[Cell]) -> list[Cell]:
    return [token.cell for token in scene.tokens if token.seat == seat] + cells
