"""The sprites that both games use. `size` is the width in pixels of the tile that they suit."""

from functools import lru_cache

from renderers.palette import CHALK, INK, PANEL, PAVEMENT, SEATS, Colour, grey, tint
from renderers.scenes import Heading
from renderers.shapes import DEGREES, box, emblem, placed, polar
from renderers.sprites import Pen, Sprite


@lru_cache(maxsize=192)
def token(size: int, seat: int, ground: Colour = PAVEMENT, *, out: bool = False) -> Sprite:
    """A player's piece: solid, numbered and rimmed in white, so that it is found first."""
    pen = Pen(size)
    emblem(pen, seat, 0.45, INK, (0, 0.045))
    emblem(pen, seat, 0.45, grey(0.3) if out else CHALK)
    emblem(pen, seat, 0.395, INK)
    emblem(pen, seat, 0.37, grey(0.3) if out else SEATS[seat])
    # A 1 and a 4 carry their weight on the right.
    pen.text((-0.025 if seat in (1, 4) else 0, 0), str(seat), 0.38, INK)
    return pen.sprite(ground, outlined=True)


@lru_cache(maxsize=192)
def arrow(size: int, seat: int, heading: Heading) -> Sprite:
    outline = [(-0.24, -0.06), (0, -0.06), (0, -0.22), (0.26, 0)]
    outline += [(x, -y) for x, y in reversed(outline)]
    pen = Pen(size)
    pen.polygon(placed(outline, turn=DEGREES[heading]), SEATS[seat], swell=0.03)
    return pen.sprite(outlined=True)


@lru_cache(maxsize=64)
def footprint(size: int, seat: int) -> Sprite:
    """The chalk outline of a token that has moved on."""
    pen = Pen(size)
    emblem(pen, seat, 0.3, tint(seat, 0.85))
    emblem(pen, seat, 0.24, None)
    return pen.sprite()


@lru_cache(maxsize=32)
def halo(size: int) -> Sprite:
    """A quick chalk ring round what was put down last."""
    pen = Pen(size)
    turns = range(-60, 331, 10)
    pen.stroke((polar(0.47 + degrees / 7000, degrees) for degrees in turns), CHALK, 0.05)
    return pen.sprite()


@lru_cache(maxsize=64)
def dot(size: int, seat: int, strength: float) -> Sprite:
    pen = Pen(size)
    emblem(pen, seat, 0.085, tint(seat, strength))
    return pen.sprite()


@lru_cache(maxsize=64)
def counter(size: int, seat: int) -> Sprite:
    """A dark disc with a rim in the seat's colour, for a number to go on."""
    pen = Pen(size)
    pen.disc((0, 0), 0.37, SEATS[seat])
    pen.disc((0, 0), 0.335, PANEL)
    return pen.sprite(outlined=True)


@lru_cache(maxsize=32)
def slot(size: int, seat: int) -> Sprite:
    """A dark square with chalked corners, for a number to go on. It must not look like a token."""
    pen = Pen(size)
    pen.polygon(box(0.33, 0.33), PANEL, swell=0.04)
    for turn in range(0, 360, 90):
        pen.stroke(placed([(0.2, 0.36), (0.36, 0.36), (0.36, 0.2)], turn=turn), SEATS[seat], 0.06)
    return pen.sprite(tint(seat, 0.25))


@lru_cache(maxsize=4)
def crown(size: int) -> Sprite:
    colour = SEATS[1]
    tips = [(-0.42, -0.18), (0, -0.34), (0.42, -0.18)]
    outline = [(-0.32, 0.2), tips[0], (-0.18, 0.02), tips[1], (0.18, 0.02), tips[2], (0.32, 0.2)]
    pen = Pen(size)
    pen.polygon(outline, colour, swell=0.02)
    pen.stroke([(-0.3, 0.33), (0.3, 0.33)], colour, 0.1)
    for tip in tips:
        pen.disc(tip, 0.075, colour)
    return pen.sprite(outlined=True)
