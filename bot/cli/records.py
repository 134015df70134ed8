"""Splitting a file into records: one a line, or spread over lines as editors print them."""

import io
import json
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from typing import TextIO, cast

from bot.cli.errors import Stop

MOST_CHARACTERS = 1_000_000
MOST_LEVELS = 32

_TOO_LONG = (
    f"A record may have {MOST_CHARACTERS:,} characters, and this has more: "
    "give each record a line of its own."
)
_TOO_DEEP = f"The JSON is nested too deeply: a record may have {MOST_LEVELS} levels."
_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"?')


@dataclass(frozen=True)
class Entry:
    line: int
    record: object = None
    fault: str = ""
    """Why it is not JSON, if it is not."""
    unfinished: bool = False


@contextmanager
def opened(file: str) -> Iterator[TextIO]:
    if file == "-" and sys.stdin is None:
        raise Stop("Standard input is closed: name a file of records.")
    try:
        raw = cast(io.BufferedReader, sys.stdin.buffer) if file == "-" else Path(file).open("rb")  # noqa: SIM115
    except OSError as error:
        raise Stop(f"{file} cannot be read ({error.strerror}): name a file of records.") from None
    start = raw.peek()[:16]
    encoding = json.detect_encoding(start)
    if b"\0" in start and encoding.startswith("utf-8"):
        raw.close()
        raise Stop("The input is not text: give it records as JSON.")
    with io.TextIOWrapper(raw, encoding, errors="replace") as text:
        yield text


def entries(text: TextIO) -> Iterator[Entry]:
    """Each as soon as its last line is read, since the writer may be waiting for the answer."""
    lines = enumerate(_lines(text), 1)
    numbered = ((n, line) for n, line in lines if line.strip() or len(line) > MOST_CHARACTERS)
    spread = True
    for number, line in numbered:
        entry = _parsed(number, line)
        # Among records of a line each, a cut-off one must not wait for the next.
        spread = entry.unfinished and (spread or line.strip() == "{")
        yield from _spread(number, line, numbered) if spread else [entry]


def _lines(text: TextIO) -> Iterator[str]:
    """Of one that is too long, only enough to tell so."""
    enough = MOST_CHARACTERS + 2
    while line := text.readline(enough):
        # Files that are joined keep their byte-order marks.
        yield line.removeprefix("\ufeff")
        while line and not line.endswith("\n"):
            line = text.readline(enough)


def _spread(first: int, opening: str, rest: Iterator[tuple[int, str]]) -> Iterator[Entry]:
    """A record over several lines, or else a cut-off one and the whole record after it."""
    held, last, still_open = io.StringIO(), first, _depths(opening)[-1]
    held.write(opening)
    following = []
    for number, line in rest:
        if line.lstrip().startswith("{") and '"game"' in line:
            alone = _parsed(number, line)
            if isinstance(alone.record, dict) and "game" in alone.record:
                following.append(alone)
                break
        still_open += _depths(line)[-1]
        if not held.closed:
            held.write("\n" * min(number - last - 1, MOST_CHARACTERS) + line)
            if still_open > MOST_LEVELS or held.tell() > MOST_CHARACTERS + 1:
                held.close()
                yield Entry(first, fault=_TOO_DEEP if still_open > MOST_LEVELS else _TOO_LONG)
        last = number
        if still_open <= 0:
            break
    if not held.closed:
        yield _parsed(first, held.getvalue())
    yield from following


def _depths(text: str) -> list[int]:
    """How many brackets are open at the start, and after each bracket."""
    brackets = re.findall(r"[][{}]", _STRING.sub("", text))
    return list(accumulate((1 if each in "[{" else -1 for each in brackets), initial=0))


def _parsed(line: int, text: str) -> Entry:
    if len(text.removesuffix("\n")) > MOST_CHARACTERS:
        return Entry(line, fault=_TOO_LONG)
    if max(_depths(text)) > MOST_LEVELS:
        return Entry(line, fault=_TOO_DEEP)
    text = text.rstrip()
    try:
        return Entry(line, json.loads(text))
    except json.JSONDecodeError as error:
        if error.pos == len(text):
            return Entry(line, fault="The JSON stops before the record ends.", unfinished=True)
        place = f"line {line + error.lineno - 1}, column {error.colno}"
        return Entry(line, fault=f"This is not JSON ({place}: {error.msg}).")
    except ValueError:
        return Entry(line, fault="The JSON holds an enormous number.")
