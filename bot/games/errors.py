"""Refusals. Each carries a reason code and data; the features have the sentences."""


class Refusal(Exception):
    """Something was asked for that cannot be done, and nothing has changed."""

    def __init__(self, reason: str, **data: object) -> None:
        # The data stays out of the message: it may hold a secret hand, and messages reach logs.
        super().__init__(reason)
        self.reason = reason
        self.data = data


class Unreadable(Refusal):
    """The text is not an action."""


class Illegal(Refusal):
    """The rules do not allow the action now."""


class BadRecord(Refusal):
    """The record names no game that exists, or its options are wrong."""


class RefusedAction(Refusal):
    """A record holds an action that cannot be played. `number` counts the actions from 1."""

    def __init__(self, number: int, cause: Refusal) -> None:
        super().__init__(cause.reason, **cause.data)
        self.number = number
