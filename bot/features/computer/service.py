"""The computer's turns and hints. It thinks in worker processes, and always comes to a move."""

import asyncio
import logging
import os
from dataclasses import replace
from math import ceil
from time import monotonic

from bot.computer.budget import LONGEST_SECONDS, Question
from bot.core.limits import limit
from bot.core.logs import about
from bot.core.refusals import NotAllowed
from bot.core.services import Core, Service, needs
from bot.core.worker_process import JobFailed
from bot.core.workers import PoolClosed, WorkerDied, WorkerPool
from bot.features.boards.views.game_spec import GAMES
from bot.features.matches.model.match import Match
from bot.features.matches.service import Matches, MatchWriter
from bot.games import Game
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
HINT_SECONDS = 0.5
HINTS = 20
"""In a minute. Each takes time from the computer's games in all servers."""


class Thinking:
    def __init__(self) -> None:
        self.pool = WorkerPool(_spare_cores(), NICENESS, name="computer")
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


class Computer(Service):
    """Whose turn it is follows from the stored game, so nothing about a thought is stored."""

    _matches = needs(Matches)
    _writer = needs(MatchWriter)
    _hints = limit("too_many_hints", HINTS)

    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self.thinking = Thinking()
        self.seconds = LONGEST_SECONDS

    async def move(self, number: int) -> None:
        """Take one turn, if one is due."""
        seen = await self._matches.get(number)
        if not (seat := seen.computer_due) or not (level := seen.stored.terms.level):
            return
        moves = await self.think(seen.game, seat, level, self.seconds, number)

        async def attempt(match: Match) -> Match:
            game = match.game
            # Another's hand leaves the prompt as it is. A drop-out or the end does not.
            if match.stored.prompt != seen.stored.prompt or seat not in game.position.waiting:
                return match
            return await self._writer.save(match, game.play_turn(seat, moves))

        await self._matches.change(number, attempt)

    async def hint(self, number: int, user_id: int) -> tuple[Match, tuple[Move, ...]]:
        """What `hard` would do in the asker's seat, and the match that it was thought out for."""
        match = await self._matches.get(number)
        seat = match.acting_seat(user_id)
        if not match.is_alone(seat):
            raise NotAllowed("no_hints")
        if seat not in match.game.position.waiting:
            raise NotAllowed("too_soon_for_a_hint")
        return match, await self.suggest(user_id, match.game, seat, number)

    async def suggest(
        self, user_id: int, game: Game, seat: int, number: int | None = None
    ) -> tuple[Move, ...]:
        with self._hints.counting(user_id):
            return await self.think(game, seat, Level.HARD, HINT_SECONDS, number)

    async def think(
        self, game: Game, seat: int, level: Level, seconds: float, number: int | None = None
    ) -> tuple[Move, ...]:
        """`number` is the match's, for the log."""
        # A seed of its own, so that it can tell nothing of the rolls to come.
        seed = self.core.dice.getrandbits(64)
        player, seconds = GAMES[game.position.game].player, min(seconds, self.seconds)
        question = Question(player, game.view(seat), seat, level, seed, seconds)
        return await self.thinking.ask(question, number)
