"""How far a message has been pushed up its channel."""

from collections.abc import Collection

import discord
from cachetools import LRUCache

BURYING = 5
"""So many messages under a board bring it down when the turn changes."""
MOST_CHANNELS = 10_000


class ChannelActivity:
    """Only the ids of each channel's last messages are kept, and only in memory."""

    def __init__(self) -> None:
        self._last: LRUCache[tuple[int, int | None], tuple[int, ...]] = LRUCache(MOST_CHANNELS)
        """By channel, and by the one user who sees them if they are private."""

    def posted(self, channel_id: int, message_id: int, private_to: int | None = None) -> None:
        last = (*self._last.get((channel_id, private_to), ()), message_id)
        self._last[channel_id, private_to] = last[-2 * BURYING :]  # so that a few can be deleted

    def answered(self, interaction: discord.Interaction, *, with_picture: bool) -> None:
        """With a private note. One with a picture fills a phone's screen by itself."""
        for _ in range(BURYING if with_picture else 1):
            self.posted(interaction.channel_id or 0, interaction.id, interaction.user.id)

    def deleted(self, channel_id: int, message_ids: Collection[int]) -> None:
        if last := self._last.get((channel_id, None)):
            self._last[channel_id, None] = tuple(each for each in last if each not in message_ids)

    def under(self, channel_id: int, message_id: int, private_to: int | None = None) -> int:
        """How many public messages have come since, or how many of one user's private ones."""
        return sum(later > message_id for later in self._last.get((channel_id, private_to), ()))
