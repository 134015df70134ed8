"""How fast one member may act."""

from cachetools import TTLCache

from bot.play.crowns import Clock
from bot.play.errors import NotAllowed

CHALLENGES = 6
WINDOW_SECONDS = 60


class ChallengeLimit:
    """A challenge pings someone, so nobody may send a stream of them."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._sent: TTLCache[int, list[int]] = TTLCache(10_000, WINDOW_SECONDS, timer=clock)

    def check(self, user_id: int) -> None:
        recent = self._recent(user_id)
        if len(recent) >= CHALLENGES:
            raise NotAllowed("too_many_challenges", limit=CHALLENGES, at=recent[0] + WINDOW_SECONDS)

    def count(self, user_id: int) -> None:
        self._sent[user_id] = [*self._recent(user_id), self._clock()]

    def _recent(self, user_id: int) -> list[int]:
        return [at for at in self._sent.get(user_id, []) if at > self._clock() - WINDOW_SECONDS]
