"""Fitting the chance of winning to games between all pairs of levels."""

from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from itertools import chain, repeat
from random import Random
from typing import TypeVar

from bot.computer.blockade import choose_in_blockade, judge
from bot.computer.blockade.search import WON
from bot.computer.blockade.weights import Table, Weights
from bot.games.blockade import Blockade
from bot.games.levels import Level
from training.blockade import games, regression
from training.blockade.regression import Sample

T = TypeVar("T")

FITTED_GAMES, HELD_OUT_GAMES = 1300, 1300
_POSITIONS = 300
"""That a turn may search."""
_KEPT = 0.1
"""The share of a game's positions that is judged. Those close together say much the same."""


def fit(seed: int, weights: Weights) -> Table:
    samples = _from_games(_samples, f"chance {seed}", FITTED_GAMES, weights)
    return dict(zip(judge.CHANCE_FEATURES, regression.fit(samples), strict=True))


def held_out(seed: int, weights: Weights) -> list[tuple[float, float]]:
    """Seat 1's chance and result, in games that were not fitted on."""
    return _from_games(_judged, f"unseen {seed}", HELD_OUT_GAMES, weights)


def _from_games(
    work: Callable[[str, Weights], list[T]], name: str, how_many: int, weights: Weights
) -> list[T]:
    seeds = [f"{name} {game}" for game in range(how_many)]
    with ProcessPoolExecutor() as pool:
        return list(chain(*pool.map(work, seeds, repeat(weights), chunksize=10)))


def _samples(seed: str, weights: Weights) -> list[Sample]:
    (views, winner), samples = _played(seed, weights), []
    for view in views:
        if not view.only_steps_left and (worth := judge.searched(view, weights).worth) != WON:
            won = winner == view.mover
            samples.append(Sample(sum(view.balls_left), judge.chance_features(worth), won, 1 - won))
    return samples


def _judged(seed: str, weights: Weights) -> list[tuple[float, float]]:
    views, winner = _played(seed, weights)
    return [(judge.chance(view, weights), winner == 1) for view in views]


def _played(seed: str, weights: Weights) -> tuple[list[Blockade], int]:
    """Some of a game's positions, and its winner. Some are between a step and its bagball."""
    dice = Random(seed)
    view, levels, seen = games.start(dice), dice.choices(list(Level), k=2), []
    while not view.outcome:
        seat, budget = view.mover, games.counted(dice, _POSITIONS)
        for move in choose_in_blockade(view, seat, levels[seat - 1], budget, weights):
            seen.append(view)
            view = games.after(view, (move,))
    (winner,) = view.outcome.winners
    return [each for each in seen if dice.random() < _KEPT], winner
