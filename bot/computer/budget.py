"""The time and the dice that one choice may use."""

from collections.abc import Callable
from random import Random
from time import perf_counter

LONGEST_SECONDS = 1.0
_SPARE, _SPARE_SECONDS = 0.04, 0.001
"""For unwinding a search, freeing its tables and handing over its move."""


class OutOfTime(Exception):
    """The search gives up, and its last whole answer stands."""


class SearchBudget:
    def __init__(
        self,
        dice: Random,
        seconds: float = LONGEST_SECONDS,
        clock: Callable[[], float] = perf_counter,
    ) -> None:
        self.dice = dice
        self.clock = clock
        self.deadline = clock() + (1 - _SPARE) * seconds - _SPARE_SECONDS
        self.positions = 0
        """How many have been looked at."""

    @property
    def is_over(self) -> bool:
        return self.clock() > self.deadline

    def spend(self, positions: int) -> None:
        self.positions += positions
        if self.clock() > self.deadline:
            raise OutOfTime

    def part(self, share: float) -> "SearchBudget":
        """One with that share of the time that is left."""
        return SearchBudget(self.dice, share * (self.deadline - self.clock()), self.clock)
