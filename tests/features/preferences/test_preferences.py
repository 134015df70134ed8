"""`/preferences`, and what `/privacy` does with them."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.features.preferences.model import Sleep
from tests.support.moves import resign, start_lobby, tap_on
from tests.support.sql import copy, query

NIGHTS = {"time_zone": "Asia/Tokyo", "sleep_from": 23, "sleep_until": 7}


async def test_they_are_private_and_hold_in_every_server_and_looking_stores_nothing(yard):
    shown = await yard.slash(yard.ann, "preferences")
    assert (shown.private, "Sleep: none" in shown.text) == (True, True)
    assert query(yard.path, "SELECT * FROM preferences") == []
    await yard.slash(yard.ann, "preferences", **NIGHTS)
    await yard.restart()
    await yard.slash(yard.ann, "preferences", notify="dm")
    text = (await yard.in_the_park(yard.ann, "preferences")).text
    for part in ("**by DM**", "`Asia/Tokyo`, where it is 09:00", "**23:00 to 07:00**"):
        assert part in text
    assert "Sleep: none" in (await yard.slash(yard.ann, "preferences", sleep_from=7)).text


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        (" america/new york ", "America/New_York"),
        ("tokyo", "Asia/Tokyo"),
        ("São Paulo", "America/Sao_Paulo"),
        ("utc", "UTC"),
        ("Etc/GMT+5", "Etc/GMT+5"),
        ("Japan", "Japan"),
    ],
)
async def test_a_zone_is_read_as_people_type_it(yard, typed, zone):
    assert f"`{zone}`" in (await yard.slash(yard.ann, "preferences", time_zone=typed)).text


async def test_zones_are_suggested_by_their_city(yard):
    async def suggested(begun):
        found = await yard.ann.autocomplete(yard.channel, "preferences", "time_zone", begun)
        return [choice["value"] for choice in found]

    assert (await suggested("lon"))[:2] == ["Arctic/Longyearbyen", "Europe/London"]
    assert await suggested("new y") == ["America/New_York"]
    assert (len(await suggested("")), await suggested("zzz")) == (25, [])


@pytest.mark.parametrize(
    ("options", "why"),
    [
        *(
            ({"time_zone": z}, "don't know that")
            for z in ("Mars", "../x", "GMT+2", "localtime", "/")
        ),
        ({"sleep_from": 20}, "is 11 hours, and sleep can be 10 at most"),
        ({"sleep_from": 7, "sleep_until": 23}, "is 16 hours"),
    ],
)
async def test_what_is_refused_changes_nothing(yard, options, why):
    await yard.slash(yard.ann, "preferences", **NIGHTS)
    before = query(yard.path, "SELECT * FROM preferences")
    assert why in (await yard.slash(yard.ann, "preferences", notify="off", **options)).text
    assert query(yard.path, "SELECT * FROM preferences") == before


async def test_it_says_what_is_missing_for_sleep_to_count(yard):
    shown = await yard.slash(yard.ann, "preferences", sleep_from=23)
    assert "Also set `time_zone` and `sleep_until`" in shown.text


async def test_a_members_first_slow_game_tells_them_of_it(yard):
    await yard.slash(yard.cat, "preferences", notify="channel")
    assert "/preferences" not in (await yard.start("blockade")).text
    await resign(yard, yard.ann)
    board = await yard.start("blockade", channel=yard.threadless, clock="1 day")
    assert "💤 **ann** and **bob**: give your hours of sleep in `/preferences`" in board.text
    await yard.slash(yard.ann, "preferences", **NIGHTS)
    assert "💤 **bob**:" in (await tap_on(yard, board, "1 e", "1 a1", "2 w", "2 b1")).text
    assert "💤" not in (await tap_on(yard, board, "1 e", "1 c1", "2 w", "2 d1")).text
    lobby = await start_lobby(yard, 3, stake=1, clock="1 hour")
    assert "💤" not in lobby.text
    await resign(yard, yard.ann)
    assert "💤 **dan**:" in (await yard.start("blockade", yard.ann, yard.dan, clock="1 hour")).text


@pytest.mark.parametrize("has_played_there", [True, False])
async def test_they_are_exported_and_go_with_a_deletion_in_any_server(yard, has_played_there):
    await yard.slash(yard.ann, "preferences", notify="off", **NIGHTS)
    if has_played_there:
        await yard.in_the_park(yard.ann, "crowns daily")
    exported = await yard.in_the_park(yard.ann, "privacy export")
    chosen = json.loads(exported.png)["preferences"]
    assert chosen.items() >= {"notify": "off", **NIGHTS}.items()

    question = await yard.in_the_park(yard.ann, "privacy delete")
    assert "`/preferences`" in question.text
    await yard.together((yard.ann, question, "Cancel"))
    assert "Tokyo" in (await yard.slash(yard.ann, "preferences")).text
    await yard.together((yard.ann, question, "Delete my data"))
    assert "Tokyo" not in (await yard.slash(yard.ann, "preferences")).text
    await yard.restart()
    stored = b"".join(path.read_bytes() for path in yard.path.parent.glob(f"{yard.path.name}*"))
    assert b"Asia/Tokyo" not in stored
    assert yard.ann.id.to_bytes(8) not in stored


async def test_the_operator_can_delete_them_too(yard, chalkyard):
    await yard.slash(yard.ann, "preferences", **NIGHTS)
    path = copy(yard.path, yard.path.with_name("copy.db"))
    done = chalkyard("forget", str(yard.ann.id), CHALKYARD_DB=path)
    assert (done.returncode, query(path, "SELECT * FROM preferences")) == (0, [])


@pytest.mark.parametrize(
    ("damage", "told"),
    [
        ("UPDATE preferences SET time_zone = 'Mars/Olympus'", "preferences that cannot be read"),
        ("UPDATE preferences SET sleep_until = 22", "preferences that cannot be read"),
        ("UPDATE preferences SET notify = 'pigeon'", "preferences that cannot be read"),
        ("UPDATE seats SET sleep = 'UTC 1 2'", "still has its player's hours of sleep"),
    ],
)
async def test_the_audit_covers_them(yard, chalkyard, damage, told):
    await yard.slash(yard.ann, "preferences", **NIGHTS)
    await yard.start("blockade", clock="1 hour")
    await resign(yard, yard.ann)
    query(path := copy(yard.path, yard.path.with_name("copy.db")), damage)
    assert told in chalkyard("audit", CHALKYARD_DB=path).stdout


@settings(max_examples=150)
@given(
    zone=st.sampled_from(["Europe/London", "America/Santiago", "Australia/Lord_Howe", "UTC"]),
    start=st.integers(0, 23),
    hours=st.integers(0, 10),
    # Around the changes of 2026.
    now=st.sampled_from([1774746000, 1775358000, 1788667200, 1792890000]),
    before=st.integers(0, 2 * 86400),
    seconds=st.integers(1, 3 * 86400),
)
def test_a_deadline_is_never_in_a_night_and_leaves_just_the_time_given(
    zone, start, hours, now, before, seconds
):
    sleep, now = Sleep(zone, start, (start + hours) % 24), now - before
    deadline = sleep.after(now, seconds)
    assert sleep.awake_between(now, deadline) == seconds
    assert sleep.wakes_at(deadline - 1) is None
    assert (sleep.wakes_at(now) or now) - now <= 10 * 3600
