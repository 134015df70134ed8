"""The worker pool, with real processes."""

import asyncio
import os
import signal
import subprocess
import sys
import time

import pytest

from bot.core.worker_process import JobFailed
from bot.core.workers import PoolClosed, WorkerDied, WorkerPool
from tests.support.pools import DIES, HANGS, RAISES, note_starts, until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it signals them")


@pytest.fixture
def started(monkeypatch):
    return note_starts(monkeypatch)


@pytest.fixture
def pool(started):
    pool = WorkerPool(niceness=5)
    yield pool
    pool.close()


def run(pool, *job, seconds=60):
    return asyncio.ensure_future(pool.run(*job, seconds=seconds))


async def test_each_caller_gets_its_own_answer_whatever_the_others_do(pool, started):
    class Unknown:
        def __reduce__(self):
            return __import__, ("no_such_module",)

    large = b"x" * 2**21
    unwanted = run(pool, time.sleep, 0.05), run(pool, str, "unwanted")
    failing = run(pool, *RAISES), run(pool, str, Unknown()), run(pool, open, os.devnull)
    wanted = run(pool, print, "stray"), run(pool, bytes, large), run(pool, pow, 2, 3)
    await asyncio.sleep(0)
    for each in unwanted:
        each.cancel()
    assert await asyncio.gather(*wanted) == [None, large, 8]
    for job, cause in zip(failing, ("MemoryError", "no_such_module", "pickle"), strict=True):
        with pytest.raises(JobFailed, match=cause):
            await job
    assert len(started) == 1


async def test_a_worker_lacks_the_token_steps_back_and_is_out_of_reach_of_ctrl_c(pool, monkeypatch):
    for name in ("DISCORD_TOKEN", "discord_token"):
        monkeypatch.setenv(name, "a.secret")
        assert await run(pool, os.getenv, name) is None
    assert await run(pool, os.nice, 0) == min(19, os.nice(0) + 5)
    assert await run(pool, os.getpgrp) == await run(pool, os.getpid)


async def test_windows_is_asked_for_a_group_too_and_a_failed_start_is_raised(pool, monkeypatch):
    def refuse(command, creationflags, **options):
        raise OSError(creationflags)

    monkeypatch.setattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 512, raising=False)
    monkeypatch.setattr(subprocess, "Popen", refuse)
    with pytest.raises(OSError, match="512"):
        await run(pool, os.getpid)


async def test_another_starts_only_when_all_are_busy(pool, started):
    pool.size = 2
    assert await run(pool, os.getpid) == await run(pool, os.getpid)
    assert len(set(await asyncio.gather(*(run(pool, os.getpid) for _ in range(5))))) == 2
    assert len(started) == 2


@pytest.mark.parametrize(("mishap", "error"), [(HANGS, TimeoutError), (DIES, WorkerDied)])
async def test_one_that_hangs_or_dies_fails_its_queue_and_is_replaced(pool, started, mishap, error):
    seconds = 0.05 if mishap is HANGS else 60
    jobs = run(pool, abs, 1), run(pool, *mishap, seconds=seconds), run(pool, abs, 2)
    before, *rest = await asyncio.gather(*jobs, return_exceptions=True)
    assert (before, *map(type, rest)) == (1, error, WorkerDied)
    assert await run(pool, abs, 3) == 3
    await until(lambda: started[0].stdin.closed)
    assert [each.returncode for each in started] == [-signal.SIGKILL, None]


async def test_a_job_is_timed_from_its_turn_and_an_idle_worker_not_at_all(pool, started):
    await asyncio.gather(run(pool, time.sleep, 0.6), run(pool, abs, 1, seconds=0.5))
    await asyncio.sleep(0.6)
    assert await run(pool, os.getpid) == started[0].pid


async def test_an_idle_one_can_be_made_to_go(started):
    pool = WorkerPool(idle_seconds=0.05)
    await run(pool, abs, 1)
    await run(pool, time.sleep, 0.1)
    await until(lambda: started[0].returncode)
    assert await run(pool, os.getpid) == started[1].pid
    pool.close()


async def test_closing_stops_them_even_in_mid_job(pool, started):
    job = run(pool, *HANGS)
    await asyncio.sleep(0)
    pool.close()
    for each in (job, run(pool, abs, 1)):
        with pytest.raises(PoolClosed):
            await each
    assert [each.wait(10) for each in started] == [-signal.SIGKILL]


async def test_one_whose_bot_is_killed_goes_too(pool, started):
    await run(pool, abs, 1)
    started[0].stdin.close()
    assert started[0].wait(10) == 0


async def test_a_worker_that_draws_does_not_pay_for_asyncio(pool):
    await run(pool, exec, "import renderers, bot.games", {})
    loaded = await run(pool, eval, "list(__import__('sys').modules)")
    assert "renderers" in loaded
    assert "asyncio" not in loaded
