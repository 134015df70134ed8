"""Choosing a direction with the die against two or three rivals, where there is no trail.

They all take the same things, so no plan of the seat's own lasts. Each roll is judged by a fitted
estimate instead.
"""

from collections.abc import Iterator
from functools import cache

from bot.computer.budget import SearchBudget
from bot.computer.sales import features
from bot.computer.sales.bit_floor import GONE, BitFloor, numbers
from bot.computer.sales.distances import to_leave, to_take
from bot.computer.sales.outlook import THROWN_AWAY, WON, Outlook, rivals
from bot.computer.sales.weights import CROWD, shipped
from bot.games.sales import Sales

_TURNS_A_THING = 2.5


def plans(view: Sales, seat: int, budget: SearchBudget) -> Iterator[Outlook]:
    """There is only one. Raises `OutOfTime`."""
    to_match = view.floor.collected[rivals(view, seat)[0] - 1]

    @cache
    def worth(floor: BitFloor) -> float:
        if floor.tokens[seat - 1] == GONE:
            return WON if floor.collected[seat - 1] >= to_match else THROWN_AWAY
        budget.spend(1)
        return shipped()[CROWD].chance(features_of(floor, seat))

    now = BitFloor.of(view.floor)
    dashes = now.dashes(seat).items()
    yield Outlook(worth(now), {heading: list(map(worth, floors)) for heading, floors in dashes})


def features_of(floor: BitFloor, seat: int) -> list[float]:
    """Of a seat that has just moved, of the rival that is nearest to winning, and of the rest."""
    held = floor.collected
    others = [each for each in floor.shop.seats_from(seat)[1:] if floor.tokens[each - 1] != GONE]
    lead = held[seat - 1] - max(held[each - 1] for each in others)
    first, *rest = sorted((_of_rival(floor, each, seat, lead) for each in others), reverse=True)
    return [
        *features.of_seat(floor, seat, lead),
        *features.of_score(floor, lead),
        *first,
        *map(sum, zip(*rest, strict=True)),
        _share_of_things(floor, seat, others) / 3,
        floor.things_to_open_exit(seat) / 3,
        held[seat - 1] / 3,
        len(others) - 2,
    ]


def _of_rival(floor: BitFloor, rival: int, seat: int, lead: int) -> list[float]:
    side, token, wanted = floor.shop.side, floor.tokens[rival - 1], floor.wanted[rival - 1]
    ahead, door = floor.collected[rival - 1] - floor.collected[seat - 1], floor.exits[rival - 1]
    needed = max(max(0, -lead) - ahead, floor.things_to_open_exit(rival))
    turns = to_leave(side, door)[token]
    return [
        features.soon(turns + _TURNS_A_THING * needed),
        features.soon(turns),
        features.leaving_now(side, token, door) * (needed == 0),
        features.in_one_dash(side, token, wanted),
        needed / 3,
        max(-1, ahead / 2),
        ahead > 0,
        ahead == 0,
        wanted.bit_count() / side,
    ]


def _share_of_things(floor: BitFloor, seat: int, others: list[int]) -> float:
    """Roughly how many the seat will get to first."""
    total = 0.0
    for thing in numbers(floor.wanted[seat - 1]):
        turns = to_take(floor.shop.side, thing)
        takers = [seat, *(each for each in others if floor.wanted[each - 1] >> thing & 1)]
        nearness = [turns[floor.tokens[each - 1]] ** -2 for each in takers]
        total += nearness[0] / sum(nearness)
    return total
