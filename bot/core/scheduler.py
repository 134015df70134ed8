"""Stored timers, and the one scheduler that runs them, only while members can reach the bot.

It records when the bot was last connected, so that the time since can be given back.
"""

import asyncio
from collections.abc import Callable
from typing import NamedTuple

from bot.core.background import log_fault
from bot.core.db.errors import Unavailable
from bot.core.db.sql import Sql
from bot.core.events import Dispatcher, Listener, emit
from bot.core.services import Core, Service, needs

CONNECTED = "connected"
"""An event, at each start and after each outage."""
BATCH = 50
SHORTEST_SLEEP = 30
PARTS_OF_A_WAIT = 12
"""A crash gives back all the time since the last record, so a near timer needs frequent ones."""
NEGLIGIBLE = 10
"""Seconds that are worth neither a record nor redrawing a board's deadline."""
OVERSLEPT = 30
"""A wake-up this late means that the machine was asleep."""
DAMAGED_WAIT = 3600


class Timer(NamedTuple):
    kind: str
    subject: int
    at: int | None


class Outage(NamedTuple):
    since: int
    until: int
    was_cut_off: bool
    """The connection was lost, as opposed to the process."""


def set_timer(sql: Sql, kind: str, subject: int, at: int | None) -> None:
    """In place of the subject's last of that kind. With `None` it has none."""
    if at is None:
        sql.change("DELETE FROM timers WHERE kind = ? AND subject = ?", kind, subject)
    else:
        sql.change("REPLACE INTO timers VALUES (?, ?, ?)", kind, subject, at)
    sql.announced.append(Timer(kind, subject, at))


def soonest_timers(sql: Sql) -> list[tuple[str, int, int]]:
    return list(map(tuple, sql.all("SELECT * FROM timers ORDER BY at LIMIT ?", BATCH)))


def last_connected(sql: Sql) -> int:
    return int(sql.value("SELECT at FROM pulse"))


def record_connected(sql: Sql, now: int) -> None:
    sql.change("UPDATE pulse SET at = ?", now)


def _replace_timer(sql: Sql, old: Timer, at: int | None) -> None:
    """Unless another write has set it again meanwhile."""
    if sql.first("SELECT 1 FROM timers WHERE kind = ? AND subject = ? AND at = ?", *old):
        set_timer(sql, old.kind, old.subject, at)


class Scheduler(Service):
    _dispatcher = needs(Dispatcher)

    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self.handlers: dict[str, Listener] = {}
        """By kind. They run one at a time, so each must be quick, and at least once."""
        self.after_outage: list[Callable[[Sql, Outage], None]] = []
        """Store operations, which run before any timer does."""
        self._running = self._looking = self._look_again = False
        self._time_owed = self._was_cut_off = False
        self._sleep: asyncio.TimerHandle | None = None
        self._wakes_at: int | None = None
        self._soonest: tuple[str, int, int] | None = None
        self._recorded_at = 0
        self._being_run: tuple[str, int] | None = None
        """A timer, until it has been set again, even for the same second."""
        self.db.watchers.append(self._when_stored)

    @property
    def keeps_time(self) -> bool:
        """False from the start of an outage until its time has been given back."""
        return self._running and not self._time_owed and not self._overslept()

    def start(self) -> None:
        if not self._running:
            self._running = self._time_owed = True
            self._wake()

    async def stop(self) -> None:
        was_reachable = self.keeps_time
        self._running, self._was_cut_off = False, True
        self._sleep_for(None)
        if was_reachable:
            try:
                await self.db.write(record_connected, self.clock())
            except Unavailable as error:
                log_fault(error)

    def _when_stored(self, fact: object) -> None:
        if not isinstance(fact, Timer):
            return
        if fact[:2] == self._being_run:
            self._being_run = None
        soonest = None if self._looking else self._soonest
        if not soonest or fact[:2] == soonest[:2] or (fact.at and fact.at < soonest[2]):
            self._wake()

    def _wake(self) -> None:
        self._look_again = True
        if self._running and not self._looking:
            self._looking = True
            self.core.background.start(self._keep_looking)

    async def _keep_looking(self) -> None:
        try:
            while self._running and self._look_again:
                self._look_again = False
                await self._look()
        except Exception as error:
            log_fault(error)
            self._time_owed = True  # nor, it seems, could anybody have moved
            self._sleep_for(SHORTEST_SLEEP)
        finally:
            self._looking = False

    async def _look(self) -> None:
        now = self.clock()
        owed, self._time_owed = self._time_owed or self._overslept(), False
        self._sleep_for(None)
        if owed:
            await self.db.write(self._make_up_for_outage, now)
            self._was_cut_off = False
            await self._dispatcher.catch_up()
        elif now - self._recorded_at >= NEGLIGIBLE:
            await self.db.write(record_connected, now)
            self._recorded_at = now
        soonest = await self.db.read(soonest_timers)
        self._soonest = next(iter(soonest), None)
        for kind, subject, at in soonest:
            if at <= now and self._running:
                self._look_again = True
                # A task of its own, at whose end its events are handed on.
                await asyncio.create_task(self._run(kind, subject, at))
        if soonest and not self._look_again:
            left = soonest[0][2] - now
            part = max(SHORTEST_SLEEP, left // PARTS_OF_A_WAIT)
            self._sleep_for(left if left < part + SHORTEST_SLEEP else part)

    def _make_up_for_outage(self, sql: Sql, now: int) -> None:
        for operation in self.after_outage:
            operation(sql, Outage(last_connected(sql), now, self._was_cut_off))
        record_connected(sql, now)
        emit(sql, CONNECTED)

    async def _run(self, kind: str, subject: int, at: int) -> None:
        again, self._being_run = None, (kind, subject)
        try:
            await self.handlers[kind](subject)
        except Unavailable:
            raise
        except Exception as error:
            log_fault(error, f"{kind} {subject}: ")
            again = self.clock() + DAMAGED_WAIT
        # Unless the clock has been set back, and the handler found nothing due.
        if self._being_run and at <= self.clock():
            await self.db.write(_replace_timer, Timer(kind, subject, at), again)

    def _sleep_for(self, seconds: int | None) -> None:
        if self._sleep:
            self._sleep.cancel()
        self._sleep = self._wakes_at = None
        if seconds is not None and self._running:
            self._sleep = asyncio.get_running_loop().call_later(seconds, self._wake)
            self._wakes_at = self.clock() + seconds

    def _overslept(self) -> bool:
        return self._wakes_at is not None and self.clock() > self._wakes_at + OVERSLEPT
