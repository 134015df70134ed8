"""`chalkyard backup`, and restoring what it wrote."""

import asyncio
import json
from itertools import cycle

import pytest

from tests.support.command_line import one_sentence
from tests.support.moves import resign, start_morra, tap_on, type_out
from tests.support.sql import copy, query


async def test_a_backup_taken_in_mid_play_is_restored_and_its_games_are_finished(
    yard, chalkyard, process, tmp_path
):
    board = await yard.start("blockade", stake=1, size="10x7")
    await tap_on(yard, board, "1 e", "1 a1", "2 n", "2 a2")
    await start_morra(yard, players=(yard.cat, yard.dan), stake=5)
    await yard.type_dm(yard.cat, "3 7")
    backup = tmp_path / "elsewhere" / "monday.db"
    backup.parent.mkdir()

    running = asyncio.create_task(
        asyncio.to_thread(process, "backup", backup, CHALKYARD_DB=yard.path)
    )
    steps = cycle(["East", "Undo"])
    while not running.done():
        await yard.slash(yard.cat, "crowns give", member=yard.dan, amount=1)
        await yard.tap(yard.ann, board, next(steps))
    assert running.result().returncode == 0
    assert list(backup.parent.iterdir()) == [backup]
    assert backup.stat().st_mode & 0o077 == 0
    assert query(backup, "SELECT count(*) FROM transfers WHERE reason = 'gift'") != [(0,)]
    assert json.loads(chalkyard("audit", "--json", CHALKYARD_DB=backup).stdout)["ok"]

    # What is played after the backup is lost with the old file.
    await resign(yard, yard.ann)
    yard.path = backup
    await yard.restart()
    board = await yard.slash(yard.ann, "board")
    if any("Undo" in label for label in board.labels):
        await yard.tap(yard.ann, board, "Undo")
    balls = (f"{column}{row}" for row in (7, 1) for column in "bcdefghij")
    for back in cycle("sn"):
        await type_out(yard, "1 e")
        if await yard.outcome(0):
            break
        await type_out(yard, f"1 {next(balls)}", f"2 {back}", f"2 {next(balls)}")
    assert (await yard.outcome(0))["winners"] == [1]
    ann, bob = await yard.crowns(yard.ann, yard.bob)
    assert (ann > 1000, ann + bob) == (True, 2000)
    await yard.type_dm(yard.dan, "4 5")
    assert "The total was 7" in yard.dm(yard.cat).text


@pytest.fixture
async def database(yard):
    await yard.start("blockade")
    return yard.path


async def test_it_replaces_an_earlier_backup_and_what_a_killed_one_left(yard, database, chalkyard):
    chalkyard("backup", "copy.db", CHALKYARD_DB=database)
    for ending in ("partial", "partial-journal"):
        database.with_name(f"copy.db.k3j_x9aq.{ending}").touch()
    await type_out(yard, "1 e")
    assert chalkyard("backup", "copy.db", CHALKYARD_DB=database).returncode == 0
    assert json.loads(chalkyard("export", CHALKYARD_DB="copy.db").stdout)["actions"] == ["1 e"]
    assert len(list(database.parent.glob("copy.db*"))) == 1


def test_it_overwrites_nothing_else(database, chalkyard, tmp_path):
    (tmp_path / "notes.txt").write_text("Dear diary")
    (tmp_path / "gone.db-wal").write_text("left by a crash")
    (tmp_path / "link.db").symlink_to(database)
    query(copy(database, tmp_path / "another bot's.db"), "PRAGMA journal_mode = WAL")
    before = {each: each.read_bytes() for each in tmp_path.iterdir() if "-shm" not in each.name}
    for name, cause in [
        ("link.db", "is in use"),
        ("yard.db.lock", "is in use"),
        ("gone.db", "is in use"),
        ("notes.txt", "other than an earlier backup"),
        ("another bot's.db", "other than an earlier backup"),
        (".", "is a folder"),
        ("new/", "not a file's name"),
        ("-", "not a file's name"),
        ("nowhere/copy.db", "No such file or directory"),
    ]:
        done = chalkyard("backup", name, CHALKYARD_DB=database)
        assert cause in one_sentence(done.returncode, done.stderr)
    assert before == {f: f.read_bytes() for f in tmp_path.iterdir() if "-shm" not in f.name}


def test_a_damaged_database_does_not_replace_a_good_backup(database, chalkyard, tmp_path):
    chalkyard("backup", "copy.db", CHALKYARD_DB=database)
    good = (tmp_path / "copy.db").read_bytes()
    ((page,),) = query(database, "SELECT rootpage FROM sqlite_master WHERE name = 'transfers'")
    (tmp_path / "bad.db").write_bytes(good[: 4096 * (page - 1)] + bytes(4096) + good[4096 * page :])
    done = chalkyard("backup", "copy.db", CHALKYARD_DB="bad.db")
    assert "damaged" in one_sentence(done.returncode, done.stderr)
    assert [each.read_bytes() for each in tmp_path.glob("copy.db*")] == [good]
