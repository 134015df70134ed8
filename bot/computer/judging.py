"""What a game supplies so that its two-player games can be reviewed."""

from collections.abc import Callable
from typing import Any, NamedTuple

from bot.computer.budget import SearchBudget
from bot.games.actions import Move

Moves = tuple[Move, ...]
"""One seat's turn, or what is left of it."""


class Comparison(NamedTuple):
    """A turn beside the best that was found, by its player's chance of winning after each."""

    best: Moves
    best_chance: float
    played_chance: float


class Judge(NamedTuple):
    chance: Callable[[Any], float]
    """That seat 1 wins, from a spectator's view of a game that is on. A shared win counts half.

    It takes no budget, so a position always has the same chance.
    """
    compare: Callable[[Any, int, Moves, SearchBudget], Comparison]
    """From a seat's view at the start of its turn, and the turn that it played."""
