"""Clocks such as `5 min + 5 s`."""

from unittest.mock import AsyncMock

import pytest

from bot.core.scheduler import Scheduler
from bot.features.boards.cog import updater
from bot.features.clocks.service import Deadlines
from bot.features.turns.service import Turns
from bot.games.typed import read_moves
from tests.support.moves import open_blockade, start_lobby, start_morra, tap_on
from tests.support.solo import solo

BLITZ = "5 min + 5 s"


@pytest.mark.parametrize(
    ("clock", "told", "start", "after"),
    [
        (BLITZ, "5 minutes for the whole game, and each turn adds 5 s", "5:00", "4:35"),
        (
            "15 min + 10 s",
            "15 minutes for the whole game, and each turn adds 10 s",
            "15:00",
            "14:40",
        ),
    ],
)
async def test_the_board_shows_what_each_has_left_and_a_whole_turn_adds_time(
    yard, clock, told, start, after
):
    board = await yard.start("blockade", clock=clock)
    assert told in yard.public()[0].text
    assert f"**ann** {start} · **bob** {start}" in board.text
    await yard.restart()
    await yard.wait(10)
    await tap_on(yard, board, "1 n")
    await yard.tap(yard.ann, board, "Undo step")
    await yard.wait(20)
    board = await tap_on(yard, board, "1 e", "1 a1")
    assert f"**ann** {after} · **bob** {start}. **bob**'s time runs out" in board.text
    assert board.deadline == 30 + 60 * int(start[:-3])


async def test_whoever_runs_out_loses_at_once_with_no_claim(yard):
    board = await open_blockade(yard, clock=BLITZ, stake=1)
    await yard.wait(290)
    await tap_on(yard, board, "1 e", "1 c1", "2 w", "2 d1")
    await yard.wait(19)
    assert await yard.outcome() is None
    await yard.wait(1)
    assert (await yard.actions())[-1] == "1 timeout"
    assert await yard.crowns(yard.ann, yard.bob) == [970, 1030]
    assert "You ran out of time" in yard.pings(yard.ann)[-1].text
    assert not [r for r in yard.env.http_requests if r.json and "Give time" in str(r.json)]
    assert not [r for r in yard.env.http_requests if r.json and "may still move" in str(r.json)]


async def test_no_move_or_claim_is_taken_between_the_deadline_and_the_result(yard, monkeypatch):
    board = await open_blockade(yard, clock=BLITZ)
    with monkeypatch.context() as patched:
        patched.setattr(Deadlines, "end_overdue", AsyncMock())
        await yard.wait(305)
    assert "**ann** ran out of time." in yard.now(board).text
    give = board.custom_id("Call it off").replace(":off:", ":time:")
    for answer in await yard.together((yard.ann, board, "East"), (yard.bob, board, give)):
        assert "time has run out" in answer.text
    await yard.restart()
    await yard.wait(60)
    assert (await yard.actions())[4:] == ["1 timeout"]


@pytest.mark.parametrize(("delay", "shown"), [(2, 305), (8, 313)])
async def test_the_wait_for_a_slow_board_is_not_charged(yard, monkeypatch, delay, shown):
    board, deliver, delays = await open_blockade(yard, clock=BLITZ), updater.deliver, [delay]
    await tap_on(yard, board, "1 e")

    async def slowly(*arguments):
        post = await deliver(*arguments)
        if delays:
            yard.env._move_clock(yard.env._virtual_time + delays.pop())
        return post

    await yard.tap(yard.ann, board, "c")
    monkeypatch.setattr(updater, "deliver", slowly)
    await yard.tap(yard.ann, board, "c1")
    assert yard.now(board).deadline == shown
    await yard.wait(10)
    assert "**bob** 5:00" in (await tap_on(yard, board, "2 w", "2 d1")).text


@pytest.mark.parametrize(("typed", "left"), [("e c1", 305), ("e", 285)])
async def test_nobody_is_charged_while_discord_takes_no_board(yard, typed, left):
    board = await open_blockade(yard, clock=BLITZ)
    await yard.wait(20)
    for method in ("PATCH", "POST"):
        yard.env.inject_error(method, "*", status=503, times=None)
    yard.lost_answers = None
    await yard.as_the_bot(move(yard, typed))
    await yard.wait(1000)
    assert await yard.outcome() is None
    yard.env.backend.faults.clear()
    await yard.wait(60)
    assert 1020 + left <= yard.now(board).deadline <= 1080 + left


