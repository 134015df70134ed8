"""Why an operation of the store did not happen. None of them leaves anything half done."""

from bot.features.members.model import Member


class CannotOpen(Exception):
    """The database cannot be used. The message is a sentence for the operator."""


class Unavailable(Exception):
    """The disk is full, the database is locked, or the like."""


class Conflict(Exception):
    """The match has changed since it was read."""


class CannotJoin(Exception):
    """The member cannot take a seat as things stand."""

    def __init__(self, member: Member) -> None:
        self.member = member


class Busy(CannotJoin):
    """The member is in another game in the channel."""


class Leaving(CannotJoin):
    """The member's data is deleted, or is to be once their games are over."""


class InsufficientCrowns(CannotJoin):
    """The member cannot cover what is to be held or paid."""

    def __init__(self, member: Member, spendable: int) -> None:
        super().__init__(member)
        self.spendable = spendable


class BalanceLimit(Exception):
    """A gift or a grant would take its receiver past the most that they may have."""

    def __init__(self, room: int) -> None:
        self.room = room
