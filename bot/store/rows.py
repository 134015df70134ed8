"""What the store takes and gives."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

CHANNEL = 0
"""The seat number under which a match's message in its channel is kept."""


@dataclass(frozen=True)
class Person:
    """Someone in a server, as Discord presents them."""

    guild_id: int
    guild_name: str
    user_id: int
    name: str
    username: str


@dataclass(frozen=True)
class Member:
    id: int
    user_id: int | None
    name: str
    username: str


class Status(StrEnum):
    OPEN = "open"
    DECLINED = "declined"
    CANCELLED = "cancelled"
    RUNNING = "running"
    OVER = "over"


class Result(StrEnum):
    WON = "won"
    SHARED = "shared"
    LOST = "lost"
    VOID = "void"


@dataclass(frozen=True)
class Seat:
    member: Member
    playing: bool
    standing_order: str | None
    held: int
    result: Result | None
    crowns: int | None


@dataclass(frozen=True)
class Terms:
    """What a challenge offers."""

    game: str
    rules: int
    options: Mapping[str, object]
    stake: int
    cap: int | None


@dataclass(frozen=True, repr=False)
class StoredMatch:
    id: int
    guild_id: int
    guild_name: str
    channel_id: int
    terms: Terms
    challenger: Member
    invited: Member | None
    created_at: int
    status: Status
    version: int
    prompt: int
    seats: tuple[Seat, ...]
    actions: tuple[str, ...]
    """Secret hands included."""
    outcome: Mapping[str, object] | None


@dataclass(frozen=True)
class Settlement:
    """A game's outcome and, by seat, what came of it."""

    outcome: Mapping[str, object]
    results: tuple[Result, ...]
    crowns: tuple[int, ...]


@dataclass(frozen=True, repr=False)
class Progress:
    """Everything about a running match that a move can change."""

    actions: tuple[str, ...]
    prompt: int
    playing: tuple[bool, ...]
    standing_orders: tuple[str | None, ...]
    settlement: Settlement | None


@dataclass(frozen=True)
class Post:
    match_id: int
    seat: int
    channel_id: int | None
    message_id: int | None
    digest: str | None
    """Of what the message shows, so that one which would not change is left alone."""
    behind: bool
    closed: bool
    """A DM that Discord refused, and that is not tried again."""


@dataclass(frozen=True)
class Balance:
    spendable: int
    held: int


@dataclass(frozen=True)
class Standing:
    place: int
    member: Member
    score: int
    """Wins, or crowns."""
    shared: int = 0
    losses: int = 0
