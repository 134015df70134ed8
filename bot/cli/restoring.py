"""`chalkyard restore`. All is done on a copy, which takes the database's place at the end."""

import time
from contextlib import aclosing
from datetime import UTC, datetime
from pathlib import Path

import typer

from bot.app import CHORES, open_core
from bot.cli.errors import Stop, stopping_on
from bot.core.db.errors import CannotOpen, Unavailable
from bot.core.db.opening import only_bot, snapshot
from bot.core.db.replacing import put_in_place, working_copy
from bot.core.db.sql import Sql
from bot.features.matches.model.match import Damaged
from bot.features.restoring.model import Deletions, Play
from bot.features.restoring.service import Restoring
from bot.features.restoring.store import (
    deletions_since,
    is_same_database,
    last_activity,
    play_since,
)
from bot.settings import BadSetting, load_settings

_STORED_AGAIN = "Members who have deleted their data since the backup may be stored again."


async def restore_backup(backup: Path, *, ask: bool) -> None:
    with stopping_on(BadSetting, CannotOpen):
        database = load_settings().database
        with only_bot(database, f"Chalkyard is running on {database}: stop it, and then restore."):
            async with working_copy(backup, database) as copy:
                await _prepare(copy, database, ask=ask)
                kept = put_in_place(copy, database)
    print(f"{database} is restored. The next start posts each rewound board again.")
    if kept:
        print(f"The database that it replaced is kept as {kept}.")


async def _prepare(copy: Path, database: Path, *, ask: bool) -> None:
    async with aclosing(await open_core(copy, lambda: int(time.time()))) as core:
        since = await core.db.read(_tell_what_is_lost, database)
        deletions = await core.db.read(_tell_who_stays_deleted, database)
        if ask and not _agrees():
            raise Stop("Nothing has changed. To restore it, answer y or add --yes.")
        try:
            await core.get(Restoring).adjust(since, deletions)
        except Damaged as damage:
            raise Stop(f"{damage} Nothing has changed: name another backup.") from None
        except Unavailable as error:
            raise Stop(f"Nothing has changed ({error}): make room, and try again.") from None


def _tell_what_is_lost(backup: Sql, database: Path) -> Play:
    if at := last_activity(backup):
        print(f"The backup's last activity was at {datetime.fromtimestamp(at, UTC):%F %R} UTC.")
    try:
        with snapshot(database, CHORES) as replaced:
            since = play_since(backup, replaced)
    except CannotOpen:
        why = "is damaged, or is from a newer release" if database.exists() else "does not exist"
        print(f"{database} {why}, so there is no telling what would be lost.")
        return Play()
    print(
        f"Games that would be lost: {since.games:,}.",
        f"Games that would go back to an earlier turn: {since.rewound_games:,}.",
        f"Transfers of crowns that would be lost: {since.transfers:,}.",
        sep="\n",
    )
    return since


def _tell_who_stays_deleted(backup: Sql, database: Path) -> Deletions:
    """Apart from the rest, since damage elsewhere in the file does not touch it."""
    try:
        with snapshot(database, CHORES) as replaced:
            found, is_same = deletions_since(backup, replaced), is_same_database(backup, replaced)
    except CannotOpen:
        print(_STORED_AGAIN)
        return Deletions()
    print(f"Members who have deleted their data since, and stay deleted: {len(found.members):,}.")
    if not is_same:
        print(f"The backup may be of another database than {database}.", _STORED_AGAIN)
    return found


def _agrees() -> bool:
    try:
        return typer.confirm("Restore it?")
    except typer.Abort:  # there is nobody to ask
        return False
