"""The ground of every picture: asphalt inside a kerb, and a board's chalk lines and coordinates."""

import math
from string import ascii_lowercase

from PIL import Image, ImageDraw

from renderers.canvas import WIDTH, Box, Canvas, grown, size_of
from renderers.grid import Grid
from renderers.palette import CHALK, PANEL, PAVEMENT, Colour, grey, quantize
from renderers.sprites import Sprite
from renderers.text import Style, line
from renderers.textures import asphalt, chalked, tiled

COORDINATES = Style(30)
KERB = 4

_KERB_COLOUR = grey(0.375)
_CORNER = 8
_SCALE = 4


def dark_ground(height: int) -> Canvas:
    """The kerb parts it from Discord's dark themes, which are much the colour of asphalt."""
    canvas = Canvas.blank((WIDTH, height), _KERB_COLOUR)
    canvas.panel(grown((0, 0, WIDTH, height), -KERB), PANEL, _KERB_COLOUR, _CORNER)
    return canvas


def paved(grid: Grid, footer: int) -> Canvas:
    """Bare pavement with its coordinates, between the dark bands."""
    canvas = dark_ground(grid.bottom + footer)
    cover(
        canvas, grid, (KERB, grid.header, WIDTH - KERB, grid.bottom), asphalt(PAVEMENT, grid.tile)
    )
    for column in range(grid.columns):
        canvas.stamp(coordinate(ascii_lowercase[column]), grid.letter(column))
    for row in range(grid.rows):
        canvas.stamp(coordinate(str(row + 1)), grid.number(row))
    return canvas


def coordinate(text: str, style: Style = COORDINATES) -> Sprite:
    return line(text, style, 38)


def cover(canvas: Canvas, grid: Grid, box: Box, patch: Image.Image) -> None:
    """Fill a box with copies of a patch, in step with the cells."""
    origin = grid.left - box[0], grid.top - box[1]
    canvas.image.paste(tiled(quantize(patch), size_of(box), origin), box[:2])


def rub(canvas: Canvas, box: Box, coverage: Image.Image, colour: Colour = CHALK) -> None:
    """Rub chalk over a large box. For empty boards, which are drawn once."""
    flat = Image.new("RGB", coverage.size, PAVEMENT)
    flat.paste(colour, mask=coverage)
    canvas.image.paste(
        quantize(flat), box[:2], coverage.point(lambda level: 255 * (level > 0), "1")
    )


def draw_lines(canvas: Canvas, grid: Grid, box: Box) -> None:
    """The unsteady chalk lines between the cells that lie in a box."""
    lines = tiled(_ruling(grid.tile), size_of(box), (grid.left - box[0], grid.top - box[1]))
    rub(canvas, box, chalked(lines, grid.tile, wear=1.3), grey(0.625))


def _ruling(tile: int) -> Image.Image:
    side = tile * _SCALE
    lines = Image.new("L", (side, side))
    draw = ImageDraw.Draw(lines)
    for edge in (0, side):
        for along in range(side + 1):
            turn = math.tau * along / side
            across, press = edge + 1.6 * math.sin(turn), 5.6 + 0.8 * math.cos(turn + 1)
            draw.circle((along, across), press, 255)
            draw.circle((across, along), press, 255)
    return lines.reduce(_SCALE)
