"""simcord in real time. As shipped it is for tests, and its clock waits to be moved."""

import contextvars
import math
import time
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

import discord
import simcord
from simcord import _dpy_internals
from simcord._clock import Clock
from simcord._runtime import _CallbackRecord
from simcord.backend import Backend

from bot.playground.locales import with_locales

LONGEST_ACTION_SECONDS = 2
"""The page takes no tap until the last is done with. The bot has answered by now, and works on."""


class _WallClock(Clock):
    def __init__(self) -> None:
        self._epoch = datetime.fromtimestamp(0, UTC)

    @property
    def elapsed(self) -> float:  # type: ignore[override]
        return time.time()


class LiveEnv(simcord.Env):
    def __init__(self, bot: discord.AutoShardedClient, name: str) -> None:
        super().__init__(bot, shard_count=1)
        self.backend = Backend(clock=_WallClock())
        self.backend.bot_user.name = name
        self.locales: dict[int, str] = {}
        """Of the members' clients, by their ids."""
        vars(self.backend)["emit"] = with_locales(self.backend.emit, self.locales)

    def _schedule_timer(self, record: _CallbackRecord, *_: Any, **__: Any) -> None:
        """On the event loop alone. simcord would hold up a tap for any timer that is due soon."""
        assert self._runtime
        delay, record.when = (record.when or 0) - self._virtual_time, math.inf

        def ring() -> None:
            if record.handle and not record.handle.cancelled():
                record.handle._run()

        at = _dpy_internals.real_monotonic() + delay
        self._runtime.call_at(at, ring, context=contextvars.Context())

    async def _settle_internal(self, *, dispatch: str | None = None, **_: Any) -> None:
        with suppress(TimeoutError):
            await super()._settle_internal(
                timeout=LONGEST_ACTION_SECONDS, idle=0.005, dispatch=dispatch
            )

    async def close_bot(self) -> None:
        """simcord never does, which would leave the computer's workers running."""
        with self._bot_scope():
            await self.bot.close()
