"""`/metrics` and `/healthz`. No label holds anything of a member, a server or a game."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from time import monotonic

import aiohttp
import discord
from aiohttp import web
from cachetools import LRUCache
from prometheus_client import (
    CONTENT_TYPE_LATEST,
    CollectorRegistry,
    Counter,
    Histogram,
    ProcessCollector,
    generate_latest,
)
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric

from bot import __version__
from bot.core.db.daily_backups import DailyBackups
from bot.core.discord.client import Client
from bot.core.discord.serving import CannotServe
from bot.core.events import Dispatcher
from bot.core.workers import POOLS

_SECONDS = (0.025, 0.05, 0.1, 0.15, 0.25, 0.5, 1, 1.5, 3)
_KINDS = {
    discord.InteractionType.component: "tap",
    discord.InteractionType.application_command: "command",
    discord.InteractionType.autocomplete: "suggestions",
}


class Metrics:
    """It only listens, so a bot without it pays nothing. Make it before the client connects."""

    def __init__(
        self, client: Client, backups: DailyBackups | None, games: Callable[[], Awaitable[int]]
    ) -> None:
        self._client, self._backups, self._count_games = client, backups, games
        self._games = self._backed_up_at = 0
        self._arrived: LRUCache[str, tuple[str, float]] = LRUCache(4096)
        self._registry = registry = CollectorRegistry()
        self._interactions = Counter(
            "chalkyard_interactions", "Taps and commands that came.", ["kind"], registry=registry
        )
        self._latency = Histogram(
            "chalkyard_answer_seconds",
            "From the arrival of a tap or command until Discord has its first answer.",
            ["kind"],
            buckets=_SECONDS,
            registry=registry,
        )
        self._requests = Counter(
            "chalkyard_discord_requests",
            "By whether they count against the 50 a second, and by Discord's HTTP status.",
            ["limited", "status"],
            registry=registry,
        )
        for kind in _KINDS.values():
            self._interactions.labels(kind)
            self._latency.labels(kind)
        ProcessCollector(registry=registry)
        registry.register(self)
        client.add_listener(self._note_arrival, "on_interaction")
        client.traffic.trace.on_request_end.insert(0, self._note_answer)
        client.traffic.trace.on_request_exception.append(self._note_failure)

    @asynccontextmanager
    async def serving(self, host: str, port: int) -> AsyncIterator[None]:
        app = web.Application()
        app.add_routes([web.get("/metrics", self._metrics), web.get("/healthz", self._health)])
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await runner.setup()
        try:
            try:
                await web.TCPSite(runner, host, port).start()
            except OSError as error:
                raise CannotServe(
                    f"The metrics cannot be served ({error.strerror}): change CHALKYARD_METRICS."
                ) from None
            yield
        finally:
            await runner.cleanup()

    def collect(self) -> list[Metric]:
        client, core = self._client, self._client.core
        queues = {
            "members": client.admission.waiting,
            "requests": client.traffic.waiting,
            "database": core.db.waiting,
            "events": core.get(Dispatcher).waiting,
        }
        pools = POOLS.items()
        return [
            _gauges("info", "The release.", "version", {__version__: 1}),
            _gauge("connected", "1 while every shard is connected.", client.is_connected),
            _gauge("games", "Those that are running.", self._games),
            _gauge("servers", "Those that the bot is in.", len(client.guilds)),
            _gauges("waiting", "The length of each queue.", "queue", queues),
            _gauges("workers", "Processes.", "work", {n: len(p.jobs) for n, p in pools}),
            _gauges("worker_jobs", "Not yet done.", "work", {n: sum(p.jobs) for n, p in pools}),
            _counter("workers_lost", "Died or hung.", sum(pool.lost for _, pool in pools)),
            _counter("turned_away", "Told that the bot is busy.", client.admission.turned_away),
            _gauge("last_backup_timestamp_seconds", "0 if there is none.", self._backed_up_at),
            _gauge(
                "backup_failed",
                "1 if the last try at the daily backup failed.",
                bool(self._backups and self._backups.failure),
            ),
        ]

    async def _metrics(self, _: web.Request) -> web.Response:
        self._games = await self._count_games()
        if self._backups:
            self._backed_up_at = await asyncio.to_thread(self._backups.last_made_at)
        headers = {"Content-Type": CONTENT_TYPE_LATEST}
        return web.Response(body=generate_latest(self._registry), headers=headers)

    async def _health(self, _: web.Request) -> web.Response:
        if self._client.is_connected:
            return web.Response(text="connected\n")
        return web.Response(text="not connected\n", status=503)

    async def _note_arrival(self, interaction: discord.Interaction) -> None:
        kind = _KINDS.get(interaction.type, "other")
        self._interactions.labels(kind).inc()
        self._arrived[str(interaction.id)] = kind, monotonic()

    async def _note_answer(
        self, session: object, context: object, ended: aiohttp.TraceRequestEndParams
    ) -> None:
        self._requests.labels(_is_limited(ended), ended.response.status).inc()
        match ended.url.parts:
            case [*_, "interactions", number, _, "callback"] if number in self._arrived:
                kind, since = self._arrived.pop(number)
                self._latency.labels(kind).observe(monotonic() - since)

    async def _note_failure(
        self, session: object, context: object, failed: aiohttp.TraceRequestExceptionParams
    ) -> None:
        self._requests.labels(_is_limited(failed), "none").inc()


def _is_limited(sent: aiohttp.TraceRequestEndParams | aiohttp.TraceRequestExceptionParams) -> str:
    return "yes" if "Authorization" in sent.headers else "no"


def _gauge(name: str, meaning: str, value: float) -> Metric:
    return GaugeMetricFamily(f"chalkyard_{name}", meaning, value)


def _counter(name: str, meaning: str, value: float) -> Metric:
    return CounterMetricFamily(f"chalkyard_{name}", meaning, value)


def _gauges(name: str, meaning: str, label: str, values: dict[str, int]) -> Metric:
    family = GaugeMetricFamily(f"chalkyard_{name}", meaning, labels=[label])
    for labelled, value in values.items():
        family.add_metric([labelled], value)
    return family
