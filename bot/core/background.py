"""The work that is under way, so that a stop can wait for it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Any

from bot.app import Unavailable
from bot.core.logs import about

log = logging.getLogger(__name__)


def log_fault(error: Exception, game: int | None = None, reference: str = "") -> None:
    if isinstance(error, Unavailable):
        log.error("%sthe database refused a request: %s", about(game), error)
    else:
        what = f"{type(error).__name__} {reference}".rstrip()
        log.error("%sunexpected %s", about(game), what, exc_info=error)


class Background:
    def __init__(self) -> None:
        self.stopping = False
        self._running: set[asyncio.Task[Any]] = set()

    def start(self, work: Callable[[], Awaitable[None]], game: int | None = None) -> None:
        """Work that no interaction waits for. While stopping it is left to the next start."""

        async def run() -> None:
            try:
                await work()
            except Exception as error:
                log_fault(error, game)

        if not self.stopping:
            self._watch(asyncio.create_task(run()))

    def start_on(self, game: int, work: Callable[[int], Awaitable[None]]) -> None:
        self.start(lambda: work(game), game)

    def join(self) -> None:
        """Count in the caller's task, which discord.py started."""
        if task := asyncio.current_task():
            self._watch(task)

    async def finished(self) -> None:
        """Call it once `stopping` is set."""
        # The second round is for those who came during the first, and are being turned away.
        for _ in range(2):
            if self._running:
                await asyncio.wait(self._running)

    def close(self) -> None:
        self.stopping = True
        for task in self._running:
            task.cancel()

    def _watch(self, task: asyncio.Task[Any]) -> None:
        self._running.add(task)
        task.add_done_callback(self._running.discard)
