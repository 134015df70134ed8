"""What an earlier release stored opens whole, and the buttons that it posted still work."""

import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.sql import query

GUILD_ID, FIRST_ID, DANS_DM_ID = 1456074443976605696, 1456074443980800011, 1456074443980800041
BALANCES = [760, 640, 995, 995]


def old_file(path, ids):
    script = (Path(__file__).parent / "formats" / "1.sql").read_text("utf-8")
    with closing(sqlite3.connect(path)) as old:
        old.executescript(re.sub(r"\d{19}", lambda id: str(ids.get(int(id[0]), id[0])), script))
    return path


@pytest.fixture
async def upgraded(yard, tmp_path):
    """The file's server, channels and members are given the ids of the yard's."""
    yard.porch = yard.guild.create_text_channel("porch")
    places = (yard.channel, yard.ann, yard.bob, yard.cat, yard.dan, yard.porch)
    ids = {FIRST_ID + index: each.id for index, each in enumerate(places)}
    ids |= {GUILD_ID: yard.guild.id, DANS_DM_ID: yard.dan.user.dm_channel.id}
    await yard.wait(10**7)
    yard.path = old_file(tmp_path / "old.db", ids)
    await yard.restart()
    return yard


def test_export_and_audit_read_it_and_leave_it_untouched(tmp_path, chalkyard):
    path = old_file(tmp_path / "old.db", {})
    before = path.read_bytes()
    records = map(json.loads, chalkyard("export", CHALKYARD_DB=path).stdout.splitlines())
    assert [(r["id"], len(r["actions"])) for r in records] == [(1, 5), (3, 3), (4, 8)]
    report = json.loads(chalkyard("audit", "--json", CHALKYARD_DB=path).stdout)
    assert (report["ok"], report["held"]) == (True, 610)
    assert [list(each.values()) for each in report["balances"].values()] == [BALANCES]
    assert path.read_bytes() == before


async def test_its_games_go_on_by_the_buttons_already_posted(upgraded):
    yard = upgraded
    assert await yard.crowns(yard.ann, yard.bob, yard.cat, yard.dan) == BALANCES
    blockade, _ = [message for message in yard.public() if message.png]
    to_bob, to_anyone = yard.public(yard.porch)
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
    assert (await upgraded.play.matches.get(2)).stored.declined_by.name == "dan"
