"""How well the computer plays: `python -m benchmarks.strength [part of a match's name]`.

Each seed is played twice, with the seats changed. In Blockade each player's first turn is random.
A shared win counts as a loss. It exits 1 if a target is missed.
"""

import sys
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from math import sqrt
from random import Random
from statistics import NormalDist, quantiles
from time import process_time
from typing import Any

from benchmarks import blockade_rivals, earlier_hard, sales_rivals
from bot.computer.budget import SearchBudget
from bot.features.boards.views.game_spec import choose
from bot.games import Action, Hand, Position, new_game
from bot.games.actions import Move
from bot.games.blockade import Blockade
from bot.games.levels import Level

Player = Callable[[Any, int, Random], tuple[Move, ...]]

THINK_SECONDS = {"blockade": 0.05, "sales": 0.02}


def at_random(view: Position, seat: int, dice: Random) -> tuple[Move, ...]:
    return (dice.choice(view.legal(seat)),)


RIVALS: dict[str, dict[str, Player]] = {
    "blockade": {
        "random": at_random,
        "runner": blockade_rivals.runner,
        "greedy": blockade_rivals.greedy,
        "waller": blockade_rivals.waller,
        "two-ply": blockade_rivals.two_ply,
    },
    "sales": {
        "random": at_random,
        "greedy": sales_rivals.greedy,
        **{
            f"always {h}": sales_rivals.with_a_habit(h)
            for h in (Hand(5, 8), Hand(3, 8), Hand(2, 3))
        },
    },
}


@dataclass(frozen=True)
class Bout:
    game: str
    level: Level
    rival: str
    games: int
    target: float | None = None
    options: Mapping[str, object] = field(default_factory=dict)
    times_as_long: int = 1
    """How many times `THINK_SECONDS` each player has."""

    def __str__(self) -> str:
        options = " ".join(f"{name}={value}" for name, value in self.options.items())
        options += f" for {self.times_as_long} times as long" * (self.times_as_long > 1)
        return f"{self.game}: {self.level} against {self.rival} {options.strip()}".strip()


@dataclass
class Played:
    won: bool = False
    positions: int = 0
    thoughts: list[float] = field(default_factory=list)
    """The seconds that each of the computer's choices took."""


EASY, NORMAL, HARD = Level
BOUTS = (
    Bout("blockade", HARD, "greedy", 100, 0.9),
    Bout("blockade", HARD, "two-ply", 100, 0.7),
    Bout("blockade", HARD, NORMAL, 100, 0.7),
    Bout("blockade", NORMAL, EASY, 200, 0.7),
    Bout("blockade", HARD, earlier_hard.NAME, 300, 0.65),
    Bout("blockade", HARD, earlier_hard.NAME, 40, times_as_long=5),
    Bout("blockade", HARD, "waller", 60),
    Bout("blockade", HARD, "two-ply", 100, options={"long": 10, "short": 7}),
    Bout("blockade", HARD, "greedy", 40, options={"long": 16, "short": 11, "bandages": True}),
    Bout("blockade", NORMAL, "greedy", 200),
    Bout("blockade", EASY, "runner", 200),
    Bout("blockade", EASY, "random", 200),
    Bout("sales", HARD, "random", 2000, 0.97),
    Bout("sales", HARD, "greedy", 2000, 0.74),
    Bout("sales", HARD, "greedy", 4000, 0.35, {"players": 4}),
    Bout("sales", HARD, NORMAL, 1000, 0.55),
    Bout("sales", NORMAL, EASY, 1000, 0.55),
    Bout("sales", EASY, "greedy", 1000),
    Bout("sales", EASY, "random", 1000),
    *(
        Bout("sales", HARD, "greedy", 200, options=options)
        for options in (
            {"side": 12},
            {"trail": True},
            {"return_home": True},
            {"moves": "morra"},
            {"moves": "quick-morra"},
        )
    ),
    *(
        Bout("sales", NORMAL, habit, 200, options={"moves": moves})
        for moves in ("morra", "quick-morra")
        for habit in RIVALS["sales"]
        if habit.startswith("always")
    ),
)


def play(bout: Bout, number: int) -> Played:
    position, played = new_game(bout.game, bout.options).position, Played()
    seed, own = divmod(number, len(position.seats))
    # Apart, so that one player's choices change neither the opening nor the rolls.
    die, dice = Random(f"die {seed}"), Random(f"players {number}")
    seconds = THINK_SECONDS[bout.game] * bout.times_as_long
    while not position.outcome:
        if action := position.chance(die):
            position = position.play(action)
            continue
        seat = position.waiting[0]
        view, moves = position.view(seat), tuple[Move, ...]()
        if isinstance(view, Blockade) and view.turns < 2:
            moves = at_random(view, seat, die)
        elif seat == own + 1:
            began, budget = process_time(), SearchBudget(dice, seconds, process_time)
            moves = choose(view, seat, bout.level, budget)
            played.thoughts.append(process_time() - began)
            played.positions += budget.positions
        elif isinstance(bout.rival, Level):
            moves = choose(view, seat, bout.rival, SearchBudget(dice, seconds, process_time))
        elif isinstance(view, Blockade) and bout.rival == earlier_hard.NAME:
            moves = earlier_hard.choose(view, seat, SearchBudget(dice, seconds, process_time))
        else:
            moves = RIVALS[bout.game][bout.rival](view, seat, dice)
        for move in moves:
            position = position.play(Action(seat, move))
    played.won = position.outcome.winners == (own + 1,)
    return played


def interval(wins: int, games: int) -> tuple[float, float]:
    """Wilson's, at 95%."""
    z = NormalDist().inv_cdf(0.975)
    middle, spread = wins + z * z / 2, z * sqrt(wins * (games - wins) / games + z * z / 4)
    return (middle - spread) / (games + z * z), (middle + spread) / (games + z * z)


def report(bout: Bout, results: Sequence[Played]) -> bool:
    """Returns whether its target, if it has one, is met."""
    wins, thoughts = sum(each.won for each in results), [t for r in results for t in r.thoughts]
    low, high = interval(wins, len(results))
    speed = sum(each.positions for each in results) / sum(thoughts)
    met = wins / len(results) >= (bout.target or 0)
    verdict = f"target {bout.target:.0%} {'met' if met else 'MISSED'}" if bout.target else ""
    print(
        f"{bout!s:64} {wins:4}/{len(results):<4} {wins / len(results):6.1%}"
        f" ({low:.1%} to {high:.1%}) {verdict:17}"
        f" thinks {1000 * quantiles(thoughts, n=100)[-1]:.1f} ms (99%), {1000 * max(thoughts):.1f}"
        f" at most; {speed:,.0f} positions a second",
        flush=True,
    )
    return met


def main() -> None:
    bouts = [bout for bout in BOUTS if " ".join(sys.argv[1:]) in str(bout)]
    if any(bout.rival == earlier_hard.NAME for bout in bouts) and not earlier_hard.is_available():
        sys.exit(
            f"Git's history here lacks {earlier_hard.COMMIT}. Fetch it, or name other matches."
        )
    with ProcessPoolExecutor() as pool:
        met = [
            report(bout, list(pool.map(play, [bout] * bout.games, range(bout.games), chunksize=5)))
            for bout in bouts
        ]
    sys.exit(0 if met and all(met) else 1)


if __name__ == "__main__":
    main()
