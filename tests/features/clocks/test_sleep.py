"""On a clock of an hour or more, a player's time stands still while they sleep."""

from datetime import UTC, datetime

import pytest

from tests.support.moves import open_blockade, resign, start_morra, tap_on
from tests.support.sql import query
from tests.support.yard import EPOCH

HOUR = 3600
SILENT = 1 << 12


async def sleeps(yard, member, start=23, end=7, zone="UTC"):
    return await yard.slash(
        member, "preferences", time_zone=zone, sleep_from=start, sleep_until=end
    )


async def until(yard, hours):
    """Since the yard's first midnight, UTC."""
    await yard.wait(EPOCH + hours * HOUR - yard.env.now().timestamp())


async def test_the_time_stops_the_ping_waits_and_the_zone_is_not_shown(yard):
    await sleeps(yard, yard.ann, zone="Asia/Tokyo")  # 14:00 to 22:00 UTC
    await until(yard, 15)
    board = await open_blockade(yard, clock="1 hour", stake=5)
    assert board.deadline == 23 * HOUR
    await until(yard, 18)
    await yard.restart()
    await until(yard, 21.99)
    assert (yard.pings(yard.ann), yard.now(board).deadline) == ([], 23 * HOUR)
    await until(yard, 22)
    (ping,) = yard.pings(yard.ann)
    assert ping.deadline == 23 * HOUR
    await until(yard, 23)
    assert "Claim win" in yard.now(board).labels
    assert not [each for each in yard.public() if "Tokyo" in str(each.payload)]


@pytest.mark.parametrize(
    ("clock", "begun", "deadline"),
    [
        ("5 minutes", 23.5, 23.5 + 5 / 60),
        ("15 min + 10 s", 23.5, 23.75),
        ("1 hour", 12, 13),
        ("1 hour", 22.5, 24 + 7.5),
        ("1 day", 12, 12 + 24 + 8),
        ("3 days", 12, 12 + 72 + 4 * 8),
    ],
)
async def test_a_deadline_counts_waking_time_on_long_clocks_alone(yard, clock, begun, deadline):
    await sleeps(yard, yard.ann)
    await until(yard, begun)
    board = await yard.start("blockade", channel=yard.threadless, clock=clock)
    assert board.deadline == round(deadline * HOUR)


@pytest.mark.parametrize(
    ("zone", "start", "end", "begun", "deadline"),
    [
        ("Europe/London", 23, 7, "03-28 22:30", "03-29 06:30"),  # a night of 7 hours
        ("Europe/London", 23, 7, "10-24 21:30", "10-25 07:30"),  # of 9
        ("Europe/London", 22, 8, "10-24 20:30", "10-25 07:30"),  # of 11, cut to 10
        ("America/New_York", 2, 9, "03-08 06:30", "03-08 13:30"),  # from an hour that is skipped
        ("America/New_York", 18, 1, "10-31 21:30", "11-01 05:30"),  # to one that comes twice
        ("Australia/Lord_Howe", 23, 7, "04-04 11:30", "04-04 21:00"),  # by half an hour
    ],
)
async def test_the_days_on_which_clocks_change(yard, zone, start, end, begun, deadline):
    def utc(text):
        return datetime.fromisoformat(f"2026-{text}").replace(tzinfo=UTC).timestamp() - EPOCH

    await yard.wait(utc(begun))
    await sleeps(yard, yard.ann, start, end, zone)
    board = await open_blockade(yard, clock="1 hour")
    assert board.deadline == utc(deadline)
    await yard.wait(utc(deadline) - utc(begun) - 1)
    assert "Claim win" not in yard.now(board).labels
    await yard.wait(1)
    assert "Claim win" in yard.now(board).labels


async def test_a_game_learns_the_first_hours_at_once_and_keeps_them(yard):
    await until(yard, 22.5)
    board = await open_blockade(yard, clock="1 hour")
    await yard.slash(yard.ann, "preferences", sleep_from=23, sleep_until=7)
    assert yard.now(board).deadline == 23.5 * HOUR, "with no zone they do not count"
    await yard.slash(yard.ann, "preferences", time_zone="UTC")
    assert yard.now(board).deadline == 31.5 * HOUR
    await yard.restart()
    await until(yard, 31.25)
    await sleeps(yard, yard.ann, 7, 17)
    assert yard.now(board).deadline == 31.5 * HOUR
    board = await tap_on(yard, board, "1 e", "1 c1", "2 w", "2 d1")
    assert board.deadline == 32.25 * HOUR

    await resign(yard, yard.ann)
    assert query(yard.path, "SELECT DISTINCT sleep FROM seats") == [(None,)]
    assert (await yard.start("blockade", clock="1 hour")).deadline == 42 * HOUR


