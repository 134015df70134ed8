"""One connection, and transactions on it that neither mix nor stop halfway."""

import asyncio
import sqlite3
from collections.abc import Awaitable, Callable, Coroutine, Sized
from contextlib import suppress
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

import aiosqlite

from bot.core.db.batches import Job, at_once, carry_out
from bot.core.db.sql import PAGE as PAGE
from bot.core.db.sql import Row as Row
from bot.core.db.sql import Sql as Sql
from bot.core.db.sql import on_its_thread

T = TypeVar("T")
P = ParamSpec("P")
APPLICATION_ID = int.from_bytes(b"Chlk")
BUSY_SECONDS = 2


def marks(values: Sized) -> str:
    """A placeholder for each."""
    return ", ".join("?" * len(values))


class Database:
    """Operations that come while others are under way go to SQLite's thread together."""

    def __init__(
        self, connection: aiosqlite.Connection, window: sqlite3.Connection | None = None
    ) -> None:
        """The `window` is read-only and waits for no lock, so the event loop may use it."""
        self._connection = connection
        self._window = window
        self._forgetting = 0
        self._waiting: list[tuple[Job, asyncio.Future[Any]]] = []
        self._carrier: asyncio.Task[None] | None = None

    async def run(self, begin: str, work: Callable[[Sql], Awaitable[T]]) -> T:
        """All of `work` or none, even if the caller is cancelled. It may await only its `Sql`."""
        result: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append((Job(work, writes=begin != "BEGIN"), result))
        if not self._carrier:
            self._carrier = asyncio.create_task(self._carry())
        return await result

    async def glance(self, work: Callable[[Sql], Awaitable[T]]) -> T:
        """One lookup by a key, which takes a tenth as long as crossing to the thread for it."""
        if self._window and not self._forgetting:
            with suppress(sqlite3.OperationalError):
                return at_once(work(Sql(self._window)))
        return await self.run("BEGIN", work)

    async def _carry(self) -> None:
        try:
            while self._waiting:
                batch, self._waiting = self._waiting, []
                await self._hand_over(batch)
        finally:
            self._carrier = None

    async def _hand_over(self, batch: list[tuple[Job, asyncio.Future[Any]]]) -> None:
        jobs = [job for job, _ in batch]
        try:
            await on_its_thread(self._connection, lambda sqlite: carry_out(sqlite, jobs))
        except Exception as error:  # such as that the connection is closed
            for job in jobs:
                job.error = error
        for job, result in batch:
            if result.cancelled():
                continue
            if job.error:
                result.set_exception(job.error)
            else:
                result.set_result(job.result)

    async def forget_the_past(self) -> None:
        """Empty the write-ahead log, which holds old copies of rows. A reader can prevent it."""

        def empty_the_log(sqlite: sqlite3.Connection) -> None:
            # Waiting for the reader would hold up every game.
            sqlite.execute("PRAGMA busy_timeout = 0").fetchall()
            with suppress(sqlite3.OperationalError):
                sqlite.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
            sqlite.execute(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000}").fetchall()

        self._forgetting += 1
        try:
            await on_its_thread(self._connection, empty_the_log)
        finally:
            self._forgetting -= 1

    async def close(self) -> None:
        if self._carrier:
            await asyncio.wait([self._carrier])
        # First, since only a writer that is the last to close folds the log into the file.
        if window := self._window:
            self._window = None
            window.close()
        await self._connection.close()


class Operations:
    """A group of whole operations. `glances`, `reads` and `writes` make each one whole."""

    def __init__(self, database: Database) -> None:
        self.database = database


Group = TypeVar("Group", bound=Operations)
Work = Callable[Concatenate[Group, Sql, P], Awaitable[T]]
Operation = Callable[Concatenate[Group, P], Coroutine[Any, Any, T]]


def _operation(
    work: Work[Group, P, T], run: Callable[[Database, Callable[[Sql], Awaitable[T]]], Awaitable[T]]
) -> Operation[Group, P, T]:
    @wraps(work)
    async def operation(self: Group, /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await run(self.database, lambda sql: work(self, sql, *args, **kwargs))

    return operation


def glances(work: Work[Group, P, T]) -> Operation[Group, P, T]:
    return _operation(work, Database.glance)


def reads(work: Work[Group, P, T]) -> Operation[Group, P, T]:
    return _operation(work, lambda database, whole: database.run("BEGIN", whole))


def writes(work: Work[Group, P, T]) -> Operation[Group, P, T]:
    return _operation(work, lambda database, whole: database.run("BEGIN IMMEDIATE", whole))
