"""Time when players could not reach the bot is given back."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.core import scheduler
from bot.core.db import opening
from bot.features.clocks.service import Deadlines
from tests.support.moves import open_blockade, tap_on
from tests.support.sql import query


async def test_a_deadline_survives_a_restart(yard):
    board = await open_blockade(yard)
    await yard.wait(120)
    await yard.restart()
    assert yard.now(board) == board
    await yard.wait(180)
    assert "Claim win" in yard.now(board).labels
    await yard.restart()
    await yard.wait(300)
    assert (await yard.outcome())["reason"] == "timeout"


@pytest.mark.parametrize(
    ("clock", "seconds", "used", "slack"),
    [
        ("1 minute", 60, 20, 30),
        ("5 minutes", 300, 200, 30),
        ("5 minutes", 300, 299, 60),
        ("1 day", 86400, 50000, 7200),
    ],
)
async def test_after_a_crash_a_player_has_at_least_the_time_they_had(
    yard, clock, seconds, used, slack
):
    board = await open_blockade(yard, yard.threadless, clock=clock, stake=10)
    await yard.wait(used)
    await yard.restart(down_for=10**6)
    shown = yard.now(board)
    assert seconds <= shown.deadline - 10**6 <= seconds + slack
    await yard.wait(shown.deadline - 10**6 - used - 1)
    assert "Claim win" not in yard.now(board).labels
    await yard.wait(1)
    assert "Claim win" in yard.now(board).labels


async def test_the_period_of_grace_and_a_challenges_time_are_given_back_too(yard):
    challenge = await yard.slash(yard.cat, "sales")
    await open_blockade(yard)
    await yard.wait(300)
    await yard.restart(down_for=5000)
    assert yard.now(challenge).deadline == 5900
    await yard.wait(299)
    assert await yard.outcome() is None
    await yard.wait(1)
    assert await yard.outcome()


async def test_idle_time_before_a_game_began_is_not_given_to_it(yard):
    await yard.wait(10**5)
    board = await yard.start("blockade")
    await yard.restart(down_for=700)
    assert yard.now(board).deadline == 10**5 + 1000


async def test_a_clean_stop_gives_back_the_downtime_exactly(yard):
    board = await open_blockade(yard, clock="1 hour")
    await yard.wait(1234)
    await yard.as_the_bot(yard.env.bot.close())
    await yard.restart(down_for=700)
    assert yard.now(board).deadline == 4300


@pytest.mark.parametrize("shard_id", [0, 1])
@pytest.mark.parametrize("resumed", [False, True])
async def test_clocks_stand_still_while_a_shard_is_disconnected(yard, shard_id, resumed):
    board = await open_blockade(yard, stake=10)
    await yard.wait(100)
    if resumed:
        yard.dispatch("shard_disconnect", shard_id)
    else:
        await yard.as_the_bot(yard.env.bot.get_shard(shard_id).disconnect())
    await yard.wait(5000)
    assert (await yard.outcome(), yard.now(board)) == (None, board)
    if resumed:
        yard.dispatch("shard_resumed", shard_id)
    else:
        await yard.as_the_bot(yard.env.bot.get_shard(shard_id).connect())
    await yard.settle()
    assert yard.now(board).deadline == 5300
    await yard.wait(500)
    assert await yard.outcome()


async def test_a_turn_begun_during_an_outage_gets_one_whole_period_after_it(yard):
    board = await open_blockade(yard)
    yard.dispatch("shard_disconnect", 0)
    await yard.wait(1000)
    await tap_on(yard, board, "1 e", "1 c1")
    await yard.wait(1000)
    yard.dispatch("shard_resumed", 0)
    await yard.settle()
    assert yard.now(board).deadline == 2300


async def test_a_brief_reconnection_redraws_no_board(yard):
    await open_blockade(yard)
    requests = len(yard.env.http_requests)
    yard.dispatch("shard_disconnect", 1)
    await yard.wait(2)
    yard.dispatch("shard_resumed", 1)
    await yard.settle()
    assert len(yard.env.http_requests) == requests


async def test_time_when_the_machine_slept_is_given_back(yard):
    board = await open_blockade(yard, stake=10)
    await yard.wait(120)
    yard.env.backend.advance_clock(8000)  # and no timer fires on the way
    await yard.settle()
    assert await yard.outcome() is None
    assert yard.now(board).deadline == 8300


async def test_time_when_no_move_could_be_stored_is_given_back(yard, monkeypatch):
    monkeypatch.setattr(opening, "BUSY_SECONDS", 0)
    await yard.restart()
    board = await open_blockade(yard, stake=10)
    with closing(sqlite3.connect(yard.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        await yard.wait(900)
    assert all("locked" in error for error in yard.logged_errors)
    yard.logged_errors.clear()
    await yard.wait(30)
    assert yard.now(board).deadline == 1230


async def test_a_damaged_game_stops_no_other_clock(yard):
    await yard.start("blockade", yard.cat, yard.dan)
    await open_blockade(yard)
    query(yard.path, "DELETE FROM events")
    query(yard.path, "UPDATE matches SET rules = 9 WHERE id = 1")
    await yard.restart()
    await yard.wait(600)
    (error,) = yard.logged_errors
    assert "game 1" in error
    yard.logged_errors.clear()
    query(yard.path, "UPDATE matches SET rules = 1")
    assert (await yard.outcome())["reason"] == "timeout"


async def reconnect(yard):
    yard.dispatch("shard_disconnect", 1)
    await yard.wait(10)
    yard.dispatch("shard_resumed", 1)
    await yard.settle()


async def test_a_connection_that_died_silently_costs_nobody_their_turn(yard):
    board = await open_blockade(yard, clock="1 minute", stake=10)
    await yard.wait(20)
    await reconnect(yard)
    assert yard.now(board).deadline == 90
    await yard.wait(59)
    assert "Claim win" not in yard.now(board).labels
    await yard.wait(1)
    assert len(yard.pings(yard.bob)) == 1


async def test_a_time_out_that_was_announced_outlasts_a_reconnection(yard):
    board = await open_blockade(yard, clock="1 minute", stake=10)
    await yard.wait(70)
    await reconnect(yard)
    (ping,) = yard.pings(yard.bob)
    assert ("Claim win" in yard.now(board).labels, "**Claim win**" in ping.text) == (True, True)
    await yard.tap(yard.bob, board, "Give time")
    await yard.wait(60)
    (second,) = yard.pings(yard.bob)
    assert second.id > ping.id
    assert "**bob** wins" in (await yard.tap(yard.bob, board, "Claim win")).text


async def test_a_time_out_that_could_not_be_announced_is_undone_by_a_reconnection(yard):
    board = await open_blockade(yard, clock="1 minute", stake=10)
    await yard.wait(59)
    yard.env.inject_error("POST", "/channels/*", status=503, times=None)
    await yard.wait(2)
    await reconnect(yard)
    yard.env.backend.faults.clear()
    assert "Claim win" not in yard.now(board).labels
    await yard.wait(59)
    assert yard.pings(yard.bob) == []
    await yard.wait(1)
    assert ("Claim win" in yard.now(board).labels, len(yard.pings(yard.bob))) == (True, 1)


async def test_an_unexpected_error_does_not_stop_the_clocks(yard, monkeypatch):
    await open_blockade(yard)
    with monkeypatch.context() as broken:
        broken.setattr(scheduler, "soonest_timers", None)
        await yard.wait(30)
    assert "unexpected" in yard.logged_errors.pop()
    await yard.wait(700)
    assert await yard.outcome()


@pytest.mark.parametrize("fault", [None, KeyError])
async def test_a_step_taken_after_the_next_is_due_does_not_stop_the_clock(yard, monkeypatch, fault):
    await open_blockade(yard, stake=10, clock="1 minute")

    async def late(deadlines, number):
        monkeypatch.undo()
        if fault:
            raise fault
        await asyncio.sleep(30)
        return await deadlines.wake(number)

    monkeypatch.setattr(Deadlines, "wake", late)
    await yard.wait(2 * 3600)
    assert len(yard.logged_errors) == bool(fault)
    yard.logged_errors.clear()
    assert (await yard.outcome())["reason"] == "timeout"
