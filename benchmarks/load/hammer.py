"""One member who taps, challenges and asks for replays without a pause."""

import asyncio
from collections.abc import Callable, Iterator
from itertools import cycle
from time import perf_counter

from benchmarks.load.crowd import answered
from benchmarks.load.payloads import Json
from benchmarks.load.tables import Table
from benchmarks.load.wire import Tap, Wire


async def hammer(wire: Wire, table: Table, rate: float, seconds: float) -> list[Tap]:
    member, button = table.mover or 0, table.choices()[0]
    game = int(button.split(":")[1])
    ways: Iterator[Callable[[], Json]] = cycle(
        [
            lambda: table.press(member, button),
            lambda: table.command(member, "replay", game=game),
            lambda: table.command(member, "blockade"),
            lambda: table.command(member, "rules"),
        ]
    )
    start, sending = perf_counter(), []
    for count in range(int(rate * seconds)):
        due = start + count / rate
        await asyncio.sleep(due - perf_counter())
        sending.append(asyncio.create_task(answered(wire, Tap(table, "hammer", next(ways)(), due))))
    return await asyncio.gather(*sending)
