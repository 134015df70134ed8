"""The three typefaces, and what they can draw.

Playpen Sans looks written by hand. Noto Sans stands in for the letters that it lacks, and for
its Greek, whose handwritten λ and Ω few would know outside Greece. Noto Sans CJK has Chinese,
Japanese and Korean. It is 17 MB, so it is opened only for a character of theirs.
"""

import re
from functools import lru_cache
from importlib.resources import files

from PIL.ImageFont import FreeTypeFont, Layout

# Opened by name, so that the sizes share a file instead of each copying it.
_HAND = str(files("renderers") / "lettering" / "PlaypenSans-Bold.ttf")
_PRINT = str(files("fontpkg_noto_sans") / "files" / "NotoSans[wdth,wght].ttf")
_CJK = str(files("noto_cjk_sans_jp_bold") / "NotoSansCJKjp-Bold.otf")
_BOLD, _NORMAL_WIDTH = 680, 100
_NEVER_A_CHARACTER = "\uffff"
_GREEK = range(0x370, 0x400)
_DEVANAGARI = range(0x900, 0x980)
# Without emoji, blank fillers, and the full-width Latin letters and digits that are drawn plain.
_CJK_CHARACTER = re.compile(
    "[\u3001-\u302f\u3031-\u303c"  # punctuation
    "\u3041-\u30ff\u31f0-\u31ff\uff61-\uff9f"  # kana, full-width and half-width
    "\u3105-\u312f"  # bopomofo
    "\u3131-\u3163\u3165-\u318e\uac00-\ud7a3"  # hangul
    "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"  # ideographs
    "\uff01-\uff0f\uff1a-\uff20\uff3b-\uff40\uff5b-\uff60]"  # full-width punctuation
)


def font(size: int, character: str = "0") -> FreeTypeFont:
    """The face that draws a character, at a size in pixels."""
    if _CJK_CHARACTER.match(character):
        return _face(_CJK, size)
    by_hand = ord(character) not in _GREEK and _has(_HAND, character)
    return _face(_HAND if by_hand else _PRINT, size)


def can_draw(character: str) -> bool:
    """Whether the character comes out as itself, rather than as a box or as nothing."""
    # Noto has Devanagari, but the basic layout would put its letters in the wrong order.
    if not character.isprintable() or ord(character) in _DEVANAGARI:
        return False
    return _has(_CJK if _CJK_CHARACTER.match(character) else _PRINT, character)


@lru_cache(maxsize=36)
def _face(file: str, size: int) -> FreeTypeFont:
    # The other layout engine needs a system library, so its results vary between machines.
    face = FreeTypeFont(file, size, layout_engine=Layout.BASIC)
    if file == _PRINT:
        face.set_variation_by_axes([_BOLD, _NORMAL_WIDTH])
    return face


@lru_cache(maxsize=4096)
def _has(file: str, character: str) -> bool:
    glyph = bytes(_face(file, 24).getmask(character))
    return any(glyph) and glyph != _empty_box(file)


@lru_cache(maxsize=3)
def _empty_box(file: str) -> bytes:
    return bytes(_face(file, 24).getmask(_NEVER_A_CHARACTER))
