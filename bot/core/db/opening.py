"""Opening the database file: whose it is, which format it has, and bringing it up to date."""

import logging
import os
import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from importlib.resources import files
from pathlib import Path

import aiosqlite
from filelock import FileLock, Timeout

from bot.core.db import backups
from bot.core.db.database import APPLICATION_ID, BUSY_SECONDS, Sql
from bot.core.db.errors import CannotOpen
from bot.features.standings.store.ratings import rerate_all

log = logging.getLogger(__name__)


def migrations() -> list[str]:
    """The scripts in order. The format's version is how many of them a file has had."""
    scripts = [f for f in files("bot.core.db").joinpath("migrations").iterdir() if f.is_file()]
    return [
        f.read_text("utf-8")
        for f in sorted(scripts, key=lambda f: f.name)
        if f.name.endswith(".sql")
    ]


@contextmanager
def only_bot(path: Path) -> Iterator[None]:
    """Keep a second bot off the database. The system frees the lock when a process dies."""
    with _explained(path, sqlite3.Error, OSError):
        _check_place(path)
        lock = FileLock(f"{path.resolve()}.lock")
        try:
            lock.acquire(blocking=False)
        except Timeout:
            raise CannotOpen(
                f"Another Chalkyard is already running on {path}: stop it first, "
                "or give this one its own CHALKYARD_DB."
            ) from None
    try:
        with _explained(path, OSError):
            backups.check_restored_cleanly(path)
        yield
    finally:
        lock.release()


async def open_for_writing(path: Path) -> aiosqlite.Connection:
    with _explained(path, sqlite3.Error, OSError):
        _check_place(path)
        if not path.exists():
            path.touch(mode=0o600)  # it will hold secret hands
        # Asked without write access, so that a file which is refused stays as it is.
        async with _connect(path, "ro") as reader:
            reader.row_factory = sqlite3.Row
            version = await _version(Sql(reader), path)
            if 0 < version < len(migrations()):
                kept = await backups.before_migration(reader, path, version)
                log.info("format %d is about to be migrated; it is kept as %s", version, kept)
        connection = await _connect(path, "rw")
        try:
            await _prepare(connection, version)
        except BaseException:
            await connection.close()
            raise
        return connection


def open_window(path: Path) -> sqlite3.Connection:
    with _explained(path, sqlite3.Error):
        window = sqlite3.connect(_address(path, "ro"), uri=True, isolation_level=None, timeout=0)
    window.row_factory = sqlite3.Row
    return window


@asynccontextmanager
async def snapshot(path: Path) -> AsyncIterator[Sql]:
    """The database as it is at one moment, read-only, whether or not a bot is running on it."""
    # An OSError here is the caller's, from writing out what it read.
    with _explained(path, sqlite3.Error):
        check_readable(path)
        async with _connect(path, "ro") as connection:
            connection.row_factory = sqlite3.Row
            await connection.execute("BEGIN")
            version = await _version_in_use(Sql(connection), path)
            if version == len(migrations()) and not await _due(connection, "rerate"):
                yield Sql(connection)
                return
            # An earlier release may be running on the file, so a temporary copy is migrated.
            async with aiosqlite.connect("", isolation_level=None) as copy:
                await connection.backup(copy)
                await _migrate(copy, version)
                yield Sql(copy)


async def back_up(path: Path, to: Path) -> None:
    """Copy the database in whatever format it has, whether or not a bot is running on it."""
    with _explained(path, sqlite3.Error):
        check_readable(path)
        async with _connect(path, "ro") as connection:
            await _version_in_use(Sql(connection), path)
            await backups.on_request(connection, path, to)


def check_readable(path: Path) -> None:
    present = filter(os.path.isfile, _files(path, "", "-wal", "-shm"))
    if barred := [each for each in present if not os.access(each, os.R_OK)]:
        raise _no_access("read", barred)
    if not os.access(path, os.R_OK) or path.is_dir():
        raise CannotOpen(f"There is no readable database at {path}: set CHALKYARD_DB to it.")
    backups.check_restored_cleanly(path)


def _connect(path: Path, mode: str) -> aiosqlite.Connection:
    address = _address(path, mode)
    return aiosqlite.connect(address, uri=True, isolation_level=None, timeout=BUSY_SECONDS)


def _address(path: Path, mode: str) -> str:
    return f"{path.resolve().as_uri()}?mode={mode}"


