"""Opening the database file: whose it is, which format it has, and bringing it up to date."""

import logging
import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from bot.core.db import backups
from bot.core.db.backups import APPLICATION_ID
from bot.core.db.chores import Chores, due_chores, remove_chore
from bot.core.db.database import Database
from bot.core.db.errors import CannotOpen
from bot.core.db.sql import Sql, address

log = logging.getLogger(__name__)

BUSY_SECONDS = 2
_LOCK_SECONDS = 0.3
"""`is_in_use` holds the lock for a moment, which must not keep a bot from starting."""


def migrations() -> list[str]:
    """The scripts in order. The format's version is how many of them a file has had."""
    scripts = Path(__file__).with_name("migrations").glob("*.sql")
    return [script.read_text("utf-8") for script in sorted(scripts)]


@contextmanager
def only_bot(path: Path, refusal: str = "") -> Iterator[None]:
    """Keep a second bot off the database. The system frees the lock when a process dies."""
    with _explained(path, sqlite3.Error, OSError):
        check_place(path)
        lock = FileLock(f"{path.resolve()}.lock")
        try:
            lock.acquire(_LOCK_SECONDS)
        except Timeout:
            raise CannotOpen(
                refusal
                or f"Another Chalkyard is already running on {path}: stop it first, "
                "or give this one its own CHALKYARD_DB."
            ) from None
    try:
        with _explained(path, OSError):
            backups.check_restored_cleanly(path)
        yield
    finally:
        lock.release()


def is_in_use(path: Path) -> bool:
    """Whether a process is inside `only_bot`."""
    # Only if it is there: made by root, the file would shut the bot's own user out.
    if not (lock := Path(f"{path.resolve()}.lock")).exists():
        return False
    with _explained(path, OSError):
        try:
            with FileLock(lock, timeout=_LOCK_SECONDS / 3):
                return False
        except Timeout:
            return True


async def open_database(path: Path, chores: Chores) -> Database:
    """Make or migrate the file as needed. Raises `CannotOpen`."""
    with _explained(path, sqlite3.Error, OSError), ExitStack() as if_it_fails:
        check_place(path)
        if not path.exists():
            path.touch(mode=0o600)  # it will hold secret hands
        # Asked without write access, so that a file which is refused stays as it is.
        with closing(_connect(path, "ro")) as sql:
            version = _version(sql, path)
        if 0 < version < len(migrations()):
            kept = await backups.before_migration(path, version)
            log.info("format %d is about to be migrated; it is kept as %s", version, kept)
        sql = if_it_fails.enter_context(closing(_connect(path, "rw")))
        sql.executescript(f"{backups.DURABLY} PRAGMA journal_mode = WAL;")
        # Or a deleted member's name would linger in the file's free space.
        sql.all("PRAGMA secure_delete = ON")
        _migrate(sql, version, chores)
        # SQLite opens a write-protected file without a word, so try a write and take it back.
        sql.executescript(f"BEGIN IMMEDIATE; {_stamp(0)} ROLLBACK; PRAGMA foreign_keys = ON;")
        if "vacuum" in due_chores(sql):
            _vacuum(sql)
        database = Database(sql, Sql(address(path, "ro")))
        if_it_fails.pop_all()
    return database


@contextmanager
def as_stored(path: Path) -> Iterator[tuple[Sql, int]]:
    """The database as it is at one moment, read-only, and its format. A bot may be running."""
    # An OSError here is the caller's, from writing out what it read.
    with _explained(path, sqlite3.Error):
        check_readable(path)
        with closing(_connect(path, "ro")) as sql:
            sql.execute("BEGIN")
            yield sql, _version_in_use(sql, path)


@contextmanager
def snapshot(path: Path, chores: Chores) -> Iterator[Sql]:
    """`as_stored`, in the newest format."""
    with as_stored(path) as (sql, version):
        if version == len(migrations()) and chores.keys().isdisjoint(due_chores(sql)):
            yield sql
            return
        # An earlier release may be running on the file, so a temporary copy is migrated.
        with closing(Sql("")) as copy:
            sql.backup(copy)
            _migrate(copy, version, chores)
            yield copy


async def back_up(path: Path, to: Path) -> None:
    """Copy the database in whatever format it has, whether or not a bot is running on it."""
    with as_stored(path):
        await backups.on_request(path, to)


def check_readable(path: Path) -> None:
    present = filter(os.path.isfile, _files(path, "", "-wal", "-shm"))
    if barred := [each for each in present if not os.access(each, os.R_OK)]:
        raise _no_access("read", barred)
    if not os.access(path, os.R_OK) or path.is_dir():
        raise CannotOpen(f"There is no readable database at {path}: set CHALKYARD_DB to it.")
    backups.check_restored_cleanly(path)


def _connect(path: Path, mode: str) -> Sql:
    return Sql(address(path, mode), BUSY_SECONDS)


def _files(path: Path, *endings: str) -> list[Path]:
    return [Path(os.path.realpath(path) + ending) for ending in endings]


def check_place(path: Path) -> None:
    if path.is_dir():
        raise CannotOpen(f"{path} is a folder: set CHALKYARD_DB to a file's name.")
    if not path.parent.is_dir():
        raise CannotOpen(
            f"The database {path} cannot be written, since {path.parent} is not a folder: "
            "make it, or change CHALKYARD_DB."
        )
    # Not left to SQLite, which names no file and makes a -shm with the database's mode.
    own = _files(path, "", "-wal", "-shm", ".lock", ".status")
    needed = {each if each.exists() else each.parent for each in own}
    if barred := [each for each in sorted(needed) if not os.access(each, os.R_OK | os.W_OK)]:
        raise _no_access("write to", barred)


def _no_access(verb: str, paths: list[Path]) -> CannotOpen:
    names = " or ".join(f"the folder {each}" if each.is_dir() else str(each) for each in paths)
    whose = "their" if paths[1:] else "its"
    return CannotOpen(f"This user may not {verb} {names}: change {whose} owner or permissions.")


def _version(sql: Sql, path: Path) -> int:
    version: int = sql.value("PRAGMA user_version")
    ours = sql.value("PRAGMA application_id") == APPLICATION_ID
    if not ours and (version or sql.value("SELECT count(*) FROM sqlite_master")):
        raise CannotOpen(f"{path} is another program's database: change CHALKYARD_DB.")
    if version > len(migrations()):
        raise CannotOpen(
            f"The database {path} is from a newer release (format {version}; this one reads up to "
            f"{len(migrations())}) and was left untouched: upgrade Chalkyard."
        )
    return version


def _version_in_use(sql: Sql, path: Path) -> int:
    if not (version := _version(sql, path)):
        raise CannotOpen(f"{path} is not set up yet: start the bot once.")
    return version


def _migrate(sql: Sql, version: int, chores: Chores) -> None:
    for number, script in enumerate(migrations()[version:], version + 1):
        sql.executescript(f"BEGIN IMMEDIATE; {script}\n{_stamp(number)} COMMIT;")
    # After the last script, since this release's code knows only the newest format.
    for name in chores.keys() & due_chores(sql):
        sql.execute("BEGIN IMMEDIATE")
        chores[name](sql)
        remove_chore(sql, name)
        sql.commit()


def _vacuum(sql: Sql) -> None:
    """SQLite leaves stray copies of rows that it has moved. Only rewriting the file ends them."""
    try:
        sql.executescript(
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
