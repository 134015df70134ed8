"""Holding a challenge against its server's settings."""

from collections.abc import Collection

from bot.core.errors import NotAllowed
from bot.features.servers.model import ServerSettings


def check_stake(settings: ServerSettings, stake: int) -> None:
    if stake and not settings.wagers:
        raise NotAllowed("wagers_off")
    if not 0 <= stake <= settings.highest_stake:
        raise NotAllowed("stake_out_of_range", high=settings.highest_stake)


def check_channel(settings: ServerSettings, place: Collection[int]) -> None:
    """`place` is a channel, and its parent too if it is a thread."""
    if settings.channels and not any(each in settings.channels for each in place):
        raise NotAllowed("not_in_this_channel", channels=settings.channels)
