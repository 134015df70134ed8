"""A yard whose bot is a process of its own."""

import asyncio
import sys
from contextlib import asynccontextmanager
from pathlib import Path

import discord

from tests.support.command_line import ROOT, environment
from tests.support.sql import query
from tests.support.stand_in import TOKEN, StandIn
from tests.support.yard import Yard, check_conduct, simulating

PATIENCE = 60


class RemoteYard(Yard):
    def __init__(self, path, stand_in, haste):
        super().__init__(path)
        self.haste = haste
        self.expected_errors = ()
        """A part of each ERROR that the log may hold."""
        self.stand_in = stand_in
        self.python = sys.executable
        self.processes = []
        self.log = path.parent / "log.txt"
        self.output = path.parent / "output.txt"

    async def spawn(self, *arguments, stdout=None, stderr=asyncio.subprocess.PIPE, **settings):
        usual = {"DISCORD_TOKEN": TOKEN, "CHALKYARD_DB": self.path, "CHALKYARD_RATE_LIMITS": "off"}
        process = await asyncio.create_subprocess_exec(
            *(self.python, "-P", ROOT / "tests/support/on_loopback.py", str(self.stand_in.port)),
            *arguments,
            cwd=self.path.parent,
            env=environment(**{**usual, "HASTE": self.haste, **settings}),
            stdout=stdout,
            stderr=stderr,
        )
        self.processes.append(process)
        return process

    async def start_bot(self, while_it_logs_in=None, **settings):
        logging_in = self.stand_in.hold("/users/@me") if while_it_logs_in else None
        with self.log.open("a") as log, self.output.open("w") as output:
            self.bot = await self.spawn("run", stdout=output, stderr=log, **settings)
        if logging_in:
            await self.until(lambda: not self.stand_in.held)
            while_it_logs_in()
            logging_in.set()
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

    async def until(self, done, every=0.01):
        async with asyncio.timeout(PATIENCE):
            while not done() and self.bot.returncode is None:  # noqa: ASYNC110
                await asyncio.sleep(every)

    async def start(self, *arguments, **options):
        """The challenge loses its buttons only after the board is noted as shown."""
        board = await super().start(*arguments, **options)
        await self.until(lambda: not any("Accept" in seen.enabled for seen in self.messages()))
        return board

    def _is_open(self, interaction):
        return not interaction.responded or interaction.loading

    async def settle(self):
        """Until the bot has answered everything and nothing that it stored is left to show."""
        interactions, lost = self.env.backend.interactions.values(), self.lost_answers
        if lost is not None:
            await self.until(lambda: sum(map(self._is_open, interactions)) <= lost)
        await self.until(lambda: not query(self.path, "SELECT 1 FROM posts WHERE behind"))


@asynccontextmanager
async def open_remote_yard(path, shards=1, haste=1):
    # simcord wants a client of its own; this one listens to nothing and answers nothing.
    idle = discord.Client(intents=discord.Intents(guilds=True))
    async with simulating(idle) as env, StandIn(env.backend, shards).serving() as stand_in:
        yard = RemoteYard(path, stand_in, haste)
        # On the last shard, since DMs arrive on the first.
        yard.move_in(env, id=(300_000_000_000 * shards - 1) << 22)
        try:
            yield yard
        finally:
            for process in yard.processes:
                if process.returncode is None:
                    process.kill()
                await process.wait()
    if yard.log.exists():
        log = yard.log.read_text()
        lines = [x for x in log.splitlines() if not any(e in x for e in yard.expected_errors)]
        assert not [x for x in lines if "ERROR" in x or "Traceback" in x], log
        assert TOKEN not in log
        assert "simcord_interaction" not in log, "an interaction's token"
        await check_conduct(yard)
