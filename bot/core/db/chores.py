"""What is left to do when the file is next opened, or the bot next connects."""

from collections.abc import Callable, Mapping

from bot.core.db.sql import Sql

Chores = Mapping[str, Callable[[Sql], None]]
"""By name, the work that a migration may ask for, since a script cannot do it."""


def due_chores(sql: Sql) -> tuple[str, ...]:
    return sql.column("SELECT name FROM chores")


def add_chore(sql: Sql, name: str) -> None:
    sql.change("REPLACE INTO chores VALUES (?)", name)


def remove_chore(sql: Sql, name: str) -> None:
    sql.change("DELETE FROM chores WHERE name = ?", name)
