"""Telling a thumb's bounce from a tap that was aimed."""

from collections.abc import Hashable
from dataclasses import dataclass
from datetime import datetime, timedelta

import discord
from cachetools import LRUCache

TOO_SOON = timedelta(milliseconds=500)
"""A bounce comes within 400 ms. An edit must reach the phone, and be read, before a real tap."""
REMEMBERED = 512
"""Several times as many taps as the bot can take in `TOO_SOON`."""


@dataclass(frozen=True, repr=False)
class _Tap:
    at: datetime
    buttons: int
    """A hash of the buttons that were aimed at. Their ids can tell of a half-thrown hand."""
    pressed: int
    """And of the one that was hit."""


class DoubleTaps:
    def __init__(self) -> None:
        self._last: LRUCache[tuple[int, Hashable], _Tap] = LRUCache(REMEMBERED)

    def is_one(self, interaction: discord.Interaction, custom_id: str, game: int) -> bool:
        """Whether this tap fell on buttons that the member's last one has only just brought.

        On a private message, the same button again is one too.
        """
        if not (message := interaction.message):
            return False
        rows = (row for row in message.components if isinstance(row, discord.ActionRow))
        buttons = hash(frozenset([custom_id, *(b.custom_id for r in rows for b in r.children)]))
        # A board that has come down is a new message, in the same place on the screen.
        is_board = game and message.attachments and not message.flags.ephemeral
        where = (message.channel.id, game) if is_board else message.id
        key, now = (interaction.user.id, where), discord.utils.utcnow()
        last = self._last.get(key)
        # A third bounce is no better aimed than the second.
        last = last if last and abs(now - last.at) < TOO_SOON else None
        aimed_at = last.buttons if last else buttons
        self._last[key] = _Tap(now, aimed_at, hash(custom_id))
        repeated = bool(last and last.pressed == hash(custom_id))
        return aimed_at != buttons or (repeated and message.flags.ephemeral)
