"""What an earlier release stored opens whole, and the buttons that it posted still work."""

import json
import sqlite3
from unittest.mock import AsyncMock

import aiosqlite
import discord
import pytest

from bot.app import CHORES
from bot.core.db import opening
from bot.core.db.errors import CannotOpen
from bot.features.matches.model.stored import MATCH_CHANGED
from bot.features.matches.service import Matches
from bot.features.standings.store.ratings import RATINGS_STALE
from tests.support.moves import resign
from tests.support.seasons import end_season
from tests.support.sql import dump, old_file, opened, query
from tests.support.standings import DAY, entries, standings, statement

GUILD_ID = 1456074443976605696
FIRST_ID = {
    1: 1456074443980800011,
    2: 1456074443980800014,
    3: 1456074443980800018,
    4: 1456074443980800018,
    5: 1456074443980800018,
    6: 1456074443980800018,
    7: 1456074443980800019,
}
DANS_DM_ID = {
    1: 1456074443980800041,
    2: 1456074443980800135,
    3: 1456074443980800103,
    4: 1456074443980800095,
    5: 1456074443980800049,
    6: 1456074443980800049,
    7: 1456074443980800025,
}
BALANCES = {
    1: [760, 640, 995, 995],
    2: [1010, 910, 1015, 995],
    3: [1043, 930, 995, 1002],
    4: [800, 1080, 995, 995],
    5: [880, 1000, 1002, 988],
    6: [880, 1000, 1002, 988],
    7: [880, 1000, 1002, 988],
}


async def upgrade(yard, version, after):
    """The file's server, channels and members are given the ids of the yard's."""
    yard.porch = yard.guild.create_text_channel("porch")
    places = (yard.channel, yard.ann, yard.bob, yard.cat, yard.dan, yard.porch)
    ids = {FIRST_ID[version] + index: each.id for index, each in enumerate(places)}
    ids |= {GUILD_ID: yard.guild.id, DANS_DM_ID[version]: yard.dan.user.dm_channel.id}
    await yard.wait(after)
    yard.path = old_file(yard.path.with_name("old.db"), version, ids)
    await yard.restart()
    return yard


def saying(yard, words, channel=None):
    """A start posts several games at once, so their order is not known."""
    (found,) = [seen for seen in yard.public(channel) if words in seen.text]
    return found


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


@pytest.fixture
async def upgraded(yard):
    return await upgrade(yard, 1, after=10**7)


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


async def test_its_games_go_on_by_the_buttons_already_posted(upgraded):
    yard = upgraded
    assert await yard.crowns(yard.ann, yard.bob, yard.cat, yard.dan) == BALANCES[1]
    blockade = saying(yard, "game 3")
    to_bob = saying(yard, f"challenges <@{yard.bob.id}>", yard.porch)
    to_anyone = saying(yard, "anyone", yard.porch)
    await yard.together((yard.bob, blockade, "cy1:3:1767225600:5:move:g5"))
    await yard.together((yard.dan, yard.dm(yard.dan), "cy1:4:1767225600:10:move:4/5"))
    (note,) = await yard.together((yard.dan, to_bob, "cy1:5:1767225600:1:accept:"))
    assert "is for **bob**" in note.text
    await yard.together((yard.bob, to_bob, "cy1:5:1767225600:1:accept:"))
    await yard.together((yard.dan, to_anyone, "cy1:6:1767225600:1:accept:"))
    last = [record["actions"][-2:] for record in await yard.records()]
    assert last[1:] == [["2 w", "2 g5"], ["1 3/7", "2 4/5"], [], []]
    assert (await yard.audit()).held == 610 + 14


async def test_its_games_and_challenges_get_three_days_from_the_upgrade(upgraded):
    yard, three_days = upgraded, 3 * 86400
    live = [*yard.public(), *yard.public(yard.porch)]
    assert [seen.deadline for seen in live] == [10**7 + three_days] * 4
    await yard.wait(2 * three_days)
    assert (await yard.audit()).held == 0
    statuses = [status for (status,) in query(yard.path, "SELECT status FROM matches ORDER BY id")]
    assert statuses == ["over", "declined", "over", "over", "expired", "expired"]


async def test_who_declined_is_kept(upgraded):
    assert (await upgraded.core.get(Matches).get(2)).stored.declined_by.name == "dan"


async def test_games_from_before_ratings_are_rated_and_old_transfers_have_statements(yard):
    await upgrade(yard, 2, after=DAY)
    assert await standings(yard, yard.dan) == [
        "1. cat: rating 1581 (provisional), 1 win, 0 losses",
        "2. bob: rating 1568 (provisional), 2 wins, 1 loss",
        "3. ann: rating 1359 (provisional), 0 wins, 3 losses",
    ]
    assert (await standings(yard, yard.dan, "crowns"))[0] == "1. ann: 1,040 crowns"
    assert await statement(yard, yard.dan) == [
        "−5 → 995 · Staked in Season Sales, game 7 against cat",
        "+1,000 → 1,000 · Starting balance",
    ]
    await yard.slash(yard.eve, "admin void", game=1)
    assert await yard.crowns(yard.ann, yard.bob) == [950, 970]


async def test_the_games_of_format_2_go_on_to_their_payment(yard):
    await upgrade(yard, 2, after=DAY)
    await yard.together((yard.dan, yard.dm(yard.dan), "cy1:7:1767225600:10:move:4/5"))
    await yard.together((yard.ann, yard.board(yard.porch), "cy1:8:1767225600:2:move:e"))
    assert [r["actions"][-2:] for r in (await yard.records())[-2:]] == [["1 3/7", "2 4/5"], ["1 e"]]
    await resign(yard, yard.dan)
    lobby = saying(yard, "anyone")
    await yard.together((yard.bob, lobby, "cy1:9:1767225600:1:accept:"))
    assert "2 of 3 seats" in yard.now(lobby).text
    assert await yard.crowns(yard.cat, yard.dan) == [1025, 995]


