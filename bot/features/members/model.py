"""Who people are."""

from dataclasses import dataclass

from bot.core.calendar import DAY
from bot.core.refusals import NotAllowed

IDLE_AFTER = 90 * DAY
"""Then a member leaves the all-time leaderboards, until they come back."""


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
    locale: str | None = None
    """Their client's, which Discord tells only of whoever is acting."""
    server_locale: str | None = None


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


class CannotJoin(Exception):
    """The member cannot take a seat, or be paid, as things stand."""

    def __init__(self, member: Member) -> None:
        self.member = member


class Leaving(CannotJoin):
    """The member's data is deleted, or is to be once their games are over."""

    def refusal(self, asker: int | None) -> NotAllowed:
        if self.member.user_id is None:
            return NotAllowed("other_has_left")
        if self.member.user_id == asker:
            return NotAllowed("you_are_leaving")
        return NotAllowed("other_is_leaving", name=self.member.name)
