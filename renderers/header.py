"""The top of the picture: the players' cards, then the caption and the badge."""

from renderers import marks
from renderers.canvas import WIDTH, Box, Canvas, grown
from renderers.fonts import REGULAR
from renderers.names import best_name
from renderers.palette import CHALK, INK, PANEL, PAVEMENT, SEATS, grey, shade
from renderers.scenes import Card, Scene
from renderers.text import Style, line

_GAP = 10
_CARD = 80
_CAPTION = 56


def header_height(seats: int) -> int:
    return card_box(seats, seats)[3] + _CAPTION


def card_box(seat: int, seats: int) -> Box:
    """Two cards to a row, with an odd one in the middle: three abreast cut their words short."""
    row, place = divmod(seat - 1, 2)
    pitch = (WIDTH - _GAP) // 2
    indent = pitch // 2 if seat == seats and not place else place * pitch
    left, top = _GAP + indent, _GAP + row * (_CARD + _GAP)
    return left, top, left + pitch - _GAP, top + _CARD


def draw_header(canvas: Canvas, scene: Scene) -> None:
    seats = len(scene.cards)
    for seat, card in enumerate(scene.cards, 1):
        _card(canvas, card_box(seat, seats), seat, card)
    middle = header_height(seats) - _CAPTION // 2
    right = _badge(canvas, scene.badge, middle) if scene.badge else WIDTH
    caption = line(scene.caption, Style(30, ground=PANEL), right - 4 * _GAP)
    canvas.stamp(caption, (2 * _GAP, middle), "left")


def _card(canvas: Canvas, box: Box, seat: int, card: Card) -> None:
    left, top, right, _ = box
    middle = top + _CARD // 2
    if card.winner:
        ground, name_ink, status_ink = shade(seat, 0.75), CHALK, CHALK
        canvas.panel(box, SEATS[seat], PANEL)
        canvas.panel(grown(box, -4), ground, SEATS[seat], radius=10)
    else:
        if card.out:
            ground, name_ink, status_ink = INK, grey(0.45), grey(0.45)
        elif card.active:
            ground, name_ink, status_ink = SEATS[seat], INK, INK
        else:
            ground, name_ink, status_ink = PAVEMENT, SEATS[seat], CHALK
        canvas.panel(box, ground, PANEL)

    if card.winner:
        canvas.stamp(marks.token(46, seat, ground), (left + 38, middle + 11))
        canvas.stamp(marks.crown(34), (left + 38, middle - 21))
    else:
        canvas.stamp(marks.token(58, seat, ground, out=card.out), (left + 38, middle))

    start = left + 74
    room = right - _GAP - start
    name = line(best_name(card.names), Style(30, ink=name_ink, ground=ground), room)
    status = line(card.status, Style(26, REGULAR, status_ink, ground), room)
    canvas.stamp(name, (start, middle - 17), "left")
    canvas.stamp(status, (start, middle + 18), "left")
    if card.out:
        canvas.bar((start, middle - 14), (start + name.width, middle - 14), 1, name_ink)


def _badge(canvas: Canvas, badge: tuple[str, str], middle: int) -> int:
    """Draw the badge at the right, and say where it begins."""
    label = line(badge[0], Style(26, REGULAR, grey(0.75)), 110)
    value = line(badge[1], Style(30), 130)
    right = WIDTH - _GAP
    left = right - label.width - value.width - 36
    canvas.panel((left, middle - 20, right, middle + 20), PAVEMENT, PANEL)
    canvas.stamp(label, (left + 14, middle + 1), "left")
    canvas.stamp(value, (right - 14, middle), "right")
    return left
