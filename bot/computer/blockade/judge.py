"""The chance of winning a game of Blockade, and what a turn did to it."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import count
from math import asinh, exp, inf, tanh
from operator import mul
from random import Random

from bot.computer.blockade.player import as_moves
from bot.computer.blockade.race import Race
from bot.computer.blockade.search import WON, Search
from bot.computer.blockade.shortlist import Turn
from bot.computer.blockade.weights import WEIGHTS, Weights
from bot.computer.budget import OutOfTime, SearchBudget
from bot.computer.judging import Comparison, Judge, Moves
from bot.games import Action, Direction, Square
from bot.games.blockade import Blockade

# A depth and a count, not a time, so that a position always has the same chance.
_TURNS_AHEAD, _RACE_POSITIONS = 3, 10_000
_MOST_WORTH = 15
"""A win that the search sees counts for so much, since the player may not see it."""
_LAST_TURNS = 10
"""So many ways to drop the last bagball are tried, since a jump can overturn the longest lead."""

CHANCE_FEATURES = ("worth", "worth, levelling off", "being ahead at all")


def chance(view: Blockade, weights: Weights = WEIGHTS) -> float:
    """That seat 1 wins."""
    if view.outcome:
        return float(view.outcome.winners == (1,)) if view.outcome.winners else 0.5
    if view.only_steps_left:
        movers = _race_chance(view)
    else:
        movers = worth_as_chance(view, searched(view, weights).worth, weights)
    return movers if view.mover == 1 else 1 - movers


def compare(view: Blockade, seat: int, played: Moves, budget: SearchBudget) -> Comparison:
    """A turn loses only what both the fall in `chance` and a deeper search say that it does.

    Either alone is often out by a few points, and would mark good turns.
    """
    after = chance_after(view, played)
    unbeaten = Comparison(played, after, after)
    if view.only_steps_left:
        return _best_of(view, _steps(view), unbeaten)
    search = searched(view)
    if sum(view.balls_left) == 1 or search.worth == WON:
        turns = (as_moves(view, turn, budget.dice) for turn in search.turns[:_LAST_TURNS])
        return _best_of(view, turns, unbeaten)
    if (fall := worth_as_chance(view, search.worth) - after) <= 0:
        return unbeaten
    turn = _as_turn(view, played)
    best, lost = _against_best(view, search, turn)
    search.budget = budget
    with suppress(OutOfTime):
        while best != turn and not search.is_finished:
            search.deepen(search.depth + 1)
            best, lost = _against_best(view, search, turn)
    if best == turn or lost <= 0:
        return unbeaten
    return Comparison(as_moves(view, best, budget.dice), after + min(fall, lost), after)


def searched(view: Blockade, weights: Weights = WEIGHTS) -> Search:
    """The search that a chance is made from, while there are bagballs in hand."""
    search = Search(view, SearchBudget(Random(0), inf), weights)
    search.deepen(_TURNS_AHEAD)
    return search


def chance_features(worth: float) -> tuple[float, ...]:
    worth = max(-_MOST_WORTH, min(worth, _MOST_WORTH))
    # The last is for the end of the bagballs, where half a tile's lead nearly always wins.
    return worth, asinh(worth), tanh(4 * worth)


def odds_as_chance(log_odds: float) -> float:
    return 1 / (1 + exp(-max(log_odds, -700)))


def worth_as_chance(view: Blockade, worth: float, weights: Weights = WEIGHTS) -> float:
    """The mover's. It is certain only of a step onto the goal."""
    if worth == WON:
        return 1.0
    by_feature = weights.chance[sum(view.balls_left)]
    return odds_as_chance(sum(map(mul, by_feature, chance_features(worth))))


def _race_chance(view: Blockade) -> float:
    race = Race(view, SearchBudget(Random(0), _RACE_POSITIONS, count().__next__))
    with suppress(OutOfTime):
        race.decide()
    return float(race.lead > 0) if race.is_decided else odds_as_chance(race.lead)


def chance_after(view: Blockade, moves: Moves) -> float:
    """That of the player who makes them."""
    seat = view.mover
    for move in moves:
        view = view.play(Action(seat, move))
    return chance(view) if seat == 1 else 1 - chance(view)


def _against_best(view: Blockade, search: Search, turn: Turn) -> tuple[Turn, float]:
    """The best turn so far, and the chance that the other gives away."""
    worth = search.worth_of(turn)
    return search.best, worth_as_chance(view, search.worth) - worth_as_chance(view, worth)


def _best_of(view: Blockade, turns: Iterable[Moves], so_far: Comparison) -> Comparison:
    for moves in turns:
        if so_far.best_chance == 1:
            break
        if (after := chance_after(view, moves)) > so_far.best_chance:
            so_far = Comparison(moves, after, so_far.played_chance)
    return so_far


def _steps(view: Blockade) -> list[Moves]:
    """Along a shortest route first."""
    seat = view.mover
    steps = sorted(view.steps, key=lambda step: view.play(Action(seat, step)).route(seat))
    return [(step,) for step in steps]


def _as_turn(view: Blockade, moves: Moves) -> Turn:
    first, last = moves[0], moves[-1]
    landing = view.steps[first] if isinstance(first, Direction) else view.tokens[view.mover - 1]
    return view.pitch.bit(landing), view.pitch.bit(last) if isinstance(last, Square) else 0


JUDGE = Judge(chance, compare)
