"""The strip under the shop: the die or the hands, and a note. It is there even when empty."""

from collections.abc import Sequence

from renderers import marks
from renderers.canvas import WIDTH, Canvas
from renderers.fonts import REGULAR
from renderers.palette import CHALK, INK, PANEL, PAVEMENT, SEATS
from renderers.sales import throws
from renderers.scenes import Die, SalesScene, ShownHand
from renderers.text import Style, line

STRIP_HEIGHT = 144

_GAP = 10
_NOTE = Style(30, ground=PANEL)
_NOTE_HEIGHT = 46


def draw_strip(canvas: Canvas, top: int, scene: SalesScene) -> None:
    middle = top + STRIP_HEIGHT // 2
    if scene.hands:
        _hands(canvas, top + _NOTE_HEIGHT, scene.hands)
        canvas.stamp(line(scene.note, _NOTE), (WIDTH / 2, top + _NOTE_HEIGHT / 2))
    elif scene.die:
        _die(canvas, middle, scene.die, scene.note)
    elif scene.note:
        canvas.stamp(line(scene.note, _NOTE), (WIDTH / 2, middle))


def _die(canvas: Canvas, middle: int, die: Die, note: str) -> None:
    words = line(note, _NOTE, WIDTH - 220)
    left = (WIDTH - 180 - words.width) // 2
    canvas.stamp(marks.token(46, die.seat, PANEL), (left + 22, middle))
    canvas.stamp(throws.die(108, die.seat, die.pips), (left + 108, middle - 2))
    canvas.stamp(words, (left + 178, middle), "left")


def _hands(canvas: Canvas, top: int, hands: Sequence[ShownHand]) -> None:
    pitch = (WIDTH - _GAP) // max(3, len(hands))
    first = (WIDTH + _GAP - pitch * len(hands)) // 2
    bottom = top + STRIP_HEIGHT - _NOTE_HEIGHT - _GAP
    for place, hand in enumerate(hands):
        left = first + place * pitch
        box = left, top, left + pitch - _GAP, bottom
        ground, ink = (SEATS[hand.seat], INK) if hand.moves else (PAVEMENT, CHALK)
        canvas.panel(box, ground, PANEL)
        if hand.moves:
            canvas.panel((left + 4, top + 4, left + 78, bottom - 4), PANEL, ground, radius=10)
        canvas.stamp(throws.hand(74, hand.seat, hand.fingers), (left + 43, top + 45))
        words = (left + 78 + box[2]) / 2
        canvas.stamp(marks.token(40, hand.seat, ground), (words, top + 26))
        label = line(hand.label, Style(26, REGULAR, ink, ground), pitch - 100)
        canvas.stamp(label, (words, top + 64))
