"""The players that the computer's Season Sales is measured against. They share none of its code."""

from collections.abc import Callable
from random import Random
from statistics import fmean

from bot.games import Direction, Hand, Square
from bot.games.actions import Move
from bot.games.sales import Sales
from bot.games.sales.floor import Floor
from bot.games.sales.rules import Due

PIPS = range(1, 7)

WIN = 100
THING = 10
"""What a thing is worth, in squares."""
TURN = 3
"""What it costs, in squares, not to be in line with a target."""


def distance(token: Square, target: Square) -> int:
    across, down = abs(token.column - target.column), abs(token.row - target.row)
    return across + down + (TURN if across and down else 0)


def worth(before: Floor, seat: int, heading: Direction, steps: int) -> int:
    """Things held, less the way to the next: or to the exit, when ahead or when none is left."""
    floor, dash = before.dash(seat, heading, steps)
    own = floor.collected[seat - 1]
    others = max(count for each, count in enumerate(floor.collected, 1) if each != seat)
    wanted = [square for square, owner in floor.things.items() if owner != seat]
    if dash.left_by:
        return WIN if own >= others else -WIN
    ahead = before.collected[seat - 1] > others and before.exit_open(seat)
    targets = [floor.shop.exit(seat)] if ahead or not wanted else wanted
    return THING * own - min(distance(floor.token(seat), target) for target in targets)


def greedy(view: Sales, seat: int, dice: Random) -> tuple[Move, ...]:
    """The best direction for the fingers shown, or on average over the die. All else at random."""
    if view.due is not Due.DIRECTION:
        return (dice.choice(view.legal(seat)),)
    lengths = [view.reveal.hands[seat].fingers] if view.reveal else PIPS
    legal = view.floor.directions(seat)
    headings = dice.sample(legal, len(legal))  # so that ties fall at random
    return (max(headings, key=lambda h: fmean(worth(view.floor, seat, h, n) for n in lengths)),)


def with_a_habit(hand: Hand) -> Callable[[Sales, int, Random], tuple[Move, ...]]:
    """As greedy, and always throwing the same hand."""
    return lambda view, seat, dice: (hand,) if view.due is Due.HANDS else greedy(view, seat, dice)
