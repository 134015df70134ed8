"""Positions of Season Sales, set out square by square."""

from dataclasses import replace

from bot.games import Square, new_game
from bot.games.sales.rules import Due


def square(name):
    return Square.named(name[0], name[1:])


def shop(token, held, theirs, own="c3 f6", **options):
    """Seat 1 is to choose a direction, and its exit is h8 unless it returns home."""
    start = new_game("sales", options).position
    things = {square(at): seat for seat, laid in ((1, own), (2, theirs)) for at in laid.split()}
    tokens = (square(token), square("e2"), *start.shop.starts[2:])
    collected = (*held, *start.floor.collected[len(held) :])
    floor = replace(start.floor, tokens=tokens, collected=collected, things=things)
    return replace(start, floor=floor, due=Due.DIRECTION)
