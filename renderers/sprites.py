"""Small pictures, drawn large for smooth edges and then reduced."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from renderers.fonts import font
from renderers.palette import INK, PALETTE, PAVEMENT, Colour, quantize
from renderers.textures import Size, chalked

Point = tuple[float, float]

_SCALE = 4
_SHEET = 1.3
_GLYPH = 120
_SHOWS = [0] * 32 + [255] * 224


@dataclass(frozen=True, eq=False)
class Sprite:
    """Palette entries, already blended into the ground that they will lie on. Quick to put down."""

    pixels: Image.Image
    mask: Image.Image
    """1-bit: the pixels that count."""
    middle: Size
    """The point that is put on its place."""

    @property
    def width(self) -> int:
        return self.pixels.width

    def put(self, frame: Image.Image, corner: Size) -> None:
        frame.paste(self.pixels, corner, self.mask)


class Decal(Sprite):
    """RGBA, blended into whatever it is put on. For the few things that may lie on anything."""

    def put(self, frame: Image.Image, corner: Size) -> None:
        left, top = corner
        under = frame.crop((left, top, left + self.width, top + self.pixels.height))
        frame.paste(_blended(self, under.tobytes()), corner, self.mask)

    def on(self, sheet: Image.Image) -> Image.Image:
        """Blended into an RGB sheet of its own size, as palette entries."""
        sheet.paste(self.pixels, mask=self.pixels)
        return quantize(sheet)


@lru_cache(maxsize=64)
def _blended(decal: Decal, under: bytes) -> Image.Image:
    """Most decals lie just where they lay in the last frame."""
    ground = Image.frombytes("P", decal.pixels.size, under)
    ground.putpalette(PALETTE)
    return decal.on(ground.convert("RGB"))


class Pen:
    """Draws one sprite. Lengths are in units of `size` pixels, with (0, 0) in the middle.

    A colour of None rubs out. `reach` is the sheet's width and height.
    """

    def __init__(self, size: float, reach: Point = (_SHEET, _SHEET)) -> None:
        self._size, self._unit = size, size * _SCALE
        width, height = (2 * math.ceil(size * each / 2 + 2) * _SCALE for each in reach)
        self._image = Image.new("RGBA", (width, height))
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
        """Text whose ink is `height` tall and centred on `centre`."""
        # Scaling one face spares the font cache a face for every size of sprite.
        ink = Image.new("L", (_GLYPH * (len(text) + 1), 2 * _GLYPH))
        ImageDraw.Draw(ink).text((_GLYPH / 2, 0), text, 255, font(_GLYPH), stroke_width=2)
        ink = ink.crop(ink.getbbox())
        scale = height * self._unit / ink.height
        ink = ink.resize((round(ink.width * scale), round(ink.height * scale)))
        x, y = self._at(centre)
        self._draw.bitmap((round(x - ink.width / 2), round(y - ink.height / 2)), ink, colour)

    def chalk(self, wear: float = 0.8) -> "Art":
        """What is drawn, as a mark on the pavement."""
        image = self.plain().image
        image.putalpha(chalked(image.getchannel("A"), wear=wear))
        return Art(image)

    def solid(self, lift: float = 0) -> "Art":
        """What is drawn, as a thing with a dark edge, and a shadow that falls `lift` below it."""
        art = self.plain().edged()
        if not lift:
            return art
        drop = round(lift * self._size)
        fallen = ImageChops.offset(art.image.getchannel("A"), drop // 2, drop)
        return art.over(fallen.point(lambda alpha: 130 * (alpha > 127)))

    def plain(self) -> "Art":
        return Art(self._image.reduce(_SCALE))

    def _at(self, point: Point) -> Point:
        width, height = self._image.size
        return width / 2 + point[0] * self._unit, height / 2 + point[1] * self._unit


@dataclass(frozen=True)
class Art:
    """A finished drawing, in RGBA."""

    image: Image.Image

    def edged(self) -> "Art":
        """With a dark edge, which sets it off from its own colour."""
        spread = self.image.getchannel("A").filter(ImageFilter.GaussianBlur(1))
        return self.over(spread.point(lambda alpha: min(255, alpha * 3) // 85 * 85))

    def over(self, shadow: Image.Image) -> "Art":
        under = Image.new("RGBA", self.image.size, INK)
        under.putalpha(shadow)
        return Art(Image.alpha_composite(under, self.image))

    def on(self, ground: Colour = PAVEMENT) -> Sprite:
        decal = self.anywhere()
        sheet = Image.new("RGB", decal.pixels.size, ground)
        return Sprite(decal.on(sheet), decal.mask, decal.middle)

    def anywhere(self) -> Decal:
        mask = self.image.getchannel("A").point(_SHOWS, "1")
        box = mask.getbbox() or (0, 0, 1, 1)
        middle = self.image.width // 2 - box[0], self.image.height // 2 - box[1]
        return Decal(self.image.crop(box), mask.crop(box), middle)


def _paint(colour: Colour | None) -> tuple[int, int, int, int]:
    return (*colour, 255) if colour else (0, 0, 0, 0)
