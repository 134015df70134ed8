"""The matches that were last used, so that a tap need not replay its game."""

import pickle

from cachetools import LRUCache

from bot.features.matches.model.match import Match

AS_OBJECTS, AS_BYTES = 256, 2048
"""The first is twice as many as can wait for an answer, so that no tap unpickles twice."""


class MatchCache:
    """All but the newest are pickled: that is smaller, and the garbage collector skips bytes."""

    def __init__(self) -> None:
        self._objects: LRUCache[int, Match] = LRUCache(AS_OBJECTS)
        self._bytes: LRUCache[int, bytes] = LRUCache(AS_BYTES)

    def get(self, number: int) -> Match | None:
        if number in self._bytes:
            self.keep(pickle.loads(self._bytes[number]))
        return self._objects.get(number)

    def keep(self, match: Match) -> Match:
        self._bytes.pop(match.number, None)
        if match.number not in self._objects and len(self._objects) == AS_OBJECTS:
            number, oldest = self._objects.popitem()
            self._bytes[number] = pickle.dumps(oldest)
        self._objects[match.number] = match
        return match
