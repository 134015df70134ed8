"""The computer's workers, as real processes."""

import asyncio
import logging
import os
import signal
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from bot.computer.worker import Question
from bot.core import workers as module
from bot.core.workers import Workers
from bot.games import Action, new_game
from bot.games.levels import Level

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it signals them and reads /proc")

START = new_game("blockade").position
QUICK = Question(START, 1, Level.HARD, seed=1, seconds=0.01)


@pytest.fixture
def started(monkeypatch):
    processes, start = [], module.start_python

    def noted(*arguments, **options):
        processes.append(start(*arguments, **options))
        return processes[-1]

    monkeypatch.setattr(module, "start_python", noted)
    return processes


@pytest.fixture
def workers(started):
    pool = Workers(1)
    yield pool
    pool.close()


def is_a_turn(moves):
    step, tile = moves
    return START.play(Action(1, step)).play(Action(1, tile)).turns == 1


async def stopped_in_mid_thought(workers, started):
    await workers.ask(QUICK)
    started[0].send_signal(signal.SIGSTOP)
    asking = asyncio.ensure_future(workers.ask(QUICK))
    await asyncio.sleep(0.05)
    return asking


async def test_one_worker_answers_again_and_again_without_the_token(workers, started, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "a.secret")
    assert all(map(is_a_turn, await asyncio.gather(*(workers.ask(QUICK) for _ in range(3)))))
    (process,) = started
    assert b"a.secret" not in Path(f"/proc/{process.pid}/environ").read_bytes()
    assert os.getpriority(os.PRIO_PROCESS, process.pid) > os.getpriority(os.PRIO_PROCESS, 0)


async def test_one_that_dies_idle_or_thinking_is_replaced(workers, started, caplog):
    asking = await stopped_in_mid_thought(workers, started)
    started[0].kill()
    assert is_a_turn(await asking)
    started[1].kill()
    started[1].wait()
    assert is_a_turn(await workers.ask(QUICK))
    assert [process.returncode for process in started] == [-9, -9, None]
    assert [record.levelno for record in caplog.records] == [logging.WARNING] * 2


async def test_one_that_is_stuck_is_replaced(workers, started, monkeypatch):
    await workers.ask(QUICK)
    monkeypatch.setattr(module, "STUCK_SECONDS", 0.5)
    asking = await stopped_in_mid_thought(workers, started)
    monkeypatch.setattr(module, "STUCK_SECONDS", 30)
    assert is_a_turn(await asking)
    assert started[0].returncode == -9


@pytest.mark.parametrize(
    "program",
    [
        "raise SystemExit",
        "import bot.computer.worker as w; w.choose = None; w.main()",
    ],
    ids=["none starts", "the search fails"],
)
async def test_when_none_can_answer_a_move_is_still_made(workers, monkeypatch, caplog, program):
    monkeypatch.setattr(module, "_PROGRAM", program)
    assert is_a_turn(await workers.ask(QUICK))
    assert caplog.records[-1].levelno == logging.ERROR


async def test_with_many_waiting_each_gets_less_time(workers, monkeypatch):
    given = []
    monkeypatch.setattr(module, "monotonic", lambda: 0)
    monkeypatch.setattr(workers, "_exchange", lambda question: given.append(question.seconds) or ())
    question = replace(QUICK, seconds=1)
    for others in (0, 9, 99):
        workers._unanswered = others
        await workers.ask(question)
    assert given == [1, module.PATIENCE_SECONDS / 10, module.LEAST_SECONDS]


async def test_closing_stops_them_even_in_mid_thought(workers, started, caplog):
    asking = await stopped_in_mid_thought(workers, started)
    workers.close()
    with pytest.raises(asyncio.CancelledError):
        await asking
    assert [process.returncode for process in started] == [-9]
    assert not caplog.records


async def test_one_whose_bot_is_killed_goes_too(workers, started):
    await workers.ask(QUICK)
    started[0].stdin.close()
    assert started[0].wait(10) == 0
