"""Finding matches. The database decides; the cache only saves replaying, and its names can lag."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

from cachetools import LRUCache

from bot.core.db.errors import Unavailable
from bot.core.refusals import NotAllowed
from bot.core.services import Core, Service
from bot.features.matches.model.match import Conflict, Match
from bot.features.matches.store.finding import being_played_by, version_of
from bot.features.matches.store.loading import load_match
from bot.features.members.model import Person
from bot.features.members.store import rename

CACHED_MATCHES = 2048


class Matches(Service):
    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self._cache: LRUCache[int, Match] = LRUCache(CACHED_MATCHES)

    async def get(self, number: int) -> Match:
        version = await self.db.look_up(version_of, number)
        if version is None:
            raise NotAllowed("no_such_game")
        match = self._cache.get(number)
        if match is None or match.stored.version != version:
            match = self._cache[number] = Match.replayed(await self.db.read(load_match, number))
        return match

    async def change(self, number: int, attempt: Callable[[Match], Awaitable[Match]]) -> Match:
        """Decide on a match and write it. If another write came between, decide afresh."""
        while True:
            with suppress(Conflict):
                match = self._cache[number] = await attempt(await self.get(number))
                return match

    async def note_name(self, match: Match, person: Person) -> None:
        """Before a player acts, so that the match as it is next written has their present name."""
        names = person.name, person.username
        own = (seat.member for seat in match.stored.seats if seat.member.user_id == person.user_id)
        if any((member.name, member.username) != names for member in own):
            with suppress(Unavailable):
                await self.db.write(rename, person)

    async def of_user(self, user_id: int) -> list[Match]:
        """A user's running games in every server."""
        numbers = await self.db.read(being_played_by, user_id)
        return [await self.get(number) for number in numbers.values()]

    async def in_channel(self, user_id: int, channel_id: int) -> Match:
        numbers = await self.db.read(being_played_by, user_id)
        if channel_id in numbers:
            return await self.get(numbers[channel_id])
        if numbers:
            raise NotAllowed("game_elsewhere", channel_id=next(reversed(numbers)))
        raise NotAllowed("no_game_here")