async def test_a_game_is_never_silent_while_its_own_hours_let_the_time_run(yard):
    await sleeps(yard, yard.ann, 12, 20)
    await open_blockade(yard, clock="1 hour")
    assert "keep your old hours" in (await sleeps(yard, yard.ann, 23, 7)).text
    await yard.wait(60)
    assert len(yard.pings(yard.ann)) == 1


async def test_hours_given_after_the_deadline_do_not_undo_it(yard):
    board = await open_blockade(yard, clock="1 hour")
    await yard.wait(HOUR)
    await sleeps(yard, yard.ann, 0, 10)
    await yard.wait(HOUR)
    assert "**bob** wins" in yard.now(board).text


async def test_the_bot_does_not_claim_in_the_night_and_given_time_skips_it(yard):
    await sleeps(yard, yard.ann)
    await until(yard, 21.5)
    board = await open_blockade(yard, clock="1 hour")
    await until(yard, 26)
    assert await yard.outcome() is None
    await yard.tap(yard.bob, board, "Give time")
    assert (yard.now(board).deadline, yard.pings(yard.ann)) == (32 * HOUR, [])


async def test_a_sleeping_opponent_hears_of_a_time_out_when_they_wake(yard):
    await sleeps(yard, yard.bob)
    await until(yard, 22.5)
    await open_blockade(yard, clock="1 hour")
    await until(yard, 25)
    assert (await yard.outcome())["winners"] == [2]
    await yard.restart()
    assert yard.pings(yard.bob) == []
    await until(yard, 31)
    (ping,) = yard.pings(yard.bob)
    assert "**bob** wins" in ping.text


async def test_a_challenge_a_first_board_and_a_dm_ring_no_sleepers_phone(yard):
    await sleeps(yard, yard.bob, 0, 8)
    await yard.slash(yard.ann, "blockade", opponent=yard.bob, clock="1 day")
    await yard.tap(
        yard.ann,
        await yard.slash(yard.bob, "sales", opponent=yard.ann, moves="morra", clock="1 day"),
        "Accept",
    )
    sent = {r.path: r.json for r in yard.env.http_requests if r.method == "POST" and r.json}
    challenge = next(
        each["data"]
        for path, each in sent.items()
        if path.endswith("callback") and "Blockade" in str(each)
    )
    assert challenge["flags"] & SILENT
    assert yard.board(*yard.channel.threads).pinged == [yard.ann.id]
    dms = [sent[f"/channels/{each.user.dm_channel.id}/messages"] for each in (yard.ann, yard.bob)]
    assert [bool(each.get("flags", 0) & SILENT) for each in dms] == [False, True]


async def test_a_round_of_morra_lasts_until_the_later_deadline_and_each_is_pinged_awake(yard):
    await sleeps(yard, yard.ann, 0, 4)
    await sleeps(yard, yard.bob, 0, 8)
    board = await start_morra(yard, clock="1 hour")
    assert board.deadline == 9 * HOUR

    def nudged():
        return [any("waiting for you" in m.text for m in yard.dms(p)) for p in (yard.ann, yard.bob)]

    for hour, expected in [(3.9, [False, False]), (4, [True, False]), (8, [True, True])]:
        await until(yard, hour)
        assert nudged() == expected
    await until(yard, 11)
    assert (await yard.outcome())["reason"] == "void"


@pytest.mark.parametrize(("stop", "down", "deadline"), [(22.5, 0.4, 31.15), (22.5, 3, 31.25)])
async def test_an_outage_gives_back_waking_time_and_puts_no_deadline_in_the_night(
    yard, stop, down, deadline
):
    await sleeps(yard, yard.ann)
    await until(yard, 21.75)
    board = await open_blockade(yard, clock="1 hour")
    await until(yard, stop)
    await yard.as_the_bot(yard.env.bot.finish())
    await yard.restart(down_for=down * HOUR)
    assert yard.now(board).deadline == round(deadline * HOUR)


async def test_an_outage_in_a_round_of_morra_costs_neither_sleeper_any_time(yard):
    await sleeps(yard, yard.ann, 21, 7)
    await sleeps(yard, yard.bob, 7, 13)
    await until(yard, 7)
    board = await start_morra(yard, yard.threadless, clock="1 day")
    await yard.restart(down_for=14 * HOUR)
    assert yard.now(board).deadline >= 65 * HOUR
