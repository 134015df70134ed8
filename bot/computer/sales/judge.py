"""Judging a turn of Season Sales for two, by what its player could know."""

from collections.abc import Mapping
from functools import cache, lru_cache
from math import inf
from operator import mul
from random import Random

from bot.computer.budget import SearchBudget
from bot.computer.judging import Comparison, Judge, Moves
from bot.computer.sales.bit_floor import BitFloor
from bot.computer.sales.chances import Chances
from bot.computer.sales.hands import equilibrium, steps_in_a_duel
from bot.computer.sales.layout import hardest_square
from bot.computer.sales.outlook import sensible_directions
from bot.computer.sales.weights import shipped
from bot.games import Action, Direction, Square
from bot.games.actions import Move
from bot.games.sales import Sales, morra

_OTHER_LAYS = 2
_LAY_MARGIN = 0.1
"""A lay is faulted only for losing more. So early, the estimate is too rough for less."""
_HAND_MARGIN = 0.02
"""The equilibrium is found only so nearly, and a hand that is within it may be sound."""


@cache
def _chances() -> Chances:
    return Chances(shipped())


def chance(view: Sales) -> float:
    return _chances().of(view)


def compare(view: Sales, seat: int, played: Moves, budget: SearchBudget) -> Comparison:
    (move,) = played
    if isinstance(move, Square):
        return _best_of(_lays(view, seat, move, budget), move, _LAY_MARGIN)
    if isinstance(move, Direction):
        return _best_of(_directions(view, seat, move), move, 0)
    return _best_of(_hands(view, seat), move, _HAND_MARGIN)


def _best_of(chances: Mapping[Move, float], played: Move, margin: float) -> Comparison:
    best = max(chances, key=chances.__getitem__)
    if chances[best] - chances[played] <= margin:
        best = played
    return Comparison((best,), chances[best], chances[played])


def _for(seat: int, first_seats: float) -> float:
    return first_seats if seat == 1 else 1 - first_seats


def _lays(view: Sales, seat: int, played: Square, budget: SearchBudget) -> dict[Move, float]:
    def after(square: Square) -> float:
        return _for(seat, chance(view.play(Action(seat, square))))

    chances: dict[Move, float] = {played: after(played)}
    for _ in range(_OTHER_LAYS):
        if not budget.is_over:
            square = hardest_square(view, seat, budget.dice)
            chances[square] = after(square)
    return chances


def _directions(view: Sales, seat: int, played: Direction) -> dict[Move, float]:
    """These are the chart's own numbers, so a marked direction shows there."""
    headings = dict.fromkeys((played, *sensible_directions(view.floor, seat)))
    return {each: _for(seat, _chances().after_direction(view, each)) for each in headings}


def _hands(view: Sales, seat: int) -> dict[Move, float]:
    first, is_the_last = view.shop.seats_from(view.round)[0], view.round == view.limit
    return _against_a_mix(BitFloor.of(view.floor), seat, first, is_the_last)


@lru_cache(16)  # in most rounds nobody moves, and the same question comes again
def _against_a_mix(floor: BitFloor, seat: int, first: int, is_the_last: bool) -> dict[Move, float]:
    """Each hand's chance against a rival who mixes as well as can be."""

    @cache
    def after(own_steps: int, their_steps: int) -> float:
        steps = {seat: own_steps, 3 - seat: their_steps}
        moves = [(first, steps[first]), (3 - first, steps[3 - first])]
        return _for(seat, _chances().after_moves(floor, moves, 0 if is_the_last else 1))

    payoffs = [[after(*steps) for steps in row] for row in steps_in_a_duel(floor.shop)]
    theirs = [[-each for each in column] for column in zip(*payoffs, strict=True)]
    # It is quick, and cut short, it would fault hands that are sound.
    mix = equilibrium(theirs, SearchBudget(Random(0), inf))
    rows = zip(morra.possible_hands(floor.shop, 2), payoffs, strict=True)
    return {hand: sum(map(mul, row, mix)) / sum(mix) for hand, row in rows}


JUDGE = Judge(chance, compare)
