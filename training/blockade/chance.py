"""Fitting the chance of winning to games between all pairs of levels."""

from collections.abc import Iterator
from random import Random

from bot.computer.blockade import choose_in_blockade, judge
from bot.computer.blockade.search import WON
from bot.computer.blockade.weights import Table, Weights
from bot.games.blockade import Blockade
from bot.games.levels import Level
from training.blockade import games, regression
from training.blockade.regression import Sample

FITTED_GAMES, HELD_OUT_GAMES = 450, 750
_POSITIONS = 300
"""That a turn may search."""
_KEPT = 0.1
"""The share of a game's positions that is judged. Those close together say much the same."""


def fit(seed: int, weights: Weights) -> Table:
    samples = []
    for view, winner in positions(f"chance {seed}", FITTED_GAMES, weights):
        if not view.only_steps_left and (worth := judge.searched(view, weights).worth) != WON:
            won = winner == view.mover
            samples.append(Sample(sum(view.balls_left), judge.chance_features(worth), won, 1 - won))
    return dict(zip(judge.CHANCE_FEATURES, regression.fit(samples), strict=True))


def held_out(seed: int, weights: Weights) -> Iterator[tuple[float, float]]:
    """Seat 1's chance and result, in games that were not fitted on."""
    for view, winner in positions(f"held out {seed}", HELD_OUT_GAMES, weights):
        yield judge.chance(view, weights), winner == 1


def positions(name: str, how_many: int, weights: Weights) -> Iterator[tuple[Blockade, int]]:
    """Each with the seat that went on to win. Some are between a step and its bagball."""
    for game in range(how_many):
        dice = Random(f"{name} {game}")
        view, levels, seen = games.start(dice), dice.choices(list(Level), k=2), []
        while not view.outcome:
            seat, budget = view.mover, games.counted(dice, _POSITIONS)
            for move in choose_in_blockade(view, seat, levels[seat - 1], budget, weights):
                seen.append(view)
                view = games.after(view, (move,))
        (winner,) = view.outcome.winners
        yield from ((each, winner) for each in seen if dice.random() < _KEPT)
