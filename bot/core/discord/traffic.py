"""What discord.py leaves to the bot: the pace of requests, and how long one may take."""

import asyncio
import logging
from collections.abc import Callable

import aiohttp
import discord
from aiolimiter import AsyncLimiter
from discord.http import Ratelimit

log = logging.getLogger(__name__)

# Discord allows 50 in any second, and discord.py only finds that out by being refused.
A_SECOND = 44
AT_ONCE = 5
LONGEST_WAIT_SECONDS = 30
"""The longest rate limit that discord.py sits out. It cannot be set lower."""
BARRED_SECONDS = 60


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

    async def _heed(
        self, session: object, context: object, ended: aiohttp.TraceRequestEndParams
    ) -> None:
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


class _Bucket(Ratelimit):
    """discord.py's own refuses every request until a late reset, even while it has some left."""

    _empty_until = 0.0

    def update(self, response: aiohttp.ClientResponse, *, use_clock: bool = False) -> None:
        super().update(response, use_clock=use_clock)
        if self.expires and self.reset_after > LONGEST_WAIT_SECONDS:
            if response.headers["X-RateLimit-Remaining"] == "0":
                self._empty_until = self.expires
            self.reset_after, self.expires = 0, None

    async def acquire(self) -> None:
        seconds = self._empty_until - asyncio.get_running_loop().time()
        if seconds > LONGEST_WAIT_SECONDS:
            raise discord.RateLimited(seconds)
        if seconds > 0:
            await asyncio.sleep(seconds)
        await super().acquire()


def limit_waiting() -> None:
    """discord.py has a setting for neither. A silent connection would hold a board for 5 min."""
    discord.http.Ratelimit = _Bucket  # type: ignore[misc]
    aiohttp.client.DEFAULT_TIMEOUT = aiohttp.ClientTimeout(  # type: ignore[misc]
        total=60, sock_connect=10, sock_read=15
    )
