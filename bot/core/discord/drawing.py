"""Drawing, off the event loop: in a worker process if one is ready, or else on a thread."""

import asyncio
import gc
import logging
from collections import deque
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, closing
from functools import partial
from math import inf
from pkgutil import resolve_name

from bot.core.worker_process import JobFailed
from bot.core.workers import PoolClosed, WorkerDied, WorkerPool
from renderers import Drawable, render

log = logging.getLogger(__name__)

HURRY_AFTER, WITHIN_SECONDS = 10, 0.25
"""After so many pictures in so short a time, one is compressed quickly instead of well."""
STUCK_SECONDS = 1.5
"""For one picture. Most take 0.01 s, but the first of a size can take 0.6 s on a busy machine."""
START_SECONDS = 60
AGAIN_AFTER_SECONDS = 10


class Renderer:
    def __init__(self) -> None:
        # One thread, since the renderers share their caches.
        self._thread = ThreadPoolExecutor(1, "drawing")
        self._ready: WorkerPool | None = None
        self._lost: asyncio.Queue[Exception] = asyncio.Queue()
        self._asked_at = deque([-inf] * HURRY_AFTER, HURRY_AFTER)

    async def render(self, scene: Drawable) -> bytes:
        loop = asyncio.get_running_loop()
        if pool := self._ready:
            hurried = loop.time() - self._asked_at[0] < WITHIN_SECONDS
            self._asked_at.append(loop.time())
            try:
                job = partial(render, scene, hurried=hurried)
                return await pool.run(job, seconds=STUCK_SECONDS)
            except (WorkerDied, OSError) as error:
                if self._ready:
                    self._ready = None
                    self._lost.put_nowait(error)
            except (JobFailed, PoolClosed):
                pass  # The thread tries too, so a bug shows with its traceback.
        return await loop.run_in_executor(self._thread, render, scene)

    @asynccontextmanager
    async def using_a_worker(self) -> AsyncIterator[None]:
        """A thread shares the interpreter's lock with every game, so it uses no second core."""
        with closing(WorkerPool(name="drawing")) as pool:
            keeping = asyncio.create_task(self._keep_ready(pool))
            try:
                yield
            finally:
                self._ready = None
                keeping.cancel()

    async def _keep_ready(self, pool: WorkerPool) -> None:
        while True:
            try:
                # The thread draws meanwhile, so no picture waits for a start or is timed with it.
                await pool.run(resolve_name, "renderers:render", seconds=START_SECONDS)
                await pool.run(gc.freeze, seconds=START_SECONDS)
                self._ready = pool
                raise await self._lost.get()
            except (WorkerDied, JobFailed, OSError) as error:
                log.warning("the drawing process is to be replaced (%s)", type(error).__name__)
            await asyncio.sleep(AGAIN_AFTER_SECONDS)


renderer = Renderer()