async def move(yard, typed):
    await yard.core.get(Turns).move(1, yard.ann.id, None, read_moves(typed))


async def test_a_fault_at_the_deadline_gives_a_few_seconds_and_not_the_turn_again(yard):
    board = await open_blockade(yard, clock=BLITZ)
    await yard.wait(304)
    yard.env.inject_error("PATCH", "*", status=503, times=2)
    await yard.wait(1)
    assert (await yard.outcome(), yard.now(board).deadline) == (None, 320)
    await yard.wait(15)
    assert (await yard.actions())[-1] == "1 timeout"


async def test_time_when_the_bot_was_down_is_not_charged(yard):
    board = await open_blockade(yard, clock=BLITZ)
    await yard.wait(30)
    await yard.restart(down_for=3600)
    assert "**ann** 4:40" in (await tap_on(yard, board, "1 e", "1 c1")).text


async def test_nor_is_it_to_a_move_that_comes_in_before_it_has_been_given_back(yard):
    board = await open_blockade(yard, clock=BLITZ)
    await yard.as_the_bot(yard.core.get(Scheduler).stop())
    await yard.wait(3600)
    assert "**ann** 5:10" in (await tap_on(yard, board, "1 e", "1 c1")).text


async def test_in_morra_each_players_time_runs_until_their_own_hand_is_in(yard):
    board = await start_morra(yard, clock=BLITZ)
    await yard.wait(10)
    await yard.tap(yard.bob, yard.dm(yard.bob), "4 fingers")
    half_thrown = yard.dm(yard.bob)
    await yard.type_dm(yard.ann, "1 1")
    assert yard.dm(yard.bob) == half_thrown
    await yard.wait(20)
    await yard.as_the_bot(yard.env.bot.close())
    await yard.restart()
    await yard.wait(20)
    await yard.type_dm(yard.bob, "4 4")
    assert "**ann** 5:15 · **bob** 4:35. **bob**'s time" in yard.now(board).text
    assert (yard.dm(yard.ann).deadline, yard.dm(yard.bob).deadline) == (50 + 315, 50 + 275)

    await yard.wait(100)
    await yard.type_dm(yard.bob, "4 4")
    assert yard.now(board).deadline == 50 + 315
    await yard.wait(214)
    assert await yard.outcome() is None
    await yard.wait(1)
    assert await yard.outcome() == {"winners": [2], "reason": "timeout"}


async def test_of_two_who_are_waited_for_the_one_with_less_time_loses(yard):
    await start_morra(yard, clock=BLITZ)
    await yard.type_dm(yard.ann, "1 1")
    await yard.wait(10)
    await yard.type_dm(yard.bob, "4 4")
    await yard.wait(315)
    assert await yard.outcome() == {"winners": [1], "reason": "timeout"}


async def test_with_three_the_others_go_on_with_the_time_that_they_had(yard):
    board = await start_lobby(yard, 3, clock=BLITZ, stake=1)
    await yard.wait(400)
    assert (await yard.actions())[-1] == "1 timeout"
    assert "⏳ **bob** 5:00 · **cat** 5:00. **bob**'s" in yard.now(board).text


async def test_the_computer_has_no_clock_and_its_opponent_has(yard):
    board = await solo(yard, "blockade", clock=BLITZ)
    await yard.wait(15)
    assert "⏳ **ann** 4:50. **ann**'s" in (await tap_on(yard, board, "1 e", "1 a1")).text
    await yard.wait(290)
    assert (await yard.outcome())["winners"] == [2]


async def test_a_rematch_keeps_it_and_a_server_can_make_it_the_default(yard):
    shown = await yard.slash(yard.eve, "admin settings", default_clock=BLITZ)
    assert BLITZ in shown.text
    board = await yard.start("blockade")
    await yard.wait(300)
    await yard.slash(yard.eve, "admin settings", default_clock="1 minute")
    assert "for the whole game" in (await yard.tap(yard.ann, board, "Rematch")).text
