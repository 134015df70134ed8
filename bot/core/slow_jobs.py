"""A line for work that takes seconds and that no live game waits for, such as a replay."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from bot.core.refusals import NotAllowed
from bot.core.worker_process import JobFailed
from bot.core.workers import PoolClosed, WorkerDied, WorkerPool

log = logging.getLogger(__name__)

T = TypeVar("T")

NICENESS, IDLE_SECONDS = 10, 60


class SlowJobs:
    def __init__(self, name: str, most_waiting: int, busy: Callable[[], NotAllowed]) -> None:
        self.pool = WorkerPool(1, NICENESS, IDLE_SECONDS, name)
        self.turn = asyncio.Lock()
        self.most_waiting, self._busy, self._waiting = most_waiting, busy, 0

    @contextmanager
    def place_in_line(self) -> Iterator[None]:
        if self._waiting >= self.most_waiting:
            raise self._busy()
        self._waiting += 1
        try:
            yield
        except PoolClosed:
            raise self._busy() from None
        finally:
            self._waiting -= 1

    async def run(self, what: str, seconds: float, function: Callable[..., T], *args: object) -> T:
        """A second try gets twice as long. `what` is for the log."""
        try:
            return await self.pool.run(function, *args, seconds=seconds)
        except (WorkerDied, JobFailed, OSError) as error:
            log.warning("%s is tried again (%s)", what, type(error).__name__)
        try:
            return await self.pool.run(function, *args, seconds=2 * seconds)
        except OSError as error:  # which a time-out is
            log.warning("%s was not made (%s)", what, type(error).__name__)
            raise self._busy() from None
