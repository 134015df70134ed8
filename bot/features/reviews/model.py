"""What a review tells beyond its marks: each player's luck, and what decided the game."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from bot.computer.review import Review, Turn
from bot.games import Ending, Game, Hand, Roll


class Cause(Enum):
    MISTAKE = auto()
    TURN = auto()
    """One with no mark, after which the chances changed all the same."""
    ROLL = auto()
    HANDS = auto()
    RESIGNING = auto()
    TIME = auto()


class Swing(NamedTuple):
    cause: Cause
    turn: int
    """Counted from 1. A drop-out comes after the last."""
    before: float
    after: float
    """These two are seat 1's chance."""

    def of(self, seat: int) -> tuple[float, float]:
        return (self.before, self.after) if seat == 1 else (1 - self.before, 1 - self.after)

    def to(self, seat: int) -> float:
        before, after = self.of(seat)
        return after - before


@dataclass(frozen=True)
class ReviewedGame:
    games: Sequence[Game]
    """At the start, and after each action."""
    review: Review

    @property
    def turns(self) -> tuple[Turn, ...]:
        return self.review.turns

    @property
    def marked(self) -> dict[int, Turn]:
        """By the turn's number."""
        return {number: turn for number, turn in enumerate(self.turns, 1) if turn.mark}

    @cached_property
    def chances(self) -> list[float]:
        """Seat 1's, at the start, after each turn with its roll, and after any drop-out."""
        return [self.review.chances[actions] for actions in self.ends]

    @cached_property
    def ends(self) -> list[int]:
        """How many actions had been made at each of those."""
        actions = self.games[-1].actions
        given_up = [len(actions) - 1] if isinstance(actions[-1].move, Ending) else []
        return [0, *(turn.start for turn in self.turns[1:]), *given_up, len(actions)]

    @cached_property
    def swings(self) -> list[Swing]:
        return [*self._choices(), *self._chance_events()]

    def luck(self, seat: int) -> float | None:
        """What the rolls and the shown hands added to a seat's chance; `None` if there are none."""
        lucky = [
            swing.to(seat) for swing in self.swings if swing.cause in (Cause.ROLL, Cause.HANDS)
        ]
        # What a marked hand gave away shows at its reveal, and is not luck.
        hands = (turn for turn in self.marked.values() if isinstance(turn.played[0], Hand))
        chosen = sum(turn.lost if turn.seat != seat else -turn.lost for turn in hands)
        return sum(lucky) - chosen if lucky else None

    @property
    def winner(self) -> int | None:
        outcome = self.games[-1].outcome
        return outcome.winners[0] if outcome and len(outcome.winners) == 1 else None

    @property
    def decisive(self) -> Swing | None:
        """The winner's largest gain since they were last behind."""
        if not (winner := self.winner):
            return None
        behind = [n for n, c in enumerate(self.chances) if (c if winner == 1 else 1 - c) < 0.5]
        since = [swing for swing in self.swings if swing.turn > max(behind, default=0)]
        return max(since, key=lambda swing: swing.to(winner), default=None)

    @property
    def decisive_turn(self) -> int | None:
        """`None` too if a drop-out decided it."""
        swing = self.decisive
        return swing.turn if swing and swing.turn <= len(self.turns) else None

    def _choices(self) -> Iterator[Swing]:
        chances = self.review.chances
        for number, turn in enumerate(self.turns, 1):
            if turn.mark:
                own = Swing(Cause.MISTAKE, number, turn.best_chance, turn.played_chance)
                yield Swing(Cause.MISTAKE, number, *own.of(turn.seat))
            elif not isinstance(turn.played[0], Hand):
                after = chances[turn.start + len(turn.played)]
                yield Swing(Cause.TURN, number, chances[turn.start], after)

    def _chance_events(self) -> Iterator[Swing]:
        chances = self.review.chances
        for index, action in enumerate(self.games[-1].actions):
            if cause := _CAUSES.get(type(action.move)) or _CAUSES.get(action.move):
                number = sum(end <= index for end in self.ends)
                yield Swing(cause, number, chances[index], chances[index + 1])


_CAUSES: dict[object, Cause] = {
    Roll: Cause.ROLL,
    Hand: Cause.HANDS,
    Ending.RESIGN: Cause.RESIGNING,
    Ending.TIMEOUT: Cause.TIME,
}
