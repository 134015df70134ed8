"""Sentences and the small phrases that go into them."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby

from bot.core.i18n import listed, number, phrase, plural, say
from bot.games import Direction, Hand, Square
from bot.games.levels import Level

MARKS = {1: "🟡", 2: "🔷", 3: "🟥", 4: "⬢"}
"""By seat, the token's shape and colour as near as text can show them."""

COMPASS = {
    Direction.WEST: phrase("west"),
    Direction.NORTH: phrase("north"),
    Direction.SOUTH: phrase("south"),
    Direction.EAST: phrase("east"),
}
LEVELS = {Level.EASY: phrase("easy"), Level.NORMAL: phrase("normal"), Level.HARD: phrase("hard")}
TITLES: dict[str, str] = {}
"""Of the games, by name, for the features that come before `GameSpec`. `add_game` fills it."""

LONGEST_TEXT = 1800
"""Discord allows 2,000 characters. The rest is for a refusal that is added."""
LONGEST_NAME = 34

_FEW_RUNS = 24
_CONTROLS = re.compile("[\\x00-\\x1f\\x7f-\\x9f\\ud800-\\udfff]")
_END_OF_A_LIST = re.compile(r"^(?:-|\d\.) .*\n(?!- |\d\. |\n)", re.MULTILINE)
_NO_SPACE_AFTER, _NO_SPACE_BEFORE = "。！？：）」", "（「"
"""Japanese marks, which have their own."""
_REORDERING = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")


def crowns(count: int) -> str:
    return plural("{count:,} crown", "{count:,} crowns", count)


def tiles(count: int) -> str:
    return plural("{count} tile", "{count} tiles", count)


def bagballs(count: int) -> str:
    return plural("{count} bagball", "{count} bagballs", count)


def things(count: int) -> str:
    return plural("{count} thing", "{count} things", count)


def squares(count: int) -> str:
    return plural("{count} square", "{count} squares", count)


def fingers(count: int) -> str:
    return plural("{count} finger", "{count} fingers", count)


def wins(count: int) -> str:
    return plural("{count:,} win", "{count:,} wins", count)


def losses(count: int) -> str:
    return plural("{count:,} loss", "{count:,} losses", count)


def members(count: int) -> str:
    return plural("{count:,} member", "{count:,} members", count)


def days(count: int) -> str:
    return plural("{count:,} day", "{count:,} days", count)


def percent(count: int) -> str:
    return say("{count}%", count=count)


def signed(count: int) -> str:
    return f"{'+' if count > 0 else '−'}{number(abs(count))}" if count else "±0"


def period(seconds: int) -> str:
    if seconds % 86400 == 0:
        return days(seconds // 86400)
    if seconds % 3600 == 0:
        return plural("{count} hour", "{count} hours", seconds // 3600)
    return plural("{count} minute", "{count} minutes", seconds // 60)


def minutes_and_seconds(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"


def moment(at: int, style: str = "R") -> str:
    """Discord shows it as "in 5 minutes" and keeps it current or, in style F, as a date."""
    return f"<t:{at}:{style}>"


def numbered(game: str, number: int) -> str:
    return say("{title}, game {number}", title=say(TITLES[game]), number=number)


def thrown(hand: Hand) -> str:
    shown = fingers(hand.fingers)
    return say("You threw {fingers} and guessed {guess}.", fingers=shown, guess=hand.guess)


def to_board(link: str) -> str:
    return say("[Go to the board]({link})", link=link) if link else ""


def in_runs(squares: Iterable[Square]) -> str:
    """Neighbours down a column as ranges. Many are written tightly, to fit a description."""
    numbered = enumerate(sorted(squares))
    grouped = groupby(numbered, lambda pair: (pair[1].column, pair[1].row - pair[0]))
    runs = [[square for _, square in run] for _, run in grouped]
    if len(runs) <= _FEW_RUNS:
        told = (say("{a} to {b}", a=run[0], b=run[-1]) if run[1:] else str(run[0]) for run in runs)
        return listed(told, "unit") if runs else ""
    return " ".join(f"{run[0]}-{run[-1].row + 1}" if run[1:] else str(run[0]) for run in runs)


def lines(*parts: str) -> str:
    """With an empty line after a list, or markdown would fold what follows into its last item."""
    return _END_OF_A_LIST.sub("\\g<0>\n", "\n".join(part for part in parts if part))


def sentences(*parts: str) -> str:
    told = ""
    for part in filter(None, parts):
        is_close = not told or told[-1] in _NO_SPACE_AFTER or part[0] in _NO_SPACE_BEFORE
        told += part if is_close else f" {part}"
    return told


def clauses(parts: Iterable[str]) -> str:
    return say("; ").join(parts)


def as_sentence(text: str) -> str:
    return say("{text}.", text=text)


def labelled(label: str, value: str) -> str:
    return say("{label}: {value}", label=label, value=value)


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


def isolated(text: str) -> str:
    """Someone's plain text. If it runs from right to left, ours keeps its order around it."""
    reversing = any(unicodedata.bidirectional(each) in ("R", "AL", "AN") for each in text)
    return f"\u2068{text}\u2069" if reversing else text


def escaped(text: str) -> str:
    """Someone's text such that Discord makes no markdown, link or mention of it."""
    text = re.sub(r"[\\*_~`|<>\[\]#:]", r"\\\g<0>", plain(text))
    return isolated(re.sub(r"@|\.(?=\w+/)", "\\g<0>\u200b", text))


@lru_cache(maxsize=4096)
def clipped(text: str, length: int) -> str:
    """Escaped, and cut short if it is long, as text that is mostly markdown becomes."""
    shown = plain(text)
    while len(escaped(shown)) > max(length, 1):
        shown = f"{shown[:-2]}…"
    return escaped(shown)


def bold(name: str) -> str:
    return f"**{clipped(name, LONGEST_NAME) or '?'}**"


def quoted(text: str, length: int) -> str:
    return say("“{text}”", text=clipped(text, length)) if text else ""
