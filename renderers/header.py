"""The top of the picture: the players' cards, then the caption and the badge."""

from functools import lru_cache

from PIL import Image

from renderers import marks
from renderers.boxes import chalk_box
from renderers.canvas import WIDTH, Box, Canvas, grown, middle_of, size_of
from renderers.names import best_name
from renderers.palette import CHALK, INK, PANEL, SEATS, Colour, grey, tint
from renderers.scenes import Card, Scene
from renderers.sentences import sentence
from renderers.text import Style, fitted_line, line

MARGIN = 22
"""From the picture's edge to the words in its bands."""

_EDGE = 14
_GAP = 10
_CARD = 78
_SPARE = 3
"""How far a card's chalk may stray."""
_WORDS = 76
_CAPTION = 54
_LEAST_MOTTO = 96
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
        box = card_box(seat, seats)
        _card(canvas, box, seat, card)
        canvas.seams += [middle_of(box)[1] + 4, box[3] + _SPARE]
    canvas.seams.append(header_height(seats))
    middle = header_height(seats) - _CAPTION // 2
    right = _badge(canvas, scene.badge, middle) if scene.badge else WIDTH
    caption = sentence(scene.caption, scene, Style(30, ground=PANEL), right - 2 * MARGIN)
    canvas.stamp(caption, (MARGIN, middle), "left")
    # The motto never changes, so it is the one to give way.
    if scene.motto and (room := right - caption.width - 3 * MARGIN) > _LEAST_MOTTO:
        motto = fitted_line(scene.motto, _QUIET, room)
        canvas.stamp(motto, (right - MARGIN, middle + 2), "right")


def _card(canvas: Canvas, box: Box, seat: int, card: Card) -> None:
    filled = card.winner or (card.active and not card.out)
    blank = _blank_card(seat, filled=filled, out=card.out, winner=card.winner)
    canvas.image.paste(blank, grown(box, _SPARE))
    start, middle, room = box[0] + _WORDS, middle_of(box)[1], _room(box, card)

    ink, ground = (INK, SEATS[seat]) if filled else (_quiet_if_out(card, SEATS[seat]), PANEL)
    called = best_name(card.names)
    # A cut would lose what is in brackets, such as the computer's level.
    write = fitted_line if called.endswith((")", "）")) else line
    name = write(called, Style(30, ink, ground), room)
    canvas.stamp(name, (start, middle - 16), "left")
    if card.out:
        canvas.bar((start, middle - 13), (start + name.width, middle - 13), 1, ink)
    status = Style(25, INK if filled else _quiet_if_out(card, CHALK), ground)
    canvas.stamp(fitted_line(card.status, status, room), (start, middle + 18), "left")


@lru_cache(maxsize=32)
def _blank_card(seat: int, *, filled: bool, out: bool, winner: bool) -> Image.Image:
    """All but the words, so that every game can use it."""
    size = size_of(card_box(1, 2))
    box = _SPARE, _SPARE, _SPARE + size[0], _SPARE + size[1]
    canvas = Canvas.blank(size_of(grown(box, _SPARE)), PANEL)
    left, middle, right = box[0], middle_of(box)[1], box[2]
    chalk = SEATS[seat] if filled else grey(0.25) if out else tint(seat, 0.6)
    canvas.stamp(chalk_box(size, chalk, filled=filled), middle_of(box))
    canvas.stamp(marks.token(58, seat, out=out), (left + 40, middle - 1))
    if winner:
        canvas.stamp(marks.medal(62), (right - 42, middle))
    return canvas.image


def _quiet_if_out(card: Card, ink: Colour) -> Colour:
    return grey(0.5) if card.out else ink


def _room(box: Box, card: Card) -> int:
    return size_of(box)[0] - _WORDS - _GAP - 66 * card.winner


def _badge(canvas: Canvas, badge: tuple[str, str], middle: int) -> int:
    """Draw the badge at the right, and say where it begins."""
    label = fitted_line(badge[0], _QUIET, 110)
    value = line(badge[1], Style(30, ground=PANEL), 130)
    right = WIDTH - MARGIN
    canvas.stamp(marks.crown(32), (right - 15, middle - 1))
    canvas.stamp(value, (right - 36, middle), "right")
    canvas.stamp(label, (right - 42 - value.width, middle + 2), "right")
    return right - 36 - value.width - label.width
