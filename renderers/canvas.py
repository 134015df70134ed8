"""One frame, in palette entries. It is never blended or quantized whole.

It is a copy of a cached empty board, with cached sprites pasted through 1-bit masks. Every cache is
bounded, and those whose entries come and go are small: they cost about twice what they hold.
"""

from functools import lru_cache
from typing import Literal, Self

from PIL import Image

from renderers.palette import PALETTE, Colour, glaze, index
from renderers.sprites import Pen, Point, Sprite

Box = tuple[int, int, int, int]
"""Left, top, right and bottom in pixels; the last two lie just outside."""

WIDTH = 800


def grown(box: Box, by: int) -> Box:
    return box[0] - by, box[1] - by, box[2] + by, box[3] + by


def middle_of(box: Box) -> tuple[int, int]:
    return (box[0] + box[2]) // 2, (box[1] + box[3]) // 2


def size_of(box: Box) -> tuple[int, int]:
    return box[2] - box[0], box[3] - box[1]


class Canvas:
    def __init__(self, image: Image.Image) -> None:
        self.image = image
        self.seams: list[int] = []
        """The rows that part what changes at different times."""

    @classmethod
    def blank(cls, size: tuple[int, int], colour: Colour) -> Self:
        image = Image.new("P", size, index(colour))
        image.putpalette(PALETTE)
        return cls(image)

    def stamp(
        self, sprite: Sprite, at: Point, align: Literal["left", "centre", "right"] = "centre"
    ) -> None:
        """Put a sprite's middle, or the middle of its left or right side, on a point."""
        across = {"left": 0, "centre": sprite.middle[0], "right": sprite.width}[align]
        sprite.put(self.image, (round(at[0]) - across, round(at[1]) - sprite.middle[1]))

    def fill(self, box: Box, colour: Colour) -> None:
        self.image.paste(index(colour), box)

    def bar(self, start: Point, end: Point, half_width: int, colour: Colour) -> None:
        """A level or upright line, whose edges need no smoothing."""
        left, right = sorted((round(start[0]), round(end[0])))
        top, bottom = sorted((round(start[1]), round(end[1])))
        self.fill(grown((left, top, right, bottom), half_width), colour)

    def wash(self, box: Box, colour: Colour, share: float) -> None:
        """Tint a box, leaving the grain and the lines visible."""
        tinted = self.image.crop(box).tobytes().translate(glaze(colour, share))
        self.image.paste(Image.frombytes("P", size_of(box), tinted), box)

    def panel(self, box: Box, colour: Colour, ground: Colour, radius: int = 14) -> None:
        """A filled box with round corners, on a background of `ground`."""
        left, top, right, bottom = grown(box, -radius)
        for corner in ((left, top), (right, top), (left, bottom), (right, bottom)):
            self.stamp(_corner(radius, colour, ground), corner)
        self.fill((left, box[1], right, box[3]), colour)
        self.fill((box[0], top, box[2], bottom), colour)


@lru_cache(maxsize=64)
def _corner(radius: int, colour: Colour, ground: Colour) -> Sprite:
    pen = Pen(2 * radius)
    pen.disc((0, 0), 0.5, colour)
    return pen.plain().on(ground)
