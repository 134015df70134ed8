"""Lines of text as sprites, fitted to the room that they have."""

from dataclasses import dataclass
from functools import lru_cache

from PIL import Image, ImageDraw, ImageFont

from renderers.fonts import BOLD, font
from renderers.names import drawable
from renderers.palette import CHALK, PANEL, PAVEMENT, Colour, ramp
from renderers.sprites import Sprite

_LONGEST = 160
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
    coverage = _coverage(drawable(text)[:_LONGEST], style.size, style.weight, room)
    pixels = coverage.point(ramp(style.ground, style.ink))
    return Sprite(Image.frombytes("P", pixels.size, pixels.tobytes()), coverage.point(_INKED, "1"))


def numeral(number: int, tile: int) -> Sprite:
    """A number for the dark middle of a mark on a tile of that size."""
    # Three sizes of type serve every tile, so that the faces stay cached.
    size = 30 if tile >= 64 else 26 if tile >= 50 else 20
    return line(str(number), Style(size, ground=PANEL), max(34, round(tile * 0.66)))


@lru_cache(maxsize=512)
def _coverage(text: str, size: int, weight: int, room: int) -> Image.Image:
    text, face = _fit(text, size, weight, room - 2)
    image = Image.new("L", (round(face.getlength(text)) + 2, round(size * 1.4)))
    baseline = round(image.height / 2 + face.size * 0.36)
    ImageDraw.Draw(image).text((1, baseline), text, 255, face, "ls")
    return image


def _fit(text: str, size: int, weight: int, room: int) -> tuple[str, ImageFont.FreeTypeFont]:
    """Narrow the letters first, which keeps them tall enough for a phone; then shrink; then cut."""
    for scale, width in ((1, 100), (1, 80), (0.85, 80)):
        face = font(round(size * scale), weight, width)
        if face.getlength(text) <= room:
            return text, face
    used = face.getlength("…")
    for count, character in enumerate(text):
        used += face.getlength(character)
        if used > room:
            return text[:count].rstrip() + "…", face
    return text, face
