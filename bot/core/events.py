"""Trying a match's messages again after a passing fault."""

import asyncio
from collections.abc import Awaitable, Callable

from bot.core.background import Background

FIRST_WAIT_SECONDS = 10
LONGEST_WAIT_SECONDS = 60


class Retries:
    def __init__(self, attempt: Callable[[int], Awaitable[None]], background: Background) -> None:
        self._attempt = attempt
        self._waits: dict[int, int] = {}
        self._pending: set[int] = set()
        self._background = background

    def later(self, number: int) -> None:
        """Try again, after twice as long as the last time."""
        if number not in self._pending:
            wait = self._waits.get(number, FIRST_WAIT_SECONDS)
            self._waits[number] = min(2 * wait, LONGEST_WAIT_SECONDS)
            self._pending.add(number)
            asyncio.get_running_loop().call_later(wait, self._due, number)

    def forget(self, number: int) -> None:
        self._waits.pop(number, None)

    def _due(self, number: int) -> None:
        self._pending.remove(number)
        self._background.start_on(number, self._attempt)
