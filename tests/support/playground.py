"""The playground as a real process."""

import asyncio
import re
import sys
from contextlib import asynccontextmanager
from dataclasses import dataclass

import aiohttp
import yarl

from tests.support.command_line import environment


@dataclass
class Running:
    process: asyncio.subprocess.Process
    said: str
    address: str


@asynccontextmanager
async def open_playground(folder, *arguments, program=(sys.executable, "-m", "bot"), **settings):
    """On leaving, it must stop cleanly, with no fault in its log and no database left."""
    settings = {"CHALKYARD_RATE_LIMITS": "off", **settings}  # a test taps faster than a thumb
    scratch, log = folder / "scratch", folder / "log.txt"
    scratch.mkdir()
    with log.open("w") as errors:
        process = await asyncio.create_subprocess_exec(
            *map(str, (*program, *arguments)),
            cwd=folder,
            env=environment(TMPDIR=scratch, **settings),
            stdout=asyncio.subprocess.PIPE,
            stderr=errors,
        )
    try:
        async with asyncio.timeout(60):
            said = (await process.stdout.readuntil(b"Ctrl-C")).decode()
        yield Running(process, said, re.search(r"http://\S+", said)[0])
        if process.returncode is None:
            process.terminate()
        async with asyncio.timeout(20):
            assert await process.wait() == 0
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()
        print(log.read_text())
    assert all(" INFO " in line for line in log.read_text().splitlines())
    assert not list(scratch.iterdir())


class Page:
    """What simcord's script does, with no waiting between a look and a click."""

    def __init__(self, session, capability):
        self.session, self.sequence = session, 0
        self.headers = {"X-Simcord-Capability": capability}

    async def open(self):
        async with self.session.post("/api/pages", json={}, headers=self.headers) as answer:
            self.seen = await answer.json()
        self.headers["X-Simcord-Context"] = self.seen["context"]["id"]
        return self

    async def look(self):
        async with self.session.get("/api/state", headers=self.headers) as answer:
            self.seen = await answer.json()

    async def act(self, kind, **more):
        number = self.sequence + 1
        action = {"protocol_version": 3, "sequence": number, "request_id": str(number)}
        action |= {"generation": 1, "bot_generation": 1, "kind": kind, **more}
        action["published_revision"] = self.seen["publishedRevision"]
        async with self.session.post("/api/action", json=action, headers=self.headers) as answer:
            receipt = await answer.json()
        self.sequence = receipt["expectedSequence"]
        return receipt.get("refusal", receipt["settlement"])

    async def click(self, words):
        """On the first button whose label has them all, in any order."""
        target, button = next(
            (message["id"], button)
            for message in self.seen["messages"].values()
            for row in message["components"]
            for button in row["components"]
            if all(word in button["label"] for word in re.findall(r"\w+", words))
        )
        return await self.act("click", target_id=target, control_key=button["control_key"])


@asynccontextmanager
async def visiting(address):
    site, secret = yarl.URL(address).origin(), yarl.URL(address).fragment.removesuffix(".yard")
    async with aiohttp.ClientSession(site) as session:
        yield session, lambda room: Page(session, f"{secret}.{room}").open()
