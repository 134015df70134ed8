"""The empty shop, and the exits in its walls."""

from functools import lru_cache

from PIL import Image, ImageDraw, ImageFilter

from renderers.canvas import Canvas, grown, size_of
from renderers.grid import Grid
from renderers.header import header_height
from renderers.palette import SEATS
from renderers.pavement import draw_lines, paved, rub
from renderers.sales import art
from renderers.sales.strip import STRIP_HEIGHT
from renderers.scenes import Exit, SalesScene
from renderers.textures import chalked

_WALL = 16


def shop_grid(scene: SalesScene) -> Grid:
    return Grid.below(header_height(len(scene.cards)), scene.side, scene.side, _WALL)


# Room for every side under both heights of header, as for the pitches.
@lru_cache(maxsize=18)
def empty_shop(grid: Grid) -> Image.Image:
    canvas = paved(grid, STRIP_HEIGHT)
    draw_lines(canvas, grid, grown(grid.box, -3))
    outside = grown(grid.box, _WALL + 2)
    rub(canvas, outside, chalked(_bricks(grid), grid.tile))
    return canvas.image


def _bricks(grid: Grid) -> Image.Image:
    """The walls as a plan shows them: two lines, with joints between."""
    whole = 0, 0, *size_of(grown(grid.box, _WALL + 2))
    walls = Image.new("L", whole[2:])
    draw = ImageDraw.Draw(walls)
    for joint in range(_WALL + 2, whole[2], grid.tile):
        for along in (joint + grid.tile // 4, joint + 3 * grid.tile // 4):
            draw.rectangle((along - 1, 2, along, whole[3] - 3), 210)
            draw.rectangle((2, along - 1, whole[2] - 3, along), 210)
    for inset, fill in ((2, None), (_WALL, 0)):
        left, top, right, bottom = grown(whole, -inset)
        draw.rectangle((left, top, right - 1, bottom - 1), fill, 255, 3)
    return walls.filter(ImageFilter.GaussianBlur(0.5))


def draw_exit(canvas: Canvas, grid: Grid, door: Exit) -> None:
    """The walls and their corner show the exit too, since tokens can cover its square."""
    seat, cell = door.seat, door.cell
    x, y = (1 if each else -1 for each in cell)
    left, top, right, bottom = square = grid.span(cell, cell)
    reach = grown(square, _WALL)
    corner = (
        left if x > 0 else reach[0],
        top if y > 0 else reach[1],
        reach[2] if x > 0 else right,
        reach[3] if y > 0 else bottom,
    )
    canvas.wash(square, SEATS[seat], 0.25)
    for wall in (
        (right, corner[1], corner[2], corner[3]) if x > 0 else (*corner[:2], left, corner[3]),
        (corner[0], bottom, corner[2], corner[3]) if y > 0 else (*corner[:3], top),
    ):
        canvas.wash(wall, SEATS[seat], 1 if door.open else 0.5)
    canvas.stamp(art.doormat(grid.tile, seat, door.open), grid.centre(cell))
    in_wall = 0.5 + _WALL / 2 / grid.tile
    outward = 90 * y - 45 * x * y
    sign = art.exit_sign(seat, outward) if door.open else art.padlock(seat)
    canvas.stamp(sign, grid.centre(cell, (x * in_wall, y * in_wall)))
