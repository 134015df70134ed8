"""The computer players. They are handed a seat's view, and so know no hidden hand."""

from collections.abc import Callable
from typing import Any

from bot.computer.blockade import choose_in_blockade
from bot.computer.budget import SearchBudget
from bot.computer.sales import choose_in_sales
from bot.games import Position
from bot.games.actions import Move
from bot.games.levels import Level

PLAYERS: dict[str, Callable[[Any, int, Level, SearchBudget], tuple[Move, ...]]] = {
    "blockade": choose_in_blockade,
    "sales": choose_in_sales,
}


def choose(view: Position, seat: int, level: Level, budget: SearchBudget) -> tuple[Move, ...]:
    """What is left of the turn of a seat that is waited for."""
    return PLAYERS[view.game](view, seat, level, budget)
