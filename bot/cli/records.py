"""Splitting a file into records: one a line, or spread over lines as editors print them."""

import codecs
import io
import json
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO, cast

from bot.cli.errors import Stop


@dataclass(frozen=True)
class Entry:
    line: int
    record: object = None
    fault: str = ""
    """Why it is not JSON, if it is not."""
    unfinished: bool = False


@contextmanager
def opened(file: str) -> Iterator[TextIO]:
    try:
        raw = cast(io.BufferedReader, sys.stdin.buffer) if file == "-" else Path(file).open("rb")  # noqa: SIM115
    except OSError as error:
        raise Stop(f"{file} cannot be read ({error.strerror}): name a file of records.") from None
    start = raw.peek()[:16]
    # Windows PowerShell writes UTF-16 when output is sent to a file.
    wide = start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    if b"\0" in start and not wide:
        raw.close()
        raise Stop("The input is not text: give it records as JSON.")
    with io.TextIOWrapper(raw, "utf-16" if wide else "utf-8-sig", errors="replace") as text:
        yield text


def entries(lines: Iterable[str]) -> Iterator[Entry]:
    """Each as soon as its last line is read, since the writer may be waiting for the answer."""
    held: list[str] = []
    first = 0
    for number, line in enumerate(lines, 1):
        if held and not _continues(held[-1], line):
            yield _parsed(first, held)
            held = []
        if not held and not line.strip():
            continue
        first = first if held else number
        held.append(line)
        if len(held) == 1 or line.rstrip().endswith(("}", "]")):
            entry = _parsed(first, held)
            # A fault inside a spread record waits for the rest, which would only repeat it.
            if not entry.fault or (len(held) == 1 and not entry.unfinished):
                yield entry
                held = []
    if held:
        yield _parsed(first, held)


def _continues(before: str, line: str) -> bool:
    return line[0] in ' \t\n"}],' or before.rstrip().endswith(":")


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
