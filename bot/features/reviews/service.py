"""Making reviews in a worker of their own, so that no live game waits for one."""

from collections.abc import Awaitable, Callable

from bot.computer.judging import Judge
from bot.computer.review import Review, review
from bot.core.refusals import NotAllowed
from bot.core.services import Core, Service
from bot.core.slow_jobs import SlowJobs
from bot.features.reviews import store

PARTS = 4
"""A review is made in so many jobs, and its progress is shown after each."""
STUCK_SECONDS = 30
"""For a part, which takes about two. A full line still ends while its answers can be sent."""
MOST_WAITING = 12


class Reviewer(Service):
    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self.jobs = SlowJobs("reviews", MOST_WAITING, lambda: NotAllowed("too_busy_to_review"))
        self.seconds: float | None = None
        """For each turn, in place of the review's own choice."""

    async def make(
        self, number: int, judge: Judge, record: object, show: Callable[[float], Awaitable[None]]
    ) -> Review:
        """`show` is told what share of it is done."""
        async with self.jobs.turn:
            if kept := await self.db.read(store.kept_review, number):
                return kept  # a friend asked first
            made = Review()
            for part in range(PARTS):
                await show(part / PARTS)
                job = review, judge, record, self.seconds, part, PARTS
                made += await self.jobs.run(f"game {number}: its review", STUCK_SECONDS, *job)
            await self.db.write(store.keep_review, number, made)
        return made
