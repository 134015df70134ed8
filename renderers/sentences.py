"""A scene's sentences, which may name players."""

import re
from functools import lru_cache

from renderers.names import best_name, drawable
from renderers.palette import SEATS
from renderers.scenes import Scene, named
from renderers.sprites import Sprite
from renderers.text import Run, Style, coloured_line, fitted_style, length, shortened

_SEATS = {named(seat): seat for seat in SEATS}
_NAME = re.compile(f"([{''.join(_SEATS)}])")
_SHORTEST_NAME = 6
"""Times the size of the letters: six Japanese characters, or about eleven Latin ones."""
_NARROWED = 0.85
"""How far a sentence is narrowed before its names are cut."""


def sentence(text: str, scene: Scene, style: Style, room: int) -> Sprite:
    """Each name is in its seat's colour. Names are cut short before the rest is."""
    return _sentence(text, tuple(best_name(card.names) for card in scene.cards), style, room)


@lru_cache(maxsize=48)
def _sentence(text: str, names: tuple[str, ...], style: Style, room: int) -> Sprite:
    parts = _NAME.split(text)
    spare = room / _NARROWED - sum(length(_spaced(part), style.size) for part in parts[::2])
    share = max(_SHORTEST_NAME * style.size, spare / max(1, len(parts[1::2])))
    by_seat = dict(enumerate(names, 1))

    def run(part: str) -> Run:
        if seat := _SEATS.get(part):
            return shortened(by_seat.get(seat, ""), style.size, share), SEATS[seat]
        return _spaced(part), style.ink

    runs = [run(part) for part in parts]
    whole = "".join(words for words, _ in runs)
    return coloured_line(runs, fitted_style(whole, style, room), room)


def _spaced(words: str) -> str:
    """What can be drawn, with the spaces that part it from the names beside it."""
    # Between bars, a space of any kind at either end is kept like one in the middle.
    return drawable(f"|{words}|")[1:-1]
