"""Deleting a member's data, which waits until their last board has been posted."""

import logging
from contextlib import suppress

from bot.core.refusals import NotAllowed
from bot.core.services import Service, needs
from bot.features.challenges.service.lobbies import Lobbies
from bot.features.members.model import Person
from bot.features.privacy import store

log = logging.getLogger(__name__)


class Privacy(Service):
    _lobbies = needs(Lobbies)

    async def leave(self, person: Person, digest: str) -> None:
        """Ask for deletion, which `erase_due` carries out."""
        for number in (await self.db.write(store.leave, person, digest)).challenges:
            with suppress(NotAllowed):  # it has closed meanwhile
                await self._lobbies.withdraw(number, person.user_id, leaving=True)

    async def forget(self, user_id: int) -> tuple[int, int]:
        """In every server. Returns in how many they were stored, and in how many they still are."""
        stored = await self.db.write(store.leave_everywhere, user_id)
        await self.erase_due()
        return stored, await self.db.write(store.leave_everywhere, user_id)

    async def erase_preferences(self, user_id: int) -> bool:
        if erased := await self.db.write(store.erase_preferences, user_id):
            await self.db.empty_the_log()
        return erased

    async def erase_due(self, asker: Person | None = None) -> None:
        if erased := await self.db.write(store.erase_due, self.clock(), asker):
            await self.db.empty_the_log()
            log.info("members whose data was deleted at their request: %d", erased)
