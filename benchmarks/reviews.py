"""What a review costs: `python -m benchmarks.reviews`. It exits 1 if the target is missed."""

import sys
from collections.abc import Mapping
from random import Random
from statistics import fmean, median
from time import process_time

from bot.app import register_features
from bot.computer.budget import SearchBudget
from bot.computer.review import review
from bot.features.boards.views.game_spec import choose, judge_of
from bot.games import Action, Game, new_game
from bot.games.levels import Level

GAMES, MOST_SECONDS = 5, 10
KINDS: tuple[tuple[str, Mapping[str, object]], ...] = (
    ("blockade", {}),
    ("blockade", {"long": 16, "short": 11, "bandages": True}),
    ("sales", {}),
    ("sales", {"moves": "morra"}),
    ("sales", {"side": 16, "moves": "quick-morra", "trail": True}),
)


def played(name: str, options: Mapping[str, object], seed: int) -> Game:
    """By `easy` and `normal`, who make mistakes as people do."""
    dice, game = Random(seed), new_game(name, options)
    while not game.outcome:
        if roll := game.position.chance(dice):
            game = game.play(roll)
            continue
        seat = game.position.waiting[0]
        level = Level.EASY if (seat + seed) % 2 else Level.NORMAL
        for move in choose(game.view(seat), seat, level, SearchBudget(dice)):
            game = game.play(Action(seat, move))
    return game


def measure(name: str, options: Mapping[str, object], games: int) -> bool:
    seconds, turns, marks = [], [], []
    for seed in range(games):
        game = played(name, options, seed)
        judge = judge_of(game.view())
        assert judge
        began = process_time()
        made = review(judge, game.record())
        seconds.append(process_time() - began)
        turns.append(len(made.turns))
        marks.append(sum(bool(turn.mark) for turn in made.turns))
    print(
        f"{name} {dict(options)}: {fmean(turns):.0f} turns and {fmean(marks):.0f} marks a game;"
        f" a median of {median(seconds):.1f} s of CPU, and {max(seconds):.1f} s at most"
    )
    return max(seconds) <= MOST_SECONDS


if __name__ == "__main__":
    register_features()
    met = [measure(name, options, GAMES) for name, options in KINDS]
    sys.exit(0 if all(met) else 1)
