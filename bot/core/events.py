"""Stored events, and the dispatcher that hands each to its listeners at least once.

An event is stored with the write that it tells of, so a crash loses none. It is handed on when the
task that stored it has ended, so that a tap's own answer goes first. It says only what has changed,
and a listener may hear of that twice. What must commit with a write is a plain call.
"""

import asyncio
from collections import OrderedDict, defaultdict
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

from bot.core.background import log_fault
from bot.core.db.errors import Unavailable
from bot.core.db.sql import Sql
from bot.core.services import Core, Service

FIRST_WAIT_SECONDS, LONGEST_WAIT_SECONDS = 10, 60
DELETE_AFTER_SECONDS = 10
"""Events are deleted together, since each commit waits for the disk."""
MOST_UNASKED, MOST_LEFT_OVER = 16, 4
"""How many may be under way when an event that no member asked for, or one from before a start,
is taken from its queue. More would only keep taps waiting for Discord."""

Listener = Callable[[Any], Awaitable[None]]


class Event(NamedTuple):
    kind: str
    subject: int
    """What it is about, such as a game's number."""


class TryAgain(Exception):
    """A listener has met a passing fault. All the event's listeners hear of it again."""


def emit(sql: Sql, kind: str, subject: int = 0) -> None:
    row = sql.insert("INSERT INTO events (kind, subject) VALUES (?, ?)", kind, subject)
    sql.announced.append(_Stored(Event(kind, subject), row))


class _Stored(NamedTuple):
    event: Event
    row: int


_Rows = dict[Event, int]
"""Repeats of an event count as one, which stands for all its rows up to the newest."""


class Dispatcher(Service):
    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self.listeners: defaultdict[str, list[Listener]] = defaultdict(list)
        """By kind. They are called one after another, in the order of their features."""
        self.readers: dict[str, Callable[[int], Awaitable[object]]] = {}
        """By kind, if its listeners get the thing itself and not its number. It is read once."""
        self._held: defaultdict[asyncio.Task[Any], _Rows] = defaultdict(dict)
        self._unasked, self._left_over = OrderedDict[Event, int](), OrderedDict[Event, int]()
        self._busy = 0
        self._to_retry: _Rows = {}
        self._waits: dict[Event, int] = {}
        self._to_delete: _Rows = {}
        self.db.watchers.append(self._when_stored)

    @property
    def waiting(self) -> int:
        """How many events have yet to be handed on, or are to be again."""
        return len(self._unasked) + len(self._left_over) + len(self._to_retry)

    async def catch_up(self) -> None:
        """Hand on what was stored and not dealt with, the oldest first."""
        query = "SELECT kind, subject, max(id) FROM events GROUP BY 1, 2"
        stored = await self.db.read(Sql.all, f"{query} ORDER BY min(can_wait), min(id)")
        rows = ((Event(*event), row) for *event, row in stored)
        self._left_over = OrderedDict((e, n) for e, n in rows if n > self._to_delete.get(e, 0))
        self._enqueue({})

    def remind(self, event: Event) -> None:
        """Hand it on as if this task had stored it."""
        self._when_stored(_Stored(event, 0))

    def try_again(self, event: Event, row: int = 0) -> None:
        """After twice as long as the last time."""
        if event not in self._to_retry:
            wait = self._waits.get(event, FIRST_WAIT_SECONDS)
            self._waits[event] = min(2 * wait, LONGEST_WAIT_SECONDS)
            loop = asyncio.get_running_loop()
            loop.call_later(wait, lambda: self._enqueue({event: self._to_retry.pop(event)}))
        self._to_retry[event] = max(row, self._to_retry.get(event, 0))

    def _when_stored(self, fact: object) -> None:
        if isinstance(fact, _Stored) and (cause := asyncio.current_task()):
            if cause not in self._held:
                release = self._start if cause in self.core.background.asked else self._enqueue
                cause.add_done_callback(lambda _: release(self._held.pop(cause)))
            self._held[cause][fact.event] = fact.row

    def _start(self, events: _Rows) -> None:
        for event, row in events.items():
            self.core.background.start(self._hand_on, event, row, asked=True)

    def _enqueue(self, events: _Rows) -> None:
        self._unasked |= {e: max(row, self._unasked.get(e, 0)) for e, row in events.items()}
        for queue, most in ((self._unasked, MOST_UNASKED), (self._left_over, MOST_LEFT_OVER)):
            while queue and self._busy < most:
                self._busy += 1
                self.core.background.start(self._take_from_a_queue, *queue.popitem(last=False))

    async def _take_from_a_queue(self, event: Event, row: int) -> None:
        await self._hand_on(event, row)
        self._busy -= 1
        self._enqueue({})

    async def _hand_on(self, event: Event, row: int) -> None:
        faults: list[Exception] = []
        with self._noting(faults, event, row):
            read = self.readers.get(event.kind)
            subject = await read(event.subject) if read else event.subject
            for listener in self.listeners[event.kind]:
                with self._noting(faults, event, row):
                    await listener(subject)
        if not faults:
            self._waits.pop(event, None)
            if not self._to_delete:
                start = self.core.background.start
                asyncio.get_running_loop().call_later(DELETE_AFTER_SECONDS, start, self._delete)
            self._to_delete[event] = max(row, self._to_delete.get(event, 0))

    @contextmanager
    def _noting(self, faults: list[Exception], event: Event, row: int) -> Iterator[None]:
        try:
            yield
        except (TryAgain, Unavailable) as error:
            faults.append(error)
            self.try_again(event, row)
        except Exception as error:  # a bug, so the event is kept for the next start
            faults.append(error)
            log_fault(error, f"{event.kind} {event.subject}: ")

    async def _delete(self) -> None:
        rows, self._to_delete = [(*event, row) for event, row in self._to_delete.items()], {}
        statement = "DELETE FROM events WHERE kind = ? AND subject = ? AND id <= ?"
        with suppress(Unavailable):  # they are handed on once more at the next start
            await self.db.write(lambda sql: sql.executemany(statement, rows).rowcount)
