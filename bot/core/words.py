"""Sentences and the small phrases that go into them."""

import re
from collections.abc import Iterable
from itertools import groupby

from bot.core.i18n import say
from bot.games import Direction, Square

MARKS = {1: "🟡", 2: "🔷", 3: "🟥", 4: "⬢"}
"""By seat, the token's shape and colour as near as text can show them."""

COMPASS = {
    Direction.WEST: "west",
    Direction.NORTH: "north",
    Direction.SOUTH: "south",
    Direction.EAST: "east",
}

LONGEST_TEXT = 1800
"""Discord allows 2,000 characters. The rest is for a refusal that is added."""
LONGEST_NAME = 34

_FEW_RUNS = 24
_CONTROLS = re.compile("[\\x00-\\x1f\\x7f-\\x9f\\ud800-\\udfff]")
_END_OF_A_LIST = re.compile(r"^(?:-|\d\.) .*\n(?!- |\d\. |\n)", re.MULTILINE)
_REORDERING = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")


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


def members(count: int) -> str:
    return _counted(count, "{} member", "{:,} members")


def days(count: int) -> str:
    return _counted(count, "{} day", "{:,} days")


def signed(count: int) -> str:
    return f"{count:+,}".replace("-", "−") if count else "±0"


def period(seconds: int) -> str:
    if seconds % 86400 == 0:
        return days(seconds // 86400)
    if seconds % 3600 == 0:
        return _counted(seconds // 3600, "{} hour", "{} hours")
    return _counted(seconds // 60, "{} minute", "{} minutes")


def moment(at: int) -> str:
    """Discord shows it as "in 5 minutes" or "an hour ago", and keeps it current."""
    return f"<t:{at}:R>"


def to_board(link: str) -> str:
    return say("[Go to the board]({link})", link=link) if link else ""


def listed(items: Iterable[object], last_pair: str = "{} and {}") -> str:
    *first, last = [str(item) for item in items] or ["none"]
    return last_pair.format(", ".join(first), last) if first else last


def either(items: Iterable[object]) -> str:
    return listed(items, "{} or {}")


def in_runs(squares: Iterable[Square]) -> str:
    """Neighbours down a column as ranges. Many are written tightly, to fit a description."""
    numbered = enumerate(sorted(squares))
    grouped = groupby(numbered, lambda pair: (pair[1].column, pair[1].row - pair[0]))
    runs = [[square for _, square in run] for _, run in grouped]
    if len(runs) <= _FEW_RUNS:
        return ", ".join(f"{run[0]} to {run[-1]}" if run[1:] else str(run[0]) for run in runs)
    return " ".join(f"{run[0]}-{run[-1].row + 1}" if run[1:] else str(run[0]) for run in runs)


def lines(*parts: str) -> str:
    """With an empty line after a list, or markdown would fold what follows into its last item."""
    return _END_OF_A_LIST.sub("\\g<0>\n", "\n".join(part for part in parts if part))


def sentences(*parts: str) -> str:
    return " ".join(part for part in parts if part)


def around(before: str, story: str, after: str) -> str:
    """A message, less the story's first lines if four long names would make it too long."""
    told = story.splitlines()
    while told and len(lines(before, *told, after)) > LONGEST_TEXT:
        del told[0]
    return lines(before, *told, after)


def small(text: str) -> str:
    return f"-# {text}"


def plain(text: str) -> str:
    """Someone's text on one line, without the marks that would reorder ours around it."""
    return " ".join(_REORDERING.sub("", _CONTROLS.sub(" ", text)).split())


def escaped(text: str) -> str:
    """Someone's text such that Discord makes no markdown, link or mention of it."""
    text = re.sub(r"[\\*_~`|<>\[\]#:]", r"\\\g<0>", plain(text))
    return re.sub(r"@|\.(?=\w+/)", "\\g<0>\u200b", text)


def _clipped(text: str, length: int) -> str:
    """Escaped, and cut short if it is long, as text that is mostly markdown becomes."""
    shown = plain(text)
    while len(escaped(shown)) > max(length, 1):
        shown = f"{shown[:-2]}…"
    return escaped(shown)


def bold(name: str) -> str:
    return f"**{_clipped(name, LONGEST_NAME) or '?'}**"


def quoted(text: str, length: int) -> str:
    return f"“{_clipped(text, length)}”" if text else ""
