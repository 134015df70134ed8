"""Scenes written in the board's own names, and a way to look at their PNGs."""

from dataclasses import replace
from io import BytesIO
from itertools import groupby
from typing import Any

from PIL import Image, ImageChops

from renderers import BlockadeScene, Card, Cell, Piece, SalesScene, render
from renderers.blockade.pitch import pitch_grid
from renderers.canvas import Box, grown
from renderers.sales.shop import shop_grid

YELLOW, BLUE, RED, MINT = (255, 210, 63), (91, 155, 255), (255, 128, 128), (201, 247, 228)
SEAT_COLOURS = {1: YELLOW, 2: BLUE, 3: RED, 4: MINT}
WHITE = (246, 245, 238)
BLACK = (18, 20, 24)


def cell(name: str) -> Cell:
    return ord(name[0]) - ord("a"), int(name[1:]) - 1


def cells(names: str) -> tuple[Cell, ...]:
    return tuple(map(cell, names.split()))


def pieces(seat: int, names: str) -> tuple[Piece, ...]:
    return tuple(Piece(seat, place) for place in cells(names))


def cards(count: int) -> tuple[Card, ...]:
    return tuple(Card(names=(f"Seat {n}",), status="0 things") for n in range(1, count + 1))


def blockade(**changes: Any) -> "Picture":
    scene = BlockadeScene(
        cards=cards(2), tokens=(), columns=14, rows=9, starts=(cell("c5"), cell("l5"))
    )
    return Picture(replace(scene, **changes))


def sales(**changes: Any) -> "Picture":
    return Picture(replace(SalesScene(cards=cards(2), tokens=(), side=8, exits=()), **changes))


class Picture:
    def __init__(self, scene: BlockadeScene | SalesScene) -> None:
        self.scene = scene
        self.png = render(scene)
        self.image = Image.open(BytesIO(self.png), formats=["PNG"]).convert("RGB")
        self.grid = pitch_grid(scene) if isinstance(scene, BlockadeScene) else shop_grid(scene)

    def square(self, name: str, inset: float = 0.15) -> Box:
        """A cell without its edges, where a neighbour's marks may reach."""
        return grown(self.grid.span(cell(name), cell(name)), -round(self.grid.tile * inset))

    def near(self, name: str, across: float, down: float, reach: int = 4) -> Box:
        """A small box, so many tiles from the middle of a cell."""
        return around(self.grid.centre(cell(name), (across, down)), reach)

    def count(self, colour: tuple[int, int, int], box: Box) -> int:
        found = self.image.crop(box).getcolors(256) or []
        return sum(number for number, each in found if each == colour)

    def seats(self, box: Box) -> set[int]:
        """The seats whose full colour shows in the box."""
        return {seat for seat, colour in SEAT_COLOURS.items() if self.count(colour, box) > 8}

    def hue(self, box: Box) -> int:
        """The seat whose colour, however dim, the box leans to."""
        mean = self.image.crop(box).resize((1, 1), Image.Resampling.BOX).tobytes()

        def likeness(seat: int) -> float:
            colour = SEAT_COLOURS[seat]
            length = sum(channel**2 for channel in colour) ** 0.5
            return sum(a * b for a, b in zip(mean, colour, strict=True)) / length

        return max(SEAT_COLOURS, key=likeness)

    def lines_across(self, seat: int, box: Box) -> int:
        """How many upright lines of the seat's colour cross the box. Chalk has holes."""
        area = self.image.crop(box)
        columns = (area.crop((x, 0, x + 1, area.height)).getcolors() for x in range(area.width))
        inked = (
            sum(n for n, each in found if each == SEAT_COLOURS[seat]) > area.height / 3
            for found in columns
        )
        return sum(on for on, _ in groupby(inked))

    def patches(self, colour: tuple[int, int, int], box: Box) -> int:
        """How many separate patches of the colour the box holds."""
        area = self.image.crop(box)
        points = ((x, y) for x in range(area.width) for y in range(area.height))
        left = {point for point in points if area.getpixel(point) == colour}
        found = 0
        while left:
            found += 1
            edge = {left.pop()}
            while edge:
                beside = ((1, 0), (-1, 0), (0, 1), (0, -1))
                edge = {(x + dx, y + dy) for x, y in edge for dx, dy in beside} & left
                left -= edge
        return found

    def changed_box(self, other: "Picture") -> Box | None:
        return ImageChops.difference(self.image, other.image).getbbox()

    def changed_cells(self, other: "Picture", inset: float = 0.15) -> set[str]:
        difference = ImageChops.difference(self.image, other.image)
        columns, rows = "abcdefghijklmnopqr"[: self.grid.columns], range(1, self.grid.rows + 1)
        names = (f"{column}{row}" for column in columns for row in rows)
        return {name for name in names if difference.crop(self.square(name, inset)).getbbox()}


def around(point: tuple[float, float], reach: int) -> Box:
    x, y = map(round, point)
    return grown((x, y, x, y), reach)


def inside(inner: Box | None, outer: Box) -> bool:
    """Whether there is an inner box, and it lies within the outer."""
    if inner is None:
        return False
    return all(outer[i] <= inner[i] and inner[i + 2] <= outer[i + 2] for i in (0, 1))
