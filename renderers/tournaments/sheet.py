"""What the table and the bracket share: the ground, the key, and lettering to suit a row."""

from collections.abc import Sequence
from dataclasses import replace

from renderers.canvas import WIDTH, Box, Canvas, grown
from renderers.names import best_name
from renderers.palette import PANEL, Colour, grey, tint
from renderers.pavement import dark_ground
from renderers.sprites import Sprite
from renderers.text import Style, fitted_line, line, size_to_fit
from renderers.title import GOLD, MARGIN, TITLE_BOTTOM, draw_title

SMALLEST = 22
"""The least size of lettering, which is 10.7 pixels on a phone."""
HEADINGS = TITLE_BOTTOM + 19
TOP = TITLE_BOTTOM + 38
QUIET = Style(SMALLEST, grey(0.7), PANEL)
DIM = grey(0.625)
"""The ink of those who are out."""

_KEY = 42


def sheet(title: str, stage: str, bottom: int, key: Sequence[tuple[Sprite, str]]) -> Canvas:
    """With room from `TOP` to `bottom`. The `key` is of marks, and what they mean."""
    key = [(mark, meaning) for mark, meaning in key if meaning]
    canvas = dark_ground(bottom + (_KEY if key else MARGIN))
    draw_title(canvas, title, stage, may_shrink=True)
    x, y = 2 * MARGIN, bottom + _KEY // 2 - 2
    for mark, meaning in key:
        words = fitted_line(meaning, QUIET, (WIDTH - 4 * MARGIN) // len(key) - 52)
        canvas.stamp(mark, (x + 8, y))
        canvas.stamp(words, (x + 22, y), "left")
        x += words.width + 52
    return canvas


def lettering(row: int) -> int:
    """The size for a row of this height. There are few, since each opens the fonts anew."""
    return 32 if row >= 46 else 26 if row >= 33 else SMALLEST


def name_line(names: tuple[str, ...], style: Style, room: int) -> Sprite:
    """A long name is written smaller before any of it is cut."""
    name = best_name(names)
    sizes = [size for size in (32, 26, SMALLEST) if size <= style.size]
    return line(name, replace(style, size=size_to_fit(name, sizes, room)), room)


def frame_as_own(canvas: Canvas, box: Box) -> Colour:
    """Returns the ground inside the frame."""
    ground = tint(1, 0.2)
    canvas.fill(box, GOLD)
    canvas.fill(grown(box, -2), ground)
    return ground
