"""A knockout's ties, and the lines that lead from each to the next."""

from renderers import marks
from renderers.canvas import WIDTH, Box, Canvas, grown, middle_of, size_of
from renderers.palette import CHALK, PANEL, PAVEMENT, grey
from renderers.text import Style, fits, fitted_line, line
from renderers.tournaments import art
from renderers.tournaments.bracket_layout import GAP, Layout, lay_out
from renderers.tournaments.scenes import BracketScene, Slot, Tie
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

_LINES = grey(0.5)
_CORNER = 7
_NARROWEST_WITH_SEEDS = 150


def draw_bracket(scene: BracketScene) -> Canvas:
    if not scene.rounds:
        return sheet(scene.title, scene.stage, TOP, [])
    layout = lay_out(scene)
    ties = [*(tie for ties in scene.rounds for tie in ties), *filter(None, [scene.third_place])]
    meaning = scene.playing_key if any(tie.playing for tie in ties) else ""
    key = [(art.dot(SMALLEST, PANEL), meaning)]
    canvas = sheet(scene.title, scene.stage, layout.bottom + 2, key)
    _headings(canvas, scene, layout)
    final = len(scene.rounds) - 1
    _lines(canvas, layout, final)
    for (number, n), box in layout.boxes.items():
        tie, bye = scene.rounds[number][n], "" if number else scene.bye
        _tie(canvas, box, tie, bye, is_final=number == final)
        if tie.playing:
            _dot(canvas, box, mirrored=(number, n) in layout.mirrored)
    if scene.third_place and (box_of_third := layout.third_place):
        _heading(canvas, scene.third_place_heading, box_of_third, box_of_third[1] - 20)
        _tie(canvas, box_of_third, scene.third_place, "", is_final=False)
        if scene.third_place.playing:
            _dot(canvas, box_of_third, mirrored=False)
    return canvas


def _headings(canvas: Canvas, scene: BracketScene, layout: Layout) -> None:
    columns = {box[0]: (number, box) for (number, _), box in layout.boxes.items()}
    last = max(number for number, _ in layout.boxes)
    for number, box in columns.values():
        if number >= len(scene.headings):
            continue
        heading, (left, top, right, bottom) = scene.headings[number], box
        meets_its_mirror = layout.mirrored and number == last
        if not meets_its_mirror or fits(heading, QUIET.size, right - left):
            _heading(canvas, heading, box, HEADINGS)
        elif left < WIDTH // 2:
            # Too long for one of the two middle columns, it is written once over both.
            _heading(canvas, heading, (left, top, WIDTH - left, bottom), HEADINGS)


def _heading(canvas: Canvas, text: str, over: Box, y: int) -> None:
    canvas.stamp(fitted_line(text, QUIET, size_of(over)[0]), (middle_of(over)[0], y))


def _lines(canvas: Canvas, layout: Layout, final: int) -> None:
    for (number, n), box in layout.boxes.items():
        edge, way = (box[0], -1) if (number, n) in layout.mirrored else (box[2], 1)
        y, bend = middle_of(box)[1], edge + way * GAP // 2
        if following := layout.boxes.get((number + 1, n // 2)):
            next_y = middle_of(following)[1]
            canvas.bar((edge, y), (bend, y), 1, _LINES)
            canvas.bar((bend, y), (bend, next_y), 1, _LINES)
            canvas.bar((bend, next_y), (edge + way * GAP, next_y), 1, _LINES)
        elif number < final:
            # A stub says that there are more rounds to come.
            canvas.bar((edge, y), (edge + way * 5, y), 1, _LINES)


def _tie(canvas: Canvas, box: Box, tie: Tie, bye: str, *, is_final: bool) -> None:
    left, top, right, bottom = box
    middle = middle_of(box)[1]
    # With an outline, nobody takes a neighbour for their opponent.
    outline = art.LIVE if tie.playing else grey(0.3125) if tie.slots else PAVEMENT
    canvas.panel(box, outline, PANEL, _CORNER)
    canvas.panel(grown(box, -2), PAVEMENT, outline, _CORNER - 2)
    rows = (left, top, right, middle), (left, middle, right, bottom)
    for slot, row in zip((tie.upper, tie.lower), rows, strict=True):
        if slot:
            _slot(canvas, row, slot, is_final=is_final)
        elif tie.slots:
            word = fitted_line(bye, Style(SMALLEST, DIM), right - left - 2 * _CORNER)
            canvas.stamp(word, middle_of(row))


def _slot(canvas: Canvas, row: Box, slot: Slot, *, is_final: bool) -> None:
    width, height = size_of(row)
    size = min(lettering(height), lettering(width // 7))
    ground = frame_as_own(canvas, row) if slot.own else PAVEMENT
    start, end, y = row[0] + 4, row[2] - 4, middle_of(row)[1] - 1
    if width >= _NARROWEST_WITH_SEEDS:
        room = size + 6
        seed = line(str(slot.seed), Style(SMALLEST, DIM, ground), room)
        canvas.stamp(seed, (start + room / 2, y))
        start += room + 2
    if slot.won and is_final:
        canvas.stamp(marks.crown(size + 6), (end - size * 0.7, y))
        end -= size * 7 // 5
    elif slot.won or slot.lost:
        mark = art.tick if slot.won else art.cross
        canvas.stamp(mark(size, ground), (end - size * 0.45, y))
        end -= size * 9 // 10
    style = Style(size, DIM if slot.lost else CHALK, ground)
    canvas.stamp(name_line(slot.names, style, end - start - 2), (start, y), "left")


def _dot(canvas: Canvas, box: Box, *, mirrored: bool) -> None:
    """Outside the box, where it takes no room from the names."""
    x = box[0] - 3 if mirrored else box[2] + 3
    canvas.stamp(art.dot(SMALLEST, PANEL), (x, middle_of(box)[1]))
