"""The ground of both boards: grain, chalk lines and coordinates."""

import math
import random
from string import ascii_lowercase

from PIL import Image, ImageChops, ImageDraw

from renderers.canvas import WIDTH, Box, Canvas, grown
from renderers.grid import Grid
from renderers.palette import CHALK, PANEL, PAVEMENT, grey, index, mix, quantize
from renderers.text import Style, line

COORDINATES = Style(28)

_SCALE = 4


def paved(grid: Grid, height: int) -> Canvas:
    """An empty board between the dark bands of the header and of any strip below."""
    canvas = Canvas(Image.new("P", (WIDTH, height), index(PANEL)))
    ground = grain(grid.tile)
    cover(canvas, grid, (0, grid.header, WIDTH, grid.bottom), ground)
    cover(canvas, grid, grown(grid.box, 2), ruled(ground))
    for column in range(grid.columns):
        canvas.stamp(line(ascii_lowercase[column], COORDINATES), grid.letter(column))
    for row in range(grid.rows):
        canvas.stamp(line(str(row + 1), COORDINATES), grid.number(row))
    return canvas


def cover(canvas: Canvas, grid: Grid, box: Box, patch: Image.Image) -> None:
    """Fill a box with copies of a patch, in step with the cells. Repeats cost a PNG little."""
    patch = quantize(patch)
    area = canvas.image.crop(box)
    for y in range((grid.top - box[1]) % patch.height - patch.height, area.height, patch.height):
        for x in range((grid.left - box[0]) % patch.width - patch.width, area.width, patch.width):
            area.paste(patch, (x, y))
    canvas.image.paste(area, box)


def grain(tile: int) -> Image.Image:
    """One tile of bare pavement."""
    patch = Image.new("RGB", (tile, tile), PAVEMENT)
    # Few and strong: every speck costs bytes in every row of tiles.
    specks = _noise(tile, seed=1)
    patch.paste(mix(PAVEMENT, PANEL, 0.6), mask=specks.point(lambda level: 255 * (level < 2)))
    patch.paste(grey(0.1), mask=specks.point(lambda level: 255 * (level > 253)))
    return patch


def ruled(ground: Image.Image) -> Image.Image:
    """A tile with unsteady, dusty chalk lines round it, which meet those of its neighbours."""
    side = ground.width * _SCALE
    lines = Image.new("L", (side, side))
    draw = ImageDraw.Draw(lines)
    for edge in (0, side):
        path = [(along, edge + 1.3 * math.sin(math.tau * along / side)) for along in range(side)]
        for along, across in path:
            draw.circle((along, across), 4.8, 255)
            draw.circle((across, along), 4.8, 255)
    dust = _noise(ground.width, seed=2).point(lambda level: 110 + level // 3)
    chalk = ImageChops.multiply(lines.reduce(_SCALE), dust)
    patch = ground.copy()
    patch.paste(CHALK, mask=chalk.point(lambda level: level // 48 * 48))
    return patch


def _noise(side: int, seed: int) -> Image.Image:
    return Image.frombytes("L", (side, side), random.Random(seed).randbytes(side * side))
