"""Lines of text as sprites, fitted to the room that they have."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import accumulate

from PIL import Image, ImageDraw

from renderers.fonts import font
from renderers.names import drawable
from renderers.palette import CHALK, PAVEMENT, Colour, ramp
from renderers.sprites import Sprite

Run = tuple[str, Colour]
"""Text that can be drawn, and its ink."""

_INKED = bytes([0] * 26 + [255] * 230)
_NARROWEST = 0.72
"""Letters are narrowed before any is cut, which keeps them tall enough for a phone."""
_OVERHANG = 2
_SMALLER_SIZES = (36, 30, 26, 22, 19)
"""There are few, since each opens the fonts anew."""
_MOST_SHRUNK = 0.7


@dataclass(frozen=True)
class Style:
    size: int
    ink: Colour = CHALK
    ground: Colour = PAVEMENT
    """What the edges of the letters are blended into."""


@lru_cache(maxsize=160)
def line(text: str, style: Style, room: int = 756) -> Sprite:
    """One line at most `room` pixels wide, whose middle is that of its capitals."""
    return coloured_line([(drawable(text), style.ink)], style, room)


def fitted_line(text: str, style: Style, room: int = 756) -> Sprite:
    """For words that may be longer in another language: smaller, if that saves cutting them."""
    return line(text, fitted_style(drawable(text), style, room), room)


def fitted_style(text: str, style: Style, room: int) -> Style:
    """With the largest size at which nothing is cut. If there is none, the style as it is."""
    if fits(text, style.size, room):
        return style
    for size in _SMALLER_SIZES:
        if _MOST_SHRUNK * style.size <= size < style.size and fits(text, size, room):
            return replace(style, size=size)
    return style


def fits(text: str, size: int, room: int) -> bool:
    """Whether narrowing is enough, so that nothing is cut."""
    return length(text, size) <= (room - 2 * _OVERHANG) / _NARROWEST


def coloured_line(runs: Sequence[Run], style: Style, room: int) -> Sprite:
    size, room = style.size, max(1, room - 2 * _OVERHANG)
    text = shortened("".join(text for text, _ in runs), size, room / _NARROWEST)
    coverage = _coverage(text, size)
    _, top, _, bottom = coverage.getbbox() or (0, 0, 1, 1)
    coverage = coverage.crop((0, top, coverage.width, bottom))
    squeeze = min(1, room / max(1, length(text, size)))
    if squeeze < 1:
        coverage = coverage.resize((room + 2 * _OVERHANG, coverage.height))

    # Through bytes, since Pillow's `point` spends longer on its table than on the pixels.
    levels, start = coverage.tobytes(), 0
    pixels = Image.new("P", coverage.size)
    for words, ink in runs:
        if words:
            inked = Image.frombytes("P", coverage.size, levels.translate(ramp(style.ground, ink)))
            left = _OVERHANG + round(start * squeeze) if start else 0
            pixels.paste(inked.crop((min(left, pixels.width), 0, *pixels.size)), (left, 0))
            start += length(words, size)
    mask = Image.frombytes("1", coverage.size, levels.translate(_INKED), "raw", "1;8")
    return Sprite(pixels, mask, (pixels.width // 2, _height(size) // 2 - top))


def size_to_fit(text: str, sizes: Sequence[int], room: int) -> int:
    """The first of the sizes at which the text is hardly narrowed, or else the last."""
    fitting = (size for size in sizes if length(drawable(text), size) * 0.85 <= room)
    return next(fitting, sizes[-1])


def shortened(text: str, size: int, room: float) -> str:
    if length(text, size) <= room:
        return text
    widths = accumulate(length(character, size) for character in text)
    kept = sum(width <= room - length("…", size) for width in widths)
    return text[:kept].rstrip() + "…"


@lru_cache(maxsize=1024)
def length(text: str, size: int) -> int:
    return sum(_advance(character, size) for character in text)


def _coverage(text: str, size: int) -> Image.Image:
    """Most frames bring a new line, but few a new word."""
    image = Image.new("L", (length(text, size) + 2 * _OVERHANG, _height(size)))
    x = 0
    for word in text.split(" "):
        image.paste(_word(word, size), (x, 0))
        x += length(word + " ", size)
    return image


@lru_cache(maxsize=192)
def _word(word: str, size: int) -> Image.Image:
    image = Image.new("L", (length(word, size) + 2 * _OVERHANG, _height(size)))
    x, baseline = _OVERHANG, round(image.height / 2 + size * 0.38)
    for character in word:
        ink, (left, top) = _glyph(character, size)
        image.paste(255, (x + left, baseline + top), ink)
        x += _advance(character, size)
    return image


def _height(size: int) -> int:
    """With room for two accents over a capital, as Vietnamese has."""
    return 2 * size


@lru_cache(maxsize=2048)
def _glyph(character: str, size: int) -> tuple[Image.Image, tuple[int, int]]:
    """Coverage, and its offset from the baseline. FreeType is slow to give them."""
    face = font(size, character)
    left, top, right, bottom = map(int, face.getbbox(character, anchor="ls"))
    ink = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(ink).text((-left, -top), character, 255, face, "ls")
    return ink, (left, top)


@lru_cache(maxsize=8192)
def _advance(character: str, size: int) -> int:
    """Apart from `_glyph`, since a long name is measured at sizes that it is never drawn at."""
    return round(font(size, character).getlength(character))
