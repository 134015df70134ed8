"""What discord.py leaves to the bot: the pace of requests, and how long one may take."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any, TypeVar

import aiohttp
from aiolimiter import AsyncLimiter

log = logging.getLogger(__name__)

T = TypeVar("T")

# Discord allows 50 in any second, and discord.py only finds that out by being refused.
A_SECOND = 44
AT_ONCE = 5
LONGEST_WAIT_SECONDS = 30
"""The longest rate limit that discord.py sits out. It cannot be set lower."""
BARRED_SECONDS = 60

_unattended: set[asyncio.Task[Any]] = set()


class Barred(OSError):
    """The request was not sent, since Discord would have refused it and counted that."""


class Traffic:
    """It sees the requests that carry the bot's token. Answers to interactions are not limited."""

    def __init__(self) -> None:
        self.waiting = 0
        self.trace = aiohttp.TraceConfig()
        self.trace.on_request_start.append(self._take_turn)
        self.trace.on_request_end.append(self._heed)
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
        if "Authorization" in ended.headers and (seconds := _barred_for(ended.response)):
            log.warning("Discord takes no requests: none is sent for %d s", seconds)
            self._barred_until = asyncio.get_running_loop().time() + seconds


def _barred_for(response: aiohttp.ClientResponse) -> int:
    """How long every request would be refused. Too many refusals get the address banned."""
    if response.status not in (401, 429):
        return 0
    asked = response.headers.get("Retry-After", "")
    seconds = int(asked) if asked.isdecimal() else BARRED_SECONDS
    # Only Discord's firewall answers without `Via`.
    if response.status == 401 or "Via" not in response.headers:
        return seconds
    is_global = "X-RateLimit-Global" in response.headers
    return seconds if is_global and seconds > LONGEST_WAIT_SECONDS else 0


def limit_waiting() -> None:
    """discord.py has no setting for it, and a silent connection would hold a board for 5 min."""
    aiohttp.client.DEFAULT_TIMEOUT = aiohttp.ClientTimeout(  # type: ignore[misc]
        total=60, sock_connect=10, sock_read=15
    )


async def within(seconds: float | None, requests: Coroutine[Any, Any, T]) -> T:
    """Stop waiting for them, but let them end.

    If a request is cancelled while it sits out a global rate limit, discord.py sends no more.
    """
    task = asyncio.create_task(requests)
    _unattended.add(task)
    task.add_done_callback(_ended)
    async with asyncio.timeout(seconds):
        return await asyncio.shield(task)


def _ended(task: asyncio.Task[Any]) -> None:
    _unattended.remove(task)
    if not task.cancelled():
        task.exception()  # or asyncio logs it
