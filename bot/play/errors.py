from bot.games import Refusal


class NotAllowed(Refusal):
    """Refused for who is asking, or for the state of the match or the ledger."""
