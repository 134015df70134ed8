"""The puzzles that ship, and a try at one."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple, cast

from bot.games import Action, Game, parse_action, replay
from bot.games.actions import Move, written
from bot.games.blockade import Blockade

DAILY = Path(__file__).with_name("daily.jsonl")
"""Made by `python -m training.puzzles`. It has whole weeks, so each puzzle keeps its weekday."""
FIRST_DAY = (date(2026, 12, 28) - date(1970, 1, 1)).days
"""A Monday."""


@cache
def shipped() -> tuple[str, ...]:
    """As JSON, in the order of their days."""
    return tuple(DAILY.read_text("utf-8").splitlines())


class Puzzle(NamedTuple):
    start: Game
    solution: tuple[Move, ...]
    """One of the first turns that win."""


@lru_cache(maxsize=8)
def puzzle_of(day: int) -> Puzzle:
    record = json.loads(shipped()[(day - FIRST_DAY) % len(shipped())])
    moves = (cast(Move, parse_action(each).move) for each in record["solutions"][0])
    return Puzzle(replay(record), tuple(moves))


@dataclass(frozen=True)
class Try:
    """It is all in the buttons, so a board needs nothing stored."""

    day: int
    moves: tuple[Move, ...] = ()
    """Of both sides, since the puzzle's position."""

    def __str__(self) -> str:
        return f"{self.day}/{written(self.moves)}"

    @property
    def seat(self) -> int:
        return puzzle_of(self.day).start.position.waiting[0]

    @cached_property
    def game(self) -> Game:
        game = puzzle_of(self.day).start
        for move in self.moves:
            game = game.play(Action(cast(Blockade, game.position).mover, move))
        return game

    @property
    def position(self) -> Blockade:
        return cast(Blockade, self.game.position)

    @property
    def bagballs_left(self) -> int:
        """The solver's. With the last, the puzzle is over: the race that follows is proved."""
        return 0 if self.game.outcome else self.position.balls_left[self.seat - 1]

    def then(self, moves: Sequence[Move]) -> "Try":
        return Try(self.day, (*self.moves, *moves))

    def before_the_turn(self) -> "Try":
        """At the start of the solver's last turn."""
        shorter = (Try(self.day, self.moves[:n]) for n in reversed(range(len(self.moves))))
        begun = (each for each in shorter if not each.position.can_undo(self.seat))
        return next((each for each in begun if each.position.mover == self.seat), Try(self.day))


def turn_by_turn(game: Game, actions: Sequence[Action]) -> list[tuple[tuple[Move, ...], Game]]:
    """Each turn that the actions make, with the game after it."""
    turns, moves = [], list[Move]()
    for action in actions:
        game = game.play(action)
        moves.append(cast(Move, action.move))
        if not game.position.can_undo(action.seat or 0):
            turns.append((tuple(moves), game))
            moves.clear()
    return turns


class Ending(StrEnum):
    SOLVED = "solved"
    RESIGNED = "resigned"


class PuzzleDay(NamedTuple):
    """How a member has done at one day's puzzle."""

    day: int
    wrong: int = 0
    ending: Ending | None = None
