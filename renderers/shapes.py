"""Outlines to draw with, among them the shape of each seat."""

import math
from collections.abc import Iterable

from renderers.palette import Colour
from renderers.scenes import Cell, Heading
from renderers.sprites import Pen, Point

STEPS: dict[Heading, tuple[int, int]] = {"e": (1, 0), "s": (0, 1), "w": (-1, 0), "n": (0, -1)}
DEGREES: dict[Heading, int] = {"e": 0, "s": 90, "w": 180, "n": 270}

# Corners, the first corner's angle, and a reach at which the four look equally large.
_SEAT_SHAPES = {1: (36, 0, 0.97), 2: (4, 0, 1.14), 3: (4, 45, 1.14), 4: (6, 0, 1.08)}
_SOFTNESS = 0.12


def heading_from(start: Cell, end: Cell) -> Heading:
    """The way from one cell to another in its row or column."""
    if start[1] == end[1]:
        return "w" if end[0] < start[0] else "e"
    return "n" if end[1] < start[1] else "s"


def polar(radius: float, degrees: float) -> Point:
    """The point at an angle clockwise from east."""
    return radius * math.cos(math.radians(degrees)), radius * math.sin(math.radians(degrees))


def arc(radius: float, start: int, end: int) -> list[Point]:
    return [polar(radius, degrees) for degrees in range(start, end + 1, 10)]


def oval(half_width: float, half_height: float) -> list[Point]:
    return [(x * half_width, y * half_height) for x, y in arc(1, 0, 350)]


def box(half_width: float, half_height: float) -> list[Point]:
    return [(x * half_width, y * half_height) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]


def placed(points: Iterable[Point], at: Point = (0, 0), turn: float = 0) -> list[Point]:
    """The points turned clockwise by `turn` degrees and then moved to `at`."""
    cos, sin = polar(1, turn)
    return [(at[0] + x * cos - y * sin, at[1] + x * sin + y * cos) for x, y in points]


def emblem(pen: Pen, seat: int, radius: float, colour: Colour | None, at: Point = (0, 0)) -> None:
    """The seat's circle, diamond, square or hexagon, with soft corners."""
    corners, first, reach = _SEAT_SHAPES[seat]
    points = (
        polar(radius * (reach - _SOFTNESS), first + 360 * i / corners) for i in range(corners)
    )
    pen.polygon(placed(points, at), colour, swell=radius * _SOFTNESS)
