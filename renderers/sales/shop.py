"""The empty shop, and the exits in its walls."""

from functools import lru_cache

from PIL import Image

from renderers.canvas import Canvas, grown
from renderers.grid import Grid
from renderers.header import header_height
from renderers.palette import INK, PAVEMENT, SEATS, grey, tint
from renderers.pavement import cover, grain, paved, ruled
from renderers.sales import art
from renderers.sales.strip import STRIP_HEIGHT
from renderers.scenes import Exit, Heading, SalesScene
from renderers.shapes import STEPS

_WALL = 18
_MORTAR = grey(0.7)


def shop_grid(scene: SalesScene) -> Grid:
    return Grid.below(header_height(len(scene.cards)), scene.side, scene.side, _WALL)


@lru_cache(maxsize=12)
def empty_shop(grid: Grid) -> Image.Image:
    canvas = paved(grid, grid.bottom + STRIP_HEIGHT)
    outside = grown(grid.box, _WALL)
    canvas.panel(outside, _MORTAR, PAVEMENT, radius=6)
    canvas.fill(grown(outside, -2), grey(0.25))
    for joint in range(grid.tile // 2, grid.tile * grid.columns, grid.tile):
        x, y = grid.left + joint, grid.top + joint
        canvas.fill((x - 1, outside[1], x + 1, outside[3]), _MORTAR)
        canvas.fill((outside[0], y - 1, outside[2], y + 1), _MORTAR)
    canvas.fill(grown(grid.box, 2), _MORTAR)
    cover(canvas, grid, grid.box, ruled(grain(grid.tile)))
    return canvas.image


def draw_exit(canvas: Canvas, grid: Grid, door: Exit) -> None:
    """Both walls of the corner show the exit too, since tokens can cover its square."""
    seat, cell = door.seat, door.cell
    walls: tuple[Heading, Heading] = ("e" if cell[0] else "w", "s" if cell[1] else "n")
    x, y = STEPS[walls[0]][0], STEPS[walls[1]][1]
    left, top, right, bottom = grid.span(cell, cell)
    reach = grown((left, top, right, bottom), _WALL)
    corner = (
        left if x > 0 else reach[0],
        top if y > 0 else reach[1],
        reach[2] if x > 0 else right,
        reach[3] if y > 0 else bottom,
    )
    canvas.fill(corner, SEATS[seat] if door.open else tint(seat, 0.45))
    canvas.fill((left, top, right, bottom), INK)
    canvas.stamp(art.doormat(grid.tile, seat, door.open), grid.centre(cell))
    in_wall = 0.5 + _WALL / 2 / grid.tile
    if not door.open:
        canvas.stamp(art.padlock(38, seat), grid.centre(cell, (x * in_wall, y * in_wall)))
        return
    for wall in walls:
        dx, dy = STEPS[wall]
        for along in (-0.24, 0.24):
            at = grid.centre(cell, (dx * in_wall + dy * along, dy * in_wall + dx * along))
            canvas.stamp(art.arrowhead(_WALL, wall, INK, SEATS[seat]), at)
