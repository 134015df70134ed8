"""How fast and how light the boards are: `python -m benchmarks.pictures`.

Exits 1 if a target is missed. It reads its memory from /proc, so it needs Linux.
"""

import os
import platform
import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import count, islice
from pathlib import Path
from random import Random
from statistics import median, quantiles
from time import perf_counter

import PIL

from benchmarks.lively_games import lively_game
from benchmarks.plain_pillow import plain_board
from bot.features.boards.views.board import picture
from bot.features.boards.views.match_view import MatchView, Player
from bot.games.blockade.pitch import SIZES
from bot.games.blockade.rules import Blockade
from bot.games.position import Wager
from bot.games.sales.shop import MOVES, PLAYERS, SIDES
from renderers import BlockadeScene, render
from renderers.blockade.pitch import pitch_grid
from renderers.picture import frame

GAMES = 10
FRAMES = 10_000
SEED = 1

LEAST_SPEED_UP = 10
MOST_MS, MOST_KIB = 5, 64
"""For the median time and the largest file of a default pitch. The largest shop has twice each."""
MOST_GROWTH = 1.03
"""Flat: from the peak of the second quarter of the frames to that of the last."""

_BLOCKS = range(0x41, 0x250), range(0x391, 0x3CF), range(0x400, 0x500)
_LETTERS = [chr(code) for block in _BLOCKS for code in block if chr(code).isalpha()]
_LARGEST_SHOP = {"side": max(SIDES), "players": max(PLAYERS)}


@dataclass
class Timed:
    name: str
    allowance: int | None
    """How many times the targets it may take."""
    ms: list[float] = field(default_factory=list)
    kib: list[float] = field(default_factory=list)

    def add(self, since: float, png: bytes) -> None:
        self.ms.append((perf_counter() - since) * 1000)
        self.kib.append(len(png) / 1024)

    @property
    def met(self) -> bool:
        times = self.allowance
        return not times or (
            median(self.ms) <= times * MOST_MS and max(self.kib) <= times * MOST_KIB
        )


def tables(name: str, options: Mapping[str, object], seed: int) -> Iterator[MatchView]:
    """Each state of one game, between players whose names no cache has seen."""
    dice = Random(seed)
    names = ["".join(dice.choices(_LETTERS, k=dice.randint(3, 32))) for _ in range(max(PLAYERS))]
    stake = dice.randint(1, 1000)
    for game in lively_game(name, options, seed):
        view = game.view()
        wager = Wager(stake, view.default_cap)
        players = tuple(Player(names[seat - 1], "username") for seat in view.seats)
        yield MatchView(view=view, players=players, wager=wager, winnings=view.winnings(wager))


def drawn(table: MatchView) -> bytes:
    """All that the bot does from a state to a picture, its description included."""
    return render(picture(table).scene)


def time_blockade(games: int) -> tuple[Timed, Timed]:
    """Ours and the baseline draw each state by turns, so that both meet the same machine."""
    ours, plain = Timed("Blockade, 14×9", 1), Timed("The same in plain Pillow", None)
    scene = picture(next(tables("blockade", {}, SEED))).scene
    assert isinstance(scene, BlockadeScene)
    grid, size = pitch_grid(scene), frame(scene).size
    for seed in range(SEED, SEED + games):
        for table in tables("blockade", {}, seed):
            assert isinstance(table.view, Blockade)
            names = tuple(player.name for player in table.players)
            ours.add(perf_counter(), drawn(table))
            plain.add(perf_counter(), plain_board(table.view, names, grid, size))
    return ours, plain


def time_sales(games: int, moves: str, *, trail: bool) -> Timed:
    timed = Timed(f"Season Sales, 16×16, 4 players, {moves}{', trail' * trail}", 2)
    for seed in range(SEED, SEED + games):
        for table in tables("sales", {**_LARGEST_SHOP, "moves": moves, "trail": trail}, seed):
            timed.add(perf_counter(), drawn(table))
    return timed


def every_size() -> Iterator[MatchView]:
    """Twenty states of each game, and each game with other names and options than the last."""
    dice = Random(SEED)
    for seed in count():
        long, short = dice.choice(SIZES)
        pitch = {"long": long, "short": short, "bandages": dice.random() < 0.5}
        shop = {"side": dice.choice(SIDES), "players": dice.choice(PLAYERS)}
        variant = {"moves": dice.choice(MOVES), "trail": dice.random() < 0.5}
        for name, options in (("blockade", pitch), ("sales", {**shop, **variant})):
            states = list(islice(tables(name, options, 1000 + 2 * seed + (name == "sales")), 60))
            yield from dice.sample(states, min(20, len(states)))


def peaks_by_quarter(frames: int) -> list[float]:
    """The most resident memory, in MiB, in each quarter of the frames."""
    resident = []
    for table in islice(every_size(), frames):
        drawn(table)
        pages = int(Path("/proc/self/statm").read_text().split()[1])
        resident.append(pages * os.sysconf("SC_PAGE_SIZE") / 2**20)
    return [max(resident[part * frames // 4 : (part + 1) * frames // 4]) for part in range(4)]


def main(games: int = GAMES, frames: int = FRAMES) -> bool:
    print(f"Python {platform.python_version()}, Pillow {PIL.__version__}, {platform.machine()}")
    ours, plain = time_blockade(games)
    shops = [
        time_sales(games, moves, trail=t)
        for moves in ("dice", "quick-morra")
        for t in (False, True)
    ]
    print(
        f"{'':52} {'frames':>6} {'median ms':>10} {'p95 ms':>7} {'median KiB':>11} {'most KiB':>9}"
    )
    for each in (ours, plain, *shops):
        print(
            f"{each.name:52} {len(each.ms):6} {median(each.ms):10.2f} "
            f"{quantiles(each.ms, n=20)[-1]:7.2f} {median(each.kib):11.1f} {max(each.kib):9.1f}"
            f"{'' if each.met else '  MISSED'}"
        )
    speed_up = median(plain.ms) / median(ours.ms)
    fast = speed_up >= LEAST_SPEED_UP
    print(f"Speed-up: {speed_up:.1f}×{'' if fast else '  MISSED'}")

    peaks = peaks_by_quarter(frames)
    flat = peaks[3] <= MOST_GROWTH * peaks[1]
    by_quarter = ", ".join(f"{peak:.1f}" for peak in peaks)
    print(
        f"Peak MiB in each quarter of {frames:,} frames: {by_quarter}{'' if flat else '  MISSED'}"
    )
    return fast and flat and all(each.met for each in (ours, *shops))


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
