"""The statements of one transaction."""

import sqlite3
from collections.abc import AsyncIterator, Callable, Sequence
from typing import Any, TypeVar

import aiosqlite

T = TypeVar("T")
Row = sqlite3.Row
PAGE = 500


async def on_its_thread(
    connection: aiosqlite.Connection, call: Callable[[sqlite3.Connection], T]
) -> T:
    """aiosqlite's public methods each cross to its thread, which costs more than most queries."""
    result: T = await connection._execute(call, connection._conn)  # type: ignore[no-untyped-call]
    return result


class Sql:
    def __init__(self, connection: aiosqlite.Connection | sqlite3.Connection) -> None:
        """With SQLite's own connection, it is used on that one's thread and never waits."""
        self._connection = connection

    async def all(self, query: str, *values: object) -> list[Row]:
        return await self._do(lambda sqlite: sqlite.execute(query, values).fetchall())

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
            await self._do(lambda sqlite: sqlite.executemany(statement, rows).rowcount)

    async def change(self, statement: str, *values: object) -> int:
        """Returns how many rows it changed."""
        return await self._do(lambda sqlite: sqlite.execute(statement, values).rowcount)

    async def insert(self, statement: str, *values: object) -> int:
        """Returns the new row's id."""
        return await self._do(lambda sqlite: sqlite.execute(statement, values).lastrowid) or 0

    async def _do(self, call: Callable[[sqlite3.Connection], T]) -> T:
        if isinstance(self._connection, sqlite3.Connection):
            return call(self._connection)
        return await on_its_thread(self._connection, call)
