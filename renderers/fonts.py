"""Noto Sans, and what it can draw."""

from functools import lru_cache
from importlib.resources import files
from io import BytesIO

from PIL import ImageFont

REGULAR, BOLD = 520, 760

_DATA = (files("fontpkg_noto_sans") / "files" / "NotoSans[wdth,wght].ttf").read_bytes()
_NEVER_A_CHARACTER = "\uffff"
_DEVANAGARI = range(0x900, 0x980)


# Each face holds its own 2 MB copy of the file, hence the small cache.
@lru_cache(maxsize=32)
def font(size: int, weight: int, width: int = 100) -> ImageFont.FreeTypeFont:
    """The face at a size in pixels, a weight, and a width in percent of the normal."""
    # The other layout engine needs a system library, so its results vary between machines.
    face = ImageFont.FreeTypeFont(BytesIO(_DATA), size, layout_engine=ImageFont.Layout.BASIC)
    face.set_variation_by_axes([weight, width])
    return face


def _glyph(character: str) -> bytes:
    return bytes(font(24, BOLD).getmask(character))


@lru_cache(maxsize=4096)
def can_draw(character: str) -> bool:
    """Whether the character comes out as itself, rather than as a box or as nothing."""
    # The font has Devanagari, but the basic layout would put its letters in the wrong order.
    if not character.isprintable() or ord(character) in _DEVANAGARI:
        return False
    glyph = _glyph(character)
    return any(glyph) and glyph != _glyph(_NEVER_A_CHARACTER)
