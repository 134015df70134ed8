"""Accounts and payments, as the audit compares them."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Account:
    guild_id: int
    kind: str
    member_id: int | None
    user_id: int | None
    match_id: int | None
    tournament_id: int | None
    balance: int
    held: int
    recomputed: int
    """What its transfers add up to."""
    wrong_line: int | None
    """The first of its statement that does not follow from the one before."""
    lines_missing: int


@dataclass(frozen=True)
class Payment:
    """A transfer to or from a member, for a game."""

    reason: str
    member_id: int | None
    crowns: int
    """Positive toward the member."""
    left: int | None = field(default=None, compare=False)
    """What the member had to spend after it, if they paid it."""
