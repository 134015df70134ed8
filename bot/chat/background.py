"""Work that no interaction waits for."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import ParamSpec

from bot.play import Unavailable

log = logging.getLogger(__name__)
P = ParamSpec("P")


class Background:
    def __init__(self) -> None:
        self._running: set[asyncio.Task[None]] = set()

    def start(self, work: Callable[P, Awaitable[None]], *args: P.args, **kwargs: P.kwargs) -> None:
        async def run() -> None:
            try:
                await work(*args, **kwargs)
            except Unavailable as error:
                log.error("the database refused a request: %s", error)
            except Exception:
                log.exception("unexpected error")
            finally:
                self._running.discard(task)

        task = asyncio.create_task(run())
        self._running.add(task)

    def close(self) -> None:
        for task in self._running:
            task.cancel()
