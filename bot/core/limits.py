"""How fast one member may act."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from cachetools import TTLCache

from bot.core.errors import NotAllowed
from bot.features.crowns.service import Clock

CHALLENGES = 6
"""A challenge pings someone."""
REPLAYS = 4
"""A replay takes seconds to make, and all servers wait in one line."""
HINTS = 20
"""A hint takes time from the computer's games in all servers."""
EXPORTS = 2
"""An export replays a member's every game."""
WINDOW_SECONDS = 60
ACTS = 20
"""Taps, commands and DMs together, in a moment. Nobody who reads the board taps so fast."""
MOMENT_SECONDS = 5

Refuse = Callable[[int, int], NotAllowed]


def too_many_challenges(limit: int, at: int) -> NotAllowed:
    return NotAllowed("too_many_challenges", limit=limit, at=at)


def too_many_replays(limit: int, at: int) -> NotAllowed:
    return NotAllowed("too_many_replays", limit=limit, at=at)


def too_many_hints(limit: int, at: int) -> NotAllowed:
    return NotAllowed("too_many_hints", limit=limit, at=at)


def too_many_exports(limit: int, at: int) -> NotAllowed:
    return NotAllowed("too_many_exports", limit=limit, at=at)


def too_fast(limit: int, at: int) -> NotAllowed:
    return NotAllowed("too_fast", limit=limit, seconds=MOMENT_SECONDS)


class Limit:
    """So many in `seconds` for each user, after which `refuse` is given the limit and its end."""

    def __init__(
        self, most: int, refuse: Refuse, clock: Clock, *, on: bool, seconds: int = WINDOW_SECONDS
    ) -> None:
        self._seconds = seconds
        self._most = most
        self._refuse = refuse
        self._clock = clock
        self._on = on
        self._sent: TTLCache[int, list[int]] = TTLCache(10_000, seconds, timer=clock)

    def count(self, user_id: int) -> None:
        now, sent = self._clock(), self._sent.get(user_id, [])
        sent[:] = [at for at in sent if at > now - self._seconds]
        if self._on and len(sent) >= self._most:
            raise self._refuse(self._most, sent[0] + self._seconds)
        sent.append(now)
        self._sent[user_id] = sent

    @contextmanager
    def counting(self, user_id: int) -> Iterator[None]:
        """Counted beforehand, for those that arrive together; taken back if it is refused."""
        self.count(user_id)
        sent = self._sent[user_id]
        now = sent[-1]
        try:
            yield
        except Exception:
            if now in sent:
                sent.remove(now)
            raise
