"""A game as a network sees it: the features of each position that it would be asked about."""

from collections.abc import Sequence

from bot.computer.sales import crowd
from bot.computer.sales.bit_floor import BitFloor
from bot.computer.sales.chances import features_of, is_decided
from bot.games.sales import Sales
from bot.games.sales.rules import Due
from training.sales.fitting import Episode, Step

_LONGEST = 60
"""In steps. A game that drags on to the limit would outweigh many others."""


def result(game: Sequence[Sales], seat: int) -> float:
    winners = game[-1].outcome.winners if game[-1].outcome else ()
    return (seat in winners) / len(winners)


def episodes(game: Sequence[Sales]) -> list[Episode]:
    if game[0].shop.players > 2:
        return [_in_a_crowd(game, seat) for seat in game[0].seats]
    if game[0].shop.morra:
        return [_with_morra(game, seat) for seat in game[0].seats]
    steps = [Step(features_of(floor, mover), mover == 2) for floor, mover in _turns(game)]
    return [Episode(steps, result(game, 1))]


def _with_morra(game: Sequence[Sales], seat: int) -> Episode:
    return Episode(
        [Step(features_of(floor, seat)) for floor, _ in _turns(game)], result(game, seat)
    )


def _in_a_crowd(game: Sequence[Sales], seat: int) -> Episode:
    moved = (
        BitFloor.of(each.floor)
        for each in game[:-1]
        if each.due is Due.DIRECTION and each.dashes and each.dashes[0].seat == seat
    )
    steps = [Step(crowd.features_of(floor, seat)) for floor in moved]
    return Episode(steps[-_LONGEST:], result(game, seat))


def _turns(game: Sequence[Sales]) -> list[tuple[BitFloor, int]]:
    """The floor and the mover as each turn begins. In morra, of each round on a new floor."""
    morra, turns = game[0].shop.morra, list[tuple[BitFloor, int]]()
    for position in game[:-1]:
        if position.due is (Due.HANDS if morra else Due.DIRECTION):
            turn = BitFloor.of(position.floor), 1 if morra else position.mover
            if turn not in turns[-1:] and not is_decided(turn[0]):
                turns.append(turn)
    return turns[-_LONGEST:]
