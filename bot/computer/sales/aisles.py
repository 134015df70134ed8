"""How many turns it takes to get about an empty shop.

Squares are a poor measure: a roll must end exactly on a thing's row or column before the next can
run over it, and a bounce makes the lines near a wall twice as easy to end on.
"""

from collections.abc import Callable
from functools import cache

from bot.games import Square

PIPS = range(1, 7)
_SWEEPS = 8
_ONE_IN_SIX = 6.0


@cache
def walk(side: int, at: int, way: int) -> tuple[int, ...]:
    """The places along one line that the highest roll enters. `way` is 1 or -1."""
    places = (abs(at + way * pips) for pips in PIPS)
    return tuple(min(place, 2 * (side - 1) - place) for place in places)


def turns_to_take(side: int, token: Square, thing: Square) -> float:
    return _by_either_line(side, token, thing, _to_cross)


def turns_to_leave(side: int, token: Square, door: Square) -> float:
    return _by_either_line(side, token, door, _to_run_out)


def _by_either_line(
    side: int, token: Square, target: Square, last: Callable[[int, int], list[float]]
) -> float:
    (column, row), (to_column, to_row) = token, target
    return min(
        _to_end_on(side, to_row)[row] + last(side, to_column)[column],
        _to_end_on(side, to_column)[column] + last(side, to_row)[row],
    )


@cache
def _to_end_on(side: int, target: int) -> list[float]:
    turns = _expected(side, lambda path, pips: path[pips - 1] == target, _ONE_IN_SIX)
    turns[target] = 0
    return turns


@cache
def _to_cross(side: int, target: int) -> list[float]:
    return _expected(side, lambda path, pips: target in path[:pips], 2)


@cache
def _to_run_out(side: int, end: int) -> list[float]:
    turns = _expected(side, lambda path, pips: end in path[: pips - 1], 2)
    turns[end] = 1
    return turns


def _expected(side: int, done: Callable[[tuple[int, ...], int], bool], guess: float) -> list[float]:
    """From each place on a line, the turns until a roll is `done`, always heading the best way."""
    misses = [
        [
            [path[pips - 1] for pips in PIPS if not done(path, pips)]
            for path in (walk(side, at, 1), walk(side, at, -1))
        ]
        for at in range(side)
    ]
    turns = [guess] * side
    for _ in range(_SWEEPS):
        for at, ways in enumerate(misses):
            turns[at] = 1 + min(sum(map(turns.__getitem__, ends)) for ends in ways) / len(PIPS)
    return turns
