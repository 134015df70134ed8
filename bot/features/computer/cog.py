"""Setting the computer thinking whenever a game may be waiting for it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from weakref import WeakValueDictionary

from bot.app import Play, Unavailable
from bot.core.background import Background
from bot.core.events import Retries

log = logging.getLogger(__name__)


class Thinker:
    def __init__(
        self, play: Play, background: Background, show: Callable[[int], Awaitable[None]]
    ) -> None:
        """`show` posts a move, and must `prod` again: the next turn may be a computer's too."""
        self._play = play
        self._show = show
        self._retries = Retries(self._take_turn, background)
        self._background = background
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def prod(self, number: int) -> None:
        if self._play.matches.known_to_have_computers(number):
            self._background.start_on(number, self._take_turn)

    async def resume(self) -> None:
        """Take the turns that were due when the bot last stopped."""
        for number in await self._play.computer.games():
            try:
                if (await self._play.matches.get(number)).computer_due:
                    self.prod(number)
            except Exception:
                log.exception("game %d: the computer cannot go on", number)

    async def _take_turn(self, number: int) -> None:
        try:
            async with self._locks.setdefault(number, asyncio.Lock()):
                moved = await self._play.computer.move(number)
        except Unavailable:
            self._retries.later(number)
            raise
        self._retries.forget(number)
        if moved:
            await self._show(number)
