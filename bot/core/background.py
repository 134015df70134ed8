"""The work that is under way, so that a stop can wait for it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Any, TypeVarTuple

from bot.core.db.errors import Unavailable
from bot.core.i18n import ENGLISH, current_locale

log = logging.getLogger(__name__)

Args = TypeVarTuple("Args")


def log_fault(error: Exception, about: str = "", reference: str = "") -> None:
    if isinstance(error, Unavailable):
        log.error("%sthe database refused a request: %s", about, error)
    else:
        what = f"{type(error).__name__} {reference}".rstrip()
        log.error("%sunexpected %s", about, what, exc_info=error)


class Background:
    def __init__(self) -> None:
        self.stopping = False
        self.asked: set[asyncio.Task[Any]] = set()
        """The tasks for what a member has done, and for what follows from that."""
        self._unasked: set[asyncio.Task[Any]] = set()
        self._closed = False

    def start(
        self, work: Callable[[*Args], Awaitable[None]], *args: *Args, asked: bool = False
    ) -> None:
        """While stopping, what nobody has asked for is left to the next start."""

        async def run() -> None:
            current_locale.set(ENGLISH)  # and not that of whoever has set it off
            try:
                await work(*args)
            except Exception as error:
                log_fault(error)

        if not self._closed and (asked or not self.stopping):
            _watch(asyncio.create_task(run()), self.asked if asked else self._unasked)

    def join(self, *, asked: bool) -> None:
        """Count in the caller's task, which discord.py started."""
        if task := asyncio.current_task():
            _watch(task, self.asked if asked else self._unasked)

    async def finished(self) -> None:
        """Call it once `stopping` is set."""
        # The second round is for the first one's events, and for those being turned away.
        for _ in range(2):
            if running := self.asked | self._unasked:
                await asyncio.wait(running)

    def close(self) -> None:
        self.stopping = self._closed = True
        for task in self.asked | self._unasked:
            task.cancel()


def _watch(task: asyncio.Task[Any], tasks: set[asyncio.Task[Any]]) -> None:
    tasks.add(task)
    task.add_done_callback(tasks.discard)
