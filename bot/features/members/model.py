"""Who people are."""

import hashlib
from dataclasses import dataclass, replace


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


@dataclass(frozen=True)
class Ties:
    """What a deletion of a member's data would take, and what it would wait for."""

    member_id: int
    wealth: int
    size: tuple[int, int]
    """How many transfers and matches they have."""
    games: tuple[int, ...]
    """Running ones, even if the member has dropped out."""
    challenges: tuple[int, ...]
    leaving: bool

    @property
    def digest(self) -> str:
        """A confirmation carries it, and holds only while it is the same."""
        state = repr(replace(self, leaving=False)).encode()
        return hashlib.blake2s(state, digest_size=8).hexdigest()
