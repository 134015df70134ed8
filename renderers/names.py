"""Members' names can hold anything. This reduces them to what the font draws on one line."""

import unicodedata
from functools import lru_cache

from renderers.fonts import can_draw


def drawable(text: str) -> str:
    """The text on one line, without whatever cannot be drawn."""
    return " ".join(filter(None, map(_drawable_word, text.split())))


@lru_cache(maxsize=1024)
def _drawable_word(text: str) -> str:
    kept = (c for c in _simplified(text) if c.isspace() or (can_draw(c) and not _is_mark(c)))
    return " ".join("".join(kept).split())


@lru_cache(maxsize=256)
def best_name(names: tuple[str, ...]) -> str:
    """The first name that loses nothing but decoration when it is drawn."""
    for name in names:
        letters = [c for c in _simplified(name) if c.isalnum()]
        shown = drawable(name)
        if shown and (all(map(can_draw, letters)) if letters else shown == name):
            return shown
    return ""


def _simplified(text: str) -> str:
    """Join accents to their letters, and swap fancy letters that the font lacks for plain ones."""
    plain = (c if can_draw(c) else unicodedata.normalize("NFKC", c) for c in text)
    return unicodedata.normalize("NFC", "".join(plain))


def _is_mark(character: str) -> bool:
    """Marks that did not join a letter can be stacked to any height."""
    return unicodedata.category(character).startswith("M")
