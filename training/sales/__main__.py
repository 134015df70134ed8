"""Fits the networks, writes them, and checks the chances on games that they were not fitted on.

It exits 1 if a tenth is too far off.
"""

import json
import sys
from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from math import ceil
from pathlib import Path
from random import Random
from typing import NamedTuple

from bot.computer.sales.chances import Chances
from bot.computer.sales.weights import CROWD, FILE, Weights
from bot.games.sales import Sales
from training import calibration
from training.sales.episodes import episodes, result
from training.sales.fitting import fit
from training.sales.self_play import Choices, any_game

SEED = 1
_JUDGED = 0.15
"""The share of a held-out game's positions that are judged. They are much alike."""


class Kind(NamedTuple):
    choices: Choices
    games: int
    held_out: int


_MORRAS = ("morra", "quick-morra")
KINDS = {
    "die": Kind({}, 5000, 1500),
    "die with a trail": Kind({"trail": (True,)}, 6000, 1500),
    "morra": Kind({"moves": _MORRAS}, 1600, 1000),
    "morra with a trail": Kind({"moves": _MORRAS, "trail": (True,)}, 1200, 900),
    CROWD: Kind({"players": (3, 4, 4, 4)}, 6000, 0),
}


def games(name: str, how_many: float, seed: str) -> Iterator[list[Sales]]:
    for number in range(ceil(how_many)):
        yield any_game(KINDS[name].choices, f"{seed} {name} {number}")


def fitted(seed: int, share: float) -> Weights:
    weights = {}
    for name, kind in KINDS.items():
        played = games(name, share * kind.games, f"fit {seed}")
        weights[name] = fit([each for game in played for each in episodes(game)], seed)
    return weights


def is_calibrated(name: str, chances: Chances, seed: int, share: float) -> bool:
    dice = Random(seed)
    judged = (
        (chances.of(position.view(None)), result(game, 1))
        for game in games(name, share * KINDS[name].held_out, f"held out {seed}")
        for position in game[:-1]
        if dice.random() < _JUDGED
    )
    return calibration.report(name, judged)


def as_json(weights: Weights) -> str:
    """With a line for each unit."""
    return json.dumps(weights).replace("], ", "],\n").replace(": [[[", ": [[\n[") + "\n"


def main(arguments: Sequence[str]) -> bool:
    parser = ArgumentParser("python -m training.sales", description=__doc__)
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--share", type=float, default=1, help="of the usual number of games")
    parser.add_argument("--to", type=Path, default=FILE, help="the file to write")
    options = parser.parse_args(arguments)
    weights = fitted(options.seed, options.share)
    options.to.write_text(as_json(weights), encoding="utf-8")
    chances, duels = Chances(weights), [name for name in KINDS if KINDS[name].held_out]
    met = [is_calibrated(name, chances, options.seed, options.share) for name in duels]
    return all(met)


if __name__ == "__main__":
    sys.exit(0 if main(sys.argv[1:]) else 1)
