"""Seat 1's chance of winning a game for two: a short look ahead, and then a fitted estimate."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache
from random import Random
from statistics import fmean

from bot.computer.sales import features, trail_features
from bot.computer.sales.bit_floor import GONE, BitFloor
from bot.computer.sales.weights import Weights, kind
from bot.games import Direction, Square
from bot.games.sales import Sales
from bot.games.sales.floor import Floor
from bot.games.sales.rules import Due
from bot.games.sales.shop import Shop

_REMEMBERED = 8192
_LAYOUTS = 16
"""How many ways of laying the rest of the things are tried."""
_DOUBT = 0.002
"""Only a game that is decided gets 0 or 1."""


def features_of(floor: BitFloor, seat: int) -> list[float]:
    """With the die, `seat` is the one to move."""
    of_a_duel = trail_features.of_a_duel if floor.shop.trail else features.of_a_duel
    return of_a_duel(floor, seat)


class Chances:
    """Each is seat 1's. `left` is how many moves, or rounds of morra, the shop stays open for."""

    def __init__(self, weights: Weights) -> None:
        self._networks = weights
        # A review asks about each floor several times.
        self._estimate = lru_cache(_REMEMBERED)(self._estimate_afresh)

    def of(self, view: Sales) -> float:
        if view.outcome and view.outcome.winners:
            return (1 in view.outcome.winners) / len(view.outcome.winners)
        if view.due is Due.THING:
            floors = (_with_the_rest_laid(view, number) for number in range(_LAYOUTS))
            return fmean(self._estimate(BitFloor.of(floor), 1) for floor in floors)
        floor, left = BitFloor.of(view.floor), view.limit - view.played
        if view.due is Due.HANDS:
            return self.after_moves(floor, (), left)
        if view.heading:
            return self.after_direction(view, view.heading)
        if view.reveal:
            return self.after_moves(floor, _moves_owed(view), left - 1)
        return self._before_turn(floor, view.mover, left)

    def after_direction(self, view: Sales, heading: Direction) -> float:
        """With the die, it is the mean over the rolls."""
        floors = BitFloor.of(view.floor).dashes(view.mover)[heading]
        left = view.limit - view.played - 1
        if view.reveal:
            (_, steps), *later = _moves_owed(view)
            return self.after_moves(floors[steps - 1], later, left)
        return fmean(self._before_turn(floor, 3 - view.mover, left) for floor in floors)

    def after_moves(self, floor: BitFloor, moves: Sequence[tuple[int, int]], left: int) -> float:
        """In morra, once each seat in `moves` has taken its steps in its best direction."""
        if GONE in floor.tokens or not moves:
            return self._when_due(floor, 1, left)
        (seat, steps), *later = moves
        floors = [each[steps - 1] for each in floor.dashes(seat).values()] if steps else []
        best = max if seat == 1 else min
        return best(self.after_moves(each, later, left) for each in floors or [floor])

    def _before_turn(self, floor: BitFloor, mover: int, left: int) -> float:
        if left and GONE not in floor.tokens:
            for seat in (mover, 3 - mover):  # one that cannot move is skipped
                if ways := floor.dashes(seat).values():
                    best = max if seat == 1 else min
                    return best(
                        fmean([self._when_due(each, 3 - seat, left - 1) for each in floors])
                        for floors in ways
                    )
        return _by_count(floor)

    def _when_due(self, floor: BitFloor, mover: int, left: int) -> float:
        return self._estimate(floor, mover) if left else _by_count(floor)

    def _estimate_afresh(self, floor: BitFloor, mover: int) -> float:
        if is_decided(floor):
            return _by_count(floor)
        if floor.shop.trail and not floor.shop.morra and _is_boxed_in(floor, mover):
            mover = 3 - mover
        network = self._networks[kind(floor.shop)]

        def seen_from(seat: int) -> float:
            chance = network.chance(features_of(floor, seat))
            return chance if seat == 1 else 1 - chance

        chance = (seen_from(1) + seen_from(2)) / 2 if floor.shop.morra else seen_from(mover)
        return min(1 - _DOUBT, max(_DOUBT, chance))


def is_decided(floor: BitFloor) -> bool:
    """Whether the things in hand settle it, whatever is played."""
    if GONE in floor.tokens:
        return True
    lead = floor.collected[0] - floor.collected[1]
    if lead:
        return _things_in_reach(floor, 2 if lead > 0 else 1) < abs(lead)
    return not any(_things_in_reach(floor, seat) or _could_leave(floor, seat) for seat in (1, 2))


def _is_boxed_in(floor: BitFloor, seat: int) -> bool:
    return not trail_features.reach(floor, seat).rings and not _could_leave(floor, seat)


def _things_in_reach(floor: BitFloor, seat: int) -> int:
    squares = trail_features.reach(floor, seat).squares if floor.shop.trail else floor.free
    return (floor.wanted[seat - 1] & squares).bit_count()


def _could_leave(floor: BitFloor, seat: int) -> bool:
    """With no more things to be had."""
    squares = trail_features.reach(floor, seat).squares if floor.shop.trail else floor.free
    return bool(squares >> floor.exits[seat - 1] & 1) and not floor.things_to_open_exit(seat)


def _by_count(floor: BitFloor) -> float:
    first, second = floor.collected
    if first != second:
        return float(first > second)
    return float(floor.tokens[0] == GONE) if GONE in floor.tokens else 0.5


def _moves_owed(view: Sales) -> list[tuple[int, int]]:
    """Each seat that is still to move in this round of morra, with its steps."""
    hands = view.reveal.hands if view.reveal else {}
    return [(seat, hands[seat].fingers) for seat in (view.mover, *view.owed)]


def _with_the_rest_laid(view: Sales, number: int) -> Floor:
    """At random, but alike for all positions, so that two lays are compared fairly."""
    things = dict(view.floor.things)
    for seat in view.seats:
        free = [at for at in _shuffled(view.shop.side, number, seat) if at not in things]
        things |= dict.fromkeys(free[: view.to_lay(seat)], seat)
    return replace(view.floor, things=things)


@cache
def _shuffled(side: int, number: int, seat: int) -> list[Square]:
    shop = Shop(side)
    squares = [square for square in shop.grid.squares() if square not in shop.starts]
    return Random(2 * number + seat).sample(squares, side + 1)
