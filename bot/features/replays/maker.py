"""Making replays, one at a time, in a process of their own."""

import asyncio
import hashlib
import logging
import pickle
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager

from cachetools import LRUCache

from bot.app import NotAllowed, StoredMatch
from bot.core.processes import start_python
from bot.core.screen import Screen

log = logging.getLogger(__name__)

MOST_WAITING = 12
LEAST_SECONDS, SECONDS_PER_ACTION, MOST_SECONDS = 8, 0.04, 24
"""For a first try: about three times what it takes on a busy machine. A second gets twice as long.

Even so, a full line ends within the 15 minutes that an interaction can be answered.
"""

_KEPT_BYTES, _KEPT_SECONDS = 16 * 2**20, 600
# It steps back before its imports, which are a good part of its work.
_DARKROOM = """
import os
if hasattr(os, "nice"): os.nice(10)
from bot.features.replays.worker import main
main()
"""


class Studio:
    def __init__(self) -> None:
        self._turn = asyncio.Lock()
        self._waiting = 0
        self._closed = False
        self._process: subprocess.Popen[bytes] | None = None
        # Friends tend to ask for the same game together.
        self._made: LRUCache[bytes, Screen] = LRUCache(_KEPT_BYTES, getsizeof=_weight)

    @contextmanager
    def place_in_line(self) -> Iterator[None]:
        if self._waiting >= MOST_WAITING:
            raise NotAllowed("studio_busy")
        self._waiting += 1
        try:
            yield
        finally:
            self._waiting -= 1

    async def replay(self, stored: StoredMatch) -> Screen:
        order = pickle.dumps(stored)
        key = hashlib.blake2s(order).digest()
        if screen := self._made.get(key):
            return screen
        async with self._turn:
            if screen := self._made.get(key):
                return screen
            screen = self._made[key] = await asyncio.to_thread(self._developed, order, stored)
        # It holds names, which a member may have deleted by then.
        asyncio.get_running_loop().call_later(_KEPT_SECONDS, self._made.pop, key, None)
        return screen

    def close(self) -> None:
        self._closed = True
        if self._process:
            self._process.kill()

    def _developed(self, order: bytes, stored: StoredMatch) -> Screen:
        seconds = min(LEAST_SECONDS + SECONDS_PER_ACTION * len(stored.actions), MOST_SECONDS)
        try:
            return self._try_once(order, stored.id, seconds)
        except (subprocess.TimeoutExpired, OSError, RuntimeError) as error:
            log.warning("game %d: its replay is tried again (%s)", stored.id, type(error).__name__)
        try:
            return self._try_once(order, stored.id, 2 * seconds)
        except (subprocess.TimeoutExpired, OSError) as error:
            log.warning("game %d: its replay was not made (%s)", stored.id, type(error).__name__)
            raise NotAllowed("studio_busy") from None

    def _try_once(self, order: bytes, number: int, seconds: float) -> Screen:
        with start_python(_DARKROOM, stderr=subprocess.PIPE) as self._process:
            try:
                if not self._closed:
                    made, errors = self._process.communicate(order, seconds)
            finally:
                self._process.kill()
        if self._closed:
            raise NotAllowed("studio_busy")
        if code := self._process.returncode:
            trace = errors.decode(errors="replace")
            raise RuntimeError(f"The replay of game {number} ended with {code}.\n{trace}")
        screen: Screen = pickle.loads(made)
        return screen


def _weight(screen: Screen) -> int:
    return sum(len(file.content) for file in screen.files)
