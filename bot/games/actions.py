"""The actions of a game record, and their written form."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum
from functools import lru_cache

from bot.games.errors import Unreadable
from bot.games.squares import Direction, Square


@dataclass(frozen=True, repr=False)
class Hand:
    fingers: int
    guess: int

    def __str__(self) -> str:
        return f"{self.fingers}/{self.guess}"

    def __repr__(self) -> str:
        # A repr ends up in logs and tracebacks, where a hand must not.
        return "Hand(?)"


@dataclass(frozen=True)
class Roll:
    pips: int

    def __str__(self) -> str:
        return f"roll {self.pips}"


class Ending(Enum):
    RESIGN = "resign"
    TIMEOUT = "timeout"
    VOID = "void"

    def __str__(self) -> str:
        return self.value


Move = Direction | Square | Hand
"""What a player chooses on a turn."""


@dataclass(frozen=True)
class Action:
    """One line of a record. A roll and `void` belong to no seat."""

    seat: int | None
    move: Move | Roll | Ending

    def __str__(self) -> str:
        return str(self.move) if self.seat is None else f"{self.seat} {self.move}"


def parse_move(text: str) -> Move:
    """Read a move as records write it, without the seat: `e`, `f5` or `3/7`."""
    if text in ("n", "s", "e", "w"):
        return Direction(text)
    if found := re.fullmatch(r"([a-z]) ?([0-9]{1,2})", text):
        return Square.named(found[1], found[2])
    if found := re.fullmatch(r"([0-9]{1,2}) ?/ ?([0-9]{1,2})", text):
        return Hand(int(found[1]), int(found[2]))
    raise Unreadable("unreadable_action")


def parse_moves(text: str) -> tuple[Move, ...]:
    """Read what `written` writes."""
    return tuple(map(parse_move, text.split()))


def written(moves: Iterable[Move]) -> str:
    """Several moves in a row, such as `e f5`."""
    return " ".join(map(str, moves))


@lru_cache(maxsize=2048)  # so that games share them, and the garbage collector has few to walk
def parse_action(text: str) -> Action:
    """Read one action of a record. Letter case and spare spaces do not matter."""
    first, _, rest = " ".join(text.lower().split()).partition(" ")
    if (first, rest) == ("void", ""):
        return Action(None, Ending.VOID)
    if first == "roll" and re.fullmatch(r"[0-9]{1,2}", rest):
        return Action(None, Roll(int(rest)))
    if not re.fullmatch(r"[0-9]", first):
        raise Unreadable("unreadable_action")
    if rest in ("resign", "timeout"):
        return Action(int(first), Ending(rest))
    return Action(int(first), parse_move(rest))
