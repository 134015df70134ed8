"""Noto Sans, and what it can draw."""

from functools import lru_cache
from importlib.resources import files

from PIL import ImageFont

REGULAR, BOLD = 520, 760

# Opened by name, so that the faces share the file instead of each copying its 2 MB.
_FILE = str(files("fontpkg_noto_sans") / "files" / "NotoSans[wdth,wght].ttf")
_NEVER_A_CHARACTER = "\uffff"
_DEVANAGARI = range(0x900, 0x980)


@lru_cache(maxsize=48)
def font(size: int, weight: int, width: int = 100) -> ImageFont.FreeTypeFont:
    """The face at a size in pixels, a weight, and a width in percent of the normal."""
    # The other layout engine needs a system library, so its results vary between machines.
    face = ImageFont.FreeTypeFont(_FILE, size, layout_engine=ImageFont.Layout.BASIC)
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
