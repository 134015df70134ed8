"""Finding matches. The database decides; the cache only saves replaying."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

from cachetools import LRUCache

from bot.core.db.errors import Conflict, Unavailable
from bot.core.errors import NotAllowed
from bot.features.matches.model.match import Match
from bot.features.matches.model.stored import Listing
from bot.features.members.model import Person
from bot.stores import Store

CACHED_MATCHES = 2048


class Matches:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._cache: LRUCache[int, Match] = LRUCache(CACHED_MATCHES)
        self.watchers: list[Callable[[Match], None]] = []
        """Each is told of every match that is written."""

    async def get(self, number: int) -> Match:
        version = await self._store.matches.version(number)
        if version is None:
            raise NotAllowed("no_such_game")
        match = self._cache.get(number)
        if match is None or match.stored.version != version:
            match = self._cache[number] = Match.replayed(await self._store.matches.load(number))
        return match

    async def change(self, number: int, attempt: Callable[[Match], Awaitable[Match]]) -> Match:
        """Decide on a match and write it. If another write came between, decide afresh."""
        while True:
            with suppress(Conflict):
                return self.written(await attempt(await self.get(number)))

    def written(self, match: Match) -> Match:
        self._cache[match.number] = match
        for watcher in self.watchers:
            watcher(match)
        return match

    async def note_name(self, match: Match, person: Person) -> None:
        """Before a player acts, so that the match as it is next written has their present name."""
        names = person.name, person.username
        own = (seat.member for seat in match.stored.seats if seat.member.user_id == person.user_id)
        if any((member.name, member.username) != names for member in own):
            with suppress(Unavailable):
                await self._store.members.rename(person)

    def known_to_be_live(self, number: int) -> bool:
        """As it was when last read. It costs no query."""
        match = self._cache.get(number)
        return bool(match and match.stored.countdown)

    def known_to_have_computers(self, number: int) -> bool:
        """In a game that was running when it was last read."""
        return self.known_to_be_live(number) and bool(self._cache[number].computers)

    async def live(self, guild_id: int, user_id: int) -> list[Listing]:
        return await self._store.matches.live(guild_id, user_id)

    async def live_in(self, guild_id: int, channel_id: int | None) -> list[int]:
        return await self._store.matches.live_in(guild_id, channel_id)

    async def of_user(self, user_id: int) -> list[Match]:
        """A user's running games in every server."""
        numbers = await self._store.matches.being_played_by(user_id)
        return [await self.get(number) for number in numbers.values()]

    async def in_channel(self, user_id: int, channel_id: int) -> Match:
        numbers = await self._store.matches.being_played_by(user_id)
        if channel_id in numbers:
            return await self.get(numbers[channel_id])
        if numbers:
            raise NotAllowed("game_elsewhere", channel_id=next(reversed(numbers)))
        raise NotAllowed("no_game_here")
