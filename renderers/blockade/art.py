"""Blockade's own sprites: bagballs, cloths, flags and the parts of a route."""

import math
from functools import lru_cache

from renderers.palette import INK, LINEN, PAVEMENT, SEATS, pale, shade, tint
from renderers.scenes import Heading
from renderers.shapes import DEGREES, arc, box, emblem, placed, polar
from renderers.sprites import Pen, Point, Sprite

HOPSCOTCH = 0.3
"""How thickly a counted tile is chalked in."""


@lru_cache(maxsize=32)
def bagball(size: int, seat: int) -> Sprite:
    """A ball of bags, bound with string and patched with the seat's shape.

    It has no white, which is kept for the tokens.
    """
    pen = Pen(size)
    for radius, shift, depth in ((0.38, 0, 0.5), (0.345, -0.024, 0.2), (0.275, -0.062, 0)):
        pen.polygon(placed(_lumpy(radius), (shift, shift)), shade(seat, depth))
    for turn in (25, -70):
        for bow in (0.14, 0.26):
            string = [(0.355 * x, bow * y) for x, y in arc(1, 0, 180)]
            pen.stroke(placed(string, turn=turn), shade(seat, 0.8), 0.03)
    pen.stroke(arc(0.29, 205, 255), pale(seat, 0.6), 0.045)
    emblem(pen, seat, 0.1, shade(seat, 0.8), (-0.06, -0.07))
    return pen.solid(lift=0.06).on()


def _lumpy(radius: float) -> list[Point]:
    return [polar(radius * (1 + 0.015 * polar(1, 7 * d)[1]), d) for d in range(0, 360, 6)]


@lru_cache(maxsize=32)
def cloth(size: int, seat: int) -> Sprite:
    """A start tile: pale gingham, in the colour of the seat that is heading for it.

    It shows all round a token of that size.
    """
    pen, check = Pen(size * 1.06, (1.4, 1.4)), 0.96 / 5
    for turn in range(0, 360, 90):
        for along in range(-4, 5):
            thread = [(along * 0.105, 0.45), (along * 0.105, 0.53)]
            pen.stroke(placed(thread, turn=turn - 3), pale(seat, 0.6), 0.04)
    for x in range(-2, 3):
        for y in range(-2, 3):
            dye = pale(seat, (0.3, 0.6, 1)[x % 2 + y % 2])
            pen.polygon(
                placed(placed(box(check / 2, check / 2), (x * check, y * check)), turn=-3), dye
            )
    return pen.solid().on()


@lru_cache(maxsize=64)
def flag(size: int, seat: int, *, on_cloth: bool) -> Sprite:
    wave = [(x / 50 - 0.2, 0.03 * math.sin(x / 4.4)) for x in range(29)]
    pen = Pen(size)
    bunting = placed(wave, (0, -0.33)) + placed(wave[::-1], (0, 0.09))
    pen.polygon(bunting, INK, swell=0.03)
    pen.polygon(bunting, SEATS[seat])
    emblem(pen, seat, 0.12, INK, (0.085, -0.12))
    pen.stroke([(-0.23, -0.37), (-0.23, 0.35)], INK if on_cloth else LINEN, 0.07)
    return pen.solid().on(pale(seat, 0.6) if on_cloth else PAVEMENT)


@lru_cache(maxsize=8)
def arrowhead(seat: int, heading: Heading) -> Sprite:
    tip = placed([(-0.2, -0.36), (0.26, 0), (-0.2, 0.36)], turn=DEGREES[heading])
    pen = Pen(24)
    pen.polygon(tip, INK, swell=0.12)
    pen.polygon(tip, SEATS[seat], swell=0.04)
    return pen.plain().anywhere()


@lru_cache(maxsize=128)
def stride(size: int, seat: int, heading: Heading, *, dotted: bool) -> Sprite:
    """One step of a route that is still to be walked, which ends at the sprite's middle."""
    pen = Pen(size, (1.7, 1.7))
    pen.stroke(placed([(-0.72, 0), (-0.28, 0)], turn=DEGREES[heading]), tint(seat, 0.8), 0.065)
    if dotted:
        emblem(pen, seat, 0.11, SEATS[seat])
    return pen.plain().on()


@lru_cache(maxsize=32)
def hopscotch(size: int, seat: int) -> Sprite:
    """One tile of the loser's route, chalked in for its number."""
    pen = Pen(size)
    pen.polygon(box(0.34, 0.34), SEATS[seat], swell=0.07)
    pen.polygon(box(0.31, 0.31), tint(seat, HOPSCOTCH), swell=0.045)
    return pen.plain().anywhere()
