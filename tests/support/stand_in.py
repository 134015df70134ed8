"""simcord's backend behind real sockets on loopback, for a bot that is a process of its own."""

import asyncio
import io
import json
import sys
from contextlib import asynccontextmanager
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import discord
from aiohttp import web
from simcord.backend import serializers
from simcord.backend.errors import BackendError
from simcord.http.router import dispatch

from tests.support.command_line import ROOT, environment
from tests.support.sql import query
from tests.support.yard import Yard, check_conduct, simulating

TOKEN = "stand-in.token.1234567890"
PATIENCE = 60
DISPATCH, HEARTBEAT, IDENTIFY, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 9, 10, 11


def _json(body, status=200):
    # discord.py takes an answer for JSON only if the type has no charset.
    return web.Response(
        body=json.dumps(body).encode(), status=status, content_type="application/json"
    )


class StandIn:
    def __init__(self, backend):
        self.backend = backend
        self.intents = None
        self.intercept = None
        """Called with each request's method and path. If it returns true, the request is lost."""
        self.held = {}
        """By a part of the path: an event for which the next such request waits."""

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
        try:
            yield self
        finally:
            await runner.cleanup()

    async def _api(self, request):
        path = request.match_info["path"]
        body, files = await self._body(request)
        if request.headers.get("Authorization", f"Bot {TOKEN}") != f"Bot {TOKEN}":
            return _json({"message": "401: Unauthorized", "code": 0}, 401)
        if self.intercept and self.intercept(request.method, path):
            return _json({"message": "lost", "code": 0}, 500)
        await self._wait_if_held(path)
        if path == "/gateway/bot":
            limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
            url = f"ws://127.0.0.1:{self.port}/gateway"
            return _json({"url": url, "shards": 1, "session_start_limit": limit})
        if path == "/users/@me":
            return _json(serializers.user_payload(self.backend.bot_user))
        try:
            answer = dispatch(self.backend, request.method, path, json=body, files=files)
        except BackendError as error:
            return _json(error.to_json(), error.status)
        return web.Response(status=204) if answer is None else _json(answer)

    def hold(self, part):
        """Keep the next request with that in its path waiting, until the event is set."""
        self.held[part] = asyncio.Event()
        return self.held[part]

    async def _wait_if_held(self, path):
        for part in [part for part in self.held if part in path]:
            await self.held.pop(part).wait()

    async def end_session(self):
        await self.socket.send_json({"op": INVALID_SESSION, "d": False})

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

    async def _gateway(self, request):
        socket, sequence, sending = web.WebSocketResponse(), count(1), set()
        await self._wait_if_held(request.path)
        await socket.prepare(request)
        self.socket = socket

        def send(event, payload):
            frame = json.dumps({"op": DISPATCH, "t": event, "s": next(sequence), "d": payload})
            sending.add(asyncio.create_task(socket.send_str(frame)))

        await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 45000}})
        try:
            async for frame in socket:
                message = frame.json()
                if message["op"] == HEARTBEAT:
                    await socket.send_json({"op": HEARTBEAT_ACK})
                elif message["op"] == IDENTIFY:
                    self.intents = discord.Intents._from_value(message["d"]["intents"])
                    send("READY", self._ready())
                    for guild in self.backend.guilds.values():
                        send("GUILD_CREATE", serializers.guild_create_payload(self.backend, guild))
                    self.backend.subscribers.append(send)
        finally:
            if send in self.backend.subscribers:
                self.backend.subscribers.remove(send)
            await asyncio.gather(*sending, return_exceptions=True)
        return socket

    def _ready(self):
        return {
            "user": serializers.user_payload(self.backend.bot_user),
            "guilds": [{"id": str(guild), "unavailable": True} for guild in self.backend.guilds],
            "application": {"id": str(self.backend.application_id), "flags": 0},
            "session_id": "one",
            "resume_gateway_url": f"ws://127.0.0.1:{self.port}/gateway",
            "shard": [0, 1],
        }


class RemoteYard(Yard):
    """A yard whose bot is `chalkyard run`."""

    def __init__(self, path, stand_in):
        super().__init__(path)
        self.stand_in = stand_in
        self.python = sys.executable
        self.processes = []
        self.log = path.parent / "log.txt"
        self.output = path.parent / "output.txt"

    async def spawn(self, *arguments, stdout=None, stderr=asyncio.subprocess.PIPE, **settings):
        process = await asyncio.create_subprocess_exec(
            *(self.python, "-P", ROOT / "tests/support/on_loopback.py", str(self.stand_in.port)),
            *arguments,
            cwd=self.path.parent,
            env=environment(**{"DISCORD_TOKEN": TOKEN, "CHALKYARD_DB": self.path, **settings}),
            stdout=stdout,
            stderr=stderr,
        )
        self.processes.append(process)
        return process

    async def start_bot(self, **settings):
        with self.log.open("a") as log, self.output.open("w") as output:
            self.bot = await self.spawn("run", stdout=output, stderr=log, **settings)
        await self.until(lambda: "/help" in self.output.read_text())
        await self.settle()

    async def stop_bot(self):
        self.bot.terminate()
        assert await self.bot.wait() == 0

    async def kill_bot(self):
        self.bot.kill()
        await self.bot.wait()

    def helpers(self):
        """The ids of the processes that the bot has started. It needs Linux."""
        lists = Path(f"/proc/{self.bot.pid}/task").glob("*/children")
        return [int(pid) for each in lists for pid in each.read_text().split()]

    async def until(self, done):
        async with asyncio.timeout(PATIENCE):
            while not done() and self.bot.returncode is None:  # noqa: ASYNC110
                await asyncio.sleep(0.01)

    async def settle(self):
        """Until the bot has answered everything and nothing that it stored is left to show."""
        interactions = self.env.backend.interactions.values()
        await self.until(lambda: sum(not i.responded for i in interactions) <= self.lost_answers)
        await self.until(lambda: not query(self.path, "SELECT 1 FROM posts WHERE behind"))


@asynccontextmanager
async def open_remote_yard(path):
    # simcord wants a client of its own; this one listens to nothing and answers nothing.
    idle = discord.Client(intents=discord.Intents(guilds=True))
    async with simulating(idle) as env, StandIn(env.backend).serving() as stand_in:
        yard = RemoteYard(path, stand_in)
        yard.move_in(env, shard_id=0)
        try:
            yield yard
        finally:
            for process in yard.processes:
                if process.returncode is None:
                    process.kill()
                await process.wait()
    if yard.log.exists():
        log = yard.log.read_text()
        assert not [word for word in ("ERROR", "Traceback", TOKEN) if word in log], log
        await check_conduct(yard)
