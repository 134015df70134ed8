"""Just enough of Discord, on loopback, to be faster than any bot that talks to it."""

import asyncio
import json
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from itertools import count
from time import perf_counter

import discord
from aiohttp import web

from benchmarks.load import payloads
from benchmarks.load.payloads import Json
from benchmarks.load.tables import Table

_DISPATCH, _HEARTBEAT, _IDENTIFY, _HELLO, _HEARTBEAT_ACK = 0, 1, 2, 10, 11
_NEW_MESSAGE, _UPDATE = 4, 7
_PNG = b"\x89PNG\r\n\x1a\n"


@dataclass
class Tap:
    """Any interaction, and what came of it. Times are seconds after it was due to be sent."""

    table: Table
    kind: str
    sent: Json
    due: float
    acknowledged: float = float("inf")
    answered: float = float("inf")
    answer: Json = field(default_factory=dict)
    png_size: int = 0
    requests: int = 0
    done: asyncio.Event = field(default_factory=asyncio.Event)


class Wire:
    def __init__(self, tables: list[Table]) -> None:
        self.port = 0
        self.by_id: list[float] = []
        """When each request came that counts against Discord's 50 a second."""
        self._guild_of = {table.channel_id: table.guild_id for table in tables}
        self._taps: dict[str, Tap] = {}
        self._last_tap: dict[int, Tap] = {}
        self._socket = web.WebSocketResponse()
        self._sequence = count(1)
        self._hears_messages = False

    @asynccontextmanager
    async def serving(self) -> AsyncIterator["Wire"]:
        runner = web.ServerRunner(web.Server(self._handle, access_log=None), shutdown_timeout=1)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0, backlog=4096).start()
        self.port = runner.addresses[0][1]
        try:
            yield self
        finally:
            await runner.cleanup()

    async def send(self, tap: Tap) -> None:
        self._taps[tap.sent["token"]] = self._last_tap[tap.table.channel_id] = tap
        await self._event("INTERACTION_CREATE", tap.sent)

    async def _event(self, name: str, payload: Json) -> None:
        frame = {"op": _DISPATCH, "t": name, "s": next(self._sequence), "d": payload}
        await self._socket.send_json(frame)

    async def _handle(self, request: web.BaseRequest) -> web.StreamResponse:
        if request.path == "/gateway":
            return await self._gateway(request)
        body, png_size = _parsed(await request.read())
        answer = await self._answer(request.path.split("/")[2:], body, png_size)
        # Without these discord.py takes a route to allow one request at a time.
        limits = {"Limit": "5", "Remaining": "4", "Reset-After": "1"}
        headers = {f"X-RateLimit-{name}": value for name, value in limits.items()}
        return web.Response(
            body=json.dumps(answer).encode(), content_type="application/json", headers=headers
        )

    async def _answer(self, path: list[str], body: Json, png_size: int) -> object:
        answer: object
        match path:
            case ["interactions", _, token, "callback"]:
                answer = await self._callback(self._taps[token], body, png_size)
            case ["webhooks", _, token, *edited]:
                tap = self._taps[token]
                tap.requests += 1
                answer = await self._answered(tap, body, png_size, anew=not edited)
            case ["channels", channel_id, "messages", *message_id]:
                answer = await self._by_id(int(channel_id), message_id, body, png_size)
            case ["gateway", "bot"]:
                url = f"ws://127.0.0.1:{self.port}/gateway"
                answer = {"url": url, "shards": 1, "session_start_limit": {}}
            case ["users", "@me"]:
                answer = payloads.user(payloads.BOT_ID)
            case ["oauth2", "applications", "@me"]:
                answer = payloads.application()
            case ["applications", _, "commands"]:
                answer = []
            case _:
                raise web.HTTPNotFound
        return answer

    async def _callback(self, tap: Tap, body: Json, png_size: int) -> Json:
        tap.requests += 1
        tap.acknowledged = perf_counter() - tap.due
        if (kind := body["type"]) not in (_NEW_MESSAGE, _UPDATE):
            return {"interaction": {"id": tap.sent["id"]}}
        message = await self._answered(tap, body["data"], png_size, anew=kind == _NEW_MESSAGE)
        return {
            "interaction": {"id": tap.sent["id"], "response_message_id": message["id"]},
            "resource": {"type": kind, "message": message},
        }

    async def _answered(self, tap: Tap, sent: Json, png_size: int, *, anew: bool) -> Json:
        table, pressed = tap.table, tap.sent.get("message")
        message_id = int(pressed["id"]) if pressed and not anew else payloads.snowflake()
        message = payloads.message(table.guild_id, table.channel_id, message_id, sent)
        if not tap.done.is_set():
            tap.answered, tap.answer, tap.png_size = perf_counter() - tap.due, message, png_size
            tap.done.set()
        await self._echo(message, anew=anew)
        return message

    async def _by_id(self, channel_id: int, path: list[str], sent: Json, png_size: int) -> Json:
        self.by_id.append(perf_counter())
        if tap := self._last_tap.get(channel_id):
            tap.requests += 1
            # Notes that the bot is busy can bury a board, which then answers as a new message.
            if png_size and not path and tap.kind in ("move", "pick") and not tap.done.is_set():
                return await self._answered(tap, sent, png_size, anew=True)
        message_id = int(path[0]) if path else payloads.snowflake()
        message = payloads.message(self._guild_of[channel_id], channel_id, message_id, sent)
        await self._echo(message, anew=not path)
        return message

    async def _echo(self, message: Json, *, anew: bool) -> None:
        """A bot that hears a channel's chat also hears its own posts, and pays to parse them."""
        if self._hears_messages and not message["flags"] and not self._socket.closed:
            await self._event("MESSAGE_CREATE" if anew else "MESSAGE_UPDATE", message)

    async def _gateway(self, request: web.BaseRequest) -> web.WebSocketResponse:
        self._socket = socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": _HELLO, "d": {"heartbeat_interval": 45000}})
        async for frame in socket:
            heard = frame.json()
            if heard["op"] == _HEARTBEAT:
                await socket.send_json({"op": _HEARTBEAT_ACK})
            elif heard["op"] == _IDENTIFY:
                asked = heard["d"]["intents"]
                self._hears_messages = bool(asked & discord.Intents.guild_messages.flag)
                await self._introduce_servers()
        return socket

    async def _introduce_servers(self) -> None:
        channels = defaultdict(list)
        for channel_id, guild_id in self._guild_of.items():
            channels[guild_id].append(channel_id)
        ready = {
            "user": payloads.user(payloads.BOT_ID),
            "guilds": [{"id": str(each), "unavailable": True} for each in channels],
            "session_id": "one",
            "resume_gateway_url": f"ws://127.0.0.1:{self.port}/gateway",
            "shard": [0, 1],
        }
        await self._event("READY", ready)
        for guild_id, channel_ids in channels.items():
            await self._event("GUILD_CREATE", payloads.guild(guild_id, channel_ids))


def _parsed(body: bytes) -> tuple[Json, int]:
    """The JSON, and the size of the PNG beside it. aiohttp's own reader would be the bottleneck."""
    if not body.startswith(b"--"):
        return json.loads(body or b"{}"), 0
    boundary = body[: body.index(b"\r\n")]
    fields, *files = (part.partition(b"\r\n\r\n")[2][:-2] for part in body.split(boundary)[1:-1])
    return json.loads(fields), sum(len(each) for each in files if each.startswith(_PNG))
