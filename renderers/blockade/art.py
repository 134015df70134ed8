"""Blockade's own sprites: bagballs, cloths and flags."""

import math
from functools import lru_cache

from renderers.palette import CHALK, INK, SEATS, shade
from renderers.shapes import arc, box, emblem, placed, polar
from renderers.sprites import Pen, Point, Sprite

_LOOSE_END = [(0.14, 0.21), (0.23, 0.26), (0.29, 0.34), (0.38, 0.36)]


@lru_cache(maxsize=32)
def bagball(size: int, seat: int) -> Sprite:
    """A ball of stuffed bags, bound with string and patched with the seat's shape."""
    pen = Pen(size)
    pen.polygon(_lumps(0.39), shade(seat, 0.44))
    pen.polygon(placed(_lumps(0.335), (-0.035, -0.04)), shade(seat, 0.12))
    emblem(pen, seat, 0.11, shade(seat, 0.62))
    turns = [placed(_turn(), turn=angle) for angle in (20, 110, 200, 290)]
    for string in (*turns, _LOOSE_END):
        pen.stroke(placed(string, (0.012, 0.014)), shade(seat, 0.69), 0.05)
        pen.stroke(string, CHALK, 0.032)
    knot = _LOOSE_END[0]
    pen.disc(knot, 0.065, shade(seat, 0.81))
    pen.disc(knot, 0.045, CHALK)
    return pen.sprite(outlined=True)


def _lumps(radius: float) -> list[Point]:
    """A circle that bulges between the turns of string."""
    return [polar(radius * (0.94 + 0.08 * abs(polar(1, 4 * d + 10)[1])), d) for d in range(360)]


def _turn() -> list[Point]:
    """One turn of string, curving over the ball."""
    return [(0.335 * x, 0.14 + 0.075 * y) for x, y in arc(1, 0, 180)]


@lru_cache(maxsize=32)
def cloth(size: int, seat: int) -> Sprite:
    """A start tile, in the colour of the seat that is heading for it."""
    pen = Pen(size)
    pen.polygon(box(0.45, 0.45), SEATS[seat], swell=0.04)
    pen.polygon(box(0.41, 0.41), shade(seat, 0.75), swell=0.015)
    for side in range(4):
        for along in (-0.3, -0.1, 0.1, 0.3):
            stitch = [(along - 0.04, 0.365), (along + 0.04, 0.365)]
            pen.stroke(placed(stitch, turn=90 * side), shade(seat, 0.2), 0.025)
    return pen.sprite(outlined=True)


@lru_cache(maxsize=64)
def flag(size: int, seat: int) -> Sprite:
    wave = [(x / 50 - 0.22, 0.03 * math.sin(x / 4.4)) for x in range(28)]
    pen = Pen(size)
    pen.polygon(placed(wave, (0, -0.33)) + placed(wave[::-1], (0, 0.08)), SEATS[seat])
    emblem(pen, seat, 0.125, INK, (0.06, -0.125))
    pen.stroke([(-0.24, -0.36), (-0.24, 0.34)], CHALK, 0.06)
    return pen.sprite(outlined=True)
