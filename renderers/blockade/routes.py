"""Routes: dotted while they are to be walked, and numbered when they are to be paid for."""

from collections.abc import Collection, Mapping
from itertools import pairwise

from renderers.blockade import art
from renderers.canvas import Canvas
from renderers.crowds import Room
from renderers.grid import Grid
from renderers.palette import SEATS, tint
from renderers.scenes import BlockadeScene, Cell, Piece
from renderers.shapes import heading_from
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


def draw_route_line(canvas: Canvas, grid: Grid, scene: BlockadeScene) -> None:
    for seat in _LANES:
        route = [piece.cell for piece in scene.route if piece.seat == seat]
        for here, there in pairwise(_from_token(scene, seat, route)):
            canvas.bar(grid.centre(here), grid.centre(there), 4, SEATS[seat])


def draw_count(
    canvas: Canvas, grid: Grid, route: tuple[Piece, ...], rooms: Mapping[Cell, Room]
) -> None:
    """Number the route's tiles, each in the room that the tokens have left in its cell."""
    for number, step in enumerate(route, 1):
        at, size = rooms[step.cell]
        canvas.stamp(art.hopscotch(size, step.seat), at)
        small = size < grid.tile or number > 99
        style = Style(20 if small else grid.numerals, ground=tint(step.seat, art.HOPSCOTCH))
        canvas.stamp(line(str(number), style, max(36, round(size * 0.72))), at)


def _from_token(scene: BlockadeScene, seat: int, cells: list[Cell]) -> list[Cell]:
    return [token.cell for token in scene.tokens if token.seat == seat] + cells
