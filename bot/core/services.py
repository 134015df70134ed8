"""How the bot's parts find each other. Each is a class that is made once, from the `Core`."""

from collections.abc import Callable, Coroutine
from functools import cached_property, wraps
from random import Random, SystemRandom
from typing import Any, Concatenate, ParamSpec, TypeVar

from bot.core.background import Background
from bot.core.db.database import Database
from bot.core.db.sql import Sql

T = TypeVar("T")
P = ParamSpec("P")
S = TypeVar("S", bound="Service")
Clock = Callable[[], int]
"""Seconds since 1970, UTC."""


class Core:
    def __init__(
        self, db: Database, clock: Clock, dice: Random | None = None, *, rate_limits: bool = True
    ) -> None:
        self.db, self.clock, self.dice = db, clock, dice or SystemRandom()
        self.rate_limits = rate_limits
        self.background = Background()
        self._parts: dict[object, Any] = {}

    def get(self, kind: Callable[["Core"], T]) -> T:
        if kind not in self._parts:
            self._parts[kind] = kind(self)
        part: T = self._parts[kind]
        return part

    async def aclose(self) -> None:
        self.background.close()
        await self.db.close()


class Service:
    def __init__(self, core: Core) -> None:
        self.core, self.db, self.clock = core, core.db, core.clock


def needs(kind: Callable[[Core], T]) -> "cached_property[T]":
    """An attribute of a service that is another part: `_matches = needs(Matches)`."""
    return cached_property(lambda self: self.core.get(kind))


def transaction(
    method: Callable[Concatenate[S, Sql, P], T],
) -> Callable[Concatenate[S, P], Coroutine[Any, Any, T]]:
    """A method that runs whole on the database's thread. If it raises, nothing is stored."""

    @wraps(method)
    async def run(self: S, /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await self.db.write(lambda sql: method(self, sql, *args, **kwargs))

    return run


def add_once(table: dict[str, T], name: str, value: T) -> None:
    """For names that all features share, where a second would quietly replace the first."""
    if table.setdefault(name, value) != value:
        raise ValueError(f"Two features use the name {name!r}: give the newer one another.")
