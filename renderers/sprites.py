"""Small pictures, drawn large for smooth edges and reduced to the palette once."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from PIL import Image, ImageDraw, ImageFilter

from renderers.fonts import BOLD, font
from renderers.palette import INK, PAVEMENT, Colour, quantize

Point = tuple[float, float]

_SCALE = 4
_SHEET = 1.3
_GLYPH = 120


@dataclass(frozen=True)
class Sprite:
    """Palette entries, and a 1-bit mask of those that count."""

    pixels: Image.Image
    mask: Image.Image

    @property
    def width(self) -> int:
        return self.pixels.width


class Pen:
    """Draws one sprite. Lengths are in units of `size` pixels, with (0, 0) in the middle.

    A colour of None rubs out.
    """

    def __init__(self, size: float) -> None:
        self._unit = size * _SCALE
        side = 2 * math.ceil(size * _SHEET / 2 + 2) * _SCALE
        self._image = Image.new("RGBA", (side, side))
        self._draw = ImageDraw.Draw(self._image)

    def polygon(self, points: Iterable[Point], colour: Colour | None, swell: float = 0) -> None:
        """A filled polygon, grown by `swell` on all sides, which rounds its corners."""
        corners = list(points)
        self._draw.polygon([self._at(point) for point in corners], _paint(colour))
        if swell:
            self.stroke([*corners, corners[0]], colour, 2 * swell)

    def stroke(self, points: Iterable[Point], colour: Colour | None, width: float) -> None:
        """A line with round ends and joints."""
        joints = list(points)
        self._draw.line([self._at(p) for p in joints], _paint(colour), round(width * self._unit))
        for joint in joints:
            self.disc(joint, width / 2, colour)

    def disc(self, centre: Point, radius: float, colour: Colour | None) -> None:
        self._draw.circle(self._at(centre), max(0, radius * self._unit - 0.5), _paint(colour))

    def text(self, centre: Point, text: str, height: float, colour: Colour) -> None:
        """Bold text whose ink is `height` tall and centred on `centre`."""
        # Scaling one face spares the font cache a face for every size of sprite.
        ink = Image.new("L", (_GLYPH * (len(text) + 1), 2 * _GLYPH))
        ImageDraw.Draw(ink).text((_GLYPH / 2, 0), text, 255, font(_GLYPH, BOLD))
        ink = ink.crop(ink.getbbox())
        scale = height * self._unit / ink.height
        ink = ink.resize((round(ink.width * scale), round(ink.height * scale)))
        x, y = self._at(centre)
        self._draw.bitmap((round(x - ink.width / 2), round(y - ink.height / 2)), ink, colour)

    def sprite(self, ground: Colour = PAVEMENT, *, outlined: bool = False) -> Sprite:
        """Blend the edges into `ground`. A dark outline lets a sprite lie on anything."""
        image = self._image.reduce(_SCALE)
        shape = image.getchannel("A")
        sheet = Image.new("RGB", image.size, ground)
        if outlined:
            shape = shape.filter(ImageFilter.GaussianBlur(1.1)).point(lambda a: min(255, a * 4))
            sheet.paste(INK, mask=shape)
        sheet.paste(image, mask=image)
        return Sprite(quantize(sheet), shape.point(lambda a: 255 * (a > 48), "1"))

    def _at(self, point: Point) -> Point:
        middle = self._image.width / 2
        return middle + point[0] * self._unit, middle + point[1] * self._unit


def _paint(colour: Colour | None) -> tuple[int, int, int, int]:
    return (*colour, 255) if colour else (0, 0, 0, 0)
