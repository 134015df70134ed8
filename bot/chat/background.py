"""Work that no interaction waits for."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from bot.logs import about
from bot.play import Unavailable

log = logging.getLogger(__name__)


def log_fault(error: Exception, game: int | None = None, reference: str = "") -> None:
    if isinstance(error, Unavailable):
        log.error("%sthe database refused a request: %s", about(game), error)
    else:
        what = f"{type(error).__name__} {reference}".rstrip()
        log.error("%sunexpected %s", about(game), what, exc_info=error)


class Background:
    def __init__(self) -> None:
        self._running: set[asyncio.Task[None]] = set()

    def start(self, work: Callable[[], Awaitable[None]], game: int | None = None) -> None:
        async def run() -> None:
            try:
                await work()
            except Exception as error:
                log_fault(error, game)
            finally:
                self._running.discard(task)

        task = asyncio.create_task(run())
        self._running.add(task)

    def start_on(self, game: int, work: Callable[[int], Awaitable[None]]) -> None:
        self.start(lambda: work(game), game)

    def close(self) -> None:
        for task in self._running:
            task.cancel()
