"""Worker pools for tests. Starting a Python process costs more than most tests do."""

import asyncio
import signal
from functools import cache

from bot.core import slow_jobs, workers
from bot.core.workers import WorkerPool
from bot.features.computer import service


@cache
class _Shared(WorkerPool):
    """One for each set of arguments. Its workers end with the tests' process."""

    def close(self):
        pass


def share_pools(monkeypatch):
    """A test that harms a worker sets `.pool` to a `WorkerPool` of its own."""
    monkeypatch.setattr(service, "WorkerPool", _Shared)
    monkeypatch.setattr(slow_jobs, "WorkerPool", lambda size, niceness, *_: _Shared(size, niceness))


def note_starts(monkeypatch):
    """A list that fills with the processes that any pool starts."""
    processes, start = [], workers._start_python

    def noted(program):
        processes.append(start(program))
        return processes[-1]

    monkeypatch.setattr(workers, "_start_python", noted)
    monkeypatch.setattr(workers, "_CHECK_EVERY_SECONDS", 0.01)
    return processes


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.01)


HANGS, DIES = ((signal.raise_signal, each) for each in (signal.SIGSTOP, signal.SIGKILL))
RAISES = (exec, "raise MemoryError")
"""Jobs: a function and its argument."""
