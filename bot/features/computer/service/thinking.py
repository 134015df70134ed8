"""The computer's thinking, which goes on in worker processes. It always comes to a move."""

import asyncio
import logging
import os
from dataclasses import dataclass, replace
from math import ceil
from random import Random
from time import monotonic

from bot.computer.budget import SearchBudget
from bot.core.logs import about
from bot.core.workers import JobFailed, PoolClosed, WorkerDied, WorkerPool
from bot.features.boards.views.game_spec import ComputerPlayer
from bot.games import Position
from bot.games.actions import Move
from bot.games.levels import Level

log = logging.getLogger(__name__)

MOST_WORKERS = 4
NICENESS = 5
"""People's moves go first. Any lower a priority, and a busy machine would leave it no time."""
PATIENCE_SECONDS = 2.0
"""How long a player should wait. With many waiting, each gets less thought."""
LEAST_SECONDS = 0.05
STUCK_SECONDS = 10.0
TRIES = 3


@dataclass(frozen=True, repr=False)
class Question:
    player: ComputerPlayer
    view: Position
    seat: int
    level: Level
    seed: int
    seconds: float

    def answer(self) -> tuple[Move, ...]:
        budget = SearchBudget(Random(self.seed), self.seconds)
        return self.player(self.view, self.seat, self.level, budget)


class Thinking:
    def __init__(self) -> None:
        self.pool = WorkerPool(_spare_cores(), NICENESS)
        # Questions wait here and not in the pool, since their time is set when their turn comes.
        self._turn = asyncio.Semaphore(self.pool.size)
        self._unanswered = 0

    async def ask(self, question: Question, game: int | None = None) -> tuple[Move, ...]:
        due = monotonic() + PATIENCE_SECONDS
        self._unanswered += 1
        try:
            async with self._turn:
                return await self._answer(question, about(game), due)
        except PoolClosed:
            raise asyncio.CancelledError from None
        finally:
            self._unanswered -= 1

    def close(self) -> None:
        self.pool.close()

    async def _answer(self, question: Question, game: str, due: float) -> tuple[Move, ...]:
        for _ in range(TRIES):
            share = (due - monotonic()) / ceil(self._unanswered / self.pool.size)
            timed = replace(question, seconds=min(question.seconds, max(LEAST_SECONDS, share)))
            try:
                return await self.pool.run(timed.answer, seconds=timed.seconds + STUCK_SECONDS)
            except (WorkerDied, OSError) as error:
                log.warning("%sa computer's worker is replaced (%s)", game, type(error).__name__)
            except JobFailed as error:
                log.error("%sthe computer's search failed\n%s", game, error)
                break
        # A weak move is better than a game that hangs, and this level takes next to no time.
        log.error("%sno worker could answer, so the computer makes an easy move", game)
        return await asyncio.to_thread(replace(question, level=Level.EASY).answer)


def _spare_cores() -> int:
    """One is left to the bot itself."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(MOST_WORKERS, max(1, (cores or 1) - 1))
