"""Runs the trials that are named, or all. Exits 1 if a target is missed."""

import asyncio
import gc
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.load import trials
from benchmarks.load.stock import stock
from benchmarks.load.tournament import backlog, tournament

TRIALS = {
    trial.__name__: trial
    for trial in (
        trials.steady,
        trials.most,
        trials.overload,
        trials.hammered,
        trials.many,
        trials.memory,
        tournament,
        backlog,
    )
}


async def main(names: Sequence[str], scale: trials.Scale) -> bool:
    missed = []
    with TemporaryDirectory() as folder:
        games = await stock(Path(folder) / "stock.db", scale.games, scale.servers)
        for name in names:
            gc.collect()
            if not await TRIALS[name](games, scale):
                missed.append(name)
    print(f"Missed: {', '.join(missed)}" if missed else "Every target is met.")
    return not missed


if __name__ == "__main__":
    if set(sys.argv[1:]) - TRIALS.keys():
        sys.exit(f"The trials are {', '.join(TRIALS)}.")
    gc.disable()  # the generator's own pauses would be counted against the bot
    sys.exit(0 if asyncio.run(main(sys.argv[1:] or list(TRIALS), trials.Scale())) else 1)
