"""The top of a picture that is not a board: a title, a few words in gold, and a rule."""

from renderers.canvas import WIDTH, Canvas
from renderers.palette import PANEL, SEATS, grey
from renderers.pavement import KERB
from renderers.text import Style, fitted_line, line, size_to_fit

GOLD = SEATS[1]
MARGIN = 14
TITLE_BOTTOM = 81

_SIZES = (46, 36, 30)
_MIDDLE = 40


def draw_title(canvas: Canvas, title: str, aside: str, *, may_shrink: bool = False) -> None:
    """`may_shrink` is for a title that a member wrote, which may be long."""
    gold = fitted_line(aside, Style(30, ink=GOLD, ground=PANEL), 300)
    room = WIDTH - gold.width - 8 * MARGIN
    size = _size_of(title, room) if may_shrink else _SIZES[0]
    canvas.stamp(fitted_line(title, Style(size, ground=PANEL), room), (2 * MARGIN, _MIDDLE), "left")
    canvas.stamp(gold, (WIDTH - 2 * MARGIN, 44), "right")
    canvas.fill((2 * MARGIN, TITLE_BOTTOM - 3, WIDTH - 2 * MARGIN, TITLE_BOTTOM), grey(0.5))


def _size_of(title: str, room: int) -> int:
    # Two accents over a large capital, as Vietnamese has, would reach over the kerb.
    too_tall = line(title, Style(_SIZES[0], ground=PANEL), room).middle[1] > _MIDDLE - KERB
    return size_to_fit(title, _SIZES[1:] if too_tall else _SIZES, room)
