"""simcord's backend behind real sockets on loopback, for a bot that is a process of its own."""

import asyncio
import io
import json
import math
import time
from contextlib import asynccontextmanager
from enum import Enum, auto
from types import SimpleNamespace

from aiohttp import web
from simcord.backend import serializers
from simcord.backend.errors import BackendError
from simcord.http.router import dispatch

from tests.support.archiving import heed_archiving
from tests.support.gateway import Gateway

TOKEN = "stand-in.token.1234567890"
THREADS_SECONDS = 300


class Fault(Enum):
    """What can become of a request. After the last three, Discord has acted on it."""

    RATE_LIMITED = auto()
    ALL_RATE_LIMITED = auto()
    FIREWALL = auto()
    ERROR = auto()
    UNAVAILABLE = auto()
    """A 503, which discord.py does not try again."""
    DROPPED = auto()
    SLOW = auto()
    ERROR_AFTER = auto()
    DROPPED_AFTER = auto()
    SILENT_AFTER = auto()


def _json(body, status=200, **headers):
    # discord.py takes an answer for JSON only if the type has no charset.
    return web.Response(
        body=json.dumps(body).encode(),
        status=status,
        content_type="application/json",
        headers={"Via": "1.1 google", **headers},
    )


class StandIn:
    def __init__(self, backend, shards=1):
        self.backend = backend
        self.gateway = Gateway(backend, shards)
        self.requests = []
        """The method and path of each, whatever became of it."""
        self.intercept = None
        """Called with each request's method and path. It may return a `Fault`."""
        self.retry_after = 1
        self.threads_left = 50
        """In the bucket for making threads, which takes longer to reset than the bot will wait."""
        self.slow_seconds = 0.2
        self.held = {}
        """By a part of the path: an event for which the next such request waits."""
        self._by_nonce = {}
        self._over = asyncio.Event()
        self._keep_time()

    def _keep_time(self):
        """Ids tell the bot how old things are. An interaction expires only if a test says so."""
        backend, snowflake = self.backend, self.backend.snowflake

        def timely_snowflake():
            backend.advance_clock(max(0, time.time() - backend.clock.now().timestamp()))
            return snowflake()

        def never_expire(event, payload):
            if event == "INTERACTION_CREATE":
                backend.interactions[int(payload["id"])].initial_response_deadline = None

        backend.snowflake = timely_snowflake
        backend.subscribers.append(never_expire)

    def expire_the_last_interaction(self):
        *_, last = self.backend.interactions.values()
        last.initial_response_deadline = self.backend.now_iso()

    @asynccontextmanager
    async def serving(self):
        app = web.Application()
        app.add_routes(
            [web.get("/gateway", self._gateway), web.route("*", "/api{path:.*}", self._api)]
        )
        runner = web.AppRunner(app, shutdown_timeout=1)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        self.port = runner.addresses[0][1]
        self.gateway.url = f"ws://127.0.0.1:{self.port}/gateway"
        try:
            yield self
        finally:
            self._over.set()
            await runner.cleanup()

    def hold(self, part):
        """Keep the next request with that in its path waiting, until the event is set."""
        self.held[part] = asyncio.Event()
        return self.held[part]

    async def _wait_if_held(self, path):
        for part in [part for part in self.held if part in path]:
            await self.held.pop(part).wait()

    async def _gateway(self, request):
        await self._wait_if_held(request.path)
        return await self.gateway.connect(request)

    async def _api(self, request):
        method, path = request.method, request.match_info["path"]
        try:
            body, files = await self._body(request)
        except ConnectionError:  # the bot was killed in the middle of sending it
            return web.Response(status=400)
        self.requests.append((method, path))
        if request.headers.get("Authorization", f"Bot {TOKEN}") != f"Bot {TOKEN}":
            return _json({"message": "401: Unauthorized", "code": 0}, 401)
        fault = self.intercept and self.intercept(method, path)
        if fault in (None, Fault.SLOW) or fault.name.endswith("AFTER"):
            await self._wait_if_held(path)
            await asyncio.sleep(self.slow_seconds if fault is Fault.SLOW else 0)
            answer = self._answer(method, path, body, files)
            if fault in (None, Fault.SLOW):
                return answer
        return await self._failure(request, fault)

    async def _failure(self, request, fault):
        wait = {"Retry-After": str(math.ceil(self.retry_after))}
        match fault:
            case Fault.RATE_LIMITED:
                return _json({"retry_after": self.retry_after, "global": False}, 429, **wait)
            case Fault.ALL_RATE_LIMITED:
                wait["X-RateLimit-Global"] = "true"
                return _json({"retry_after": self.retry_after, "global": True}, 429, **wait)
            case Fault.FIREWALL:
                return web.Response(text="error code: 1015", status=429, headers=wait)
            case Fault.SILENT_AFTER:
                await self._over.wait()
            case Fault.DROPPED | Fault.DROPPED_AFTER if request.transport:
                request.transport.abort()
        return web.Response(
            text="upstream error", status=503 if fault is Fault.UNAVAILABLE else 502
        )

    def _answer(self, method, path, body, files):
        if path == "/gateway/bot":
            limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
            where = {"url": self.gateway.url, "shards": self.gateway.shards}
            return _json({**where, "session_start_limit": limit})
        if path == "/users/@me":
            return _json(serializers.user_payload(self.backend.bot_user))
        nonce = isinstance(body, dict) and body.get("enforce_nonce") and body["nonce"]
        try:
            heed_archiving(self.backend, method, path)
            answer = self._by_nonce.get(nonce) or dispatch(
                self.backend, method, path, json=body, files=files
            )
        except BackendError as error:
            wait = {"retry_after": self.retry_after} if error.status == 429 else {}
            return _json(error.to_json() | wait, error.status)
        if nonce:
            self._by_nonce[nonce] = answer
        return web.Response(status=204) if answer is None else _json(answer, **self._bucket(path))

    def _bucket(self, path):
        limit, left, seconds = 5, 4, 1
        if path.endswith("/threads"):
            self.threads_left -= 1
            limit, left, seconds = 50, self.threads_left, THREADS_SECONDS
        figures = {"Limit": limit, "Remaining": left, "Reset-After": seconds}
        return {f"X-RateLimit-{name}": str(figure) for name, figure in figures.items()}

    async def _body(self, request):
        if not request.content_type.startswith("multipart"):
            return await request.json() if request.can_read_body else None, []
        form = await request.post()
        body = json.loads(form["payload_json"])
        files = [
            SimpleNamespace(
                fp=io.BytesIO(form[f"files[{each['id']}]"].file.read()),
                filename=each["filename"],
                description=each.get("description"),
            )
            for each in body.get("data", body)["attachments"]
        ]
        return body, files
