"""Carrying out whole operations on SQLite's thread, with one commit for all that write."""

import sqlite3
from collections.abc import Awaitable, Callable
from contextvars import Context, copy_context
from dataclasses import dataclass, field
from typing import Any, TypeVar

from bot.core.db.errors import Unavailable
from bot.core.db.sql import Sql

T = TypeVar("T")


@dataclass(repr=False)
class Job:
    work: Callable[[Sql], Awaitable[Any]]
    writes: bool
    result: Any = None
    error: Exception | None = None
    context: Context = field(default_factory=copy_context)
    """The caller's, as `asyncio.to_thread` keeps it. A simulated clock lives there."""


def carry_out(sqlite: sqlite3.Connection, jobs: list[Job]) -> None:
    # Apart, so that a database which takes no writes can still be read.
    if writers := [job for job in jobs if job.writes]:
        _together(sqlite, "BEGIN IMMEDIATE", writers)
    if readers := [job for job in jobs if not job.writes]:
        _together(sqlite, "BEGIN", readers)


def _together(sqlite: sqlite3.Connection, begin: str, jobs: list[Job]) -> None:
    try:
        sqlite.execute(begin)
        for job in jobs:
            _attempt(sqlite, job)
        sqlite.commit()
    except sqlite3.Error as error:
        sqlite.rollback()
        for job in jobs:
            # A refusal may rest on an earlier job's write, which has now not happened.
            job.error = _explained(error)


def _attempt(sqlite: sqlite3.Connection, job: Job) -> None:
    if job.writes:
        sqlite.execute("SAVEPOINT job")
    try:
        job.result = job.context.run(at_once, job.work(Sql(sqlite)))
    except Exception as error:
        if not sqlite.in_transaction:
            raise  # SQLite has taken back everything, as it may when the disk is full
        job.error = _explained(error)
        if job.writes:
            sqlite.execute("ROLLBACK TO job")
    if job.writes:
        sqlite.execute("RELEASE job")


def at_once(work: Awaitable[T]) -> T:
    """On SQLite's own connection its statements do not wait, so its first step is its last."""
    steps = work.__await__()
    try:
        next(steps)
    except StopIteration as done:
        result: T = done.value
        return result
    steps.close()
    raise RuntimeError("An operation of the store awaited something other than SQL.")


def _explained(error: Exception) -> Exception:
    return Unavailable(str(error)) if isinstance(error, sqlite3.OperationalError) else error