async def test_the_games_of_format_3_go_on_and_its_standings_are_kept(yard):
    await upgrade(yard, 3, after=DAY)
    assert (await standings(yard, yard.dan, "blockade")) == []
    assert [line.split(":")[0] for line in await standings(yard, yard.dan, "sales")] == [
        "1. ann",
        "2. cat",
        "2. bob",
    ]
    await yard.together((yard.dan, yard.dm(yard.dan), "cy1:5:1767225600:10:move:4/5"))
    blockade = saying(yard, "Blockade, game 4")
    await yard.together((yard.ann, blockade, "cy1:4:1767225600:6:move:e"))
    assert [r["actions"][-2:] for r in (await yard.records())[-2:]] == [
        ["2 b1", "1 e"],
        ["1 3/7", "2 4/5"],
    ]
    await resign(yard, yard.dan)
    assert await yard.crowns(yard.cat, yard.dan) == [1005, 1002]


async def test_the_games_of_format_4_go_on_with_people_and_the_computer(yard):
    await upgrade(yard, 4, after=DAY)
    await yard.together((yard.dan, yard.dm(yard.dan), "cy1:5:1767225600:10:move:4/5"))
    blockade = saying(yard, "Blockade, game 4")
    await yard.together((yard.ann, blockade, "cy1:4:1767225600:6:move:e"))
    solo, lobby = saying(yard, "game 6", yard.porch), saying(yard, "anyone", yard.porch)
    await yard.together((yard.bob, solo, "cy1:6:1767225600:2:move:e"))
    await yard.slash(yard.bob, "move", yard.porch, move="a1")
    for member in (yard.cat, yard.dan):
        await yard.together((member, lobby, "cy1:7:1767225600:1:accept:"))
    *_, blockade, morra, solo, lobby = await yard.records()
    assert (blockade["actions"][-1], morra["actions"][-2:]) == ("1 e", ["1 3/7", "2 4/5"])
    assert [action[0] for action in solo["actions"][:3]] == ["1", "1", "2"]
    assert len(lobby["players"]) == 3
    await resign(yard, yard.dan)
    assert await yard.crowns(yard.cat, yard.dan) == [1002, 992]


async def test_format_4s_standings_are_kept_and_its_games_keep_their_rules(yard):
    await upgrade(yard, 4, after=DAY)
    assert [line[:2] for line in await standings(yard, yard.dan, "blockade")] == ["1.", "2."]
    assert {record["rules"] for record in await yard.records()} == {1}


async def test_the_games_of_format_5_go_on_and_whoever_was_hidden_stays_so(yard):
    await upgrade(yard, 5, after=DAY)
    await yard.together((yard.dan, yard.dm(yard.dan), "cy1:4:1767229200:10:move:4/5"))
    blockade, quiet = saying(yard, "Blockade, game 3"), saying(yard, "did not ping", yard.porch)
    assert "**bob** gave more time" in blockade.text
    await yard.together((yard.ann, blockade, "cy1:3:1767225600:6:move:e"))
    await yard.together((yard.cat, quiet, "cy1:6:1767229200:1:accept:"))
    last = [record["actions"][-2:] for record in await yard.records()]
    assert last[2:] == [["2 b1", "1 e"], ["1 3/7", "2 4/5"], []]
    assert [line[:6] for line in await standings(yard, yard.dan, "blockade")] == ["1. ann"]


async def test_format_6s_move_that_was_never_shown_is_posted_and_its_timers_run(yard):
    await upgrade(yard, 6, after=DAY)
    assert "**ann** stepped east" in saying(yard, "Blockade, game 3").text
    await yard.wait(7 * DAY)
    assert (await yard.audit()).held == 0


async def test_a_server_from_before_format_7_keeps_threads_for_slow_games_alone(yard):
    await upgrade(yard, 6, after=DAY)
    assert "Threads: slow games" in entries(await yard.slash(yard.eve, "admin settings"))
    admin = yard.park.guild.create_role(
        "keepers", permissions=discord.Permissions(manage_guild=True)
    )
    newcomer = yard.park.guild.add_member(yard.env.create_user("fay"), roles=[admin])
    assert "busy channel" in (await yard.slash(newcomer, "admin settings", yard.park)).text


async def test_format_7s_ready_check_request_and_preferences_go_on(yard):
    await upgrade(yard, 7, after=2 * DAY)
    assert "`Asia/Tokyo`" in (await yard.slash(yard.bob, "preferences")).text
    await yard.together((yard.ann, saying(yard, "Blockade, game 3"), "cy1:3:1767225600:7:allow:2"))
    assert await yard.actions(2) == ["1 e", "1 a1"]
    check = saying(yard, "I'm here", yard.porch)
    await yard.together((yard.bob, check, "cy1:7:1767312000:2:ready:"))
    assert "**bob** 15:00" in yard.board(yard.porch).text


async def test_a_server_from_before_seasons_is_in_season_1_with_all_its_games(yard):
    await upgrade(yard, 7, after=2 * DAY)
    so_far = await standings(yard, yard.dan, "blockade")
    assert so_far
    assert await standings(yard, yard.dan, "blockade", season=1) == so_far
    assert "Season 1 is over" in (await end_season(yard, reset_crowns=True)).text
    assert await standings(yard, yard.dan, "blockade", season=1) == so_far
    assert await yard.crowns(yard.ann, yard.bob, yard.cat, yard.dan) == [1000] * 4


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
