"""What `play` raises."""

from bot.games import Refusal


class NotAllowed(Refusal):
    """Refused for who is asking, or for the state of the match or the ledger."""


class Damaged(Exception):
    """A stored game cannot be replayed. The message is a sentence for the operator."""
