"""The strip under the shop: the die or the hands, and the note. It is there even when empty."""

from collections.abc import Sequence

from renderers import marks
from renderers.boxes import chalk_box
from renderers.canvas import WIDTH, Canvas
from renderers.footer import note
from renderers.palette import CHALK, INK, PANEL, SEATS, tint
from renderers.sales import throws
from renderers.scenes import SalesScene, ShownHand
from renderers.text import Style, fits, fitted_line

STRIP_HEIGHT = 130

_EDGE = 14
_GAP = 8
_NOTE = 44
_DIE = 92


def draw_strip(canvas: Canvas, top: int, scene: SalesScene) -> None:
    middle = top + STRIP_HEIGHT // 2 - 2
    if scene.hands:
        _hands(canvas, top + _NOTE, scene.hands)
        canvas.stamp(note(scene), (WIDTH / 2, top + _NOTE / 2))
    elif scene.die:
        words = note(scene, WIDTH - _DIE - 5 * _EDGE)
        left = (WIDTH - _DIE - _EDGE - words.width) // 2
        canvas.stamp(
            throws.die(_DIE, scene.die.seat, scene.die.pips), (left + _DIE / 2, middle - 2)
        )
        canvas.stamp(words, (left + _DIE + _EDGE, middle), "left")
    else:
        canvas.stamp(note(scene), (WIDTH / 2, middle))


def _hands(canvas: Canvas, top: int, hands: Sequence[ShownHand]) -> None:
    pitch = (WIDTH - 2 * _EDGE + _GAP) // max(3, len(hands))
    first = (WIDTH + _GAP - pitch * len(hands)) // 2
    width, height = pitch - _GAP, STRIP_HEIGHT - _NOTE - _EDGE
    middle = top + height // 2
    for place, hand in enumerate(hands):
        left, seat = first + place * pitch, hand.seat
        ground, ink = (SEATS[seat], INK) if hand.moves else (PANEL, CHALK)
        outline = SEATS[seat] if hand.moves else tint(seat, 0.6)
        canvas.stamp(
            chalk_box((width, height), outline, filled=hand.moves), (left + width // 2, middle)
        )
        if hand.moves:
            canvas.panel((left + 6, top + 5, left + 66, top + height - 5), PANEL, ground, 10)
        canvas.stamp(throws.hand(58, seat, hand.fingers), (left + 36, middle + 1))
        words = left + (62 + width) / 2
        canvas.stamp(marks.token(34, seat), (words, middle - 16))
        style = Style(25, ink, ground)
        # A long label takes its margins too, since a cut would lose the guess at its end.
        room = width - 78 if fits(hand.label, style.size, width - 78) else width - 70
        canvas.stamp(fitted_line(hand.label, style, room), (words, middle + 17))
