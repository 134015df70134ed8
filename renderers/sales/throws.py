"""The sprites of what is thrown: the die, and morra's hands."""

from functools import lru_cache

from renderers.palette import INK, PANEL, SEATS, shade
from renderers.shapes import box, placed
from renderers.sprites import Pen, Point, Sprite

_OPPOSITE_PIPS = [(0.2, -0.2), (0.2, 0.2), (0.2, 0.0)]

# Knuckle and tip, in the order in which fingers are raised. The thumb comes last.
_FINGERS: list[tuple[Point, Point]] = [
    ((-0.17, 0.0), (-0.24, -0.38)),
    ((-0.03, -0.02), (-0.04, -0.45)),
    ((0.11, -0.01), (0.16, -0.4)),
    ((0.24, 0.03), (0.34, -0.26)),
]


@lru_cache(maxsize=24)
def die(size: int, seat: int, pips: int) -> Sprite:
    pen = Pen(size)
    pen.polygon(placed(box(0.3, 0.3), (0.015, 0.05), -7), shade(seat, 0.45), swell=0.12)
    pen.polygon(placed(box(0.3, 0.3), turn=-7), SEATS[seat], swell=0.12)
    spots = [(side * x, side * y) for x, y in _OPPOSITE_PIPS[: pips // 2] for side in (1, -1)]
    for spot in placed(spots + [(0, 0)] * (pips % 2), turn=-7):
        pen.disc(spot, 0.075, INK)
    return pen.plain().on(PANEL)


@lru_cache(maxsize=24)
def hand(size: int, seat: int, fingers: int) -> Sprite:
    """A hand with its count on the palm, since fingers are hard to count on a phone."""
    pen = Pen(size)
    skin = SEATS[seat]
    for number, (knuckle, tip) in enumerate(_FINGERS):
        finger = [knuckle, tip if number < fingers else (knuckle[0], knuckle[1] - 0.06)]
        pen.stroke(finger, shade(seat, 0.7), 0.17)
        pen.stroke(finger, skin, 0.125)
    pen.polygon([(-0.14, 0.08), (0.21, 0.1), (0.18, 0.29), (-0.11, 0.29)], skin, swell=0.1)
    pen.polygon(placed(box(0.14, 0.05), (0.035, 0.41)), skin, swell=0.02)
    thumb = [(-0.3, 0.2), (-0.43, 0.0)] if fingers == 5 else [(-0.25, 0.19), (-0.23, 0.1)]
    pen.stroke([(-0.13, 0.31), *thumb], skin, 0.135)
    pen.text((0.035, 0.2), str(fingers), 0.27, INK)
    return pen.solid().on(PANEL)
