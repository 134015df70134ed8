"""Splitting a file into records: one a line, or spread over lines as editors print them."""

import io
import json
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO, cast

from bot.cli.errors import Stop
from bot.texts import encoding_of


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
    encoding = encoding_of(start)
    if b"\0" in start and encoding != "utf-16":
        raw.close()
        raise Stop("The input is not text: give it records as JSON.")
    with io.TextIOWrapper(raw, encoding, errors="replace") as text:
        yield text


def entries(lines: Iterable[str]) -> Iterator[Entry]:
    """Each as soon as its last line is read, since the writer may be waiting for the answer."""
    # Files that are joined keep their byte-order marks.
    cleaned = (line.removeprefix("\ufeff") for line in lines)
    numbered = ((number, line) for number, line in enumerate(cleaned, 1) if line.strip())
    spread = True
    for number, line in numbered:
        entry = _parsed(number, [line])
        # Among records of a line each, a cut-off one must not wait for the next.
        spread = entry.unfinished and (spread or line.strip() == "{")
        yield from _spread(number, line, numbered) if spread else [entry]


def _spread(first: int, opening: str, rest: Iterator[tuple[int, str]]) -> Iterator[Entry]:
    """A record over several lines, or else a cut-off one and the whole record after it."""
    held = [opening]
    for number, line in rest:
        alone = _parsed(number, [line])
        if isinstance(alone.record, dict) and "game" in alone.record:
            yield from (_parsed(first, held), alone)
            return
        held += ["\n"] * (number - first - len(held)) + [line]
        if line.rstrip().endswith("}") and not _parsed(first, held).fault:
            break
    yield _parsed(first, held)


def _parsed(line: int, held: list[str]) -> Entry:
    text = "".join(held).rstrip()
    try:
        return Entry(line, json.loads(text))
    except json.JSONDecodeError as error:
        if error.pos == len(text):
            return Entry(line, fault="The JSON stops before the record ends.", unfinished=True)
        place = f"line {line + error.lineno - 1}, column {error.colno}"
        return Entry(line, fault=f"This is not JSON ({place}: {error.msg}).")
    except (ValueError, RecursionError):
        return Entry(line, fault="The JSON is nested too deeply, or holds an enormous number.")
