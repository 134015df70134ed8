"""Laying things where they are hard to reach.

Every row and column with a thing on it is one more line that a rival is glad to end a roll on, so
the things keep off the rivals' lines and each other's.
"""

from random import Random

from bot.computer.sales.aisles import turns_to_take
from bot.computer.sales.outlook import rivals
from bot.games import Square
from bot.games.sales import Sales

_VARIETY = 1.0
"""In turns. Squares that are nearly as good get their chance."""
_NOOK = 10


def hardest_square(view: Sales, seat: int, dice: Random) -> Square:
    shop = view.shop
    starts = [shop.starts[rival - 1] for rival in rivals(view, seat)]
    laid = [square for square, owner in view.floor.things.items() if owner == seat]

    def hardness(square: Square) -> float:
        from_afar = min(turns_to_take(shop.side, start, square) for start in starts)
        from_near = min((turns_to_take(shop.side, each, square) for each in laid), default=0)
        nook = _NOOK * all(_is_a_nook(shop.side, start, square) for start in starts)
        return from_afar + from_near + nook + _VARIETY * dice.random()

    return max(view.floor.free_squares(), key=hardness)


def _is_a_nook(side: int, start: Square, square: Square) -> bool:
    """On a far wall, one line from the start's own. It hardly adds a line worth ending on."""
    return {abs(square.column - start.column), abs(square.row - start.row)} == {1, side - 1}
