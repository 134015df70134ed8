"""The standings of a Swiss or a round robin. A long table is folded into two halves."""

from dataclasses import dataclass
from itertools import zip_longest

from renderers.canvas import WIDTH, Box, Canvas, middle_of
from renderers.palette import CHALK, PANEL, PAVEMENT, grey
from renderers.text import Style, fitted_line, length, line
from renderers.title import GOLD, MARGIN
from renderers.tournaments import art
from renderers.tournaments.scenes import TableLine, TableScene
from renderers.tournaments.sheet import (
    DIM,
    HEADINGS,
    QUIET,
    SMALLEST,
    TOP,
    frame_as_own,
    lettering,
    name_line,
    sheet,
)

_MOST_UNFOLDED = 20
_HEIGHT = 680
"""Of all the rows, unless they would be too low. It makes the picture about square."""
_LOWEST, _TALLEST = 26, 60
_FOLD = 12


@dataclass(frozen=True)
class _Columns:
    size: int
    tie_break_size: int
    widths: list[int]
    """Of the points, and of each tie-break."""

    def middles(self, right: int) -> list[int]:
        return [right - sum(self.widths[n:]) + width // 2 for n, width in enumerate(self.widths)]


def line_boxes(count: int) -> list[Box]:
    halves = 1 if count <= _MOST_UNFOLDED else 2
    rows = max(1, -(-count // halves))
    height = max(_LOWEST, min(_TALLEST, _HEIGHT // rows))
    width = (WIDTH - 2 * MARGIN + _FOLD) // halves - _FOLD
    corners = (
        (MARGIN + n // rows * (width + _FOLD), TOP + n % rows * height) for n in range(count)
    )
    return [(left, top, left + width, top + height) for left, top in corners]


def draw_table(scene: TableScene) -> Canvas:
    boxes = line_boxes(len(scene.lines))
    key = []
    if any(each.playing for each in scene.lines):
        key.append((art.dot(SMALLEST, PANEL), scene.playing_key))
    if any(each.withdrawn for each in scene.lines):
        key.append((art.cross(SMALLEST, PANEL), scene.withdrawn_key))
    canvas = sheet(scene.title, scene.stage, max((box[3] for box in boxes), default=TOP), key)
    if not boxes:
        return canvas

    columns = _columns(scene, boxes[0][3] - TOP)
    for box, each in zip(boxes, scene.lines, strict=True):
        if box[1] == TOP:
            _headings(canvas, scene, columns, box[2])
        _line(canvas, box, each, columns)
    return canvas


def _columns(scene: TableScene, row: int) -> _Columns:
    """The numbers take only the room that they need, and the names have the rest."""
    if len(scene.lines) > _MOST_UNFOLDED:
        size, tie_break_size, widest, spare = min(26, lettering(row)), SMALLEST, 56, 8
    else:
        size, tie_break_size, widest, spare = lettering(row), 26, 160, 24
    numbers = [(each.points, *each.tie_breaks) for each in scene.lines]
    widths = []
    for heading, *column in zip_longest(scene.headings, *numbers, fillvalue=""):
        needed = max(length(heading, QUIET.size), *(length(each, size) for each in column))
        widths.append(min(widest, needed + spare))
    return _Columns(size, tie_break_size, widths)


def _headings(canvas: Canvas, scene: TableScene, columns: _Columns, right: int) -> None:
    for heading, x, width in zip(
        scene.headings, columns.middles(right), columns.widths, strict=False
    ):
        canvas.stamp(fitted_line(heading, QUIET, width - 2), (x, HEADINGS))


def _line(canvas: Canvas, box: Box, each: TableLine, columns: _Columns) -> None:
    left, top, right, bottom = box
    size, y = columns.size, middle_of(box)[1] - 1
    # Stripes lead the eye from a name to its points, and take no room as gaps would.
    ground = PANEL if (top - TOP) // (bottom - top) % 2 else PAVEMENT
    canvas.fill(box, ground)
    if each.own:
        ground = frame_as_own(canvas, box)

    start, end = left + size * 7 // 4, right - sum(columns.widths)
    place = line(str(each.place), Style(size, grey(0.7), ground), start - left - 6)
    canvas.stamp(place, ((left + start) / 2, y))
    if each.playing or each.withdrawn:
        mark = art.dot if each.playing else art.cross
        canvas.stamp(mark(size, ground), (end - size * 0.4, y))
        end -= size * 4 // 5
    name = Style(size, DIM if each.withdrawn else CHALK, ground)
    canvas.stamp(name_line(each.names, name, end - start - 3), (start, y), "left")

    middles = columns.middles(right)
    for n, number in enumerate((each.points, *each.tie_breaks)):
        style = Style(columns.tie_break_size, grey(0.7), ground) if n else Style(size, GOLD, ground)
        canvas.stamp(line(number, style, columns.widths[n] - 4), (middles[n], y))
