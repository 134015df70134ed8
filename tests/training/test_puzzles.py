import json
from functools import cache
from itertools import combinations
from random import Random

import pytest

from benchmarks.blockade_rivals import greedy
from bot.computer.blockade.exact import best_play
from bot.games import Action, parse_action, replay
from tests.support import plain_blockade as plain
from training.puzzles.__main__ import DAILY, main

RECORDS = [json.loads(line) for line in DAILY.read_text("utf-8").splitlines()]
DAYS = range(len(RECORDS))
_WEEKS = Random(21).sample(DAYS[::7], 8)
SAMPLE = [
    pytest.param(monday + day, marks=[] if monday == _WEEKS[0] else pytest.mark.slow)
    for monday in _WEEKS
    for day in range(7)
]
"""Whole weeks, of which the first is in the quick suite."""


@cache
def view_of(day):
    return replay(RECORDS[day]).position


def after(view, actions):
    for action in actions:
        view = view.play(parse_action(str(action)))
    return view


def greedy_turns(view):
    """Each shortest step, with each tile that ties for the longest lead or the longest route."""
    state = plain.state_of(view)
    routes = plain.distances(state.clear, state.goals[0])
    steps = plain.steps(state)
    for step, landing in (each for each in steps if routes[each[1]] == routes[steps[0][1]]):
        tiles = (tile for tile in state.clear if plain.may_drop(state, landing, tile))
        then = {tile: plain.after(state, landing, tile) for tile in tiles}
        theirs = {tile: plain.route(each, 0) for tile, each in then.items()}
        leads = {tile: theirs[tile] - plain.route(each, 1) for tile, each in then.items()}
        for merits in (theirs, leads):
            most = max(merits.values())
            for tile in (tile for tile in merits if merits[tile] == most):
                yield [f"{view.mover} {step}", f"{view.mover} {plain.name_of(tile)}"]


def test_a_year_of_whole_weeks_ships_for_both_seats():
    assert len(RECORDS) == 53 * 7
    assert {view_of(day).mover for day in DAYS} == {1, 2}


def test_each_starts_a_turn_that_has_one_to_three_legal_solutions():
    for day in DAYS:
        view, solutions = view_of(day), RECORDS[day]["solutions"]
        assert view.waiting
        assert not view.bagball_due
        assert view.balls_left[view.mover - 1]
        assert 1 <= len({tuple(each) for each in solutions}) == len(solutions) <= 3
        assert all(after(view, each).turns == view.turns + 1 for each in solutions)


def test_no_two_are_from_one_game_or_nearly_alike():
    assert len({tuple(record["actions"][:20]) for record in RECORDS}) == len(RECORDS)
    for one, other in combinations([set(view_of(day).bagballs) for day in DAYS], 2):
        assert len(one ^ other) >= 12


def test_each_week_gets_harder_from_monday_to_sunday():
    def difficulty(day):
        view = view_of(day)
        return sum(view.balls_left), -len(RECORDS[day]["solutions"]), view.route(view.mover)

    for monday in DAYS[::7]:
        week = [difficulty(monday + day) for day in range(7)]
        assert week == sorted(week)
        assert week[0] < week[4] < week[6]


@pytest.mark.slow
def test_no_greedy_turn_is_a_solution():
    for day in DAYS:
        turns = list(greedy_turns(view_of(day)))
        assert turns
        assert not [turn for turn in turns if turn in RECORDS[day]["solutions"]]


@pytest.mark.parametrize("day", SAMPLE)
def test_a_plain_solver_finds_just_the_solutions_that_ship(day):
    assert plain.PlainSolver(view_of(day)).solutions() == RECORDS[day]["solutions"]


@pytest.mark.parametrize("day", SAMPLE)
def test_the_best_line_wins_after_a_solution_and_loses_after_the_greedy_turn(day):
    view, dice = view_of(day), Random(day)
    seat, tried = view.mover, view
    while tried.mover == seat:
        tried = tried.play(Action(seat, greedy(tried, seat, dice)[0]))
    assert after(tried, best_play(tried)).outcome.winners == (3 - seat,)
    for solution in RECORDS[day]["solutions"]:
        solved = after(view, solution)
        outcome = after(solved, best_play(solved)).outcome
        assert (outcome.winners, outcome.reason) == ((seat,), "goal")


@pytest.mark.slow
def test_the_script_makes_a_week_of_the_shipped_puzzles_again(tmp_path):
    main(["--weeks", "1", "--output", str(tmp_path / "week.jsonl")])
    week = (tmp_path / "week.jsonl").read_text("utf-8").splitlines()
    assert len(set(week)) == 7
    assert set(week) <= set(DAILY.read_text("utf-8").splitlines())
