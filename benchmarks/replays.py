"""What the longest replay costs, and whether it slows a move: `python -m benchmarks.replays`.

Exits 1 if a target is missed.
"""

import asyncio
import sys
from dataclasses import replace
from itertools import count
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.asking import start_match
from benchmarks.big_server import opened, person
from benchmarks.lively_games import longest_spree
from bot.core.discord.messages import draw
from bot.core.services import Core
from bot.features.boards.views import screens
from bot.features.matches.model.match import Match
from bot.features.matches.model.stored import StoredMatch, Terms
from bot.features.matches.service import Matches
from bot.features.replays.service import ReplayMaker
from bot.features.turns.service import Turns
from bot.games import Direction, Game, new_game

ROUNDS = 6
MOVES = 100
SIDES = (8, 16)

MOST_BYTES = 8_000_000
MOST_SLOWING = 1.25
"""Between the median moves with and without replays. It leaves room for the machine's noise."""

_BETWEEN_MOVES = 0.02
_numbers = count(1000)


async def started(core: Core, game: Game, first_member: int) -> Match:
    start = game.position
    terms = Terms(start.game, start.rules, start.options, 10, start.default_cap, 300)
    return await start_match(core, terms, [person(first_member + seat) for seat in start.seats])


async def longest(core: Core, side: int) -> StoredMatch:
    game = longest_spree(side, seed=1)
    match = await started(core, game, first_member=side * 10)
    return replace(match.stored, actions=tuple(map(str, game.actions)))


async def time_moves(core: Core, match: Match, moves: int) -> list[float]:
    """In ms, from the tap to the PNG. The step is taken back each time, so each is alike."""
    user_id, times = match.stored.seats[0].member.user_id or 0, []
    for _ in range(moves):
        await asyncio.sleep(_BETWEEN_MOVES)
        prompt, since = (await core.get(Matches).get(match.number)).stored.prompt, perf_counter()
        match = await core.get(Turns).move(match.number, user_id, prompt, [Direction.EAST])
        await draw(screens.screen(match))
        times.append((perf_counter() - since) * 1000)
        await core.get(Turns).undo(match.number, user_id, match.stored.prompt)
    return times


async def keep_busy(maker: ReplayMaker, stored: StoredMatch, until: asyncio.Event) -> None:
    while not until.is_set():
        # Another number each time, or it would hand back the one that it has.
        await maker.replay(replace(stored, id=next(_numbers)))


async def main(rounds: int = ROUNDS, moves: int = MOVES) -> bool:
    maker, met = ReplayMaker(), True
    with TemporaryDirectory() as folder:
        async with opened(Path(folder) / "replays.db") as core:
            for side in SIDES:
                stored, since = await longest(core, side), perf_counter()
                size = len((await maker.replay(stored)).files[0].content)
                met &= size < MOST_BYTES
                print(
                    f"The longest game at side {side}: {len(stored.actions):,} actions, "
                    f"{size / 1e6:.1f} MB in {perf_counter() - since:.1f} s"
                )

            match = await started(core, new_game("blockade"), first_member=0)
            idle: list[float] = []
            busy: list[float] = []
            for _ in range(rounds):
                idle += await time_moves(core, match, moves)
                enough = asyncio.Event()
                making = asyncio.create_task(keep_busy(maker, stored, enough))
                busy += await time_moves(core, match, moves)
                enough.set()
                await making
    maker.jobs.pool.close()

    for name, times in (("with no replay", idle), ("while replays are made", busy)):
        print(f"A move {name}: median {median(times):.1f} ms, p95 {quantiles(times, n=20)[-1]:.1f}")
    slowing = median(busy) / median(idle)
    print(f"Ratio: {slowing:.2f}")
    return met and slowing <= MOST_SLOWING


if __name__ == "__main__":
    sys.exit(0 if asyncio.run(main()) else 1)
