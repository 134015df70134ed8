"""Answering a turn of a puzzle, by exact search in a worker of its own."""

from cachetools import LRUCache

from bot.computer.blockade.exact import best_play
from bot.core.calendar import HOUR, day_of
from bot.core.refusals import NotAllowed
from bot.core.services import Core, Service
from bot.core.slow_jobs import SlowJobs
from bot.features.members.model import Person
from bot.features.puzzles import store
from bot.features.puzzles.model import Ending, Try
from bot.games import Action

MOST_WAITING, STUCK_SECONDS = 50, 15
GRACE = HOUR
"""So that a puzzle which is begun just before midnight can be finished."""


class Puzzles(Service):
    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self.jobs = SlowJobs("puzzles", MOST_WAITING, lambda: NotAllowed("too_busy_for_puzzles"))
        # Everyone has the same puzzle, and most try the same turns.
        self._lines: LRUCache[Try, tuple[Action, ...]] = LRUCache(512)

    async def best_line(self, tried: Try) -> tuple[Action, ...]:
        """How the game goes from there to its end, if neither side slips."""
        if (line := self._lines.get(tried)) is None:
            with self.jobs.place_in_line():
                line = await self.jobs.run(
                    "a puzzle's turn", STUCK_SECONDS, best_play, tried.position
                )
            self._lines[tried] = line
        return line

    def counts(self, day: int) -> bool:
        return day_of(self.clock() - GRACE) <= day <= day_of(self.clock())

    async def note(self, person: Person, day: int, ending: Ending | None) -> None:
        if self.counts(day):
            await self.db.write(store.note_try, person, day, ending)
