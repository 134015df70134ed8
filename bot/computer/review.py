"""Going through a game for two: each seat's chances, and what each turn gave away."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from random import Random
from statistics import fmean
from time import process_time
from typing import NamedTuple

from bot.computer.budget import SearchBudget
from bot.computer.judging import Judge, Moves
from bot.games import Action, Ending, Game, Roll
from bot.games.game import replay_steps

SECONDS, MOST_SECONDS_A_TURN = 6.0, 0.2
"""Of CPU, for comparing all of a game's turns and for one."""
_WORTHLESS = 0.25
"""A turn that gives away so much counts as 0 for accuracy."""


class Mark(StrEnum):
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


LEAST_LOST = {Mark.BLUNDER: 0.15, Mark.MISTAKE: 0.1, Mark.INACCURACY: 0.05}


class Turn(NamedTuple):
    """One seat's choice, and how it compares. Its chances are that seat's."""

    start: int
    """How many actions came before it."""
    seat: int
    played: Moves
    best: Moves
    best_chance: float
    played_chance: float

    @property
    def lost(self) -> float:
        return round(max(0, self.best_chance - self.played_chance), 2)

    @property
    def mark(self) -> Mark | None:
        return next((mark for mark, least in LEAST_LOST.items() if self.lost >= least), None)


@dataclass(frozen=True)
class Review:
    chances: tuple[float, ...] = ()
    """Seat 1's, at the start and after each action."""
    turns: tuple[Turn, ...] = ()

    def __add__(self, later: "Review") -> "Review":
        return Review(self.chances + later.chances, self.turns + later.turns)

    def chance(self, seat: int, actions: int) -> float:
        return self.chances[actions] if seat == 1 else round(1 - self.chances[actions], 3)

    def accuracy(self, seat: int) -> int:
        """A turn with no chance left to lose would flatter the loser, so it is left out."""
        least = LEAST_LOST[Mark.INACCURACY]
        own = (turn for turn in self.turns if turn.seat == seat and turn.best_chance >= least)
        return round(100 * fmean([max(0, 1 - turn.lost / _WORTHLESS) for turn in own] or [1]))

    def to_json(self) -> dict[str, object]:
        """As `chalkyard replay --review` prints it."""
        return {
            "chances": [[self.chance(1, n), self.chance(2, n)] for n in range(len(self.chances))],
            "accuracy": [self.accuracy(1), self.accuracy(2)],
            "marks": [
                {
                    "action": turn.start + 1,
                    "seat": turn.seat,
                    "mark": turn.mark,
                    "lost": turn.lost,
                    "better": [str(Action(turn.seat, move)) for move in turn.best],
                }
                for turn in self.turns
                if turn.mark
            ],
        }


def history(record: object) -> list[Game]:
    """The game at its start, and after each action."""
    return list(replay_steps(record))


def review(
    judge: Judge, record: object, seconds: float | None = None, part: int = 0, parts: int = 1
) -> Review:
    """With `seconds` for each turn. The sum of a game's `parts`, in order, is its whole review."""
    games = history(record)
    turns = list(turns_of(games))
    if seconds is None:
        seconds = min(MOST_SECONDS_A_TURN, SECONDS / max(1, len(turns)))
    share = range(len(games) * part // parts, len(games) * (part + 1) // parts)
    compared = []
    for start, seat, played in turns:
        if start in share:
            # By CPU time, so that a busy machine makes a review slower and no worse.
            budget = SearchBudget(Random(start), seconds, process_time)
            best, *chances = judge.compare(games[start].view(seat), seat, played, budget)
            compared.append(Turn(start, seat, played, best, *(round(c, 2) for c in chances)))
    return Review(tuple(round(_chance(judge, games, n), 3) for n in share), tuple(compared))


def _chance(judge: Judge, games: Sequence[Game], actions: int) -> float:
    if not (outcome := games[actions].outcome):
        return judge.chance(games[actions].view())
    if outcome.void:
        return _chance(judge, games, actions - 1)
    return (1 in outcome.winners) / len(outcome.winners)


def turns_of(games: Sequence[Game]) -> Iterator[tuple[int, int, Moves]]:
    """Those that were played to their end."""
    moves: Moves = ()
    for number, game in enumerate(games[1:], 1):
        seat, move = game.actions[-1].seat, game.actions[-1].move
        if seat and not isinstance(move, Roll | Ending):
            moves += (move,)
            if not game.position.can_undo(seat):
                yield number - len(moves), seat, moves
                moves = ()
