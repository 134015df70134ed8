"""The time and the dice that one choice may use."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from time import perf_counter
from typing import Any

from bot.games import Position
from bot.games.actions import Move
from bot.games.levels import Level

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


ComputerPlayer = Callable[[Any, int, Level, SearchBudget], tuple[Move, ...]]
"""From a seat's view, what is left of that seat's turn."""


@dataclass(frozen=True, repr=False)
class Question:
    """What a worker process is sent. It is here so that the worker need import little else."""

    player: ComputerPlayer
    view: Position
    seat: int
    level: Level
    seed: int
    seconds: float

    def answer(self) -> tuple[Move, ...]:
        budget = SearchBudget(Random(self.seed), self.seconds)
        return self.player(self.view, self.seat, self.level, budget)
