"""Whole weeks of puzzles, each harder from Monday to Sunday."""

from collections.abc import Iterator
from itertools import cycle, islice
from random import Random

from bot.games.blockade.pitch import Pitch
from training.puzzles.finding import Puzzle, find_puzzle

DAYS = {2: 5, 3: 2}
"""By the bagballs left in all, how many days of a week have such a puzzle.

With two, seat 1 solves and each side has one. With three, seat 2 solves and has two of them.
"""
PITCHES = {
    2: (Pitch(10, 9), Pitch(14, 9), Pitch(12, 7), Pitch(12, 9)),
    # On a larger pitch, the proof of a second bagball takes too long.
    3: (Pitch(10, 9), Pitch(12, 7)),
}
FEWEST_DIFFERENCES = 12
"""Between any two puzzles: the tiles that hold a bagball in only one of them."""


def make_weeks(weeks: int, seed: int) -> list[Puzzle]:
    """In the order of their days, from a Monday."""
    found = [
        puzzle
        for balls_left, days in DAYS.items()
        for puzzle in islice(different_puzzles(balls_left, seed), days * weeks)
    ]
    found.sort(key=lambda puzzle: puzzle.difficulty)
    found = sorted(_with_near_copies_replaced(found, seed), key=lambda puzzle: puzzle.difficulty)
    dice = Random(seed)
    weekdays = [dice.sample(found[day * weeks : (day + 1) * weeks], weeks) for day in range(7)]
    return [puzzle for week in zip(*weekdays, strict=True) for puzzle in week]


def _with_near_copies_replaced(puzzles: list[Puzzle], seed: int) -> list[Puzzle]:
    """On a small pitch, two games can build much the same walls."""
    spares = {balls_left: different_puzzles(balls_left, f"{seed} spare") for balls_left in DAYS}
    kept: list[Puzzle] = []
    for puzzle in puzzles:
        while any(_differences(puzzle, each) < FEWEST_DIFFERENCES for each in kept):
            puzzle = next(spares[sum(puzzle.view.balls_left)])
        kept.append(puzzle)
    return kept


def _differences(one: Puzzle, other: Puzzle) -> int:
    return len(one.view.bagballs.keys() ^ other.view.bagballs.keys())


def different_puzzles(balls_left: int, seed: int | str) -> Iterator[Puzzle]:
    """Each is from a game of its own, and no two have the same tokens and the same answer."""
    dice, seen = Random(f"{seed} {balls_left}"), set()
    for pitch in cycle(PITCHES[balls_left]):
        puzzle = find_puzzle(pitch, balls_left, dice)
        if (likeness := (pitch, puzzle.view.tokens, frozenset(puzzle.solutions))) not in seen:
            seen.add(likeness)
            yield puzzle
