"""Moves that are typed in the reader's language.

English is read first, so `n`, `s`, `e`, `w` and the squares mean the same to everyone.
"""

import re
from contextlib import suppress
from unicodedata import normalize

from bot.core.i18n import phrase, say
from bot.core.words import COMPASS
from bot.games import Direction, Position, Unreadable
from bot.games.actions import Move, written
from bot.games.typed import asks_to_resign, asks_to_undo, completions, read_moves

_WAYS = {
    # Translators: this file's messages list what may be typed, with a plain comma between. Add a
    # direction's initial, unless it is n, s, e or w. Accents and capitals do not matter.
    Direction.NORTH: phrase("north, up"),
    Direction.SOUTH: phrase("south, down"),
    Direction.EAST: phrase("east, right"),
    Direction.WEST: phrase("west, left"),
}
_RESIGN, _UNDO = phrase("resign, give up"), phrase("undo, take back")
_LONGEST_WORD = 24


def moves_in(text: str) -> tuple[Move, ...]:
    """Empty if it cannot be read."""
    for reading in (text, _in_english(text)):
        with suppress(Unreadable):
            return read_moves(reading)
    return ()


def suggestions(view: Position, seat: int, begun: str) -> list[tuple[Move, ...]]:
    start = _folded(begun)
    ways = [str(way) for word, way in directions().items() if start and word.startswith(start)]
    # What it would play if it were sent comes first: `l` is "leste" before it is "left".
    readings = dict.fromkeys((written(moves_in(begun)) or begun, begun, _in_english(begun), *ways))
    return list(dict.fromkeys(each for text in readings for each in completions(view, seat, text)))


def wants_to_resign(text: str) -> bool:
    return asks_to_resign(text) or _folded(text) in _words(_RESIGN)


def wants_to_undo(text: str) -> bool:
    return asks_to_undo(text) or _folded(text) in _words(_UNDO)


def directions() -> dict[str, Direction]:
    """By each word for one, as it is compared."""
    return {word: way for way in Direction for word in _words(_WAYS[way]) + _words(COMPASS[way])}


def _in_english(text: str) -> str:
    """With the longest word for a direction that begins it. Japanese has no space to end one."""
    known = directions()
    for end in range(min(len(text), _LONGEST_WORD), 0, -1):
        # The e of "kuzey e5" is a column, though "kuzeye" is a word.
        if (way := known.get(_folded(text[:end]))) and not re.search(r"\s[A-Za-z]$", text[:end]):
            return f"{COMPASS[way]} {text[end:]}"
    return text


def _words(template: str) -> list[str]:
    return [_folded(each) for each in say(template).split(",")]


def _folded(text: str) -> str:
    """Only its letters and digits, and any question mark, since a question is not a move."""
    bare = normalize("NFKD", text).casefold().replace("ı", "i")
    return "".join(each for each in bare if each.isalnum() or each in "?¿")
