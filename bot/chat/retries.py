"""Trying a match's messages again after a passing fault."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any

from bot.chat.background import Background

FIRST_WAIT_SECONDS = 10
LONGEST_WAIT_SECONDS = 600


class Retries:
    def __init__(self, attempt: Callable[[int], Coroutine[Any, Any, None]]) -> None:
        self._attempt = attempt
        self._waits: dict[int, int] = {}
        self._timers: dict[int, asyncio.TimerHandle] = {}
        self._background = Background()

    def later(self, number: int) -> None:
        """Try again, after twice as long as the last time."""
        if number not in self._timers:
            wait = self._waits.get(number, FIRST_WAIT_SECONDS)
            self._waits[number] = min(2 * wait, LONGEST_WAIT_SECONDS)
            self._timers[number] = asyncio.get_running_loop().call_later(wait, self._due, number)

    def forget(self, number: int) -> None:
        self._waits.pop(number, None)

    def close(self) -> None:
        for timer in self._timers.values():
            timer.cancel()
        self._background.close()

    def _due(self, number: int) -> None:
        del self._timers[number]
        self._background.start_on(number, self._attempt)
