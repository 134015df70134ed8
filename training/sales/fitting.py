"""Fitting a `Network` to games."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.computer.sales.network import Network

Array = NDArray[np.float64]

UNITS = 16
PASSES = 40
_BATCH = 256
_RATE = 0.01
_DECAY = 0.01
_LATER = 0.6
"""The λ of TD(λ): the share of a position's target that comes from beyond the next position."""


class Step(NamedTuple):
    """A position of a game, as the network is asked about it."""

    features: Sequence[float]
    flipped: bool = False
    """Whether the features are of the other seat than the one whose result is given."""


class Episode(NamedTuple):
    steps: Sequence[Step]
    result: float


def fit(episodes: Sequence[Episode], seed: int) -> Network:
    """By temporal differences, which leave out most of the luck that a game's result holds."""
    inputs = np.array([[*step.features, 1] for each in episodes for step in each.steps], float)
    flipped = np.array([step.flipped for each in episodes for step in each.steps])
    dice = np.random.default_rng(seed)
    means, spreads = inputs.mean(0), inputs.std(0) + 0.1
    means[-1], spreads[-1] = 0, 1
    inputs = (inputs - means) / spreads
    hidden = dice.normal(0, 0.1, (inputs.shape[1], UNITS))
    output = dice.normal(0, 0.1, UNITS + 1)
    adams = _Adam(hidden), _Adam(output)
    for number in range(PASSES):
        chances = _forward(inputs, hidden, output)[1]
        later = 1.0 if number < 2 else _LATER  # at first it has no opinion to learn from
        targets = _targets(episodes, np.where(flipped, 1 - chances, chances).tolist(), later)
        targets = np.where(flipped, 1 - targets, targets)
        rate = _RATE * (1 - number / PASSES) ** 2
        for batch in np.array_split(dice.permutation(len(inputs)), len(inputs) // _BATCH + 1):
            units, chances = _forward(inputs[batch], hidden, output)
            errors = (chances - targets[batch]) / len(batch)
            by_unit = np.outer(errors, output[:-1]) * (1 - units**2)
            adams[0].step(inputs[batch].T @ by_unit, rate)
            adams[1].step(np.append(errors @ units, errors.sum()), rate)
    hidden = hidden / spreads[:, None]
    hidden[-1] -= means @ hidden
    return Network(hidden.T.round(3).tolist(), output.round(3).tolist())


def _forward(inputs: Array, hidden: Array, output: Array) -> tuple[Array, Array]:
    units = np.tanh(inputs @ hidden)
    return units, (1 + np.tanh((units @ output[:-1] + output[-1]) / 2)) / 2


def _targets(episodes: Sequence[Episode], chances: list[float], later: float) -> Array:
    """For each step, a mean of the chances that follow it and of the result."""
    targets = []
    for episode in reversed(episodes):
        target = episode.result
        for _ in episode.steps:
            targets.append(target)
            target = later * target + (1 - later) * chances.pop()
    return np.array(targets[::-1])


class _Adam:
    """Moves an array of weights down their gradients, in place."""

    def __init__(self, weights: Array) -> None:
        self._weights, self._steps = weights, 0
        self._mean, self._square = np.zeros_like(weights), np.zeros_like(weights)

    def step(self, gradient: Array, rate: float) -> None:
        self._steps += 1
        self._mean += 0.1 * (gradient - self._mean)
        self._square += 0.001 * (gradient**2 - self._square)
        spread = np.sqrt(self._square / (1 - 0.999**self._steps)) + 1e-8
        self._weights -= rate * (self._mean / spread + _DECAY * self._weights)
