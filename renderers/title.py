"""The top of a picture that is not a board: a title, a few words in gold, and a rule."""

from renderers.canvas import WIDTH, Canvas
from renderers.palette import PANEL, SEATS, grey
from renderers.text import Style, line, size_to_fit

GOLD = SEATS[1]
MARGIN = 14
TITLE_BOTTOM = 81

_SIZES = (46, 36, 30)


def draw_title(canvas: Canvas, title: str, aside: str, *, may_shrink: bool = False) -> None:
    """`may_shrink` is for a title that a member wrote, which may be long."""
    gold = line(aside, Style(30, ink=GOLD, ground=PANEL), 300)
    room = WIDTH - gold.width - 8 * MARGIN
    size = size_to_fit(title, _SIZES, room) if may_shrink else _SIZES[0]
    canvas.stamp(line(title, Style(size, ground=PANEL), room), (2 * MARGIN, 40), "left")
    canvas.stamp(gold, (WIDTH - 2 * MARGIN, 44), "right")
    canvas.fill((2 * MARGIN, TITLE_BOTTOM - 3, WIDTH - 2 * MARGIN, TITLE_BOTTOM), grey(0.5))
