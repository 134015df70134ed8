"""A small neural network, which turns a position's features into a chance."""

from collections.abc import Sequence
from math import tanh
from operator import mul
from typing import NamedTuple


class Network(NamedTuple):
    """One hidden layer. In each list of weights, the last is the bias."""

    hidden: list[list[float]]
    output: list[float]

    def chance(self, features: Sequence[float]) -> float:
        inputs = [*map(float, features), 1.0]
        units = [tanh(sum(map(mul, weights, inputs))) for weights in self.hidden]
        log_odds = sum(map(mul, self.output, [*units, 1.0]))
        return (1 + tanh(log_odds / 2)) / 2
