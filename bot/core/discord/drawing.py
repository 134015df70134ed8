"""Drawing, off the event loop: in a process of its own if one is set up, or else on a thread."""

import asyncio
import logging
import pickle
import subprocess
from collections import deque
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from math import inf

from bot.core.processes import python_command, python_options
from renderers import LeaderboardScene, Scene, render
from renderers.painter import READY, SIZE_BYTES

log = logging.getLogger(__name__)

HURRY_AFTER, WITHIN_SECONDS = 10, 0.25
"""After so many pictures in so short a time, one is compressed quickly instead of well."""
STUCK_SECONDS = 1.5
"""For one picture. Most take 0.01 s, but the first of a size can take 0.6 s on a busy machine."""
START_SECONDS = 60
AGAIN_AFTER_SECONDS = 10

_PROGRAM = "from renderers.painter import main; main()"
# Room for several boards, so that it draws on while the bot is busy.
_PIPE_BYTES = 2**19


class Easel:
    def __init__(self) -> None:
        # One thread, since the renderers share their caches.
        self._thread = ThreadPoolExecutor(1, "easel")
        self._painter: asyncio.subprocess.Process | None = None
        self._ordered: deque[asyncio.Future[bytes]] = deque()
        self._ordered_at = deque([-inf] * HURRY_AFTER, HURRY_AFTER)
        self._watchdog: asyncio.TimerHandle | None = None

    async def render(self, scene: Scene | LeaderboardScene) -> bytes:
        # The thread also draws what the process could not, so a bug shows with its traceback.
        loop = asyncio.get_running_loop()
        return await self._order(scene) or await loop.run_in_executor(self._thread, render, scene)

    @asynccontextmanager
    async def set_up_apart(self) -> AsyncIterator[None]:
        """A thread shares the interpreter's lock with every game, so it uses no second core."""
        keeping = asyncio.create_task(self._keep_a_painter())
        try:
            yield
        finally:
            keeping.cancel()
            await asyncio.wait([keeping])

    async def _order(self, scene: Scene | LeaderboardScene) -> bytes:
        painter = self._painter
        if not painter or not painter.stdin or painter.stdin.is_closing():
            return b""
        loop = asyncio.get_running_loop()
        hurried = loop.time() - self._ordered_at[0] < WITHIN_SECONDS
        self._ordered_at.append(loop.time())
        painter.stdin.write(pickle.dumps((scene, hurried)))
        png: asyncio.Future[bytes] = loop.create_future()
        self._ordered.append(png)
        if len(self._ordered) == 1:
            self._time_the_next_picture()
        return await png

    def _time_the_next_picture(self) -> None:
        """Only the one being drawn is timed, since a long queue is no fault of the process."""
        if self._watchdog:
            self._watchdog.cancel()
        if self._painter and self._ordered:
            loop = asyncio.get_running_loop()
            self._watchdog = loop.call_later(STUCK_SECONDS, _dismiss, self._painter)

    async def _keep_a_painter(self) -> None:
        while True:
            try:
                await self._employ_one()
            except (OSError, asyncio.IncompleteReadError) as error:
                log.warning("the drawing process is to be replaced (%s)", type(error).__name__)
            await asyncio.sleep(AGAIN_AFTER_SECONDS)

    async def _employ_one(self) -> None:
        painter = await asyncio.create_subprocess_exec(
            *python_command(_PROGRAM),
            stderr=subprocess.DEVNULL,
            pipesize=_PIPE_BYTES,
            limit=_PIPE_BYTES,
            **python_options(),
        )
        assert painter.stdout
        try:
            # The thread draws meanwhile, so no picture waits for a start or is timed with it.
            async with asyncio.timeout(START_SECONDS):
                await painter.stdout.readexactly(len(READY))
            self._painter = painter
            while True:
                size = int.from_bytes(await painter.stdout.readexactly(SIZE_BYTES))
                self._deliver(await painter.stdout.readexactly(size))
        finally:
            self._painter = None
            while self._ordered:
                self._deliver(b"")
            if not painter.stdout.at_eof():  # killing a dead one may reap it behind asyncio's back
                _dismiss(painter)
            await painter.communicate()

    def _deliver(self, png: bytes) -> None:
        if not (order := self._ordered.popleft()).cancelled():
            order.set_result(png)
        self._time_the_next_picture()


def _dismiss(painter: asyncio.subprocess.Process) -> None:
    with suppress(ProcessLookupError):
        painter.kill()


easel = Easel()
