"""What admins do."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from bot.features.members.model import Member, Person


class ActionKind(StrEnum):
    GRANT = "grant"
    VOID = "void"
    """Of a running game."""
    REVERSAL = "reversal"
    SETTINGS = "settings"
    HIDE = "hide"
    """From the leaderboards, or the undoing of that."""
    SEASON = "season"
    """The end of one."""
    PRIZE = "prize"
    """For a tournament, and for those that follow it if it is weekly."""
    CANCELLATION = "cancellation"
    """Of a tournament."""
    FORFEIT_UNDONE = "forfeit_undone"


@dataclass(frozen=True)
class AdminRequest:
    """Who asks for an action, and why."""

    admin: Person
    request_id: int
    """The same for a repeat of the same request, which then changes nothing."""
    why: str


@dataclass(frozen=True)
class AdminAction:
    at: int
    kind: ActionKind
    admin: Member
    why: str
    member: Member | None
    number: int | None
    crowns: int
    """What was granted, or what the mint covered of a reversal."""
    changes: Mapping[str, object]
    """The settings' new values, whether the member is now `hidden`, which `tournament`, or a
    season's `number` and the balance that crowns were `reset_to`."""
