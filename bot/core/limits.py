"""How fast one member may act."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

from cachetools import TTLCache

from bot.core.refusals import NotAllowed
from bot.core.services import Core


class Limit:
    def __init__(self, core: Core, most: int, reason: str, seconds: int) -> None:
        self._core, self._most, self._reason, self._seconds = core, most, reason, seconds
        self._sent: TTLCache[int, list[int]] = TTLCache(10_000, seconds, timer=core.clock)

    def count(self, user_id: int) -> None:
        now, seconds, sent = self._core.clock(), self._seconds, self._sent.get(user_id, [])
        sent[:] = [at for at in sent if at > now - seconds]
        if self._core.rate_limits and len(sent) >= self._most:
            raise NotAllowed(self._reason, limit=self._most, seconds=seconds, at=sent[0] + seconds)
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


def limit(reason: str, most: int, seconds: int = 60) -> "cached_property[Limit]":
    """An attribute of a service. The refusal's sentence may use `limit`, `seconds` and `at`."""
    return cached_property(lambda self: Limit(self.core, most, reason, seconds))
