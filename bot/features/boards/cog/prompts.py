"""Private prompts in the channel, which show a player what their DM does."""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass, field

import discord
from cachetools import TTLCache

from bot.core.discord.messages import FAILURES, digest, draw, log_failure, tolerating
from bot.core.discord.replies import Reply
from bot.core.i18n import in_locale
from bot.core.services import Core, Service, needs
from bot.features.boards.cog.showing import Showing
from bot.features.boards.store import language_of_seat
from bot.features.boards.views import screens
from bot.features.matches.service import Matches

# Only its interaction's token can edit a private message, and that lasts 15 minutes.
TOKEN_SECONDS = 14 * 60
MOST_OPEN = 4096


@dataclass
class _Prompt:
    reply: Reply | None = None
    digest: str = ""
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)


class Prompts(Service):
    """Kept in memory alone. A forgotten one still takes presses, but stops following the game."""

    _matches = needs(Matches)

    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self._open: TTLCache[tuple[int, int], _Prompt] = TTLCache(
            MOST_OPEN, TOKEN_SECONDS, timer=core.clock
        )

    async def show(self, number: int, seat: int, reply: Reply, how: Showing) -> None:
        """Answer a press with the seat's prompt: a new one, or in place of the one pressed."""
        # Stored again, since each press brings a fresh token.
        prompt = self._open[number, seat] = self._open.get((number, seat)) or _Prompt()
        async with prompt.lock:
            with tolerating(f"game {number}: a private prompt"):
                match = await self._matches.get(number)
                screen = screens.screen(match, seat)
                drawn = await how.drawn(match, seat, screen)
                await (reply.send(drawn, private=True) if how.anew else reply.update(drawn))
                prompt.reply, prompt.digest = reply, digest(screen)

    async def update(self, number: int, seats: Iterable[int]) -> bool:
        """Returns whether no prompt needs a further try."""
        prompts = {seat: self._open.get((number, seat)) for seat in seats}
        return all(
            await asyncio.gather(*(self._follow(number, s, p) for s, p in prompts.items() if p))
        )

    async def _follow(self, number: int, seat: int, prompt: _Prompt) -> bool:
        async with prompt.lock:
            with in_locale(await self.db.look_up(language_of_seat, number, seat)):
                screen = screens.screen(await self._matches.get(number), seat)
            if not prompt.reply or (showing := digest(screen)) == prompt.digest:
                return True
            try:
                await prompt.reply.update(await draw(screen))
            except FAILURES as error:
                log_failure(f"game {number}: a private prompt", error)
                if not isinstance(error, discord.HTTPException) or error.status >= 500:
                    return False
                prompt.reply = None  # dismissed, or its token has run out
            prompt.digest = showing
            return True
