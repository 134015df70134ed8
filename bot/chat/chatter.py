"""How far a message has been pushed up its channel."""

from collections import deque
from collections.abc import Collection

from cachetools import LRUCache

BURYING = 5
MOST_CHANNELS = 10_000


class Chatter:
    """Only the ids of each channel's last messages are kept, and only in memory."""

    def __init__(self) -> None:
        self._last: LRUCache[int, deque[int]] = LRUCache(MOST_CHANNELS)

    def posted(self, channel_id: int, message_id: int) -> None:
        # More than it takes, so that a few can be deleted.
        self._last.setdefault(channel_id, deque(maxlen=2 * BURYING)).append(message_id)

    def deleted(self, channel_id: int, message_ids: Collection[int]) -> None:
        last = self._last.get(channel_id) or deque()
        for message_id in set(last).intersection(message_ids):
            last.remove(message_id)

    def buries(self, channel_id: int, message_id: int) -> bool:
        return sum(later > message_id for later in self._last.get(channel_id, ())) >= BURYING
