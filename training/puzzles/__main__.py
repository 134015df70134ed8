"""Write the daily puzzles. The same seed gives the same file."""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path

from training.puzzles.weeks import make_weeks

DAILY = Path(__file__).parents[2] / "bot" / "features" / "puzzles" / "daily.jsonl"
SEED, WEEKS = 1, 53


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m training.puzzles", description=__doc__)
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--weeks", type=int, default=WEEKS)
    parser.add_argument("--output", type=Path, default=DAILY)
    options = parser.parse_args(arguments)
    if options.weeks < 1:
        parser.error("--weeks must be at least 1")
    puzzles = make_weeks(options.weeks, options.seed)
    lines = (json.dumps(puzzle.record(), separators=(",", ":")) + "\n" for puzzle in puzzles)
    options.output.write_text("".join(lines), "utf-8", newline="\n")
    print(f"Wrote {len(puzzles)} puzzles to {options.output}")


if __name__ == "__main__":
    main()
