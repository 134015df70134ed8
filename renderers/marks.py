"""The sprites that both games use. `size` is the width in pixels of the tile that they suit.

What players would carry into the yard is solid, and casts a shadow. All else is chalk.
"""

from functools import lru_cache

from renderers.palette import CHALK, INK, SEATS, grey, shade, tint
from renderers.scenes import Heading
from renderers.shapes import DEGREES, arc, box, emblem, oval, placed, polar
from renderers.sprites import Pen, Sprite


@lru_cache(maxsize=128)
def token(size: int, seat: int, *, out: bool = False) -> Sprite:
    """A player's piece: thick, numbered and rimmed in white, so that it is found first."""
    rim, ring, face = (CHALK, SEATS[seat], shade(seat, 0.9))
    if out:
        rim, ring, face = grey(0.4), grey(0.2), INK
    pen = Pen(size, (1.4, 1.4))
    emblem(pen, seat, 0.46, grey(0.2 if out else 0.5), (0, 0.05))
    emblem(pen, seat, 0.46, rim)
    emblem(pen, seat, 0.4, ring)
    emblem(pen, seat, 0.295, face)
    pen.text((-0.015 if seat in (1, 4) else 0, 0), str(seat), 0.37, grey(0.5) if out else CHALK)
    return pen.solid(lift=0.05).anywhere()


@lru_cache(maxsize=128)
def arrow(size: int, seat: int, heading: Heading) -> Sprite:
    pen = Pen(size)
    for stroke in ([(-0.25, 0), (0.2, 0)], [(0.03, -0.22), (0.26, 0), (0.03, 0.22)]):
        pen.stroke(placed(stroke, turn=DEGREES[heading]), SEATS[seat], 0.135)
    return pen.chalk(0.45).edged().on()


@lru_cache(maxsize=16)
def final_arrow(seat: int, heading: Heading) -> Sprite:
    """The way that ends the game. It is white, since it lies on the seat's own colour."""
    half = [(-0.26, -0.11), (0, -0.11), (0, -0.32), (0.38, 0)]
    outline = placed(half + [(x, -y) for x, y in reversed(half)], turn=DEGREES[heading])
    pen = Pen(44)
    pen.polygon(outline, shade(seat, 1), swell=0.08)
    pen.polygon(outline, CHALK, swell=0.015)
    return pen.solid().anywhere()


@lru_cache(maxsize=16)
def bounce_arrow(seat: int, heading: Heading) -> Sprite:
    """Toward a wall, and back."""
    pen = Pen(44)
    turn = [(-0.2, -0.22), *placed(arc(0.22, -90, 90), (0.06, 0)), (-0.2, 0.22)]
    for stroke in (turn, [(-0.08, 0.06), (-0.24, 0.22), (-0.08, 0.38)]):
        pen.stroke(placed(stroke, (0, 0), DEGREES[heading]), SEATS[seat], 0.13)
    return pen.solid().anywhere()


@lru_cache(maxsize=128)
def footprints(size: int, seat: int, heading: Heading) -> Sprite:
    """Where a token stood, and which way it went."""
    pen = Pen(size)
    for ahead, side in ((-0.08, -1), (0.1, 1)):
        sole = placed(oval(0.15, 0.095), (0.07, 0))
        heel = placed(oval(0.07, 0.075), (-0.18, 0))
        for part in (sole, heel):
            foot = placed(part, (ahead, side * 0.135), side * 9)
            pen.polygon(placed(foot, turn=DEGREES[heading]), SEATS[seat])
    return pen.chalk(0.5).edged().on()


@lru_cache(maxsize=32)
def rays(size: int) -> Sprite:
    """Chalk rays round what was put down last. A ring would look like a token's rim."""
    pen = Pen(size, (1.5, 1.5))
    for degrees in range(0, 360, 30):
        reach = 0.66 if degrees % 90 else 0.58
        pen.stroke([polar(0.48, degrees), polar(reach, degrees)], CHALK, 0.025 + 2.2 / size)
    return pen.chalk(0.4).edged().on()


@lru_cache(maxsize=32)
def ring(size: int) -> Sprite:
    """Round what a hint suggests. It is dashed, so as not to look like a token's rim."""
    pen = Pen(size, (1.5, 1.5))
    for degrees in range(0, 360, 45):
        pen.stroke(arc(0.56, degrees + 9, degrees + 36), CHALK, 0.05 + 2 / size)
    return pen.solid().anywhere()


@lru_cache(maxsize=4)
def disc(size: int, seat: int) -> Sprite:
    """In a seat's shape and colour, for a character to go on."""
    pen = Pen(size, (1.4, 1.4))
    emblem(pen, seat, 0.56, INK)
    emblem(pen, seat, 0.5, SEATS[seat])
    return pen.plain().anywhere()


@lru_cache(maxsize=2)
def wrong(size: int) -> Sprite:
    """A badge for a move that a review faults. Only games for two have one, so red is no seat's."""
    pen = Pen(size)
    pen.disc((0, 0), 0.5, INK)
    pen.disc((0, 0), 0.44, SEATS[3])
    for turn in (45, 135):
        pen.stroke(placed([(-0.24, 0), (0.24, 0)], turn=turn), INK, 0.13)
    return pen.plain().anywhere()


@lru_cache(maxsize=32)
def cross(size: int) -> Sprite:
    """On a bare cell where nothing may be put."""
    pen = Pen(size)
    for turn in (43, 133):
        pen.stroke(placed([(-0.22, 0), (0.22, 0)], turn=turn), grey(0.7), 0.075)
    return pen.chalk().on()


@lru_cache(maxsize=32)
def slot(size: int, seat: int) -> Sprite:
    """A dark square with chalked corners, for a number to go on. It must not look like a token."""
    pen = Pen(size)
    pen.polygon(box(0.33, 0.33), tint(seat, 0.25), swell=0.04)
    for turn in range(0, 360, 90):
        pen.stroke(placed([(0.2, 0.37), (0.37, 0.37), (0.37, 0.2)], turn=turn), SEATS[seat], 0.065)
    return pen.plain().on(tint(seat, 0.25))


@lru_cache(maxsize=32)
def crown(size: int) -> Sprite:
    pen = Pen(size)
    _crown(pen, 1)
    return pen.solid().anywhere()


@lru_cache(maxsize=2)
def medal(size: int) -> Sprite:
    """The winner's crown, on a dark disc so that it shows on gold too."""
    pen = Pen(size)
    pen.disc((0, 0), 0.5, INK)
    _crown(pen, 0.7)
    return pen.plain().anywhere()


def _crown(pen: Pen, scale: float) -> None:
    def scaled(*points: tuple[float, float]) -> list[tuple[float, float]]:
        return [(x * scale, y * scale) for x, y in points]

    left, top, right = (-0.42, -0.2), (0, -0.36), (0.42, -0.2)
    outline = scaled((-0.32, 0.18), left, (-0.18, 0), top, (0.18, 0), right, (0.32, 0.18))
    pen.polygon(outline, SEATS[1], swell=0.02 * scale)
    pen.stroke(scaled((-0.3, 0.31), (0.3, 0.31)), SEATS[1], 0.1 * scale)
    for tip in scaled(left, top, right):
        pen.disc(tip, 0.075 * scale, SEATS[1])
