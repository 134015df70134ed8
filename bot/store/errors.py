"""Why an operation of the store did not happen. None of them leaves anything half done."""

from bot.store.rows import Member


class CannotOpen(Exception):
    """The database cannot be used. The message is a sentence for the operator."""


class Unavailable(Exception):
    """The disk is full, the database is locked, or the like."""


class Conflict(Exception):
    """The match has changed since it was read."""


class Unfit(Exception):
    """The member cannot take a seat as things stand."""

    def __init__(self, member: Member) -> None:
        self.member = member


class Busy(Unfit):
    """The member is in another game in the channel."""


class Short(Unfit):
    """The member cannot cover what is to be held."""

    def __init__(self, member: Member, spendable: int) -> None:
        super().__init__(member)
        self.spendable = spendable
