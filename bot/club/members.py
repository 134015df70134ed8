"""Who people are."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Person:
    """Someone in a server, as Discord presents them."""

    guild_id: int
    guild_name: str
    user_id: int
    name: str
    username: str
    registered_at: int
    """When their Discord account was made."""


@dataclass(frozen=True)
class Member:
    id: int
    user_id: int | None
    """`None`, with empty names, once their data is deleted."""
    name: str
    username: str
    bot_id: int | None = None
    """For a computer, which has no user. Its name is the letter that tells it from others."""

    @property
    def is_computer(self) -> bool:
        return self.bot_id is not None
