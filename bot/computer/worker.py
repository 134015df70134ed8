"""A process that answers questions on standard input with moves on output, until the bot goes."""

import os
import pickle
import sys
import traceback
from dataclasses import dataclass
from random import Random

from bot.computer import choose
from bot.computer.budget import SearchBudget
from bot.games import Position
from bot.games.actions import Move
from bot.games.levels import Level

_NICENESS = 5
"""People's moves go first. Any lower a priority, and a busy machine would leave it no time."""


@dataclass(frozen=True, repr=False)
class Question:
    view: Position
    seat: int
    level: Level
    seed: int
    seconds: float

    def answer(self) -> tuple[Move, ...]:
        return choose(
            self.view, self.seat, self.level, SearchBudget(Random(self.seed), self.seconds)
        )


def main() -> None:
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    while True:
        try:
            question: Question = pickle.load(sys.stdin.buffer)
        except EOFError:
            return
        try:
            answer: tuple[Move, ...] | str = question.answer()
        except Exception:
            answer = traceback.format_exc()
        pickle.dump(answer, sys.stdout.buffer)
        sys.stdout.buffer.flush()
