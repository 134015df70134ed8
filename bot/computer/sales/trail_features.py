"""The numbers that a chance of winning is estimated from, with a trail and two players."""

from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

from bot.computer.sales.aisles import PIPS
from bot.computer.sales.bit_floor import BitFloor, numbers, paths
from bot.computer.sales.distances import to_leave, to_take
from bot.computer.sales.features import of_score

_FADING = 0.88
"""What is left of a square's worth at each step that it is away."""


class Reach(NamedTuple):
    """Where a token could get to, if the other stood still."""

    rings: list[int]
    """The squares by their distance, from 1."""
    squares: int


def reach(floor: BitFloor, seat: int) -> Reach:
    return _reach(floor.shop.side + 1, floor.tokens[seat - 1], floor.enterable(seat))


@lru_cache(16)
def _reach(stride: int, token: int, enterable: int) -> Reach:
    ring, rings = 1 << token, []
    unseen = enterable & ~ring
    while ring := (ring << 1 | ring >> 1 | ring << stride | ring >> stride) & unseen:
        rings.append(ring)
        unseen ^= ring
    return Reach(rings, enterable & ~unseen | 1 << token)


def of_a_duel(floor: BitFloor, seat: int) -> list[float]:
    rival = 3 - seat
    lead = floor.collected[seat - 1] - floor.collected[rival - 1]
    own_first = their_first = 0
    rings = reach(floor, seat).rings, reach(floor, rival).rings
    for own, theirs in zip_longest(*rings, fillvalue=0):
        own_first |= own & ~their_first
        their_first |= theirs & ~own_first
    return [
        *_of_seat(floor, seat, lead, own_first),
        *_of_seat(floor, rival, -lead, their_first),
        *of_score(floor, lead),
    ]


def _of_seat(floor: BitFloor, seat: int, lead: int, there_first: int) -> list[float]:
    side, token, door = floor.shop.side, floor.tokens[seat - 1], floor.exits[seat - 1]
    (rings, squares), wanted = reach(floor, seat), floor.wanted[seat - 1]
    things, needed = (squares & wanted).bit_count(), max(-lead, floor.things_to_open_exit(seat))
    near, near_things, near_door, nearest = 1.0, 0.0, float(token == door), 0.0
    for ring in rings:
        near *= _FADING
        if ring & wanted:
            near_things += near * (ring & wanted).bit_count()
            nearest = nearest or near
        if ring >> door & 1:
            near_door = near
    can_win = near_door > 0 and needed <= things
    turns = [to_take(side, thing, floor.shop.morra)[token] for thing in numbers(squares & wanted)]
    taking, leaving, ways = _next_dash(floor, seat)
    return [
        things / 3,
        things == 0,
        lead + things > 0,
        lead + things >= 0,
        (there_first & wanted).bit_count() / 3,
        near_things / 2,
        nearest,
        sum(2 / (1 + each) for each in turns),
        taking,
        ways / 2,
        ways == 0,
        squares.bit_count() ** 0.5 / side,
        min(1, squares.bit_count() / 8),
        there_first.bit_count() ** 0.5 / side,
        near_door,
        can_win,
        can_win * near_door / (1 + needed),
        can_win * (there_first >> door & 1),
        can_win * 3 / (to_leave(side, door, floor.shop.morra)[token] + 1 + 3 * needed),
        leaving * (needed == 0),
    ]


def _next_dash(floor: BitFloor, seat: int) -> tuple[float, float, int]:
    """At best, the things that a roll takes and the share that leave; and the ways open."""
    token, door = floor.tokens[seat - 1], floor.exits[seat - 1]
    enterable, wanted = floor.enterable(seat), floor.wanted[seat - 1]
    most_taken = most_leaving = ways = 0
    for path in paths(floor.shop.side, token):
        last, taken = token, 0
        for rolls, (at, bounces) in zip(reversed(PIPS), path, strict=True):
            if bounces and last == door:
                most_leaving = max(most_leaving, rolls)
            if bounces or not enterable >> at & 1:
                break
            last, taken = at, taken + rolls * (wanted >> at & 1)
        most_taken, ways = max(most_taken, taken), ways + (last != token)
    return most_taken / len(PIPS), most_leaving / len(PIPS), ways
