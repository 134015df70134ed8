"""A member's own data in one server: a copy of it, and its deletion."""

import logging
from contextlib import suppress

from bot.core.db.errors import Conflict
from bot.core.errors import NotAllowed
from bot.core.limits import Limit
from bot.features.challenges.service.lobbies import Lobbies
from bot.features.crowns.service import Clock
from bot.features.matches.model.match import Match
from bot.features.members.model import Person, Ties
from bot.features.privacy.views.export import member_data
from bot.stores import Store

log = logging.getLogger(__name__)


class Privacy:
    def __init__(self, store: Store, lobbies: Lobbies, clock: Clock, exports: Limit) -> None:
        self._exports = exports
        self._store = store
        self._lobbies = lobbies
        self._clock = clock

    async def export(self, person: Person) -> dict[str, object]:
        with self._exports.counting(person.user_id):
            if not (dossier := await self._store.privacy.dossier(person)):
                raise NotAllowed("nothing_stored")
            # Past the cache, which a whole career would empty of running games.
            matches = (Match.replayed(await self._store.matches.load(n)) for n in dossier.matches)
            return await member_data(person.guild_id, dossier, matches)

    async def ties(self, person: Person) -> Ties | None:
        """`None` if nothing is stored about them."""
        return await self._store.privacy.ties(person)

    async def leave(self, person: Person, digest: str) -> tuple[int, ...]:
        """Ask for deletion, which `erase_the_free` carries out. Returns the challenges left."""
        try:
            ties = await self._store.privacy.leave(person, digest)
        except Conflict:
            raise NotAllowed("data_changed") from None
        if not ties:
            raise NotAllowed("nothing_stored")
        for number in ties.challenges:
            with suppress(NotAllowed):  # it has closed meanwhile
                await self._lobbies.withdraw(number, person.user_id, leaving=True)
        return ties.challenges

    async def stay(self, person: Person) -> bool:
        """Cancel any deletion that is waiting. Returns whether they are still stored."""
        return await self._store.privacy.stay(person)

    async def forget(self, user_id: int) -> tuple[int, int]:
        """In every server. Returns in how many they were stored, and in how many they still are."""
        stored = await self._store.privacy.leave_everywhere(user_id)
        await self.erase_the_free()
        return stored, await self._store.privacy.leave_everywhere(user_id)

    async def erase_the_free(self, asker: Person | None = None) -> None:
        if erased := await self._store.privacy.erase_the_free(self._clock(), asker):
            log.info("members whose data was deleted at their request: %d", erased)
