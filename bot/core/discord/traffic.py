"""What discord.py leaves to the bot: the pace of requests, and when to send none."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable
from math import inf

import aiohttp
import discord
from aiolimiter import AsyncLimiter

from bot.core.discord.internals import LONGEST_WAIT_SECONDS

log = logging.getLogger(__name__)

# Discord allows 50 in any second, and discord.py only finds that out by being refused.
A_SECOND = 44
AT_ONCE = 5
BARRED_SECONDS = 60
NEAR_THE_LIMIT, OVER_SECONDS = 70, 2
"""Four fifths of the pace."""


class Barred(OSError):
    """The request was not sent, since Discord would have refused it and counted that."""


class Traffic:
    """It sees the requests that carry the bot's token. Answers to interactions are not limited."""

    def __init__(self, reopen: Callable[[], None]) -> None:
        """`reopen` ends discord.py's pause after a global rate limit."""
        self._reopen = reopen
        self.waiting = 0
        self.trace = aiohttp.TraceConfig()
        self.trace.on_request_start.append(self._take_turn)
        self.trace.on_request_end.append(self._heed)
        self.trace.on_request_end.append(_refuse_a_long_wait)
        self._pace = AsyncLimiter(AT_ONCE, AT_ONCE / A_SECOND)
        self._barred_until = 0.0
        self._sent_at = deque([-inf] * NEAR_THE_LIMIT, NEAR_THE_LIMIT)

    @property
    def is_near_the_limit(self) -> bool:
        is_busy = asyncio.get_running_loop().time() - self._sent_at[0] < OVER_SECONDS
        return is_busy or self.waiting >= A_SECOND

    async def _take_turn(
        self, session: object, context: object, request: aiohttp.TraceRequestStartParams
    ) -> None:
        if "Authorization" not in request.headers:
            return
        self.waiting += 1
        try:
            await self._pace.acquire()
        finally:
            self.waiting -= 1
        if asyncio.get_running_loop().time() < self._barred_until:
            raise Barred
        self._sent_at.append(asyncio.get_running_loop().time())

    async def _heed(
        self, session: object, context: object, ended: aiohttp.TraceRequestEndParams
    ) -> None:
        """discord.py keeps sending after a 401, a firewall's 429 or a long global one."""
        status, headers = ended.response.status, ended.response.headers
        if "Authorization" not in ended.headers or status not in (401, 429):
            return
        asked, loop = headers.get("Retry-After", ""), asyncio.get_running_loop()
        seconds = max(1, int(asked)) if asked.isdecimal() else BARRED_SECONDS
        is_global = "X-RateLimit-Global" in headers
        # Only Discord's firewall answers without `Via`.
        if status == 401 or "Via" not in headers or (is_global and seconds > LONGEST_WAIT_SECONDS):
            # Every request would be refused, and too many refusals get the address banned.
            self._barred_until = loop.time() + seconds
            if status == 429:  # a rejected token has its own sentence
                log.warning("Discord takes no requests: none is sent for %d s", seconds)
        if is_global:
            # Or the pause would never end, if this request were cancelled while it waits.
            loop.call_later(seconds, self._reopen)


async def _refuse_a_long_wait(
    session: object, context: object, ended: aiohttp.TraceRequestEndParams
) -> None:
    """discord.py would sit out any 429 on an interaction's token, with the game's board locked."""
    response = ended.response
    if response.status != 429 or "Authorization" in ended.headers or "Via" not in response.headers:
        return
    if (seconds := (await response.json())["retry_after"]) > LONGEST_WAIT_SECONDS:
        raise discord.RateLimited(seconds)
