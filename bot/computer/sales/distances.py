"""How far it is to a thing or an exit, as tables by the squares' numbers."""

from functools import cache

from bot.computer.sales.aisles import turns_to_leave, turns_to_take
from bot.computer.sales.bit_floor import square_at
from bot.games import Square
from bot.games.sales.morra import MOST_FINGERS

_A_SQUARE = 0.15
"""In moves of morra. The longer the way, the fewer numbers of fingers will do."""


@cache
def to_take(side: int, thing: int, morra: bool = False) -> list[float]:
    """The turns from each square. In morra, where a player picks their steps, the moves."""
    target = square_at(side, thing)
    if morra:
        return [_moves(token, target, 0) for token in _squares(side)]
    return [turns_to_take(side, token, target) for token in _squares(side)]


@cache
def to_leave(side: int, door: int, morra: bool = False) -> list[float]:
    target = square_at(side, door)
    if morra:
        return [_moves(token, target, 1) for token in _squares(side)]
    return [turns_to_leave(side, token, target) for token in _squares(side)]


def _moves(token: Square, target: Square, steps_to_spare: int) -> float:
    across, down = abs(token.column - target.column), abs(token.row - target.row)
    fewest = min(
        len(range(0, first, MOST_FINGERS)) + len(range(0, last + steps_to_spare, MOST_FINGERS))
        for first, last in ((across, down), (down, across))
    )
    return fewest + _A_SQUARE * (across + down)


@cache
def _squares(side: int) -> list[Square]:
    """By number. The spare column repeats the last."""
    return [Square(min(column, side - 1), row) for row in range(side) for column in range(side + 1)]
