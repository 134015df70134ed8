"""`python -m training.blockade [play|chance]` fits Blockade's weights, or only those of one part.

The chance rests on the weights for play, so fit it again after them. It exits 1 if the chance
misses its calibration.
"""

import json
import sys
from argparse import ArgumentParser
from collections.abc import Mapping
from pathlib import Path

from bot.computer.blockade.weights import FILE, Table, Weights, read_weights
from training import calibration
from training.blockade import chance, play


def write(tables: Mapping[str, Table], file: Path) -> None:
    """With a line for each weight, so that a change is easy to read."""
    parts = []
    for title, table in tables.items():
        rows = ",\n".join(f'    "{name}": {json.dumps(row)}' for name, row in table.items())
        parts.append(f'  "{title}": {{\n{rows}\n  }}')
    file.write_text("{\n" + ",\n".join(parts) + "\n}\n", encoding="utf-8")


def main(arguments: list[str]) -> bool:
    parser = ArgumentParser(prog="python -m training.blockade", description=__doc__)
    parser.add_argument("part", nargs="?", choices=("play", "chance"))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--file", type=Path, default=FILE)
    asked = parser.parse_args(arguments)
    if asked.part != "chance":
        write(play.fit(asked.seed).tables, asked.file)
    if asked.part == "play":
        return True
    weights = read_weights(asked.file)
    weights = Weights({**weights.tables, "chance": chance.fit(asked.seed, weights)})
    write(weights.tables, asked.file)
    return calibration.report("Blockade, on held-out games", chance.held_out(asked.seed, weights))


if __name__ == "__main__":
    sys.exit(0 if main(sys.argv[1:]) else 1)
