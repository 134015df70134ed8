"""A game's chances as a chart: the line rises toward seat 1, and falls toward seat 2."""

from PIL import Image, ImageDraw

from renderers import marks
from renderers.canvas import WIDTH, Canvas, size_of
from renderers.footer import NOTE_HEIGHT, note
from renderers.header import header_height
from renderers.palette import CHALK, INK, PANEL, PAVEMENT, SEATS, grey, quantize, tint
from renderers.pavement import dark_ground
from renderers.scenes import ChancesScene
from renderers.sprites import Point
from renderers.text import Style, line

_PLOT = 96, header_height(2) + 10, WIDTH - 26, header_height(2) + 430
_INSET = 22
"""From the plot's edge to a certain win, so that a mark there is whole."""
_AXIS = 40
_SCALE = 3
_MARK = 17
_MOST_NUMBERS = 10
_QUIET = Style(25, grey(0.75), PANEL)


def draw_chances(scene: ChancesScene) -> Canvas:
    left, _, _, bottom = _PLOT
    canvas = dark_ground(bottom + _AXIS + NOTE_HEIGHT)
    canvas.image.paste(quantize(_plot(scene)), _PLOT[:2])
    even, certain = scene.levels
    for chance, label in ((1, certain), (0.5, even), (0, certain)):
        canvas.stamp(line(label, _QUIET, 78), (left - 8, point_of(scene, 0, chance)[1]), "right")
    for seat, chance in ((1, 0.84), (2, 0.16)):
        canvas.stamp(marks.token(46, seat), (left - 42, point_of(scene, 0, chance)[1]))
    turns = len(scene.chances) - 1
    gap = next(gap for gap in (1, 2, 5, 10, 20, 50, 100, turns) if turns <= gap * _MOST_NUMBERS)
    for turn in range(gap, turns + 1, gap):
        canvas.stamp(line(str(turn), _QUIET), (point_of(scene, turn, 0)[0], bottom + _AXIS / 2))
    for mark in scene.marks:
        at = point_of(scene, mark.turn, scene.chances[mark.turn])
        canvas.stamp(marks.disc(2 * _MARK + 4, mark.seat), at)
        canvas.stamp(line(mark.label, Style(25, INK, SEATS[mark.seat]), 2 * _MARK - 4), at)
    canvas.stamp(note(scene), (WIDTH / 2, bottom + _AXIS + NOTE_HEIGHT / 2 - 6))
    return canvas


def point_of(scene: ChancesScene, turn: int, chance: float) -> Point:
    left, top, right, bottom = _PLOT
    across = turn / max(1, len(scene.chances) - 1)
    return (
        left + across * (right - left - _INSET),
        bottom - _INSET - chance * (bottom - top - 2 * _INSET),
    )


def _plot(scene: ChancesScene) -> Image.Image:
    """Drawn large and reduced, which smooths the line."""

    def at(turn: int, chance: float) -> Point:
        x, y = point_of(scene, turn, chance)
        return _SCALE * (x - _PLOT[0]), _SCALE * (y - _PLOT[1])

    width, height = (_SCALE * side for side in size_of(_PLOT))
    image, under = Image.new("RGB", (width, height), PAVEMENT), Image.new("1", (width, height))
    points = [at(turn, chance) for turn, chance in enumerate(scene.chances)]
    middle = height // 2
    ImageDraw.Draw(under).polygon([(0, middle), *points, (points[-1][0], middle)], 1)
    for seat, half in ((1, (0, 0, width, middle)), (2, (0, middle, width, height))):
        image.paste(tint(seat, 0.55), half, under.crop(half))
    draw = ImageDraw.Draw(image)
    for chance in (0, 0.5, 1):
        draw.line([at(0, chance), (width, at(0, chance)[1])], grey(0.375), 2 * _SCALE)
    if scene.decisive:
        x = points[scene.decisive][0]
        for y in range(0, height, 20 * _SCALE):
            draw.line([(x, y), (x, y + 11 * _SCALE)], CHALK, 3 * _SCALE)
    draw.line(points, CHALK, 4 * _SCALE, joint="curve")
    return image.reduce(_SCALE)
