"""What an earlier release stored is backed up, and opens whole."""

import json
import sqlite3
from unittest.mock import AsyncMock

import aiosqlite
import pytest

from bot.app import CHORES
from bot.core.db import opening
from bot.core.db.errors import CannotOpen
from bot.features.matches.model.stored import MATCH_CHANGED
from bot.features.standings.store.ratings import RATINGS_STALE
from tests.support.sql import dump, old_file, opened, query
from tests.support.upgrades import BALANCES, FIRST_ID


@pytest.mark.parametrize("version", range(1, len(opening.migrations())))
async def test_it_is_backed_up_as_it_was_before_it_is_migrated(tmp_path, version):
    path = old_file(tmp_path / "old.db", version, {})
    query(path, "PRAGMA journal_mode = WAL")
    before = dump(path)
    for _ in range(2):
        await (await opened(path)).aclose()
    (backup,) = set(tmp_path.iterdir()) - {path}
    assert (backup.name, dump(backup)) == (f"old.format-{version}.db", before)
    assert query(backup, "PRAGMA user_version") == [(version,)]
    assert dump(path) != before


async def test_a_backup_that_has_been_played_on_from_is_not_overwritten_by_the_next(tmp_path):
    played_on = old_file(tmp_path / "old.format-3.db", 3, {})
    query(played_on, "PRAGMA journal_mode = WAL")
    before = played_on.read_bytes()
    await (await opened(old_file(tmp_path / "old.db", 3, {}))).aclose()
    assert played_on.read_bytes() == before
    assert (tmp_path / "old.format-3-2.db").exists()


async def test_two_databases_in_a_folder_keep_a_backup_each(tmp_path):
    for name in ("yard.live", "yard.test"):
        await (await opened(old_file(tmp_path / name, 3, {}))).aclose()
    assert len(list(tmp_path.glob("*.format-3.db"))) == 2


async def test_without_room_for_a_backup_it_is_not_migrated(tmp_path, monkeypatch):
    path = old_file(tmp_path / "old.db", 3, {})
    before = path.read_bytes()
    full = sqlite3.OperationalError("database or disk is full")
    monkeypatch.setattr(aiosqlite.Connection, "backup", AsyncMock(side_effect=full))
    with pytest.raises(CannotOpen, match=r"not upgraded.*disk is full"):
        await opened(path)
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], before)


@pytest.mark.parametrize(
    ("version", "lengths", "held"),
    [
        (1, {1: 5, 3: 3, 4: 8}, 610),
        (2, {1: 5, 2: 9, 3: 9, 4: 1, 5: 14, 7: 8, 8: 0}, 70),
        (3, {1: 9, 2: 9, 3: 9, 4: 4, 5: 8}, 130),
        (4, {1: 9, 2: 5, 3: 9, 4: 4, 5: 8, 6: 0}, 130),
        (5, {1: 5, 2: 9, 3: 4, 4: 8}, 130),
        (6, {1: 5, 2: 9, 3: 5, 4: 8}, 130),
        (7, {1: 5, 2: 9, 3: 5, 4: 8}, 130),
        (8, {1: 5, 2: 9, 3: 5, 4: 8, 8: 5, 9: 5, 10: 5}, 157),
        (9, {1: 5, 2: 9, 3: 5, 4: 8, 8: 5, 9: 5, 10: 5}, 157),
        (10, {1: 5, 2: 9, 3: 5, 4: 8, 8: 5, 9: 5, 10: 5, 11: 0}, 157),
        (11, {1: 5, 2: 9, 3: 5, 4: 8, 8: 5, 9: 5, 10: 5, 11: 0}, 157),
    ],
)
def test_export_and_audit_read_it_and_leave_it_untouched(
    tmp_path, chalkyard, version, lengths, held
):
    path = old_file(tmp_path / "old.db", version, {})
    before = path.read_bytes()
    records = map(json.loads, chalkyard("export", CHALKYARD_DB=path).stdout.splitlines())
    assert {r["id"]: len(r["actions"]) for r in records} == lengths
    report = json.loads(chalkyard("audit", "--json", CHALKYARD_DB=path).stdout)
    assert (report["ok"], report["held"]) == (True, held)
    assert [list(each.values()) for each in report["balances"].values()] == [BALANCES[version]]
    assert path.read_bytes() == before


async def test_what_format_5_had_left_undone_becomes_events(tmp_path):
    path = old_file(tmp_path / "old.db", 5, {})
    query(path, "UPDATE posts SET behind = (match_id = 2)")
    query(path, "UPDATE pings SET spent = (match_id = 3)")
    query(path, "UPDATE matches SET level = 'easy' WHERE id = 5")
    query(path, "INSERT INTO stale VALUES (2)")
    wakes = query(path, "SELECT 'game', id, wake_at FROM matches WHERE wake_at ORDER BY id")
    await (await opened(path)).aclose()
    assert sorted(query(path, "SELECT kind, subject FROM events")) == [
        *[(MATCH_CHANGED, number) for number in (2, 3, 5)],
        (RATINGS_STALE, 0),
    ]
    assert (query(path, "SELECT * FROM timers ORDER BY subject"), len(wakes)) == (wakes, 4)


def test_every_format_has_a_database_here():
    assert list(FIRST_ID) == list(range(1, len(opening.migrations()) + 1))


async def test_an_upgrade_that_stops_before_the_ratings_makes_them_next_time(
    tmp_path, chalkyard, monkeypatch
):
    def full_disk(sql):
        raise sqlite3.OperationalError("disk full")

    path = old_file(tmp_path / "old.db", 2, {})
    monkeypatch.setitem(CHORES, "rerate", full_disk)
    with pytest.raises(CannotOpen):
        await opened(path)
    monkeypatch.undo()
    assert chalkyard("audit", CHALKYARD_DB=path).returncode == 0
    await (await opened(path)).aclose()
    assert query(path, "SELECT count(*) FROM ratings") == [(9,)]


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE seats SET result = 'x' WHERE match_id = 2",
        "UPDATE seats SET crowns = NULL WHERE match_id = 2 AND seat = 1",
        "INSERT INTO transfers SELECT NULL, guild_id, 'again', source_id, target_id, amount,"
        " reason, match_id, at FROM transfers WHERE reason = 'hold' AND match_id = 2 LIMIT 1",
    ],
)
def test_a_damaged_one_is_still_audited_and_exported(tmp_path, chalkyard, damage):
    path = old_file(tmp_path / "old.db", 2, {})
    query(path, damage)
    assert "Game 2: " in chalkyard("audit", CHALKYARD_DB=path).stdout
    assert len(chalkyard("export", CHALKYARD_DB=path).stdout.splitlines()) >= 6
