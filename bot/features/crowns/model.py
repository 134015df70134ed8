"""Crowns: why they move, and what a member is shown of them."""

from dataclasses import dataclass
from enum import StrEnum

from bot.features.members.model import CannotJoin, Member

MOST_CROWNS = 1_000_000_000
"""No gift or grant takes a member past it. Everything else is always paid."""


class Reason(StrEnum):
    """Why crowns move. The view `proper_transfers` has the accounts that each may go between."""

    START = "start"
    DAILY = "daily"
    GIFT = "gift"
    HOLD = "hold"
    REFUND = "refund"
    WINNINGS = "winnings"
    GRANT = "grant"
    TAKE_BACK = "take_back"
    UNWON = "unwon"
    """From the winner of a reversed game to the mint."""
    UNLOST = "unlost"
    """From the mint to its loser."""
    ENTRY = "entry"
    """To a tournament's pot."""
    ENTRY_BACK = "entry_back"
    PRIZE_FUND = "prize_fund"
    """From the mint to a pot, as its tournament finishes."""
    PRIZE = "prize"
    FAREWELL = "farewell"
    """All that a member had when their data was deleted."""
    RESET = "reset"
    """To or from the mint at a season's end: what returns a member to the starting balance."""


@dataclass(frozen=True)
class Balance:
    spendable: int
    held: int
    start_unpaid: bool = False
    """Their starting balance is yet to be paid, and is in neither figure."""
    too_new_until: int | None = None
    """When their starting balance is due, if their account is too new for it."""

    @property
    def total(self) -> int:
        return self.spendable + self.held


@dataclass(frozen=True)
class Daily:
    paid: int
    """0 if they have had today's."""
    spendable: int
    next_at: int


@dataclass(frozen=True)
class Entry:
    """One line of a member's statement."""

    at: int
    reason: Reason
    crowns: int
    """Positive toward the member."""
    balance: int
    """What they had to spend after it."""
    game: str | None
    number: int | None
    other: Member | None
    """The giver or receiver of a gift, the admin who acted, or the one opponent."""
    lost: int
    """On the line of a stake, how much of it was lost."""
    why: str
    """In the admin's words."""
    season: int | None = None
    """The one whose end reset the crowns."""
    tournament: int | None = None
    tournament_name: str = ""


class InsufficientCrowns(CannotJoin):
    """The member cannot cover what is to be held or paid."""

    def __init__(self, member: Member, spendable: int) -> None:
        super().__init__(member)
        self.spendable = spendable
