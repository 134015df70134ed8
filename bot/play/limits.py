"""How fast one member may act."""

from collections.abc import Iterator
from contextlib import contextmanager

from cachetools import TTLCache

from bot.play.crowns import Clock
from bot.play.errors import NotAllowed

CHALLENGES = 6
WINDOW_SECONDS = 60


class ChallengeLimit:
    """A challenge pings someone, so nobody may send a stream of them."""

    def __init__(self, clock: Clock, *, on: bool) -> None:
        self._clock = clock
        self._on = on
        self._sent: TTLCache[int, list[int]] = TTLCache(10_000, WINDOW_SECONDS, timer=clock)

    @contextmanager
    def counting(self, user_id: int) -> Iterator[None]:
        """Counted beforehand, for those that arrive together; taken back if it is refused."""
        now, sent = self._clock(), self._sent.get(user_id, [])
        sent[:] = [at for at in sent if at > now - WINDOW_SECONDS]
        if self._on and len(sent) >= CHALLENGES:
            raise NotAllowed("too_many_challenges", limit=CHALLENGES, at=sent[0] + WINDOW_SECONDS)
        sent.append(now)
        self._sent[user_id] = sent
        try:
            yield
        except Exception:
            if now in sent:
                sent.remove(now)
            raise
