"""What members do with their crowns."""

import logging
from collections.abc import Callable

from bot.core.db.errors import BalanceLimit, InsufficientCrowns, Leaving, Unavailable
from bot.core.errors import NotAllowed, leaving, no_room
from bot.core.paging import Page
from bot.features.crowns.model import MOST_CROWNS, Balance, Daily, Entry
from bot.features.members.model import Member, Person
from bot.stores import Store

log = logging.getLogger(__name__)

Clock = Callable[[], int]
"""Seconds since 1970, UTC."""


class Crowns:
    def __init__(self, store: Store, clock: Clock) -> None:
        self._store = store
        self._clock = clock

    async def enrol(self, person: Person) -> Member:
        return await self._store.members.enrol(person, self._clock())

    async def drop_in(self, person: Person) -> None:
        """The look-up that follows does not need it, so it may fail."""
        try:
            await self._store.members.drop_in(person, self._clock())
        except Unavailable as error:
            log.warning("a look-up goes on, though the database takes no writes: %s", error)

    async def balance(self, person: Person) -> Balance:
        """Looking someone up stores nothing about them."""
        return await self._store.crowns.balance(person, self._clock())

    async def daily_is_due(self, person: Person) -> bool:
        return await self._store.crowns.daily_is_due(person, self._clock())

    async def statement(self, guild_id: int, user_id: int, page: int, length: int) -> Page[Entry]:
        return await self._store.crowns.statement(guild_id, user_id, page, length)

    async def daily(self, person: Person, request_id: int) -> Daily:
        settings = await self._store.servers.settings(person.guild_id)
        if not settings.daily_amount:
            raise NotAllowed("dailies_off")
        if until := settings.too_new_until(person, self._clock()):
            raise NotAllowed("account_too_new", at=until)
        return await self._store.crowns.daily(person, request_id, self._clock())

    async def give(self, by: Person, to: Person, crowns: int, request_id: int) -> None:
        if not (await self._store.servers.settings(by.guild_id)).gifts:
            raise NotAllowed("gifts_off")
        if to.user_id == by.user_id:
            raise NotAllowed("gift_to_self")
        if not 0 < crowns <= MOST_CROWNS:
            raise NotAllowed("gift_out_of_range", high=MOST_CROWNS)
        try:
            await self._store.crowns.give(by, to, crowns, request_id, self._clock())
        except InsufficientCrowns as short:
            if held := (await self.balance(by)).held:
                raise NotAllowed("crowns_held", spendable=short.spendable, held=held) from None
            raise NotAllowed("cannot_give", spendable=short.spendable) from None
        except BalanceLimit as full:
            raise no_room(full, to.name) from None
        except Leaving as unfit:
            raise leaving(unfit, by.user_id) from None
