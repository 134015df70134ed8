"""The two typefaces, and what they can draw.

Playpen Sans looks written by hand. Noto Sans stands in for the letters that it lacks, and for
its Greek, whose handwritten λ and Ω few would know outside Greece.
"""

from functools import lru_cache
from importlib.resources import files

from PIL.ImageFont import FreeTypeFont, Layout

# Opened by name, so that the sizes share a file instead of each copying it.
_HAND = str(files("renderers") / "lettering" / "PlaypenSans-Bold.ttf")
_PRINT = str(files("fontpkg_noto_sans") / "files" / "NotoSans[wdth,wght].ttf")
_BOLD, _NORMAL_WIDTH = 680, 100
_NEVER_A_CHARACTER = "\uffff"
_GREEK = range(0x370, 0x400)
_DEVANAGARI = range(0x900, 0x980)


def font(size: int, character: str = "0") -> FreeTypeFont:
    """The face that draws a character, at a size in pixels."""
    by_hand = ord(character) not in _GREEK and _has(_HAND, character)
    return _face(_HAND if by_hand else _PRINT, size)


def can_draw(character: str) -> bool:
    """Whether the character comes out as itself, rather than as a box or as nothing."""
    # Noto has Devanagari, but the basic layout would put its letters in the wrong order.
    if not character.isprintable() or ord(character) in _DEVANAGARI:
        return False
    return _has(_PRINT, character)


@lru_cache(maxsize=24)
def _face(file: str, size: int) -> FreeTypeFont:
    # The other layout engine needs a system library, so its results vary between machines.
    face = FreeTypeFont(file, size, layout_engine=Layout.BASIC)
    if file == _PRINT:
        face.set_variation_by_axes([_BOLD, _NORMAL_WIDTH])
    return face


@lru_cache(maxsize=4096)
def _has(file: str, character: str) -> bool:
    glyph, box = (bytes(_face(file, 24).getmask(each)) for each in (character, _NEVER_A_CHARACTER))
    return any(glyph) and glyph != box
