"""A bot as a process of its own, with a crowd to tap its boards. It reads /proc, so needs Linux."""

import asyncio
import os
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter

from benchmarks.load.crowd import Crowd
from benchmarks.load.stock import Stock
from benchmarks.load.tables import Table
from benchmarks.load.wire import Wire
from bot.app import CHORES
from bot.core.db.opening import snapshot
from bot.features.audit.service import audit

_ROOT = Path(__file__).parents[2]


@dataclass(frozen=True)
class Running:
    wire: Wire
    tables: list[Table]
    crowd: Crowd
    pid: int
    started: float
    ready: float
    folder: Path

    def megabytes(self, field: str = "VmRSS") -> float:
        """Resident, with the processes that it has started. `VmHWM` gives their peaks."""
        total = 0
        for pid in self._family():
            with suppress(OSError, IndexError):  # it has just ended
                status = Path(f"/proc/{pid}/status").read_text()
                total += int(status.split(f"{field}:")[1].split()[0])
        return total * 1024 / 1e6

    def cpu_seconds(self) -> float:
        stats = (Path(f"/proc/{pid}/stat").read_text().split() for pid in self._family())
        return sum(int(each[13]) + int(each[14]) for each in stats) / os.sysconf("SC_CLK_TCK")

    def longest_pause(self) -> float:
        """For garbage collection, since it was ready."""
        lines = (self.folder / "pauses.txt").read_text().splitlines()
        pauses = (map(float, line.split()) for line in lines)
        return max((seconds for at, seconds in pauses if at > self.ready), default=0)

    def _family(self) -> list[int]:
        lists = Path(f"/proc/{self.pid}/task").glob("*/children")
        return [self.pid, *(int(pid) for each in lists for pid in each.read_text().split())]


@asynccontextmanager
async def chalkyard(
    stock: Stock,
    down_for: int = 0,
    *,
    limits: bool = False,
    wire: Callable[[list[Table]], Wire] = Wire,
) -> AsyncIterator[Running]:
    """`chalkyard run` on a copy of the games. Afterwards its log and its books must be clean."""
    path = stock.path.with_name("running.db")
    tables = await stock.copy(path, down_for)
    settings = {"CHALKYARD_DB": str(path), "CHALKYARD_RATE_LIMITS": "on" if limits else "off"}
    module = "benchmarks.load.watched_bot"
    async with _running(wire(tables), tables, path.parent, module, "run", settings) as bot:
        yield bot
    log = path.with_name("log.txt").read_text()
    if "ERROR" in log:
        raise RuntimeError(log[log.index("ERROR") :][:4000])
    with snapshot(path, CHORES) as sql:
        if problems := (audit(sql)).problems:
            raise RuntimeError(problems[0])


@asynccontextmanager
async def bare_bot(stock: Stock, png_size: int) -> AsyncIterator[Running]:
    png = stock.path.with_name("ready-made.png")
    png.write_bytes(b"\x89PNG\r\n\x1a\n".ljust(png_size, b"\0"))
    tables, module = stock.tables, "benchmarks.load.bare_bot"
    async with _running(Wire(tables), tables, png.parent, module, str(png), {}) as bot:
        yield bot


@asynccontextmanager
async def _running(
    wire: Wire,
    tables: list[Table],
    folder: Path,
    module: str,
    argument: str,
    settings: dict[str, str],
) -> AsyncIterator[Running]:
    """From when it says that it is ready."""
    async with wire.serving():
        started = perf_counter()
        with (folder / "log.txt").open("w") as log:
            process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-m", module, str(wire.port), argument),
                cwd=folder,
                env={"PYTHONPATH": str(_ROOT), "DISCORD_TOKEN": "stand-in.token", **settings},
                stdout=asyncio.subprocess.PIPE,
                stderr=log,
            )
        try:
            assert process.stdout
            if not await process.stdout.readline():
                raise RuntimeError((folder / "log.txt").read_text())
            crowd = Crowd(wire, tables, heeds_answers=bool(settings))
            yield Running(wire, tables, crowd, process.pid, started, perf_counter(), folder)
        finally:
            with suppress(ProcessLookupError):
                process.terminate()
            await process.communicate()
