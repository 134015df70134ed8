import shutil
from types import SimpleNamespace

import pytest

from bot.core.calendar import DAY
from bot.core.db.daily_backups import DailyBackups
from tests.support.sql import dump, old_file, query


@pytest.fixture
def daily(tmp_path):
    return DailyBackups(old_file(tmp_path / "yard [1].db", 8, {}), tmp_path / "backups", 2)


def days(daily):
    return [each.name[-8:-3] for each in daily.made()]


async def test_one_is_made_each_day_and_the_oldest_go(daily):
    await daily.make_if_due(0)
    (first,) = daily.made()
    assert (first.name, dump(first)) == ("yard [1].daily-1970-01-01.db", dump(daily.database))
    assert (first.stat().st_mode | daily.folder.stat().st_mode) & 0o077 == 0
    query(daily.database, "UPDATE pulse SET at = 5")
    await daily.make_if_due(DAY - 1)
    assert dump(first) != dump(daily.database)
    for day in (1, 2, 9):
        await daily.make_if_due(day * DAY)
    assert (days(daily), daily.failure) == (["01-03", "01-10"], "")


async def test_only_what_the_bot_made_is_pruned(daily):
    await daily.make_if_due(0)
    (first,) = daily.made()
    others = {
        shutil.copy(first, daily.folder / name)
        for name in ("mine.db", "other.daily-1970-01-01.db", "yard [1].daily-1969-01-01.db.bak")
    }
    played_on, notes, folder = (
        first.with_name(first.name.replace("70", n)) for n in ("61", "62", "63")
    )
    query(shutil.copy(first, played_on), "PRAGMA journal_mode = WAL")
    notes.write_text("notes")
    folder.mkdir()
    first.with_name(f"{first.name}.abcdefgh.partial").touch()  # as a kill leaves
    for day in (1, 2, 3):
        await daily.make_if_due(day * DAY)
    assert set(daily.folder.iterdir()) - set(daily.made()) == {*others, played_on, notes, folder}


async def test_dates_from_a_wrong_clock_do_not_push_out_todays(daily):
    for day in (300, 301, 0):
        await daily.make_if_due(day * DAY)
    assert days(daily) == ["01-01", "10-29"]


@pytest.mark.parametrize("fault", ["no room", "damage", "no folder"])
async def test_a_failure_is_logged_and_prunes_nothing(daily, monkeypatch, caplog, fault):
    for day in (0, 1):
        await daily.make_if_due(day * DAY)
    sound, folder, before = daily.database.read_bytes(), daily.folder, daily.made()
    with monkeypatch.context() as patch:
        if fault == "no room":
            patch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=len(sound) * 2))
        elif fault == "damage":
            daily.database.write_bytes(sound[:8192] + b"\xff" * 4096 + sound[12288:])
        else:
            patch.setattr(daily, "folder", daily.database / "backups")
        await daily.make_if_due(2 * DAY)
    assert daily.failure
    assert [(r.levelname, daily.failure in r.message) for r in caplog.records] == [("ERROR", True)]
    assert sorted(folder.iterdir()) == before
    daily.database.write_bytes(sound)
    await daily.make_if_due(2 * DAY)
    assert (days(daily), daily.failure) == (["01-02", "01-03"], "")
