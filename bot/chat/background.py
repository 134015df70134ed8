"""Work that no interaction waits for."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any

from bot.play import Unavailable

log = logging.getLogger(__name__)


class Background:
    def __init__(self) -> None:
        self._running: set[asyncio.Task[None]] = set()

    def start(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._done)

    def close(self) -> None:
        for task in self._running:
            task.cancel()

    def _done(self, task: asyncio.Task[None]) -> None:
        self._running.discard(task)
        error = None if task.cancelled() else task.exception()
        if isinstance(error, Unavailable):
            log.error("the database refused a request: %s", error)
        elif error:
            log.error("unexpected error", exc_info=error)
