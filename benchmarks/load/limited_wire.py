"""The wire with Discord's delays and rate limits, and with threads and DMs."""

import asyncio
import re
from collections import Counter
from dataclasses import dataclass
from math import ceil
from random import Random
from time import perf_counter
from typing import NamedTuple

from aiohttp import web

from benchmarks.load import payloads
from benchmarks.load.payloads import Json
from benchmarks.load.tables import Table
from benchmarks.load.wire import Tap, Wire


class Limit(NamedTuple):
    requests: int
    seconds: int


GLOBAL = Limit(50, 1)
# Discord publishes none of these. That of opening DMs is a guess.
MESSAGES = Limit(5, 5)
THREADS = Limit(50, 300)
ANY_OTHER = Limit(5, 1)


@dataclass
class Bucket:
    """Its time runs from its first request."""

    limit: Limit
    used: int = 0
    resets_at: float = 0

    def take(self) -> bool:
        if (now := perf_counter()) >= self.resets_at:
            self.used, self.resets_at = 0, now + self.limit.seconds
        self.used += 1
        return self.used <= self.limit.requests

    @property
    def wait(self) -> float:
        return round(max(0.001, self.resets_at - perf_counter()), 3)

    def headers(self) -> dict[str, str]:
        most = self.limit.requests
        figures = {"Limit": most, "Remaining": max(0, most - self.used), "Reset-After": self.wait}
        return {f"X-RateLimit-{name}": str(figure) for name, figure in figures.items()}


class Posted(NamedTuple):
    at: float
    message: Json


class LimitedWire(Wire):
    def __init__(self, tables: list[Table], latency: float) -> None:
        """A request takes `latency` seconds on average, and Discord acts on it halfway."""
        super().__init__(tables)
        self.posted: list[Posted] = []
        """New messages, but for answers to interactions."""
        self.counts: Counter[str] = Counter()
        """Of requests that are limited, of threads made and DMs opened, and of 429s by route."""
        self._latency, self._dice = latency, Random(1)
        self._global = Bucket(GLOBAL)
        self._buckets: dict[object, Bucket] = {}
        self._dms: dict[int, int] = {}

    async def send(self, tap: Tap) -> None:
        await self._one_way()
        await super().send(tap)

    async def _one_way(self) -> None:
        await asyncio.sleep(self._latency / 2 * self._dice.uniform(0.5, 1.5))

    async def _handle(self, request: web.BaseRequest) -> web.StreamResponse:
        if request.path == "/gateway":
            return await super()._handle(request)
        await request.read()
        await self._one_way()
        is_limited = "Authorization" in request.headers  # answers to interactions have none
        response = await (self._limited(request) if is_limited else super()._handle(request))
        await self._one_way()
        return response

    async def _limited(self, request: web.BaseRequest) -> web.StreamResponse:
        self.counts["requests"] += 1
        if not self._global.take():
            return self._refusal("the global limit", self._global, {"X-RateLimit-Global": "true"})
        bucket = self._bucket(request.method, request.path.split("/")[2:])
        if not bucket.take():
            route = re.sub(r"\d+", "N", request.path.removeprefix("/api"))
            return self._refusal(f"{request.method} {route}", bucket, bucket.headers())
        headers = bucket.headers()
        response = await super()._handle(request)
        response.headers.update(headers)
        return response

    def _bucket(self, method: str, path: list[str]) -> Bucket:
        key: object
        match path:
            case ["channels", channel_id, "threads"]:
                key, limit = self._guild_of[int(channel_id)], THREADS
            case ["channels", channel_id, "messages", *_]:
                key, limit = (method, channel_id), MESSAGES
            case _:
                key, limit = (method, *path), ANY_OTHER
        return self._buckets.setdefault(key, Bucket(limit))

    def _refusal(self, name: str, bucket: Bucket, headers: dict[str, str]) -> web.Response:
        self.counts[f"429s for {name}"] += 1
        # Without `Via` it would be taken for the firewall's.
        headers |= {"Via": "1.1 google", "Retry-After": str(ceil(bucket.wait))}
        body = {"retry_after": bucket.wait, "global": bucket is self._global}
        response = web.json_response(body, status=429, headers=headers)
        response.charset = None  # or discord.py would not take it for JSON
        return response

    async def _answer(self, path: list[str], body: Json, png_size: int) -> object:
        match path:
            case ["channels", channel_id, "threads"]:
                return await self._new_thread(int(channel_id), body)
            case ["channels", channel_id, "messages"] if not body:  # its history
                newest = (each.message for each in reversed(self.posted))
                return [each for each in newest if each["channel_id"] == channel_id]
            case ["users", "@me", "channels"]:
                return self._open_dm(int(body["recipient_id"]))
        return await super()._answer(path, body, png_size)

    async def _new_thread(self, parent_id: int, sent: Json) -> Json:
        self.counts["threads"] += 1
        thread_id = payloads.snowflake()
        guild_id = self._guild_of[thread_id] = self._guild_of[parent_id]
        thread = payloads.thread(guild_id, parent_id, thread_id, sent)
        await self._event("THREAD_CREATE", {**thread, "newly_created": True})
        return thread

    def _open_dm(self, user_id: int) -> Json:
        self.counts["DMs"] += 1
        channel_id = self._dms.setdefault(user_id, payloads.snowflake())
        self._guild_of[channel_id] = 0
        return payloads.dm(channel_id, user_id)

    async def _by_id(self, channel_id: int, path: list[str], sent: Json, png_size: int) -> Json:
        message = await super()._by_id(channel_id, path, sent, png_size)
        if not path:
            self.posted.append(Posted(perf_counter(), message))
        return message
