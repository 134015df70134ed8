import sqlite3

import aiosqlite
import pytest

from bot.core.db import opening
from bot.core.db.errors import CannotOpen
from bot.core.db.sql import Sql
from tests.support.sql import opened, query


@pytest.fixture
async def path(tmp_path):
    path = tmp_path / "a yard? #1.db"
    await (await opened(path)).aclose()
    return path


async def test_a_new_file_is_private_in_wal_mode_and_at_the_newest_version(path):
    assert query(path, "PRAGMA journal_mode") == [("wal",)]
    assert query(path, "PRAGMA user_version") == [(len(opening.migrations()),)]
    assert path.stat().st_mode & 0o077 == 0


SYNCING = "SELECT * FROM pragma_synchronous, pragma_fullfsync"


async def test_commits_and_backups_are_flushed_through_the_disks_cache(path, monkeypatch):
    database = await opening.open_database(path, {})
    found, backup = [tuple(await database.write(Sql.first, SYNCING))], aiosqlite.Connection.backup
    await database.close()

    async def noted(source, target, **options):
        found.append(tuple(*await target.execute_fetchall(SYNCING)))
        await backup(source, target, **options)

    monkeypatch.setattr(aiosqlite.Connection, "backup", noted)
    await opening.back_up(path, path.with_name("copy.db"))
    assert found == [(2, 1), (2, 1)]  # FULL, and on


@pytest.mark.parametrize("journal", ["wal", "delete"])
async def test_a_newer_releases_file_is_refused_untouched(path, journal):
    query(path, f"PRAGMA journal_mode = {journal}")
    query(path, "PRAGMA user_version = 99")
    before = path.read_bytes()
    with pytest.raises(CannotOpen, match="newer release"):
        await opened(path)
    assert path.read_bytes() == before


async def test_another_programs_file_is_refused_untouched(tmp_path):
    path = tmp_path / "recipes.db"
    query(path, "CREATE TABLE recipes (name)")
    before = path.read_bytes()
    with pytest.raises(CannotOpen, match="another program"):
        await opened(path)
    assert path.read_bytes() == before


async def test_a_write_protected_file_is_refused_at_once(path, monkeypatch):
    # What SQLite does by itself for such a file, where its mode does not show it.
    connect = opening._connect
    monkeypatch.setattr(opening, "_connect", lambda path, mode: connect(path, "ro"))
    with pytest.raises(CannotOpen, match="readonly"):
        await opened(path)


async def test_each_migration_runs_once_and_whole_or_not_at_all(path, monkeypatch):
    scripts = [
        *opening.migrations(),
        "CREATE TABLE second (x);",
        "CREATE TABLE third (x); NONSENSE;",
    ]
    monkeypatch.setattr(opening, "migrations", lambda: scripts)
    with pytest.raises(CannotOpen):
        await opened(path)
    assert query(path, "PRAGMA user_version") == [(len(scripts) - 1,)]
    with pytest.raises(sqlite3.OperationalError, match="no such table"):
        query(path, "SELECT * FROM third")

    scripts[-1] = "CREATE TABLE third (x);"
    await (await opened(path)).aclose()
    assert query(path, "SELECT * FROM second, third") == []
