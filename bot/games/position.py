"""The interface that every game's rules offer."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import ClassVar, Self, TypeVar

from bot.games.actions import Action, Ending, Move
from bot.games.errors import Illegal
from bot.games.options import Value

T = TypeVar("T")
HIGHEST_CAP = 300


@dataclass(frozen=True)
class Outcome:
    winners: tuple[int, ...]
    reason: str
    margin: int | None = None

    @property
    def void(self) -> bool:
        return self.reason == "void"

    def to_json(self) -> dict[str, object]:
        margin = {} if self.margin is None else {"margin": self.margin}
        return {"winners": list(self.winners), "reason": self.reason, **margin}


@dataclass(frozen=True)
class Wager:
    stake: int = 0
    cap: int | None = None
    """The largest margin that is paid, in a game that pays by the margin."""

    @property
    def hold(self) -> int:
        """The most that one player can lose, and so what is held from each."""
        return self.stake * (self.cap or 1)


class Position(ABC):
    """A game at one moment. It is immutable: playing an action gives a new one."""

    game: ClassVar[str]
    rules: ClassVar[int]
    winner_stays_on: ClassVar[bool] = False
    default_cap: ClassVar[int | None] = None
    retractable: ClassVar[tuple[type, ...]] = ()
    """The kinds of move that may be taken back: none that brings a roll or shows a secret."""
    outcome: Outcome | None

    @classmethod
    @abstractmethod
    def start(cls, options: Mapping[str, object]) -> Self:
        """The first position, or `BadRecord`."""

    @property
    @abstractmethod
    def options(self) -> dict[str, Value]:
        """Every option, defaults included, as a record writes them."""

    @property
    @abstractmethod
    def seats(self) -> range: ...

    @property
    @abstractmethod
    def waiting(self) -> tuple[int, ...]:
        """The seats that may act now, ascending."""

    @abstractmethod
    def legal(self, seat: int) -> tuple[Move, ...]:
        """What a seat may do now, dropping out apart."""

    @abstractmethod
    def summary(self) -> dict[str, object]:
        """The game's own keys in the answer of `chalkyard replay --json`."""

    @abstractmethod
    def seating(self, experience: Sequence[int], dice: Random) -> list[int]:
        """The entrants in seat order. They are numbered as they came, the challenger being 0."""

    @abstractmethod
    def winnings(self, wager: Wager) -> tuple[int, ...]:
        """By seat, the crowns won or lost at the outcome. They sum to zero."""

    @abstractmethod
    def _after(self, action: Action) -> Self: ...

    def play(self, action: Action) -> Self:
        """The position after an action, or `Illegal`."""
        if self.outcome:
            raise Illegal("game_over")
        if action.seat is not None:
            if action.seat not in self.seats:
                raise Illegal("no_such_seat", seat=action.seat)
            if action.seat not in self.still_in:
                raise Illegal("dropped_out")
            if not isinstance(action.move, Ending):
                self.check_turn(action.seat)
        return self._after(action)

    def check_turn(self, seat: int) -> None:
        if seat in self.sealed:
            raise Illegal("already_thrown")
        if seat not in self.waiting:
            raise Illegal("not_your_turn")

    def cost_of_resigning(self, seat: int, wager: Wager) -> int | None:
        """The crowns that a seat would lose by resigning now; `None` if the game would be void."""
        after = self.play(Action(seat, Ending.RESIGN))
        if after.outcome is None:
            return wager.hold
        return None if after.outcome.void else -after.winnings(wager)[seat - 1]

    @property
    def still_in(self) -> tuple[int, ...]:
        return tuple(self.seats)

    def score(self, seat: int) -> int:
        """How a seat stands: the highest is ahead."""
        return 0

    @property
    def turn(self) -> Hashable:
        """Differs between two positions of a game if a new turn began between them."""
        return self.waiting

    def reseating(
        self, before: Sequence[int], experience: Sequence[int], dice: Random
    ) -> list[int]:
        """`seating` for a rematch. `before` is the entrants in the last game's seat order."""
        return self.seating(experience, dice)

    @classmethod
    def short_handed(cls, options: Mapping[str, object], players: int) -> Mapping[str, object]:
        """The options for a game that starts with the players who came."""
        return options

    @property
    def has_secrets(self) -> bool:
        """Whether players make moves that the others may not see."""
        return False

    @property
    def sealed(self) -> tuple[int, ...]:
        """The seats whose secret move is in and not yet shown."""
        return ()

    def view(self, seat: int | None) -> Self:
        """What a seat may see of this position; with `None`, what a spectator may."""
        return self

    def chance(self, dice: Random) -> Action | None:
        """The action that chance takes now, if one is due."""
        return None

    def can_undo(self, seat: int) -> bool:
        """Whether the last action is this seat's, and may be taken back."""
        return False

    def orders(self, seat: int) -> tuple[str, ...]:
        """The standing orders that a seat may give now, for the bot to move for it."""
        return ()

    def check_order(self, order: str, seat: int) -> None:
        if order not in self.orders(seat):
            raise Illegal("no_such_order")

    def opening_order(self, wager: Wager) -> str | None:
        """A standing order that the rules give every seat at the start."""
        return None

    def follow(self, order: str, seat: int, dice: Random) -> Move:
        """The move that one of `orders(seat)` makes when that seat's turn has come."""
        raise Illegal("no_such_order")


def with_seat(by_seat: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    """A copy of a tuple that runs by seat, with one seat's value changed."""
    return (*by_seat[: seat - 1], value, *by_seat[seat:])
