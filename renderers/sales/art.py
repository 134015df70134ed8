"""The sprites on the shop's floor: price tags, trail, doors and the parts of a dash."""

from functools import lru_cache

from renderers.palette import CHALK, INK, LINEN, SEATS, Colour, shade, tint
from renderers.scenes import Heading
from renderers.shapes import DEGREES, arc, box, emblem, placed, polar
from renderers.sprites import Pen, Sprite

_TAG = [(-0.33, -0.2), (0.15, -0.2), (0.33, -0.06), (0.33, 0.06), (0.15, 0.2), (-0.33, 0.2)]
_TAG_TURN = -35
_ROOM_FOR_PRINT = 60


@lru_cache(maxsize=96)
def thing(size: int, seat: int) -> Sprite:
    """A price tag with the shape of the seat that laid it."""
    pen = Pen(size * 1.08)
    pen.polygon(placed(_TAG, (0, 0.055), _TAG_TURN), shade(seat, 0.5), swell=0.03)
    pen.polygon(placed(_TAG, (0, 0.02), _TAG_TURN), SEATS[seat], swell=0.03)
    middle, hole = placed([(-0.1, 0), (0.23, 0)], (0, 0.02), _TAG_TURN)
    emblem(pen, seat, 0.175, shade(seat, 0.85), middle)
    if size >= _ROOM_FOR_PRINT:
        pen.text(middle, "%", 0.16, SEATS[seat])
    pen.disc(hole, 0.048, INK)
    pen.stroke([hole, (0.3, -0.17), (0.35, -0.24), (0.35, -0.31), (0.3, -0.36)], LINEN, 0.028)
    return pen.sprite(outlined=True)


@lru_cache(maxsize=32)
def taken_thing(size: int, seat: int) -> Sprite:
    """The chalk outline of where a price tag lay."""
    pen = Pen(size)
    pen.polygon(placed(_TAG, turn=_TAG_TURN), tint(seat, 0.85), swell=0.04)
    pen.polygon(placed(_TAG, turn=_TAG_TURN), tint(seat, 0.15))
    return pen.sprite()


@lru_cache(maxsize=32)
def plus_one(size: int, seat: int) -> Sprite:
    pen = Pen(size)
    pen.stroke([(-0.16, 0), (0.16, 0)], SEATS[seat], 0.68)
    pen.text((-0.02, 0), "+1", 0.42, INK)
    return pen.sprite(outlined=True)


@lru_cache(maxsize=32)
def trail(size: int, seat: int) -> Sprite:
    """A square scribbled out, round the seat's shape."""
    pen = Pen(size)
    pen.polygon(box(0.38, 0.38), tint(seat, 0.2), swell=0.05)
    scribble = [(-0.34, -0.16), (-0.16, -0.34), (-0.34, 0.1), (0.1, -0.34), (-0.34, 0.34)]
    scribble += [(-x, -y) for x, y in reversed(scribble)]
    pen.stroke(scribble, tint(seat, 0.45), 0.06)
    emblem(pen, seat, 0.2, tint(seat, 0.2))
    emblem(pen, seat, 0.13, tint(seat, 0.65))
    return pen.sprite()


@lru_cache(maxsize=64)
def doormat(size: int, seat: int, is_open: bool) -> Sprite:
    """An exit's square: a door with the seat's shape, lit if it is open."""
    pen = Pen(size)
    pen.polygon(box(0.44, 0.44), SEATS[seat] if is_open else tint(seat, 0.6), swell=0.04)
    pen.polygon(box(0.42, 0.42), shade(seat, 0.75), swell=0.02)
    pen.polygon(box(0.22, 0.32), SEATS[seat], swell=0.02)
    if is_open:
        pen.polygon(box(0.19, 0.29), CHALK)
        leaf = [(-0.21, -0.31), (0.07, -0.22), (0.07, 0.4), (-0.21, 0.31)]
        pen.polygon(leaf, INK, swell=0.025)
        pen.polygon(leaf, SEATS[seat])
        emblem(pen, seat, 0.09, INK, (-0.07, 0.02))
    else:
        pen.polygon(box(0.19, 0.29), shade(seat, 0.38))
        emblem(pen, seat, 0.1, INK, (0, -0.12))
        pen.stroke([(0.05, 0.09), (0.13, 0.09)], CHALK, 0.05)
    return pen.sprite(outlined=True)


@lru_cache(maxsize=8)
def padlock(size: int, seat: int) -> Sprite:
    pen = Pen(size)
    pen.stroke([(-0.2, 0), *placed(arc(0.2, 180, 360), (0, -0.2)), (0.2, 0)], CHALK, 0.11)
    pen.polygon(placed(box(0.28, 0.18), (0, 0.18)), SEATS[seat], swell=0.07)
    pen.disc((0, 0.13), 0.085, INK)
    pen.stroke([(0, 0.13), (0, 0.29)], INK, 0.07)
    return pen.sprite(outlined=True)


@lru_cache(maxsize=192)
def arrowhead(size: int, heading: Heading, colour: Colour, ground: Colour | None = None) -> Sprite:
    """Outlined, unless the one `ground` that it will lie on is known."""
    pen = Pen(size)
    outline = placed([(0.4, 0), (-0.3, 0.42), (-0.14, 0), (-0.3, -0.42)], turn=DEGREES[heading])
    pen.polygon(outline, colour, swell=0.04)
    return pen.sprite(ground) if ground else pen.sprite(outlined=True)


@lru_cache(maxsize=32)
def bump(size: int, seat: int) -> Sprite:
    """The star where a token hit the wall."""
    pen = Pen(size)
    pen.polygon((polar(0.26 if i % 2 else 0.52, 22.5 * i + 10) for i in range(16)), CHALK)
    pen.disc((0, 0), 0.17, SEATS[seat])
    return pen.sprite(outlined=True)
