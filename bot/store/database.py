"""One connection, and transactions on it that neither mix nor stop halfway."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Sequence, Sized
from contextlib import suppress
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

import aiosqlite

from bot.store.errors import Unavailable

T = TypeVar("T")
P = ParamSpec("P")
Row = sqlite3.Row
APPLICATION_ID = int.from_bytes(b"Chlk")
PAGE = 500
BUSY_SECONDS = 2


def marks(values: Sized) -> str:
    """A placeholder for each."""
    return ", ".join("?" * len(values))


class Sql:
    """The statements of one transaction."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    async def all(self, query: str, *values: object) -> list[Row]:
        return list(await self._connection.execute_fetchall(query, values))

    async def first(self, query: str, *values: object) -> Row | None:
        return next(iter(await self.all(query, *values)), None)

    async def value(self, query: str, *values: object) -> Any:
        row = await self.first(query, *values)
        return None if row is None else row[0]

    async def column(self, query: str, *values: object) -> tuple[Any, ...]:
        return tuple(row[0] for row in await self.all(query, *values))

    async def paged(self, query: str) -> AsyncIterator[Row]:
        """A whole table by its `id`, without holding it all."""
        last = -1
        while rows := await self.all(f"{query} WHERE id > ? ORDER BY id LIMIT ?", last, PAGE):
            for row in rows:
                yield row
            last = rows[-1]["id"]

    async def change_each(self, statement: str, rows: Sequence[Sequence[object]]) -> None:
        if rows:
            await self._connection.executemany(statement, rows)

    async def change(self, statement: str, *values: object) -> int:
        """Returns how many rows it changed."""
        return (await self._connection.execute(statement, values)).rowcount

    async def insert(self, statement: str, *values: object) -> int:
        """Returns the new row's id."""
        return (await self._connection.execute(statement, values)).lastrowid or 0


class Database:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
        # Readers take it too: on one connection they would see a writer's unfinished half.
        self._lock = asyncio.Lock()

    async def run(self, begin: str, work: Callable[[Sql], Awaitable[T]]) -> T:
        # Shielded, since aiosqlite carries out a cancelled statement and leaves it uncommitted.
        return await asyncio.shield(self._run(begin, work))

    async def _run(self, begin: str, work: Callable[[Sql], Awaitable[T]]) -> T:
        async with self._lock:
            try:
                await self._connection.execute(begin)
                result = await work(Sql(self._connection))
                await self._connection.commit()
            except BaseException as error:
                await self._connection.rollback()
                if isinstance(error, sqlite3.OperationalError):
                    raise Unavailable(str(error)) from error
                raise
            return result

    async def forget_the_past(self) -> None:
        """Empty the write-ahead log, which holds old copies of rows. A reader can prevent it."""
        async with self._lock:
            # Waiting for the reader would hold up every game.
            await self._connection.execute_fetchall("PRAGMA busy_timeout = 0")
            with suppress(sqlite3.OperationalError):
                await self._connection.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
            await self._connection.execute_fetchall(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000}")

    async def close(self) -> None:
        async with self._lock:
            await self._connection.close()


class Operations:
    """A group of whole operations. `reads` and `writes` give each its own transaction."""

    def __init__(self, database: Database) -> None:
        self.database = database


Group = TypeVar("Group", bound=Operations)
Work = Callable[Concatenate[Group, Sql, P], Awaitable[T]]
Operation = Callable[Concatenate[Group, P], Coroutine[Any, Any, T]]


def _transaction(begin: str, work: Work[Group, P, T]) -> Operation[Group, P, T]:
    @wraps(work)
    async def operation(self: Group, /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await self.database.run(begin, lambda sql: work(self, sql, *args, **kwargs))

    return operation


def reads(work: Work[Group, P, T]) -> Operation[Group, P, T]:
    return _transaction("BEGIN", work)


def writes(work: Work[Group, P, T]) -> Operation[Group, P, T]:
    return _transaction("BEGIN IMMEDIATE", work)
