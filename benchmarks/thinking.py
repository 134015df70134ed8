"""What the computer's thinking costs: `python -m benchmarks.thinking`.

It profiles `hard`, then times people's moves with and without 20 games against it. Exits 1 if a
target is missed.
"""

import asyncio
import cProfile
import pstats
import sys
from itertools import count
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import cast

from benchmarks.big_server import CHANNEL, opened, person
from benchmarks.blockade_rivals import runner
from benchmarks.replays import started, time_moves
from bot.computer.budget import LONGEST_SECONDS, SearchBudget
from bot.core.discord.messages import draw
from bot.core.services import Core
from bot.features.boards.views import screens
from bot.features.boards.views.game_spec import choose
from bot.features.challenges.service.challenges import Challenges
from bot.features.challenges.service.lobbies import Lobbies
from bot.features.computer.service import Computer
from bot.features.matches.model.match import Match
from bot.features.matches.model.stored import Terms, Venue
from bot.features.matches.service import Matches
from bot.features.turns.service import Turns
from bot.games import Action, Position, new_game
from bot.games.blockade import Blockade
from bot.games.levels import Level

GAMES = 20
ROUNDS = 6
MOVES = 150
PROFILED = 20
MOST_SLOWING = 2

PAUSES = (1.0, 0.0)
"""The seconds that the computer's opponents take over a tap: quick people, and impossible ones."""
_BOT_ID = 1
_members = count(100)


def positions(game: str, how_many: int) -> list[Position]:
    """From games that `normal` plays against itself, where there is something to think about."""
    found, dice = list[Position](), Random(1)
    position = new_game(game).position
    while len(found) < 3 * how_many:
        if position.outcome or (isinstance(position, Blockade) and position.only_steps_left):
            position = new_game(game).position
        seat = position.waiting[0]
        found += [] if position.orders(seat) else [position]
        for move in choose(position, seat, Level.NORMAL, SearchBudget(dice)):
            position = position.play(Action(seat, move))
        if roll := position.chance(dice):
            position = position.play(roll)
    return found[::3]


def profile(game: str, how_many: int, seconds: float) -> bool:
    """Returns whether every choice kept to its time."""
    views, times, looked_at = positions(game, how_many), [], 0
    for view in views:
        began, budget = perf_counter(), SearchBudget(Random(1), seconds)
        choose(view, view.waiting[0], Level.HARD, budget)
        times.append(perf_counter() - began)
        looked_at += budget.positions
    print(
        f"{game}: {looked_at / sum(times):,.0f} positions a second; "
        f"thinks for a median of {median(times):.3f} s, and {max(times):.3f} s at most"
    )
    with cProfile.Profile() as profiler:
        for view in views:
            choose(view, view.waiting[0], Level.HARD, SearchBudget(Random(1), seconds / 4))
    stats = pstats.Stats(profiler).get_stats_profile()
    for name, each in sorted(stats.func_profiles.items(), key=lambda f: -f[1].tottime)[:6]:
        print(f"  {each.tottime / stats.total_tt:4.0%}  {name}")
    return max(times) <= seconds


async def keep_playing(core: Core, pause: float, until: asyncio.Event, waits: list[float]) -> None:
    """One member's games against `hard`, with every board stored and drawn as the bot would."""
    member, dice = person(next(_members)), Random(next(_members))
    terms = Terms("blockade", Blockade.rules, {}, 0, Blockade.default_cap, 300, Level.HARD)

    async def no_thread(_: Match) -> None:
        return None

    match = None
    await asyncio.sleep(2 * pause * dice.random())
    while not until.is_set():
        if not match or match.game.outcome:
            match = await core.get(Challenges).issue_to_computers(
                Venue(CHANNEL, False), terms, member, _BOT_ID
            )
            match = await core.get(Lobbies).fill(match.number, member.user_id, _BOT_ID, no_thread)
        elif match.computer_due:
            since = perf_counter()
            await core.get(Computer).move(match.number)
            waits.append(perf_counter() - since)
            match = await core.get(Matches).get(match.number)
        else:
            await asyncio.sleep(pause)
            view = cast(Blockade, match.view())
            moves = runner(view, view.mover, dice)
            match = await core.get(Turns).move(
                match.number, member.user_id, match.stored.prompt, moves
            )
        await draw(screens.screen(match))


async def slowing(core: Core, match: Match, pause: float, rounds: int, moves: int) -> float:
    idle, busy, waits = list[float](), list[float](), list[float]()
    for _ in range(rounds):
        idle += await time_moves(core, match, moves)
        enough = asyncio.Event()
        games = asyncio.gather(*(keep_playing(core, pause, enough, waits) for _ in range(GAMES)))
        began = len(waits)
        while len(waits) < began + GAMES and not games.done():  # until all are under way
            await asyncio.wait([games], timeout=0.1)
        busy += await time_moves(core, match, moves)
        enough.set()
        await games
    print(f"With {GAMES} games against hard, whose people take {pause:.0f} s over a tap:")
    for name, times in (("a move alone", idle), ("a move beside them", busy)):
        print(f"  {name}: median {median(times):.1f} ms, p95 {quantiles(times, n=20)[-1]:.1f}")
    print(f"  the computer answers in a median of {median(waits):.2f} s, at most {max(waits):.2f}")
    print(f"  ratio of the medians: {median(busy) / median(idle):.2f}")
    return median(busy) / median(idle)


async def main(rounds: int = ROUNDS, moves: int = MOVES, seconds: float = LONGEST_SECONDS) -> bool:
    met = [profile(game, PROFILED, seconds) for game in ("blockade", "sales")]
    with TemporaryDirectory() as folder:
        async with opened(Path(folder) / "thinking.db") as core:
            core.get(Computer).seconds = seconds
            match = await started(core, new_game("blockade"), first_member=0)
            for pause in PAUSES:
                met.append(await slowing(core, match, pause, rounds, moves) <= MOST_SLOWING)
            core.get(Computer).thinking.pool.close()
    return all(met)


if __name__ == "__main__":
    sys.exit(0 if asyncio.run(main()) else 1)
