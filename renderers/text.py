"""Lines of text as sprites, fitted to the room that they have."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, groupby

from PIL import Image, ImageDraw

from renderers.fonts import font
from renderers.names import drawable
from renderers.palette import CHALK, PAVEMENT, Colour, ramp
from renderers.sprites import Sprite

Run = tuple[str, Colour]
"""Text that can be drawn, and its ink."""

_INKED = [0] * 26 + [255] * 230
_NARROWEST = 0.72
"""Letters are narrowed before any is cut, which keeps them tall enough for a phone."""
_OVERHANG = 2


@dataclass(frozen=True)
class Style:
    size: int
    ink: Colour = CHALK
    ground: Colour = PAVEMENT
    """What the edges of the letters are blended into."""


@lru_cache(maxsize=512)
def line(text: str, style: Style, room: int = 800) -> Sprite:
    """One line at most `room` pixels wide, with its capitals centred in its height."""
    return coloured_line([(drawable(text), style.ink)], style, room)


def coloured_line(runs: Sequence[Run], style: Style, room: int) -> Sprite:
    size, room = style.size, room - 2 * _OVERHANG
    inks = [ink for text, ink in runs for _ in text]
    text = shortened("".join(text for text, _ in runs), size, room / _NARROWEST)
    coverage = _coverage(text, size)
    squeeze = min(1, room / max(1, length(text, size)))
    if squeeze < 1:
        coverage = coverage.resize((room + 2 * _OVERHANG, coverage.height))

    pixels, start, reach = Image.new("L", coverage.size), 0, 0
    for ink, letters in groupby(zip(text, inks, strict=False), lambda pair: pair[1]):
        rest = coverage.crop((start, 0, *coverage.size))
        pixels.paste(rest.point(ramp(style.ground, ink)), (start, 0))
        reach += length("".join(letter for letter, _ in letters), size)
        start = _OVERHANG + round(reach * squeeze)
    return Sprite(
        Image.frombytes("P", pixels.size, pixels.tobytes()),
        coverage.point(_INKED, "1"),
        (pixels.width // 2, pixels.height // 2),
    )


def shortened(text: str, size: int, room: float) -> str:
    if length(text, size) <= room:
        return text
    widths = accumulate(length(character, size) for character in text)
    kept = sum(width <= room - length("…", size) for width in widths)
    return text[:kept].rstrip() + "…"


def length(text: str, size: int) -> int:
    return sum(_glyph(character, size)[2] for character in text)


def _coverage(text: str, size: int) -> Image.Image:
    image = Image.new("L", (length(text, size) + 2 * _OVERHANG, round(size * 1.5)))
    x, baseline = _OVERHANG, round(image.height / 2 + size * 0.38)
    for character in text:
        ink, (left, top), advance = _glyph(character, size)
        image.paste(255, (x + left, baseline + top), ink)
        x += advance
    return image


@lru_cache(maxsize=2048)
def _glyph(character: str, size: int) -> tuple[Image.Image, tuple[int, int], int]:
    """Coverage, its offset from the baseline, and the advance.

    Most frames bring a new line but no new letter, and FreeType takes a millisecond a line.
    """
    face = font(size, character)
    left, top, right, bottom = map(int, face.getbbox(character, anchor="ls"))
    ink = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(ink).text((-left, -top), character, 255, face, "ls")
    return ink, (left, top), round(face.getlength(character))
