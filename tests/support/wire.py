"""What lies between a yard's bot and the world: its commits and its requests.

Each is a step, at which the bot can be killed. Nothing runs on a thread or by the wall clock, so
the steps come in the same order every time. Discord's nonces and closed threads, which simcord
lacks, are here too.
"""

import asyncio
import re
import sqlite3
from contextlib import asynccontextmanager
from fnmatch import fnmatch

import discord
from simcord.backend.errors import BackendError
from simcord.http import router

from bot.core.calendar import MINUTE
from bot.core.db import database
from bot.core.discord.drawing import renderer
from tests.support import yard as yards
from tests.support.archiving import heed_archiving

NONCE_SECONDS = 5 * MINUTE
"""Discord says "a few minutes"."""


class Wire:
    def __init__(self, yard, monkeypatch):
        self._yard, self._backend = yard, yard.env.backend
        self.steps = []
        self.killed_at = None
        """The step, while the bot is dead."""
        self.downtime = []
        self.disk_is_full = False
        self.refuses = lambda _method, _path: False
        self._fatal, self._died, self._receipts, self._by_nonce = None, None, [], {}
        self._dispatch, self._run_together = router.dispatch, database._run_together
        monkeypatch.setattr(router, "dispatch", self._request)
        monkeypatch.setattr(database, "_run_together", self._transaction)
        monkeypatch.setattr(database.Database, "_on_the_thread", _on_the_loop)
        monkeypatch.setattr(renderer, "render", _no_picture)
        monkeypatch.setattr(yards, "NEAR_SECONDS", 0)

    @property
    def now(self):
        return int(self._yard.env.now().timestamp())

    def kill_after(self, count):
        """So many more steps."""
        self._fatal = len(self.steps) + count

    def kill_at(self, pattern):
        """The next step like that."""
        self._fatal = pattern

    def spare(self):
        self._fatal = None

    def lose_receipt(self, pattern):
        """Discord acts on the next request like that, and the connection then breaks."""
        self._receipts.append(pattern)

    def mend(self):
        self._backend.faults.clear()
        self._receipts.clear()
        self._fatal, self.disk_is_full = None, False

    @asynccontextmanager
    async def down(self):
        """The bot hears nothing of what happens inside, and starts again after it."""
        yard, since = self._yard, self._died or self.now
        self.spare()
        await yard.core.aclose()
        self.killed_at = self._died = None
        await yard.env.restart_bot(discord.AutoShardedClient(intents=discord.Intents(guilds=True)))
        yield
        self.downtime.append((since, self.now))
        await yard.env.restart_bot(await yard.new_bot())

    async def restart(self, down_for=0):
        async with self.down():
            await self._yard.wait(down_for)

    def _step(self, name):
        self.steps.append(name)
        fatal = self._fatal
        if fnmatch(name, fatal) if isinstance(fatal, str) else len(self.steps) == fatal:
            self.killed_at, self._died = name, self.now

    def _stop_if_dead(self):
        if self.killed_at:
            raise asyncio.CancelledError

    def _transaction(self, sql, begin, jobs):
        if not self.killed_at:
            before = sql.total_changes
            sql.set_authorizer(_refusing_writes if self.disk_is_full else None)
            self._run_together(sql, begin, jobs)
            for job in jobs if self.disk_is_full else ():
                if "not authorized" in str(job.error):
                    job.error = database.Unavailable("database or disk is full")
            if sql.total_changes != before:
                self._step("commit")
        for job in jobs if self.killed_at else ():
            job.error = asyncio.CancelledError()

    def _request(self, backend, method, path, **given):
        name = f"{method} {re.sub(r'/[^/]*[0-9][^/]*', '/#', path)}"
        self._stop_if_dead()
        self._step(f"before {name}")
        self._stop_if_dead()
        answer = self._answer(method, path, given)
        self._step(f"after {name}")
        self._stop_if_dead()
        if lost := next((each for each in self._receipts if fnmatch(f"{method} {path}", each)), ""):
            self._receipts.remove(lost)
            raise ConnectionResetError
        return answer

    def _answer(self, method, path, given):
        if self.refuses(method, path):
            raise BackendError(403, 50013, "Missing Permissions")
        body = given.get("json")
        nonce = isinstance(body, dict) and body.get("enforce_nonce") and body["nonce"]
        until, answer = self._by_nonce.get(nonce, (0, None))
        if self.now >= until:
            heed_archiving(self._backend, method, path)
            answer = self._dispatch(self._backend, method, path, **given)
            if nonce:
                self._by_nonce[nonce] = self.now + NONCE_SECONDS, answer
        return answer


def _refusing_writes(action, *_):
    writes = (sqlite3.SQLITE_INSERT, sqlite3.SQLITE_UPDATE, sqlite3.SQLITE_DELETE)
    return sqlite3.SQLITE_DENY if action in writes else sqlite3.SQLITE_OK


async def _on_the_loop(db, work, *arguments):
    await asyncio.sleep(0)
    work(db._writer, *arguments)


async def _no_picture(_scene):
    await asyncio.sleep(0)
    return b"\x89PNG\r\n\x1a\n"
