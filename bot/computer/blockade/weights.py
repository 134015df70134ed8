"""The numbers that `python -m training.blockade` fits, read from weights.json."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path

from bot.games.blockade.rules import BAGBALLS

FILE = Path(__file__).with_name("weights.json")

STAGES = (1, 4, 11, 2 * BAGBALLS)
"""Each weight has a value for so many bagballs in hand, both players' together."""

Table = Mapping[str, Sequence[float]]
"""By what is weighed, in the order in which the code lists them, the weight at each stage."""


def stage_shares(balls: int) -> list[float]:
    """How much each stage counts. Between two, a weight changes evenly."""
    shares = [0.0] * len(STAGES)
    later = next(number for number in range(1, len(STAGES)) if balls <= STAGES[number])
    shares[later] = max(0, balls - STAGES[later - 1]) / (STAGES[later] - STAGES[later - 1])
    shares[later - 1] = 1 - shares[later]
    return shares


def _by_balls(table: Table) -> list[list[float]]:
    return [
        [sum(w * share for w, share in zip(row, shares, strict=True)) for row in table.values()]
        for shares in map(stage_shares, range(STAGES[-1] + 1))
    ]


class Weights:
    """Each list is indexed by the bagballs in hand."""

    def __init__(self, tables: Mapping[str, Table]) -> None:
        self.tables = tables
        self.mover = _by_balls(tables["mover"])
        self.waiter = _by_balls(tables["waiter"])
        self.tiles = _by_balls(tables["tiles"])
        self.chance = _by_balls(tables["chance"])


def read_weights(file: Path = FILE) -> Weights:
    return Weights(json.loads(file.read_text(encoding="utf-8")))


WEIGHTS = read_weights()
