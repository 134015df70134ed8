"""Finding a game to replay. It is handed over as stored, since playing it through takes time."""

from bot.core.errors import NotAllowed
from bot.core.limits import Limit
from bot.features.matches.model.stored import StoredMatch
from bot.stores import Store


class Replays:
    def __init__(self, store: Store, limit: Limit) -> None:
        self._store = store
        self.limit = limit

    async def numbered(self, guild_id: int | None, number: int) -> StoredMatch:
        """A game of that server; with `None`, of any."""
        known = await self._store.matches.version(number) is not None
        stored = await self._store.matches.load(number) if known else None
        if stored is None or guild_id not in (None, stored.guild_id):
            raise NotAllowed("no_such_number", number=number)
        if not stored.started:
            raise NotAllowed("nothing_to_replay", number=number)
        return stored

    async def own(self, guild_id: int, user_id: int, begun: str, count: int) -> list[StoredMatch]:
        """A member's games whose number begins so: the last to end first, and running ones last."""
        numbers = await self._store.matches.played_by(guild_id, user_id, begun, count)
        return [await self._store.matches.load(number) for number in numbers]

    async def last(self, guild_id: int, user_id: int) -> StoredMatch:
        for stored in await self.own(guild_id, user_id, "", 1):
            return stored
        raise NotAllowed("no_game_yet")
