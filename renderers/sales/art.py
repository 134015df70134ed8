"""The sprites on the shop's floor: price tags, trail, doors and the parts of a dash."""

from functools import lru_cache

from renderers.palette import CHALK, INK, LINEN, SEATS, shade, tint
from renderers.scenes import Heading
from renderers.shapes import DEGREES, arc, box, emblem, placed, polar
from renderers.sprites import Pen, Sprite

_TAG = [(-0.33, -0.2), (0.15, -0.2), (0.33, -0.06), (0.33, 0.06), (0.15, 0.2), (-0.33, 0.2)]
_TAG_TURN = -35
_ROOM_FOR_PRINT = 60


@lru_cache(maxsize=96)
def thing(size: int, seat: int) -> Sprite:
    """A price tag with the shape of the seat that laid it."""
    pen = Pen(size * (1 if size >= _ROOM_FOR_PRINT else 1.1))
    pen.polygon(placed(_TAG, (0, 0.05), _TAG_TURN), shade(seat, 0.5), swell=0.03)
    pen.polygon(placed(_TAG, (0, 0.02), _TAG_TURN), SEATS[seat], swell=0.03)
    middle, hole = placed([(-0.1, 0), (0.23, 0)], (0, 0.02), _TAG_TURN)
    emblem(pen, seat, 0.175, shade(seat, 0.9), middle)
    if size >= _ROOM_FOR_PRINT:
        pen.text(middle, "%", 0.18, SEATS[seat])
    pen.disc(hole, 0.048, INK)
    pen.stroke([hole, (0.3, -0.17), (0.35, -0.24), (0.35, -0.31), (0.3, -0.36)], LINEN, 0.028)
    return pen.solid(lift=0.05).on()


@lru_cache(maxsize=32)
def taken_thing(size: int, seat: int) -> Sprite:
    """The chalk outline of where a price tag lay."""
    pen = Pen(size)
    pen.polygon(placed(_TAG, turn=_TAG_TURN), SEATS[seat], swell=0.045)
    pen.polygon(placed(_TAG, turn=_TAG_TURN), None)
    return pen.chalk(1.2).on()


@lru_cache(maxsize=32)
def plus_one(size: int, seat: int) -> Sprite:
    pen = Pen(size)
    pen.stroke([(-0.16, 0), (0.16, 0)], SEATS[seat], 0.72)
    pen.text((-0.02, 0), "+1", 0.46, INK)
    return pen.solid().anywhere()


@lru_cache(maxsize=32)
def trail(size: int, seat: int) -> Sprite:
    """A square chalked in, round the seat's shape."""
    pen = Pen(size)
    pen.polygon(box(0.35, 0.35), tint(seat, 0.6), swell=0.075)
    pen.polygon(box(0.34, 0.34), tint(seat, 0.3), swell=0.05)
    scribble = [
        (-0.34, -0.1),
        (-0.1, -0.34),
        (-0.34, 0.34),
        (0.34, -0.34),
        (0.1, 0.34),
        (0.34, 0.1),
    ]
    pen.stroke(scribble, tint(seat, 0.4), 0.09)
    emblem(pen, seat, 0.16, tint(seat, 0.7))
    return pen.plain().on()


@lru_cache(maxsize=64)
def doormat(size: int, seat: int, is_open: bool) -> Sprite:
    """An exit's square: a door with the seat's shape, lit if it is open."""
    pen = Pen(size)
    frame = [(-0.24, 0.34), *placed(arc(0.24, 180, 360), (0, -0.12)), (0.24, 0.34)]
    if is_open:
        pen.polygon(frame, SEATS[seat], swell=0.035)
        pen.polygon([(x * 0.88, y * 0.92 + 0.01) for x, y in frame], CHALK)
        leaf = [(-0.24, -0.2), (-0.16, -0.27), (0.07, -0.24), (0.07, 0.43), (-0.24, 0.34)]
        pen.polygon(leaf, INK, swell=0.025)
        pen.polygon(leaf, SEATS[seat])
        emblem(pen, seat, 0.1, INK, (-0.085, 0.04))
    else:
        pen.polygon(frame, SEATS[seat], swell=0.035)
        pen.polygon([(x * 0.88, y * 0.92 + 0.01) for x, y in frame], shade(seat, 0.6))
        emblem(pen, seat, 0.11, SEATS[seat], (0, -0.1))
        pen.stroke([(0.05, 0.12), (0.13, 0.12)], CHALK, 0.05)
    return pen.solid().anywhere()


@lru_cache(maxsize=32)
def exit_sign(seat: int, degrees: int) -> Sprite:
    """The seat's shape with an arrow that points out of the shop."""
    pen = Pen(42)
    emblem(pen, seat, 0.46, SEATS[seat])
    for stroke in ([(-0.22, 0), (0.2, 0)], [(0.04, -0.19), (0.23, 0), (0.04, 0.19)]):
        pen.stroke(placed(stroke, turn=degrees), INK, 0.11)
    return pen.solid().anywhere()


@lru_cache(maxsize=4)
def padlock(seat: int) -> Sprite:
    """Its keyhole has the seat's shape."""
    pen = Pen(42)
    pen.stroke([(-0.2, 0), *placed(arc(0.2, 180, 360), (0, -0.24)), (0.2, 0)], CHALK, 0.11)
    pen.polygon(placed(box(0.3, 0.21), (0, 0.15)), SEATS[seat], swell=0.07)
    emblem(pen, seat, 0.17, INK, (0, 0.15))
    return pen.solid().anywhere()


@lru_cache(maxsize=128)
def pace(size: int, seat: int, heading: Heading, length: float, *, head: bool) -> Sprite:
    """A stretch of a dash, `length` tiles long, that ends at the sprite's middle."""
    pen = Pen(size, (2.6, 0.8) if heading in ("e", "w") else (0.8, 2.6))
    width, barb, turn = 4 / size + 0.045, 6 / size + 0.07, DEGREES[heading]
    pen.stroke(placed([(-length, 0), (-0.05, 0)], turn=turn), SEATS[seat], width)
    if head:
        tip = [(-1.2 * barb, -barb), (0.3 * barb, 0), (-1.2 * barb, barb)]
        pen.polygon(placed(tip, turn=turn), SEATS[seat], swell=0.02)
    return pen.chalk(0.45).edged().anywhere()


@lru_cache(maxsize=32)
def bump(size: int, seat: int) -> Sprite:
    """The star where a token hit the wall."""
    pen = Pen(size)
    pen.polygon((polar(0.28 if i % 2 else 0.54, 22.5 * i + 10) for i in range(16)), CHALK)
    pen.disc((0, 0), 0.18, SEATS[seat])
    return pen.solid().anywhere()
