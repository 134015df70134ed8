"""Fitting what `hard` plays by: the worth of a position, and the rank of a tile.

In each round it plays itself with the last round's weights. A position should be worth what the
searches from there on found, and the tile that a search chose should rank first.
"""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random

from bot.computer.blockade.evaluation import (
    ROUTE_FEATURES,
    TILE,
    Evaluation,
    route_features,
    steps_before_last_ball,
)
from bot.computer.blockade.judge import CHANCE_FEATURES, odds_as_chance
from bot.computer.blockade.player import as_moves, choose_in_blockade
from bot.computer.blockade.search import Search
from bot.computer.blockade.shortlist import TILE_FEATURES, Shortlist
from bot.computer.blockade.terrain import Terrain
from bot.computer.blockade.weights import STAGES, Table, Weights
from bot.computer.budget import OutOfTime
from bot.computer.judging import Moves
from bot.games import Square
from bot.games.blockade import Blockade
from bot.games.blockade.rules import TURN_LIMIT, other
from bot.games.levels import Level
from training.blockade import games, regression
from training.blockade.regression import Sample

ROUNDS = ((60, 200), (160, 200), (320, 300), (560, 400))
"""The games of each, and the positions that a turn may search."""
_ROUNDS_KEPT = 3
_LATER = 0.7
"""How much of a position's worth is taken from the next one, and not from its own search."""
_STRAYS = 0.1
"""The share of turns played as `easy` or at random, so that it meets what weaker players leave."""
_SETTLED = 2.5
"""Beyond this worth almost any tile will do, so the choice teaches nothing."""


@dataclass
class Lessons:
    """What one round's games showed."""

    positions: list[Sample] = field(default_factory=list)
    tiles: Counter[tuple[int, tuple[bool, ...], bool]] = field(default_factory=Counter)
    """By the bagballs in hand, a legal tile's features, and whether it was chosen."""


def fit(seed: int) -> Weights:
    weights, rounds = _first_guess(), []
    for number, (how_many, positions) in enumerate(ROUNDS, 1):
        rounds.append(lessons := Lessons())
        for game in range(how_many):
            _play(Random(f"play {seed} {number} {game}"), weights, positions, lessons)
        weights = _fitted(rounds[-_ROUNDS_KEPT:])
        print(f"Round {number}: {how_many} games, {len(lessons.positions):,} positions", flush=True)
    return weights


def _table(names: tuple[str, ...], given: dict[str, float]) -> Table:
    return {name: [given.get(name, 0.0)] * len(STAGES) for name in names}


_UNFITTED_CHANCE = _table(CHANCE_FEATURES, {"worth": 0.5})


def _first_guess() -> Weights:
    harm = {"length": 0.3, "detour round all chokes": 0.1, "room": 0.01}
    return Weights(
        {
            "mover": _table(ROUTE_FEATURES, {name: -weight for name, weight in harm.items()}),
            "waiter": _table(ROUTE_FEATURES, harm),
            "tiles": _table(TILE_FEATURES, {"their choke": 2, "on their ways": 1, "gap": 1}),
            "chance": _UNFITTED_CHANCE,
        }
    )


def _fitted(rounds: list[Lessons]) -> Weights:
    routes = regression.fit([sample for each in rounds for sample in each.positions])
    counts = sum((each.tiles for each in rounds[1:]), rounds[0].tiles)
    # The constant says how seldom any tile is chosen, which does not change their order.
    _constant, *tiles = regression.fit(
        [
            Sample(balls, (1, *features), times * chosen, times * (not chosen))
            for (balls, features, chosen), times in counts.items()
        ]
    )
    return Weights(
        {
            "mover": dict(zip(ROUTE_FEATURES, routes[: len(ROUTE_FEATURES)], strict=True)),
            "waiter": dict(zip(ROUTE_FEATURES, routes[len(ROUTE_FEATURES) :], strict=True)),
            "tiles": dict(zip(TILE_FEATURES, tiles, strict=True)),
            "chance": _UNFITTED_CHANCE,
        }
    )


def _play(dice: Random, weights: Weights, positions: int, lessons: Lessons) -> None:
    """One game, as far as the last bagball."""
    view, seen = games.start(dice), []
    for _ in range(dice.choice((0, 2))):
        view = games.after_random_turn(view, dice)
    while not view.outcome and not view.only_steps_left:
        search = Search(view, games.counted(dice, positions), weights)
        with suppress(OutOfTime):
            search.deepen(TURN_LIMIT)
        moves, strays = as_moves(view, search.best, dice), dice.random() < _STRAYS
        seen.append((view, odds_as_chance(search.worth), strays))
        if abs(search.worth) < _SETTLED:
            _note_tiles(view, moves, weights, lessons)
        if not strays:
            view = games.after(view, moves)
        elif dice.random() < 0.3:
            view = games.after_random_turn(view, dice)
        else:
            easy = choose_in_blockade(view, view.mover, Level.EASY, games.counted(dice, positions))
            view = games.after(view, easy)
    won = _last_movers_result(view, seen[-1][0].mover)
    for view, found, strays in reversed(seen):
        # What follows a stray turn says nothing of the position before it.
        won = found if strays else (1 - _LATER) * found + _LATER * won
        if view.route(view.mover) > 1:
            lessons.positions.append(Sample(sum(view.balls_left), _features(view), won, 1 - won))
        won = 1 - won


def _last_movers_result(end: Blockade, seat: int) -> float:
    """A narrow lead counts for less than a win: the margin says more than the result alone."""
    if end.outcome:
        return float(seat in end.outcome.winners)
    return odds_as_chance(TILE * (end.route(other(seat)) - end.route(seat) - 0.5))


def _features(view: Blockade) -> tuple[float, ...]:
    """The mover's, then the other's."""
    pitch, features = view.pitch, tuple[float, ...]()
    terrain, clear = Terrain(pitch), pitch.open_tiles(view.bagballs)
    for seat in (view.mover, other(view.mover)):
        steps = steps_before_last_ball(sum(view.balls_left), seat == view.mover)
        token = pitch.bit(view.tokens[seat - 1])
        features += route_features(terrain, clear, token, seat - 1, steps)[0]
    return features


def _note_tiles(view: Blockade, moves: Moves, weights: Weights, lessons: Lessons) -> None:
    pitch, terrain, seat = view.pitch, Terrain(view.pitch), view.mover
    shortlist = Shortlist(view, terrain, Evaluation(terrain, weights), weights, Random(0))
    token, rival = (pitch.bit(view.tokens[each - 1]) for each in (seat, other(seat)))
    having = shortlist.tile_features(pitch.open_tiles(view.bagballs), token, rival, 0)
    for tile in games.after(view, moves[:-1]).legal(seat):
        if isinstance(tile, Square):
            bit = pitch.bit(tile)
            features = tuple(bool(bit & tiles) for tiles in having)
            lessons.tiles[sum(view.balls_left), features, tile == moves[-1]] += 1
