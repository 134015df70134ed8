"""Sentences and the small phrases that go into them."""

import re
import unicodedata
from collections.abc import Iterable

from bot.games import Direction

MARKS = {1: "🟡", 2: "🔷", 3: "🟥", 4: "⬢"}
"""By seat, the token's shape and colour as near as text can show them."""

COMPASS = {
    Direction.WEST: "west",
    Direction.NORTH: "north",
    Direction.SOUTH: "south",
    Direction.EAST: "east",
}

_REORDERING = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")


def say(template: str, **data: object) -> str:
    """Fill a whole sentence. Someone's text goes in as data, never as part of the template."""
    return template.format(**data)


def _counted(count: int, one: str, many: str) -> str:
    return (one if count == 1 else many).format(count)


def crowns(count: int) -> str:
    return _counted(count, "{} crown", "{:,} crowns")


def tiles(count: int) -> str:
    return _counted(count, "{} tile", "{} tiles")


def bagballs(count: int) -> str:
    return _counted(count, "{} bagball", "{} bagballs")


def things(count: int) -> str:
    return _counted(count, "{} thing", "{} things")


def squares(count: int) -> str:
    return _counted(count, "{} square", "{} squares")


def fingers(count: int) -> str:
    return _counted(count, "{} finger", "{} fingers")


def wins(count: int) -> str:
    return _counted(count, "{} win", "{:,} wins")


def losses(count: int) -> str:
    return _counted(count, "{} loss", "{:,} losses")


def listed(items: Iterable[object], last_pair: str = "{} and {}") -> str:
    *first, last = [str(item) for item in items] or ["none"]
    return last_pair.format(", ".join(first), last) if first else last


def either(items: Iterable[object]) -> str:
    return listed(items, "{} or {}")


def lines(*parts: str) -> str:
    return "\n".join(part for part in parts if part)


def sentences(*parts: str) -> str:
    return " ".join(part for part in parts if part)


def small(text: str) -> str:
    return f"-# {text}"


def plain(text: str) -> str:
    """Someone's text on one line, without the marks that would reorder ours around it."""
    shown = (" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in text)
    return " ".join(_REORDERING.sub("", "".join(shown)).split())


def escaped(text: str) -> str:
    """Someone's text such that Discord makes no markdown, link or mention of it."""
    text = re.sub(r"[\\*_~`|<>\[\]#:]", r"\\\g<0>", plain(text))
    return re.sub(r"@|\.(?=\w+/)", "\\g<0>\u200b", text)


def bold(name: str) -> str:
    return f"**{escaped(name) or '?'}**"
