"""Making replays, one at a time, in a worker process: each takes seconds."""

import asyncio
import hashlib
import pickle

from cachetools import LRUCache

from bot.core.i18n import current_locale, in_locale
from bot.core.refusals import NotAllowed
from bot.core.screen import Screen
from bot.core.slow_jobs import SlowJobs
from bot.features.boards.views.game_spec import GAMES, GameSpec, add_game
from bot.features.boards.views.screens import view_of
from bot.features.matches.model.match import Match, exported
from bot.features.matches.model.stored import StoredMatch
from bot.features.replays.views import replay_screen

MOST_WAITING = 12
LEAST_SECONDS, SECONDS_PER_ACTION, MOST_SECONDS = 8, 0.04, 24
"""For a first try: about three times what it takes on a busy machine. A second gets twice as long.

Even so, a full line ends within the 15 minutes that an interaction can be answered.
"""

_KEPT_BYTES, _KEPT_SECONDS = 16 * 2**20, 600


class ReplayMaker:
    def __init__(self) -> None:
        self.jobs = SlowJobs("replays", MOST_WAITING, lambda: NotAllowed("too_busy_to_replay"))
        # Friends tend to ask for the same game together.
        self._made: LRUCache[bytes, Screen] = LRUCache(_KEPT_BYTES, getsizeof=_weight)

    async def replay(self, stored: StoredMatch) -> Screen:
        locale = current_locale.get()
        # Of the whole match with its names, so none is shown after a deletion or a reversal.
        key = hashlib.blake2s(pickle.dumps((stored, locale))).digest()
        if screen := self._made.get(key):
            return screen
        async with self.jobs.turn:
            if screen := self._made.get(key):
                return screen
            seconds = min(LEAST_SECONDS + SECONDS_PER_ACTION * len(stored.actions), MOST_SECONDS)
            what, spec = f"game {stored.id}: its replay", GAMES[stored.terms.game]
            screen = await self.jobs.run(what, seconds, make_replay, spec, stored, locale)
            self._made[key] = screen
        # It holds names, which a member may have deleted by then.
        asyncio.get_running_loop().call_later(_KEPT_SECONDS, self._made.pop, key, None)
        return screen


def make_replay(spec: GameSpec, stored: StoredMatch, locale: str) -> Screen:
    add_game(spec)
    match = Match.replayed(stored)
    with in_locale(locale):
        return replay_screen(match.game, view_of(match), exported(match))


def _weight(screen: Screen) -> int:
    return sum(len(file.content) for file in screen.files)
