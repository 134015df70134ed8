"""Discord's gateway on loopback: shards, sessions that resume, and ways for them to fail."""

import asyncio
import json

import discord
from aiohttp import web
from simcord.backend import serializers

DISPATCH, HEARTBEAT, IDENTIFY, RESUME = 0, 1, 2, 6
RECONNECT, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 7, 9, 10, 11


class Line:
    """One connection. What is sent on it goes in order."""

    def __init__(self, socket, transport):
        self.cut = transport.abort
        self._socket = socket
        self._sending = set()

    def send(self, **frame):
        task = asyncio.create_task(self._socket.send_str(json.dumps(frame)))
        self._sending.add(task)

    async def closed(self):
        await asyncio.gather(*self._sending, return_exceptions=True)


class Session:
    def __init__(self, name, line):
        self.name = name
        self.line = line
        self.events = []

    def dispatch(self, event, payload):
        self.events.append({"op": DISPATCH, "t": event, "s": len(self.events) + 1, "d": payload})
        if self.line:
            self.line.send(**self.events[-1])

    def resume(self, line, after):
        self.line = line
        for frame in self.events[after:]:
            line.send(**frame)
        self.dispatch("RESUMED", {})


class Gateway:
    def __init__(self, backend, shards):
        self.shards = shards
        self.url = ""
        self.intents = None
        self.sessions = {}
        self.greetings = []
        """Each IDENTIFY and RESUME, with its shard."""
        self.bad_starts = []
        """For the next connections: "refuse", or "hang up" before the greeting."""
        self.copies = lambda: 1
        """How often the next interaction or new message is delivered."""
        self._backend = backend
        backend.subscribers.append(self._deliver)

    def shard_of(self, guild_id):
        return (int(guild_id or 0) >> 22) % self.shards

    def drop(self, shard=0):
        """As when a router restarts. What happens meanwhile is kept for the bot's return."""
        if line := self._take_line(shard):
            line.cut()

    def ask_to_reconnect(self, shard=0):
        if line := self._take_line(shard):
            line.send(op=RECONNECT, d=None)

    def end_session(self, shard=0):
        """What happens until the bot has identified again is never delivered."""
        if line := self._take_line(shard):
            line.send(op=INVALID_SESSION, d=False)
        self.sessions.pop(shard, None)

    def _take_line(self, shard):
        if not (session := self.sessions.get(shard)):
            return None
        line, session.line = session.line, None
        return line

    def _deliver(self, event, payload):
        of_a_server = event in ("GUILD_CREATE", "GUILD_UPDATE", "GUILD_DELETE")
        session = self.sessions.get(self.shard_of(payload.get("id" if of_a_server else "guild_id")))
        copies = self.copies() if event in ("INTERACTION_CREATE", "MESSAGE_CREATE") else 1
        for _ in range(copies if session else 0):
            session.dispatch(event, payload)

    async def connect(self, request):
        bad_start = self.bad_starts and self.bad_starts.pop(0)
        if bad_start == "refuse":
            return web.Response(status=503)
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        if bad_start:
            await socket.close(code=4000)
            return socket
        line = Line(socket, request.transport)
        line.send(op=HELLO, d={"heartbeat_interval": 2000})
        try:
            async for frame in socket:
                if frame.type is web.WSMsgType.TEXT:
                    self._hear(line, frame.json()["op"], frame.json()["d"])
        finally:
            for session in self.sessions.values():
                if session.line is line:
                    session.line = None
            await line.closed()
        return socket

    def _hear(self, line, op, said):
        if op == HEARTBEAT:
            line.send(op=HEARTBEAT_ACK)
        elif op == IDENTIFY:
            self.intents = discord.Intents._from_value(said["intents"])
            self._begin(line, said["shard"][0])
        elif op == RESUME:
            for shard, session in self.sessions.items():
                if session.name == said["session_id"]:
                    self.greetings.append((RESUME, shard))
                    session.resume(line, said["seq"])
                    return
            line.send(op=INVALID_SESSION, d=False)

    def _begin(self, line, shard):
        backend = self._backend
        self.greetings.append((IDENTIFY, shard))
        session = self.sessions[shard] = Session(str(len(self.greetings)), line)
        guilds = [each for each in backend.guilds.values() if self.shard_of(each.id) == shard]
        ready = {
            "user": serializers.user_payload(backend.bot_user),
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "application": {"id": str(backend.application_id), "flags": 0},
            "session_id": session.name,
            "resume_gateway_url": self.url,
            "shard": [shard, self.shards],
        }
        session.dispatch("READY", ready)
        for guild in guilds:
            session.dispatch("GUILD_CREATE", serializers.guild_create_payload(backend, guild))
