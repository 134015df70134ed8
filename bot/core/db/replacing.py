"""Putting a backup in the database's place. The caller holds `only_bot`."""

import shutil
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, suppress
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from bot.core.db import backups
from bot.core.db.errors import CannotOpen
from bot.core.db.opening import migrations
from bot.core.db.sql import Sql, address


@asynccontextmanager
async def working_copy(backup: Path, database: Path) -> AsyncIterator[Path]:
    """Checked, and beside the database, so that it can take its place in one step."""
    folder = Path(f"{database.resolve()}.restoring")
    shutil.rmtree(folder, ignore_errors=True)  # a kill may have left it
    try:
        _check(backup, database)
        folder.mkdir(mode=0o700)
        await backups.write(backup, copy := folder / "copy.db")
        yield copy
    except (sqlite3.Error, OSError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise CannotOpen(
            f"{backup} was not restored ({cause}): check the permissions and the free space in "
            f"{folder.parent}."
        ) from None
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def put_in_place(copy: Path, database: Path) -> Path | None:
    """Returns the new name of the database that it replaces, if there is one."""
    database = database.resolve()
    kept = _free_name(database)
    # The last writer to close folds the log into the file. A damaged one's log goes along.
    with suppress(sqlite3.Error), closing(Sql(address(database, "rw"))) as sql:
        sql.all("PRAGMA wal_checkpoint(TRUNCATE)")
    for ending in ("-shm", "-wal", "-journal", ""):
        with suppress(FileNotFoundError):
            Path(f"{database}{ending}").rename(f"{kept}{ending}")
    copy.rename(database)
    return kept if kept.exists() else None


def _check(backup: Path, database: Path) -> None:
    if not backup.is_file():
        raise CannotOpen(f"There is no file {backup}: name a backup.")
    if database.exists() and backup.samefile(database):
        raise CannotOpen(f"{backup} is the database itself: name a backup.")
    try:
        with closing(Sql(address(backup, "ro"))) as sql:
            version = sql.value("PRAGMA user_version")
            if not version or sql.value("PRAGMA application_id") != backups.APPLICATION_ID:
                raise CannotOpen(f"{backup} is not a backup of Chalkyard's: name another file.")
            if version > len(migrations()):
                raise CannotOpen(
                    f"{backup} is from a newer release (format {version}; this one reads up to "
                    f"{len(migrations())}): upgrade Chalkyard, or name an older backup."
                )
            verdict = " ".join(sql.value("PRAGMA integrity_check(1)").split())
    except sqlite3.OperationalError as error:
        raise CannotOpen(f"{backup} cannot be read ({error}): check its permissions.") from None
    except sqlite3.DatabaseError as error:
        verdict = str(error)
    if verdict != "ok":
        raise CannotOpen(f"{backup} is damaged, or is no backup ({verdict}): name another file.")


def _free_name(database: Path) -> Path:
    stem = f"{database.name.removesuffix('.db')}.replaced-{datetime.now(UTC):%F}"
    names = (database.with_name(f"{stem}{f'-{n}' if n > 1 else ''}.db") for n in count(1))
    return next(each for each in names if not (each.exists() or Path(f"{each}-wal").exists()))
