"""The top of the picture: the players' cards, then the caption and the badge."""

from renderers import marks
from renderers.boxes import chalk_box
from renderers.canvas import WIDTH, Box, Canvas, middle_of, size_of
from renderers.names import best_name
from renderers.palette import CHALK, INK, PANEL, SEATS, grey, tint
from renderers.scenes import Card, Scene
from renderers.sentences import sentence
from renderers.text import Style, line

MARGIN = 22
"""From the picture's edge to the words in its bands."""

_EDGE = 14
_GAP = 10
_CARD = 78
_CAPTION = 54
_QUIET = Style(25, grey(0.75), PANEL)


def header_height(seats: int) -> int:
    return card_box(seats, seats)[3] + _CAPTION


def card_box(seat: int, seats: int) -> Box:
    """Two cards to a row, with an odd one in the middle: three abreast cut their words short."""
    row, place = divmod(seat - 1, 2)
    pitch = (WIDTH - 2 * _EDGE + _GAP) // 2
    indent = pitch // 2 if seat == seats and not place else place * pitch
    left, top = _EDGE + indent, _EDGE + row * (_CARD + _GAP)
    return left, top, left + pitch - _GAP, top + _CARD


def draw_header(canvas: Canvas, scene: Scene) -> None:
    seats = len(scene.cards)
    for seat, card in enumerate(scene.cards, 1):
        _card(canvas, card_box(seat, seats), seat, card)
    middle = header_height(seats) - _CAPTION // 2
    right = _badge(canvas, scene.badge, middle) if scene.badge else WIDTH
    if scene.motto:
        motto = line(scene.motto, _QUIET, 150)
        canvas.stamp(motto, (right - MARGIN - _GAP, middle + 2), "right")
        right -= motto.width + MARGIN
    caption = sentence(scene.caption, scene, Style(30, ground=PANEL), right - 2 * MARGIN)
    canvas.stamp(caption, (MARGIN, middle), "left")


def _card(canvas: Canvas, box: Box, seat: int, card: Card) -> None:
    left, middle, right = box[0], middle_of(box)[1], box[2]
    ground, name_ink, status_ink = PANEL, SEATS[seat], CHALK
    if card.winner or (card.active and not card.out):
        ground, name_ink, status_ink = SEATS[seat], INK, INK
        outline = chalk_box(size_of(box), SEATS[seat], filled=True)
    elif card.out:
        name_ink = status_ink = grey(0.5)
        outline = chalk_box(size_of(box), grey(0.25))
    else:
        outline = chalk_box(size_of(box), tint(seat, 0.6))
    canvas.stamp(outline, middle_of(box))

    canvas.stamp(marks.token(58, seat, out=card.out), (left + 40, middle - 1))
    if card.winner:
        canvas.stamp(marks.medal(62), (right - 42, middle))
        right -= 66
    start = left + 76
    room = right - _GAP - start
    name = line(best_name(card.names), Style(30, name_ink, ground), room)
    status = line(card.status, Style(25, status_ink, ground), room)
    canvas.stamp(name, (start, middle - 16), "left")
    canvas.stamp(status, (start, middle + 18), "left")
    if card.out:
        canvas.bar((start, middle - 13), (start + name.width, middle - 13), 1, name_ink)


def _badge(canvas: Canvas, badge: tuple[str, str], middle: int) -> int:
    """Draw the badge at the right, and say where it begins."""
    label = line(badge[0], _QUIET, 110)
    value = line(badge[1], Style(30, ground=PANEL), 130)
    right = WIDTH - MARGIN
    canvas.stamp(marks.crown(32), (right - 15, middle - 1))
    canvas.stamp(value, (right - 36, middle), "right")
    canvas.stamp(label, (right - 42 - value.width, middle + 2), "right")
    return right - 28 - value.width - label.width
