"""Ways of tapping: at a steady rate whatever the bot does, or as fast as it answers."""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from random import Random
from time import perf_counter

from benchmarks.load.tables import Table
from benchmarks.load.wire import Tap, Wire
from bot.core.discord.admission import BUSY

PATIENCE_SECONDS = 30
AT_ONCE = 32


class Crowd:
    def __init__(self, wire: Wire, tables: list[Table], *, heeds_answers: bool = True) -> None:
        self.finished_games = 0
        self.taps_a_game = float("inf")
        self.pause_seconds = 0.0
        """Between the taps of one turn."""
        self.untouched = {table.channel_id for table in tables}
        self._wire = wire
        self._idle = deque(tables)
        self._heeds_answers = heeds_answers

    async def steadily(self, rate: float, seconds: float) -> list[Tap]:
        end = perf_counter() + seconds
        return await self.steadily_until(rate, lambda due: due >= end)

    async def steadily_until(self, rate: float, too_late: Callable[[float], bool]) -> list[Tap]:
        """At random moments, as independent people tap. A late send counts against the bot."""
        dice, due = Random(1), perf_counter()
        playing: list[asyncio.Task[Tap]] = []
        while not too_late(due := due + dice.expovariate(rate)):
            await asyncio.sleep(due - perf_counter())
            while not self._idle:  # every game is waiting for its answer
                unanswered = [each for each in playing if not each.done()]
                await asyncio.wait(unanswered, return_when=asyncio.FIRST_COMPLETED)
            playing.append(asyncio.create_task(self._step(self._idle.popleft(), due)))
        return await asyncio.gather(*playing)

    async def flat_out(self, enough: Callable[[], bool], at_once: int = AT_ONCE) -> list[Tap]:
        taps = []

        async def keep_tapping() -> None:
            while not enough():
                tap = await self._step(self._idle.popleft(), perf_counter())
                tap.sent, tap.answer = {}, {"content": tap.answer.get("content")}  # to save memory
                taps.append(tap)

        await asyncio.gather(*(keep_tapping() for _ in range(at_once)))
        return taps

    async def _step(self, table: Table, due: float) -> Tap:
        mover, tap = table.mover, Tap(table, *table.next_step(), due)
        self.untouched.discard(table.channel_id)
        await answered(self._wire, tap)
        if self._heeds_answers and tap.answer and not turned_away(tap):
            table.shown = tap.answer
            if tap.kind == "join":
                table.taps_left = self.taps_a_game
            self.finished_games += tap.kind == "resign" or bool(table.offers("rematch"))
        # A player sees a turn through, and the next one takes a while to look.
        if self._heeds_answers and table.mover in (mover, None):
            self._resume(table)
        else:
            self._idle.append(table)
        return tap

    def _resume(self, table: Table) -> None:
        if self.pause_seconds:
            asyncio.get_running_loop().call_later(self.pause_seconds, self._idle.appendleft, table)
        else:
            self._idle.appendleft(table)


async def answered(wire: Wire, tap: Tap) -> Tap:
    await wire.send(tap)
    with suppress(TimeoutError):
        async with asyncio.timeout(PATIENCE_SECONDS):
            await tap.done.wait()
    return tap


def turned_away(tap: Tap) -> bool:
    return tap.answer.get("content") == BUSY


def for_seconds(seconds: float) -> Callable[[], bool]:
    end = perf_counter() + seconds
    return lambda: perf_counter() > end
