"""Members' crowns."""

from collections.abc import Callable

from bot.store import Store
from bot.store.rows import Balance, Member, Person

STARTING_BALANCE = 1000
HIGHEST_STAKE = 1000

Clock = Callable[[], int]
"""Seconds since 1970, UTC."""


class Crowns:
    def __init__(self, store: Store, clock: Clock) -> None:
        self._store = store
        self._clock = clock

    async def enrol(self, person: Person) -> Member:
        return await self._store.members.enrol(person, STARTING_BALANCE, self._clock())

    async def balance(self, person: Person) -> Balance:
        """Looking someone up stores nothing about them: a newcomer has what they would get."""
        return await self._store.members.balance(person) or Balance(STARTING_BALANCE, 0)
