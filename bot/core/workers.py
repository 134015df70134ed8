"""Processes for heavy work, which on a thread would share the interpreter's lock with every game.

`ProcessPoolExecutor` will not do: one death breaks all its workers, a stuck one cannot be stopped,
they inherit the token, and they outlive a bot that is killed.
"""

import asyncio
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from math import inf
from time import monotonic
from typing import IO, TypeVar, cast

from bot.core.worker_process import send

T = TypeVar("T")

_PROGRAM = "from bot.core.worker_process import serve; serve({niceness})"
_CHECK_EVERY_SECONDS = 0.2
# Room for several answers, so that a worker goes on while the bot is busy.
_PIPE_BYTES = 2**19

POOLS: dict[str, "WorkerPool"] = {}
"""By name, for the metrics."""


class WorkerDied(RuntimeError):
    """The process ended before it answered."""


class PoolClosed(Exception):
    """The bot is stopping."""


class WorkerPool:
    """Up to `size` processes. Each starts when it is needed, and ends when the bot does."""

    def __init__(
        self, size: int = 1, niceness: int = 0, idle_seconds: float | None = None, name: str = ""
    ) -> None:
        """With `idle_seconds`, a worker that has had no job for so long gives its memory back."""
        self.size = size
        self.lost = 0
        """How many workers have died or hung."""
        POOLS[name] = self
        self._niceness = niceness
        self._idle_seconds = idle_seconds
        self._workers: list[_Worker] = []
        self._closed = False

    @property
    def jobs(self) -> list[int]:
        """For each process, how many it has under way or waiting."""
        return [each.jobs for each in self._workers]

    async def run(self, function: Callable[..., T], *args: object, seconds: float) -> T:
        """Call a module's function in the least busy worker, which imports that module.

        `seconds` count from the job's turn, and include a new worker's start. After `WorkerDied`
        or `TimeoutError`, the next job gets a new worker. `OSError` says that none could start.
        """
        if self._closed:
            raise PoolClosed
        job = pickle.dumps((function, args))
        if len(self._workers) < self.size and all(each.jobs for each in self._workers):
            self._workers.append(_Worker(self._niceness))
        worker = min(self._workers, key=lambda each: each.jobs)
        if worker.retirement:
            worker.retirement.cancel()
        worker.jobs += 1
        try:
            answer = await worker.ask(job, seconds)
        finally:
            worker.jobs -= 1
            if self._idle_seconds is not None and not worker.jobs:
                loop = asyncio.get_running_loop()
                worker.retirement = loop.call_later(self._idle_seconds, self._remove, worker)
        if self._closed:
            raise PoolClosed
        if isinstance(answer, WorkerDied | TimeoutError):
            self.lost += worker in self._workers
            self._remove(worker)
        if isinstance(answer, Exception):
            raise answer
        return cast(T, answer)

    def close(self) -> None:
        """Stop every worker at once. Those who wait for one get `PoolClosed`."""
        self._closed = True
        while self._workers:
            self._workers.pop().stop()

    def _remove(self, worker: "_Worker") -> None:
        if worker in self._workers:
            self._workers.remove(worker)
            worker.stop()


class _Worker:
    """Jobs are sent without waiting for earlier answers, which come back in the same order."""

    def __init__(self, niceness: int) -> None:
        self.jobs = 0
        self.retirement: asyncio.TimerHandle | None = None
        self._process = _start_python(_PROGRAM.format(niceness=niceness))
        self._writer = ThreadPoolExecutor(1, "worker-writer")
        self._reader = ThreadPoolExecutor(1, "worker-reader")
        self._deadline = inf
        self._stopped = threading.Event()
        threading.Thread(target=self._kill_if_stuck, name="worker-watchdog", daemon=True).start()

    async def ask(self, job: bytes, seconds: float) -> object:
        self._writer.submit(send, job, cast(IO[bytes], self._process.stdin))
        answer = asyncio.get_running_loop().run_in_executor(self._reader, self._receive, seconds)
        # Even an answer that is no longer wanted must be read, or the next caller would get it.
        return await asyncio.shield(answer)

    def stop(self) -> None:
        self._stopped.set()
        self._process.kill()
        self._reader.submit(self._clean_up)
        self._reader.shutdown(wait=False)

    def _receive(self, seconds: float) -> object:
        self._deadline = monotonic() + seconds
        try:
            return pickle.load(cast(IO[bytes], self._process.stdout))
        except Exception:  # After half an answer, no later one could be read.
            if monotonic() > self._deadline:
                return TimeoutError(f"A worker took over {seconds:g} s.")
            self._process.kill()
            return WorkerDied(f"A worker ended with {self._process.wait()}.")
        finally:
            self._deadline = inf

    def _kill_if_stuck(self) -> None:
        while not self._stopped.wait(_CHECK_EVERY_SECONDS):
            if monotonic() > self._deadline:
                self._process.kill()

    def _clean_up(self) -> None:
        self._writer.shutdown()
        # Closing its input fails if a job is still in the buffer.
        with suppress(OSError), self._process:
            pass


def _start_python(program: str) -> subprocess.Popen[bytes]:
    env = {name: each for name, each in os.environ.items() if name.upper() != "DISCORD_TOKEN"}
    # With -P, it finds this very code, whatever the working directory holds.
    env["PYTHONPATH"] = os.pathsep.join(each or os.curdir for each in sys.path)
    return subprocess.Popen(
        [sys.executable, "-P", "-c", program],
        env=env,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        pipesize=_PIPE_BYTES,
        # Ctrl-C is for the bot, which then stops it. In a session of its own, Linux would not
        # weigh its priority against the bot's.
        process_group=0,
        # The same on Windows, which ignores `process_group`.
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )
