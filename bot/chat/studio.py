"""Making replays, one at a time, in a process of their own."""

import asyncio
import hashlib
import logging
import os
import pickle
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from cachetools import TTLCache

from bot.play import NotAllowed, StoredMatch
from bot.present.screen import Screen

log = logging.getLogger(__name__)

MOST_WAITING = 12
MOST_SECONDS = 60
"""Together they keep the wait within the 15 minutes that an interaction can be answered."""

_KEPT_BYTES, _KEPT_SECONDS = 16 * 2**20, 600
# It steps back before its imports, which are a good part of its work.
_DARKROOM = """
import os
if hasattr(os, "nice"): os.nice(10)
from bot.chat.darkroom import main
main()
"""


class Studio:
    def __init__(self) -> None:
        self._desk = ThreadPoolExecutor(1, "studio")
        self._waiting = 0
        # Friends tend to ask for the same game together. Only the desk's thread touches it.
        self._made: TTLCache[bytes, bytes] = TTLCache(_KEPT_BYTES, _KEPT_SECONDS, getsizeof=len)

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
        return await asyncio.get_running_loop().run_in_executor(self._desk, self._replay, stored)

    def close(self) -> None:
        self._desk.shutdown(wait=False, cancel_futures=True)

    def _replay(self, stored: StoredMatch) -> Screen:
        order = pickle.dumps(stored)
        key = hashlib.blake2s(order).digest()
        if not (made := self._made.get(key)):
            made = self._made[key] = _developed(order, stored.id)
        screen: Screen = pickle.loads(made)
        return screen


def _developed(order: bytes, number: int) -> bytes:
    settings = {name: value for name, value in os.environ.items() if name != "DISCORD_TOKEN"}
    try:
        done = subprocess.run(
            # It finds this very code, whatever the working directory holds.
            [sys.executable, "-P", "-c", _DARKROOM],
            env={**settings, "PYTHONPATH": os.pathsep.join(each or os.curdir for each in sys.path)},
            input=order,
            capture_output=True,
            timeout=MOST_SECONDS,
        )
    except (subprocess.TimeoutExpired, OSError) as error:
        log.warning("the replay of game %d was not made (%s)", number, type(error).__name__)
        raise NotAllowed("studio_busy") from None
    if done.returncode:
        trace = done.stderr.decode(errors="replace")
        raise RuntimeError(f"The replay of game {number} ended with {done.returncode}.\n{trace}")
    return done.stdout
