"""SQLite's connection, with short ways to ask it."""

import sqlite3
from collections.abc import Iterable, Sized
from pathlib import Path
from typing import Any

Row = sqlite3.Row


class Sql(sqlite3.Connection):
    def __init__(self, address: str, timeout: float = 0) -> None:
        """Transactions are begun by hand. It may be handed to another thread."""
        super().__init__(address, timeout, isolation_level=None, check_same_thread=False, uri=True)
        self.row_factory = Row
        self.announced: list[object] = []
        """What `Database.watchers` are told if the present operation commits."""

    def all(self, query: str, *values: object) -> list[Row]:
        return self.execute(query, values).fetchall()

    def first(self, query: str, *values: object) -> Row | None:
        return next(iter(self.all(query, *values)), None)

    def value(self, query: str, *values: object) -> Any:
        row = self.first(query, *values)
        return None if row is None else row[0]

    def column(self, query: str, *values: object) -> tuple[Any, ...]:
        return tuple(row[0] for row in self.all(query, *values))

    def change(self, statement: str, *values: object) -> int:
        """Returns how many rows it changed."""
        return self.execute(statement, values).rowcount

    def insert(self, statement: str, *values: object) -> int:
        """Returns the new row's id."""
        return self.execute(statement, values).lastrowid or 0

    def insert_row(self, table: str, /, **columns: object) -> int:
        statement = f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({marks(columns)})"
        return self.insert(statement, *columns.values())


def marks(values: Sized) -> str:
    """A placeholder for each."""
    return ", ".join("?" * len(values))


def assignments(columns: Iterable[str]) -> str:
    """For an UPDATE, with a placeholder for each."""
    return ", ".join(f"{column} = ?" for column in columns)


def address(path: Path, mode: str) -> str:
    return f"{path.resolve().as_uri()}?mode={mode}"
