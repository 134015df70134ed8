"""The baseline: a board drawn the obvious way, at 2×, scaled down and saved with the defaults."""

from io import BytesIO
from itertools import product
from string import ascii_lowercase

from PIL import Image, ImageDraw

from bot.games.blockade.rules import Blockade
from renderers.fonts import font
from renderers.grid import Grid
from renderers.palette import CHALK, INK, PAVEMENT, SEATS, grey

_SCALE = 2


def plain_board(view: Blockade, names: tuple[str, ...], grid: Grid, size: tuple[int, int]) -> bytes:
    """It has no grain, shadows, routes or captions, and its font is loaded once."""
    image = Image.new("RGB", (size[0] * _SCALE, size[1] * _SCALE), PAVEMENT)
    draw, face = ImageDraw.Draw(image), font(30 * _SCALE)

    def box(cell: tuple[int, int], inset: int = 0) -> list[int]:
        left, top, right, bottom = (edge * _SCALE for edge in grid.span(cell, cell))
        return [left + inset, top + inset, right - inset, bottom - inset]

    def write(at: tuple[float, float], text: str, ink: tuple[int, int, int] = CHALK) -> None:
        draw.text((at[0] * _SCALE, at[1] * _SCALE), text, ink, face, "mm")

    for cell in product(range(grid.columns), range(grid.rows)):
        draw.rectangle(box(cell), outline=grey(0.6), width=2)
    for column in range(grid.columns):
        write(grid.letter(column), ascii_lowercase[column])
    for row in range(grid.rows):
        write(grid.number(row), str(row + 1))
    for tile, seat in view.bagballs.items():
        draw.ellipse(box(tile, 16), SEATS[seat], INK, 3)
    for seat, token in enumerate(view.tokens, 1):
        draw.rectangle(box(view.pitch.goal(seat), 4), SEATS[seat])
        draw.ellipse(box(token, 6), SEATS[seat], CHALK, 6)
        write(grid.centre(token), str(seat), INK)
        middle = size[0] * (2 * seat - 1) / 4
        write((middle, 40), names[seat - 1], SEATS[seat])
        write((middle, 80), f"{view.route(seat)} to go · {view.balls_left[seat - 1]} bagballs")

    output = BytesIO()
    image.resize(size).save(output, "PNG")
    return output.getvalue()
