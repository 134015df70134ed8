"""Work that no interaction waits for."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import ParamSpec

from bot.play import Unavailable

log = logging.getLogger(__name__)
P = ParamSpec("P")


def log_fault(error: Exception) -> None:
    if isinstance(error, Unavailable):
        log.error("the database refused a request: %s", error)
    else:
        log.error("unexpected error", exc_info=error)


class Background:
    def __init__(self) -> None:
        self._running: set[asyncio.Task[None]] = set()

    def start(self, work: Callable[P, Awaitable[None]], *args: P.args, **kwargs: P.kwargs) -> None:
        async def run() -> None:
            try:
                await work(*args, **kwargs)
            except Exception as error:
                log_fault(error)
            finally:
                self._running.discard(task)

        task = asyncio.create_task(run())
        self._running.add(task)

    def close(self) -> None:
        for task in self._running:
            task.cancel()