def _files(path: Path, *endings: str) -> list[Path]:
    return [Path(os.path.realpath(path) + ending) for ending in endings]


def _check_place(path: Path) -> None:
    if path.is_dir():
        raise CannotOpen(f"{path} is a folder: set CHALKYARD_DB to a file's name.")
    if not path.parent.is_dir():
        raise CannotOpen(
            f"The database {path} cannot be written, since {path.parent} is not a folder: "
            "make it, or change CHALKYARD_DB."
        )
    # Not left to SQLite, which names no file and makes a -shm with the database's mode.
    own = _files(path, "", "-wal", "-shm", ".lock")
    needed = {each if each.exists() else each.parent for each in own}
    if barred := [each for each in sorted(needed) if not os.access(each, os.R_OK | os.W_OK)]:
        raise _no_access("write to", barred)


def _no_access(verb: str, paths: list[Path]) -> CannotOpen:
    names = " or ".join(f"the folder {each}" if each.is_dir() else str(each) for each in paths)
    whose = "their" if paths[1:] else "its"
    return CannotOpen(f"This user may not {verb} {names}: change {whose} owner or permissions.")


async def _version(sql: Sql, path: Path) -> int:
    version: int = await sql.value("PRAGMA user_version")
    ours = await sql.value("PRAGMA application_id") == APPLICATION_ID
    if not ours and (version or await sql.value("SELECT count(*) FROM sqlite_master")):
        raise CannotOpen(f"{path} is another program's database: change CHALKYARD_DB.")
    if version > len(migrations()):
        raise CannotOpen(
            f"The database {path} is from a newer release (format {version}; this one reads up to "
            f"{len(migrations())}) and was left untouched: upgrade Chalkyard."
        )
    return version


async def _version_in_use(sql: Sql, path: Path) -> int:
    if not (version := await _version(sql, path)):
        raise CannotOpen(f"{path} is not set up yet: start the bot once.")
    return version


async def _prepare(connection: aiosqlite.Connection, version: int) -> None:
    await connection.executescript(f"{backups.DURABLY} PRAGMA journal_mode = WAL;")
    # Or a deleted member's name would linger in the file's free space.
    await connection.execute("PRAGMA secure_delete = ON")
    await _migrate(connection, version)
    # SQLite opens a write-protected file without a word, so try a write and take it back.
    await connection.executescript(f"BEGIN IMMEDIATE; {_stamp(0)} ROLLBACK;")
    await connection.execute("PRAGMA foreign_keys = ON")
    if await _due(connection, "vacuum"):
        await _vacuum(connection)


async def _migrate(connection: aiosqlite.Connection, version: int) -> None:
    connection.row_factory = sqlite3.Row
    for number, script in enumerate(migrations()[version:], version + 1):
        await connection.executescript(f"BEGIN IMMEDIATE; {script}\n{_stamp(number)} COMMIT;")
    # After the last script, since this release's code knows only the newest format.
    if await _due(connection, "rerate"):
        if games := await Sql(connection).value("SELECT count(*) FROM results"):
            log.info("rating %d stored games", games)
        await connection.execute("BEGIN IMMEDIATE")
        await rerate_all(Sql(connection))
        await connection.commit()


async def _due(connection: aiosqlite.Connection, chore: str) -> bool:
    return bool(await Sql(connection).first("SELECT 1 FROM chores WHERE name = ?", chore))


async def _vacuum(connection: aiosqlite.Connection) -> None:
    """SQLite leaves stray copies of rows that it has moved. Only rewriting the file ends them."""
    try:
        await connection.executescript(
            "VACUUM; DELETE FROM chores WHERE name = 'vacuum'; PRAGMA wal_checkpoint(TRUNCATE);"
        )
    except sqlite3.OperationalError as error:
        log.warning("the database could not be compacted (%s); the next start tries again", error)


def _stamp(version: int) -> str:
    return f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {version};"


@contextmanager
def _explained(path: Path, *kinds: type[Exception]) -> Iterator[None]:
    try:
        yield
    except kinds as error:
        # Even a reader has to make the -shm file.
        if getattr(error, "sqlite_errorname", "") == "SQLITE_READONLY_DIRECTORY":
            raise _no_access("write to", [path.resolve().parent]) from None
        cause = error.strerror if isinstance(error, OSError) else error
        raise CannotOpen(
            f"The database {path} cannot be used ({cause}): check the file, its folder's "
            "permissions and CHALKYARD_DB."
        ) from None
