"""Lines of text as sprites, fitted to the room that they have."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate

from PIL import Image, ImageDraw
from PIL.ImageFont import FreeTypeFont

from renderers.fonts import BOLD, font
from renderers.names import drawable
from renderers.palette import CHALK, PANEL, PAVEMENT, Colour, ramp
from renderers.sprites import Sprite

_INKED = [0] * 19 + [255] * 237


@dataclass(frozen=True)
class Style:
    size: int
    weight: int = BOLD
    ink: Colour = CHALK
    ground: Colour = PAVEMENT
    """What the edges of the letters are blended into."""


@lru_cache(maxsize=512)
def line(text: str, style: Style, room: int = 800) -> Sprite:
    """One line at most `room` pixels wide, with its capitals centred in its height."""
    coverage = _coverage(*_fit(drawable(text), style, room - 2), round(style.size * 1.4))
    pixels = coverage.point(ramp(style.ground, style.ink))
    return Sprite(Image.frombytes("P", pixels.size, pixels.tobytes()), coverage.point(_INKED, "1"))


def numeral(number: int, tile: int) -> Sprite:
    """A number for the dark middle of a mark on a tile of that size."""
    # Three sizes of type serve every tile, so that the faces stay cached.
    size = 30 if tile >= 64 else 26 if tile >= 50 else 20
    return line(str(number), Style(size, ground=PANEL), max(34, round(tile * 0.66)))


def _coverage(text: str, face: FreeTypeFont, height: int) -> Image.Image:
    image = Image.new("L", (_length(text, face) + 2, height))
    x, baseline = 1, round(height / 2 + face.size * 0.36)
    for character in text:
        ink, (left, top), advance = _glyph(character, face)
        image.paste(255, (x + left, baseline + top), ink)
        x += advance
    return image


def _fit(text: str, style: Style, room: int) -> tuple[str, FreeTypeFont]:
    """Narrow the letters first, which keeps them tall enough for a phone; then shrink; then cut."""
    for scale, width in ((1, 100), (1, 80), (0.85, 80)):
        face = font(round(style.size * scale), style.weight, width)
        if _length(text, face) <= room:
            return text, face
    widths = accumulate(_length(character, face) for character in text)
    kept = sum(width <= room - _length("…", face) for width in widths)
    return text[:kept].rstrip() + "…", face


def _length(text: str, face: FreeTypeFont) -> int:
    return sum(_glyph(character, face)[2] for character in text)


@lru_cache(maxsize=2048)
def _glyph(character: str, face: FreeTypeFont) -> tuple[Image.Image, tuple[int, int], int]:
    """Coverage, its offset from the baseline, and the advance.

    Most frames bring a new line but no new letter, and FreeType takes a millisecond a line.
    """
    left, top, right, bottom = map(int, face.getbbox(character, anchor="ls"))
    ink = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(ink).text((-left, -top), character, 255, face, "ls")
    return ink, (left, top), round(face.getlength(character))
