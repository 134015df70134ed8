"""Whatever becomes of its workers, the computer moves."""

import asyncio
import logging
import os
import signal
import sys
from dataclasses import replace

import pytest

from bot.computer.blockade import choose_in_blockade
from bot.computer.budget import Question
from bot.core import workers
from bot.core.workers import WorkerPool
from bot.features.computer import service
from bot.features.computer.service import Thinking
from bot.games import Action, new_game
from bot.games.levels import Level
from tests.support.pools import RAISES, note_starts

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it signals the workers")

START = new_game("blockade").position
QUICK = Question(choose_in_blockade, START, 1, Level.HARD, seed=1, seconds=0.01)


@pytest.fixture
def started(monkeypatch):
    return note_starts(monkeypatch)


@pytest.fixture
def thinking(started, monkeypatch):
    monkeypatch.setattr(service, "WorkerPool", WorkerPool)
    monkeypatch.setattr(service, "MOST_WORKERS", 1)
    thinking = Thinking()
    yield thinking
    thinking.pool.close()


def is_a_turn(moves):
    step, tile = moves
    return START.play(Action(1, step)).play(Action(1, tile)).turns == 1


async def stopped_in_mid_thought(thinking, process):
    process.send_signal(signal.SIGSTOP)
    asking = asyncio.ensure_future(thinking.ask(QUICK))
    await asyncio.sleep(0)
    return asking


async def test_a_worker_that_dies_thinking_or_idle_or_is_stuck_is_replaced(
    thinking, started, caplog, monkeypatch
):
    assert all(map(is_a_turn, await asyncio.gather(*(thinking.ask(QUICK) for _ in range(3)))))
    (first,) = started
    assert os.getpriority(os.PRIO_PROCESS, first.pid) > os.getpriority(os.PRIO_PROCESS, 0)
    asking = await stopped_in_mid_thought(thinking, first)
    first.kill()
    assert is_a_turn(await asking)

    started[1].kill()
    started[1].wait()
    assert is_a_turn(await thinking.ask(QUICK))

    with monkeypatch.context() as patch:
        patch.setattr(service, "STUCK_SECONDS", 0.05)
        asking = await stopped_in_mid_thought(thinking, started[2])
    assert is_a_turn(await asking)
    assert [process.returncode for process in started] == [-9, -9, -9, None]
    assert [record.levelno for record in caplog.records] == [logging.WARNING] * 3


async def test_when_no_worker_starts_a_move_is_still_made(thinking, monkeypatch, caplog):
    monkeypatch.setattr(workers, "_PROGRAM", "raise SystemExit")
    assert is_a_turn(await thinking.ask(QUICK))
    assert [record.levelno for record in caplog.records] == [logging.WARNING] * 3 + [logging.ERROR]


async def test_when_the_search_fails_a_move_is_still_made(thinking, caplog):
    run = thinking.pool.run
    thinking.pool.run = lambda _, seconds: run(*RAISES, seconds=seconds)
    assert is_a_turn(await thinking.ask(QUICK))
    assert [record.levelno for record in caplog.records] == [logging.ERROR] * 2
    assert "MemoryError" in caplog.text


async def test_with_many_waiting_each_gets_less_time(thinking, monkeypatch):
    given = []

    async def noted(answer, seconds):
        given.append(answer.__self__.seconds)

    monkeypatch.setattr(service, "monotonic", lambda: 0)
    thinking.pool.run = noted
    for others in (0, 9, 99):
        thinking._unanswered = others
        await thinking.ask(replace(QUICK, seconds=1))
    assert given == [1, service.PATIENCE_SECONDS / 10, service.LEAST_SECONDS]


async def test_closing_ends_a_thought_quietly(thinking, started, caplog):
    asking = asyncio.ensure_future(thinking.ask(QUICK))
    await asyncio.sleep(0)
    thinking.pool.close()
    with pytest.raises(asyncio.CancelledError):
        await asking
    assert [process.wait(10) for process in started] == [-9]
    assert not caplog.records
