"""The numbers that a chance of winning is estimated from, where there is no trail.

Each is roughly between -1 and 1.
"""

from functools import cache, lru_cache
from itertools import accumulate
from operator import or_
from typing import NamedTuple

from bot.computer.sales.aisles import PIPS
from bot.computer.sales.bit_floor import BitFloor, numbers, paths
from bot.computer.sales.distances import to_leave, to_take

_REMEMBERED = 4096
_FIRST_THINGS = 3
"""How many of the nearest things a route may begin with."""
_LONGEST_ROUTE = 5
_TURNS_A_THING = 4.0
"""For the things beyond the longest route."""


class Route(NamedTuple):
    """By a number of things from 0, the turns to take so many, and to take them and leave."""

    taking: tuple[float, ...]
    leaving: tuple[float, ...]


def of_a_duel(floor: BitFloor, seat: int) -> list[float]:
    rival = 3 - seat
    lead = floor.collected[seat - 1] - floor.collected[rival - 1]
    return [*of_seat(floor, seat, lead), *of_seat(floor, rival, -lead), *of_score(floor, lead)]


def of_score(floor: BitFloor, lead: int) -> list[float]:
    shop = floor.shop
    return [lead / 2, (lead > 0) - (lead < 0), shop.return_home, 16 / shop.side - 1.5, shop.quick]


def of_seat(floor: BitFloor, seat: int, lead: int) -> tuple[float, ...]:
    shop, at = floor.shop, seat - 1
    needed = max(-lead, floor.things_to_open_exit(seat))
    for_the_rival = floor.wanted[seat % shop.players].bit_count()
    return _prospects(
        shop.side,
        shop.morra,
        floor.exits[at],
        floor.tokens[at],
        floor.wanted[at],
        needed,
        max(0, 1 - lead),
        max(0, 1 - lead + for_the_rival),
    )


@lru_cache(_REMEMBERED)
def _prospects(
    side: int,
    morra: bool,
    door: int,
    token: int,
    wanted: int,
    to_win: int,
    to_lead: int,
    to_be_safe: int,
) -> tuple[float, ...]:
    """The last three are how many more things the seat needs."""
    taking, leaving = _route(side, morra, door, token, wanted, _FIRST_THINGS, _LONGEST_ROUTE)
    left = wanted.bit_count()

    def after(turns: tuple[float, ...], things: int) -> float:
        if things > left:
            return 0
        known = min(things, _LONGEST_ROUTE)
        return soon(turns[known] + _TURNS_A_THING * (things - known))

    return (
        *(after(leaving, things) for things in (0, to_win, to_win + 1, to_win + 2)),
        *(after(taking, things) for things in (1, 2, 3, left, to_lead, to_be_safe)),
        in_one_dash(side, token, wanted),
        _in_two_dashes(side, token, wanted),
        leaving_now(side, token, door) * (to_win == 0),
        to_win == 0,
        to_win > left,
        to_lead > left,
        left / side,
    )


def soon(turns: float) -> float:
    return 8 / (3 + turns)


@lru_cache(_REMEMBERED)
def _route(
    side: int, morra: bool, door: int, token: int, wanted: int, tries: int, length: int
) -> Route:
    """The best route that begins with one of the nearest things, then keeps to the nearest."""
    nearest = sorted((to_take(side, thing, morra)[token], thing) for thing in numbers(wanted))
    takings, leavings = [], []
    for turns, thing in nearest[: tries if length else 0]:
        rest = _route(side, morra, door, thing, wanted ^ 1 << thing, 1, length - 1)
        takings.append([turns + each for each in rest.taking])
        leavings.append([turns + each for each in rest.leaving])
    return Route(
        (0, *map(min, zip(*takings, strict=True))),
        (to_leave(side, door, morra)[token], *map(min, zip(*leavings, strict=True))),
    )


@lru_cache(_REMEMBERED)
def in_one_dash(side: int, token: int, wanted: int) -> float:
    """The things that a roll takes on average, in the best direction."""
    return max(
        sum([(entered & wanted).bit_count() for _, entered in rolls])
        if rolls[-1][1] & wanted
        else 0
        for rolls in _rolls(side, token)
    ) / len(PIPS)


def _in_two_dashes(side: int, token: int, wanted: int) -> float:
    return max(
        sum(
            (entered & wanted).bit_count() + in_one_dash(side, end, wanted & ~entered)
            for end, entered in rolls
        )
        for rolls in _rolls(side, token)
    ) / len(PIPS)


@cache
def _rolls(side: int, token: int) -> list[list[tuple[int, int]]]:
    """For each direction and roll, the square that it ends on and all that it enters."""
    ends = [[at for at, _ in path] for path in paths(side, token)]
    return [
        list(zip(each, accumulate((1 << at for at in each), or_), strict=True)) for each in ends
    ]


@cache
def leaving_now(side: int, token: int, door: int) -> float:
    """The share of rolls that leave, if the exit is open."""
    best = 0
    for path in paths(side, token):
        froms = (token, *(at for at, _ in path))
        for steps, (_, bounces) in enumerate(path):
            if bounces and froms[steps] == door:
                best = max(best, len(PIPS) - steps)
    return best / len(PIPS)
