"""Copies of the database that are whole by themselves."""

import glob
import os
import re
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import aiosqlite

from bot.core.db.errors import CannotOpen
from bot.core.db.sql import address

APPLICATION_ID = int.from_bytes(b"Chlk")
DURABLY = "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"
"""So that a commit outlasts a power cut. macOS needs the second, which covers checkpoints too."""

_BESIDE = ("", "-journal", "-wal", "-shm", ".lock", ".status")
"""How the names of a database's files end."""


async def on_request(database: Path, to: Path) -> None:
    with _explained(f"No backup was written to {to}", "check its folder and the free space"):
        if to.is_dir():
            raise CannotOpen(f"{to} is a folder: name a file in it, such as {to / 'backup.db'}.")
        own = [Path(f"{database.resolve()}{ending}") for ending in _BESIDE]
        if to.resolve() in own or not _may_replace(to):
            raise CannotOpen(
                f"{to} is in use, or is something other than an earlier backup, and was left as it "
                "is: choose another name."
            )
        await write(database, to.resolve())


async def before_migration(database: Path, version: int) -> Path:
    """One name for each format, so that a start which keeps failing does not fill the disk."""
    stem = database.name.removesuffix(".db")
    names = (f"{stem}.format-{version}{f'-{n}' if n > 1 else ''}.db" for n in count(1))
    with _explained(f"{database} was not upgraded, since no backup could be put beside it"):
        to = next(filter(_may_replace, map(database.with_name, names)))
        await write(database, to)
    return to


def check_restored_cleanly(database: Path) -> None:
    """Call it before connecting: closing another handle on the file drops SQLite's locks."""
    if (log := _leftover_log(database)) and database.exists() and is_backup(database):
        raise CannotOpen(
            f"{database} is a backup, and {log} is left from the database that it replaced and "
            "would ruin it: move that file away."
        )


async def write(database: Path, to: Path) -> None:
    """`to` is whole or as it was, whatever goes wrong."""
    # Of any day, if it is a daily one.
    names = re.sub(r"(?<=daily-)[-0-9]{10}", "*", glob.escape(to.name))
    for left_by_a_kill in to.parent.glob(f"{names}.????????.partial*"):
        left_by_a_kill.unlink(missing_ok=True)
    # Readable by its owner alone, since it may hold secret hands.
    handle, name = tempfile.mkstemp(".partial", f"{to.name}.", to.parent)
    os.close(handle)
    try:
        async with (
            aiosqlite.connect(address(database, "ro"), uri=True) as source,
            aiosqlite.connect(name, isolation_level=None) as copy,
        ):
            await copy.executescript(DURABLY)
            # In one step, which a bot that writes meanwhile neither waits for nor restarts.
            await source.backup(copy, pages=-1)
            await copy.executescript("PRAGMA journal_mode = DELETE")
            ((verdict,),) = await copy.execute_fetchall("PRAGMA quick_check(1)")
        if verdict != "ok":
            raise CannotOpen(
                f"The database is damaged ({' '.join(verdict.split())}), and no backup was made "
                "of it: restore an earlier one."
            )
        Path(name).replace(to)
    finally:
        for ending in _BESIDE:
            Path(name + ending).unlink(missing_ok=True)


def _may_replace(path: Path) -> bool:
    """Only an earlier backup gives way, so that a slip cannot overwrite a database."""
    if _leftover_log(path):
        return False
    return not path.exists() or (path.is_file() and (not path.stat().st_size or is_backup(path)))


def is_backup(path: Path) -> bool:
    """A bot keeps a write-ahead log, and marks the header so. A backup has no such mark."""
    with path.open("rb") as file:
        header = file.read(72)
    return header[68:] == APPLICATION_ID.to_bytes(4) and header[18:20] == b"\1\1"


def _leftover_log(path: Path) -> Path | None:
    """SQLite would play it into whatever file is put at that path."""
    log = Path(f"{path.resolve()}-wal")
    return log if log.is_file() and log.stat().st_size else None


@contextmanager
def _explained(what: str, way_out: str = "make room in its folder") -> Iterator[None]:
    try:
        yield
    except (sqlite3.OperationalError, OSError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise CannotOpen(f"{what} ({cause}): {way_out}.") from None
