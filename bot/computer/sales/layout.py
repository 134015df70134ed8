"""Laying things where they are hard to reach, and not on the same squares in every game.

Every row and column with a thing on it is one more line that a rival is glad to end a roll on, so
what is hard depends on the lines that the rival must use anyway. That differs between the variants.
"""

from collections.abc import Callable
from random import Random

from bot.computer.sales.aisles import turns_to_leave, turns_to_take
from bot.computer.sales.outlook import rivals, wanted
from bot.games import Square
from bot.games.sales import Sales
from bot.games.sales.shop import Shop

_OVERRIDING = 100.0
"""More than the rest of a score can make up for."""

_Score = Callable[[Square], float]


def hardest_square(view: Sales, seat: int, dice: Random) -> Square:
    shop, free = view.shop, view.floor.free_squares()
    if shop.players == 2 and (nook := _nook(view, seat, dice)) in free:
        return nook
    if shop.morra or shop.trail or (shop.return_home and shop.players == 2):
        score = _far_apart(view, seat)
    else:
        score = _in_pairs(view, seat) if shop.players == 2 else _beside_the_corners(view, seat)
    # Squares that score within 1 of the best get their chance.
    return max(free, key=lambda square: score(square) + dice.random())


def _nook(view: Sales, seat: int, dice: Random) -> Square | None:
    """On each far wall in turn, near the rival's own lines: it hardly adds one worth ending on."""
    start, laid = view.shop.starts[2 - seat], _laid(view, seat)
    if laid:
        return None if laid[1:] else _mirrored(laid[0])
    lines = dice.choice(_nook_lines(view.shop))
    nook = Square(abs(start.column - lines), view.shop.side - 1 - start.row)
    return dice.choice((nook, _mirrored(nook)))


def _nook_lines(shop: Shop) -> tuple[int, ...]:
    """How many lines from the rival's own a nook may be: those that did about as well in trials."""
    if shop.return_home:
        return (1,) if shop.trail else (2, 3, 4)
    return 1, 1, 2


def _far_apart(view: Sales, seat: int) -> _Score:
    """In turns, from the rivals and from the seat's other things."""
    side, laid = view.shop.side, _laid(view, seat)
    starts = [view.shop.starts[rival - 1] for rival in rivals(view, seat)]

    def score(square: Square) -> float:
        from_afar = min(turns_to_take(side, start, square) for start in starts)
        return from_afar + min((turns_to_take(side, each, square) for each in laid), default=0)

    return score


def _in_pairs(view: Sales, seat: int) -> _Score:
    """Off the walls, on lines of their own and far from the exit, each with its mirror image."""
    shop, laid, rival = view.shop, _laid(view, seat), 3 - seat

    def score(square: Square) -> float:
        if _mirrored(square) in laid:
            return _OVERRIDING
        shared = sum(0 in _lines_apart(each, square) for each in (*laid, *shop.starts))
        next_lines = _lines_apart(shop.starts[rival - 1], square).count(1)
        from_the_exit = turns_to_leave(shop.side, square, shop.exit(rival))
        return 0.8 * (from_the_exit + next_lines) - _OVERRIDING * shared

    return score


def _beside_the_corners(view: Sales, seat: int) -> _Score:
    """In a crowd somebody soon takes a thing wherever it is, so these are shared out.

    Each is beside a rival's corner, to draw them along the wall that has less of what the seat
    wants, and away from the seat's own walls.
    """
    shop, things, laid = view.shop, view.floor.things, _laid(view, seat)
    own_start = shop.starts[seat - 1]
    scores: dict[Square, float] = {}
    for rival in rivals(view, seat):
        start = shop.starts[rival - 1]
        walls = _walls_from(shop.side, start)
        contested = {at for at in wanted(view.floor, seat) if things[at] != rival}
        # The nearer a thing is, the more rolls take it.
        worth = [
            sum(2 - steps / 6 for steps, at in enumerate(wall[:6]) if at in contested)
            for wall in walls
        ]
        given = sum(at in laid for wall in walls for at in wall[:3])
        for wall, here, other in zip(walls, worth, reversed(worth), strict=True):
            against = given + 0.7 * sum(at in laid for at in wall) + (own_start in wall)
            for steps, square in enumerate(wall[:3]):
                scores[square] = 2 * (other - here - against - 1.25 * steps)
    return lambda square: scores.get(square, -_OVERRIDING)


def _walls_from(side: int, corner: Square) -> list[list[Square]]:
    """Along each of the two, the nearest square first."""
    return [
        [corner._replace(column=abs(corner.column - steps)) for steps in range(1, side)],
        [corner._replace(row=abs(corner.row - steps)) for steps in range(1, side)],
    ]


def _laid(view: Sales, seat: int) -> list[Square]:
    return [square for square, owner in view.floor.things.items() if owner == seat]


def _lines_apart(one: Square, other: Square) -> tuple[int, int]:
    return abs(one.column - other.column), abs(one.row - other.row)


def _mirrored(square: Square) -> Square:
    """About the line between the corners of a game for two."""
    return Square(square.row, square.column)
