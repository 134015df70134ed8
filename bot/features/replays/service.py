"""Making replays, one at a time, in a worker process: each takes seconds."""

import asyncio
import hashlib
import logging
import pickle
from collections.abc import Iterator
from contextlib import contextmanager

from cachetools import LRUCache

from bot.core.i18n import current_locale, in_locale
from bot.core.refusals import NotAllowed
from bot.core.screen import Screen
from bot.core.workers import JobFailed, PoolClosed, WorkerDied, WorkerPool
from bot.features.boards.views.game_spec import GAMES, GameSpec, add_game
from bot.features.boards.views.screens import view_of
from bot.features.matches.model.match import Match, exported
from bot.features.matches.model.stored import StoredMatch
from bot.features.replays.views import replay_screen

log = logging.getLogger(__name__)

MOST_WAITING = 12
LEAST_SECONDS, SECONDS_PER_ACTION, MOST_SECONDS = 8, 0.04, 24
"""For a first try: about three times what it takes on a busy machine. A second gets twice as long.

Even so, a full line ends within the 15 minutes that an interaction can be answered.
"""
NICENESS, IDLE_SECONDS = 10, 60

_KEPT_BYTES, _KEPT_SECONDS = 16 * 2**20, 600


class ReplayMaker:
    def __init__(self) -> None:
        self.pool = WorkerPool(1, NICENESS, IDLE_SECONDS)
        self._turn = asyncio.Lock()
        self._waiting = 0
        # Friends tend to ask for the same game together.
        self._made: LRUCache[bytes, Screen] = LRUCache(_KEPT_BYTES, getsizeof=_weight)

    @contextmanager
    def place_in_line(self) -> Iterator[None]:
        if self._waiting >= MOST_WAITING:
            raise NotAllowed("too_busy_to_replay")
        self._waiting += 1
        try:
            yield
        finally:
            self._waiting -= 1

    async def replay(self, stored: StoredMatch) -> Screen:
        locale = current_locale.get()
        # Of the whole match with its names, so none is shown after a deletion or a reversal.
        key = hashlib.blake2s(pickle.dumps((stored, locale))).digest()
        if screen := self._made.get(key):
            return screen
        async with self._turn:
            if screen := self._made.get(key):
                return screen
            try:
                screen = self._made[key] = await self._in_two_tries(stored, locale)
            except PoolClosed:
                raise NotAllowed("too_busy_to_replay") from None
        # It holds names, which a member may have deleted by then.
        asyncio.get_running_loop().call_later(_KEPT_SECONDS, self._made.pop, key, None)
        return screen

    async def _in_two_tries(self, stored: StoredMatch, locale: str) -> Screen:
        seconds = min(LEAST_SECONDS + SECONDS_PER_ACTION * len(stored.actions), MOST_SECONDS)
        spec = GAMES[stored.terms.game]
        try:
            return await self.pool.run(make_replay, spec, stored, locale, seconds=seconds)
        except (WorkerDied, JobFailed, OSError) as error:
            log.warning("game %d: its replay is tried again (%s)", stored.id, type(error).__name__)
        try:
            return await self.pool.run(make_replay, spec, stored, locale, seconds=2 * seconds)
        except OSError as error:  # which a time-out is
            log.warning("game %d: its replay was not made (%s)", stored.id, type(error).__name__)
            raise NotAllowed("too_busy_to_replay") from None


def make_replay(spec: GameSpec, stored: StoredMatch, locale: str) -> Screen:
    add_game(spec)
    match = Match.replayed(stored)
    with in_locale(locale):
        return replay_screen(match.game, view_of(match), exported(match))


def _weight(screen: Screen) -> int:
    return sum(len(file.content) for file in screen.files)
