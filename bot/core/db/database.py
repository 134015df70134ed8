"""Running operations, which are ordinary functions of a connection, each whole or not at all.

They run on one thread, so they cannot mix, and a cancelled caller leaves none open. Those that
arrive while others run go together, each in a savepoint, with one fully synchronous commit.
"""

import asyncio
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import Context, copy_context
from dataclasses import dataclass, field
from typing import Any, Concatenate, ParamSpec, TypeVar

from bot.core.db.errors import Unavailable
from bot.core.db.sql import Sql

T = TypeVar("T")
P = ParamSpec("P")
Operation = Callable[Concatenate[Sql, P], T]


@dataclass(repr=False)
class _Job:
    work: Callable[[Sql], Any]
    writes: bool
    result: Any = None
    error: Exception | None = None
    announced: list[object] = field(default_factory=list)
    done: asyncio.Event = field(default_factory=asyncio.Event)
    context: Context = field(default_factory=copy_context)
    """The caller's, as `asyncio.to_thread` keeps it. A simulated clock lives there."""


class Database:
    def __init__(self, writer: Sql, reader: Sql) -> None:
        """The `reader` is read-only and waits for no lock, so the event loop may use it."""
        self.watchers: list[Callable[[object], None]] = []
        """Each is told, in the caller's task, of all that a committed write announced."""
        self._writer, self._reader = writer, reader
        self._reader_barred = 0
        self._thread = ThreadPoolExecutor(1, "database")
        self._waiting: list[_Job] = []
        self._runner: asyncio.Task[None] | None = None

    @property
    def waiting(self) -> int:
        """How many operations have yet to begin."""
        return len(self._waiting)

    async def write(self, work: Operation[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await self._queue(lambda sql: work(sql, *args, **kwargs), writes=True)

    async def read(self, work: Operation[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await self._queue(lambda sql: work(sql, *args, **kwargs), writes=False)

    async def look_up(self, work: Operation[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """One query by a key, which takes a tenth as long as crossing to the thread for it."""
        if not self._reader_barred:
            with suppress(sqlite3.OperationalError):
                return work(self._reader, *args, **kwargs)
        return await self.read(work, *args, **kwargs)

    async def empty_the_log(self) -> None:
        """The write-ahead log holds old copies of rows. Another program's read can prevent this."""
        self._reader_barred += 1
        try:
            await self._on_the_thread(_empty_the_log)
        finally:
            self._reader_barred -= 1

    async def close(self) -> None:
        while self._runner:
            await asyncio.wait([self._runner])
        self._thread.shutdown()
        # First, since only a writer that is the last to close folds the log into the file.
        self._reader.close()
        self._writer.close()

    async def _queue(self, work: Callable[[Sql], T], *, writes: bool) -> T:
        self._waiting.append(job := _Job(work, writes))
        self._runner = self._runner or asyncio.create_task(self._run_the_waiting())
        await job.done.wait()
        if job.error:
            raise job.error
        for fact in job.announced:
            for watcher in self.watchers:
                watcher(fact)
        result: T = job.result
        return result

    async def _run_the_waiting(self) -> None:
        try:
            while jobs := self._waiting:
                self._waiting = []
                try:
                    await self._on_the_thread(_run_all, jobs)
                except Exception as error:  # such as that the database is closed
                    for job in jobs:
                        job.error = error
                for job in jobs:
                    job.done.set()
        finally:
            self._runner = None

    async def _on_the_thread(self, work: Callable[..., None], *args: object) -> None:
        await asyncio.get_running_loop().run_in_executor(self._thread, work, self._writer, *args)


def _run_all(sql: Sql, jobs: list[_Job]) -> None:
    # Apart, so that a database which takes no writes can still be read.
    if writers := [job for job in jobs if job.writes]:
        _run_together(sql, "BEGIN IMMEDIATE", writers)
    if readers := [job for job in jobs if not job.writes]:
        _run_together(sql, "BEGIN", readers)


def _run_together(sql: Sql, begin: str, jobs: list[_Job]) -> None:
    try:
        sql.execute(begin)
        for job in jobs:
            _run_one(sql, job)
        sql.commit()
    except sqlite3.Error as error:
        sql.rollback()
        for job in jobs:
            # A refusal may rest on an earlier job's write, which has now not happened.
            job.error = _explained(error)


def _run_one(sql: Sql, job: _Job) -> None:
    sql.execute("SAVEPOINT job")
    sql.announced = job.announced
    try:
        job.result = job.context.run(job.work, sql)
    except Exception as error:
        if not sql.in_transaction:
            raise  # SQLite has taken back everything, as it may when the disk is full
        job.error = _explained(error)
        sql.execute("ROLLBACK TO job")
    sql.execute("RELEASE job")


def _empty_the_log(sql: Sql) -> None:
    # Waiting for a reader would hold up every game.
    patience = sql.value("PRAGMA busy_timeout")
    sql.all("PRAGMA busy_timeout = 0")
    with suppress(sqlite3.OperationalError):
        sql.all("PRAGMA wal_checkpoint(TRUNCATE)")
    sql.all(f"PRAGMA busy_timeout = {patience}")


def _explained(error: Exception) -> Exception:
    return Unavailable(str(error)) if isinstance(error, sqlite3.OperationalError) else error
