"""The sprites of a tournament's pictures."""

from functools import lru_cache

from renderers.palette import PANEL, SEATS, Colour
from renderers.shapes import placed, polar
from renderers.sprites import Pen, Sprite
from renderers.title import GOLD

LIVE = SEATS[4]
"""The colour of a game that is being played."""


@lru_cache(maxsize=16)
def dot(size: int, ground: Colour) -> Sprite:
    """A game is being played."""
    pen = Pen(size)
    pen.disc((0, 0), 0.32, LIVE)
    return pen.plain().on(ground)


@lru_cache(maxsize=16)
def tick(size: int, ground: Colour) -> Sprite:
    pen = Pen(size)
    pen.stroke([(-0.3, 0.02), (-0.1, 0.24), (0.3, -0.26)], GOLD, 0.16)
    return pen.plain().on(ground)


@lru_cache(maxsize=16)
def cross(size: int, ground: Colour) -> Sprite:
    """They are out."""
    pen = Pen(size)
    for turn in (45, 135):
        pen.stroke(placed([(-0.3, 0), (0.3, 0)], turn=turn), SEATS[3], 0.13)
    return pen.plain().on(ground)


@lru_cache(maxsize=1)
def bunting() -> Sprite:
    """One swag of flags, 248 pixels long. Its middle is level with its ends."""

    def string(x: float) -> tuple[float, float]:
        return x, 0.07 * (1 - 4 * x * x)

    pen = Pen(248, (1.05, 0.5))
    for flag in range(6):
        middle = (flag - 2.5) / 6.2
        left, right = string(middle - 0.058), string(middle + 0.058)
        tip = middle * 1.12, string(middle)[1] + 0.13
        pen.polygon([left, right, tip], SEATS[flag % 4 + 1])
    pen.stroke([string(step / 20) for step in range(-10, 11)], SEATS[4], 0.01)
    return pen.chalk(0.7).on(PANEL)


@lru_cache(maxsize=32)
def confetto(seat: int, degrees: int) -> Sprite:
    pen = Pen(20)
    pen.stroke(placed([(-0.3, 0), (0.3, 0)], turn=degrees), SEATS[seat], 0.32)
    return pen.chalk(0.5).on(PANEL)


@lru_cache(maxsize=1)
def shine() -> Sprite:
    """Rays over the winner's crown."""
    pen = Pen(100, (2, 2))
    for degrees in range(180, 361, 30):
        pen.stroke([polar(0.62, degrees), polar(0.8, degrees)], GOLD, 0.055)
    return pen.chalk(0.6).on(PANEL)
