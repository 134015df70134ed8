from dataclasses import replace
from functools import reduce
from itertools import permutations
from random import Random

import pytest

from bot.computer.blockade.endgame import Endgame, Rules, TooHard, actions_of
from bot.computer.blockade.exact import Solver, best_play
from bot.computer.blockade.sure_lead import is_lead_sure
from bot.games import Action, Outcome, Square, new_game
from bot.games.blockade import Blockade
from bot.games.blockade.rules import TURN_LIMIT
from tests.support import plain_blockade as plain
from tests.support.plain_blockade import PlainSolver

SMALL = new_game("blockade", {"long": 10, "short": 7}).position
BALLS = [
    (0, 0),
    (1, 1),
    *(pytest.param(b, marks=pytest.mark.slow) for b in [(1, 0), (0, 1), (2, 1)]),
]


def position(clear, tokens, balls, turns):
    """The smallest pitch, with a bagball on each tile that is not `clear`."""
    return replace(
        SMALL,
        tokens=tokens,
        bagballs={at: 1 for at in SMALL.pitch.grid.squares() if at not in clear},
        balls_left=balls,
        turns=turns,
        begun=((tokens, turns % 2 + 1),),
    )


def drawn(drawing, balls=(0, 0)):
    """From row 3 down. + is a start tile. Seat 1 is to step."""
    rows = [row.split() for row in drawing.strip().splitlines()]
    marks = {Square(c, r): mark for r, row in enumerate(rows, 2) for c, mark in enumerate(row)}
    tokens = tuple(square for seat in "12" for square, mark in marks.items() if mark == seat)
    return position({at for at, mark in marks.items() if mark != "o"}, tokens, balls, 40)


def mazes(count, balls, turns_left, columns=range(2, 8)):
    """Close races in so little room that tokens jump and block, with a few steps played."""
    dice = Random(f"{balls} {turns_left}")
    room = [Square(column, row) for column in columns for row in range(2, 5)]
    while count:
        clear = {
            *dice.sample(room, dice.randint(len(room) // 2, len(room) * 4 // 5)),
            *SMALL.pitch.starts,
        }
        tokens = tuple(dice.sample(sorted(clear), 2))
        view = position(clear, tokens, balls, TURN_LIMIT - dice.choice(turns_left))
        routes = view.route(1), view.route(2)
        if min(routes) < 2 or abs(routes[0] - routes[1]) > 2 or not view.steps:
            continue
        for _ in range(0 if any(balls) else dice.randrange(6)):
            if not view.outcome:
                view = view.play(Action(view.mover, dice.choice(list(view.steps))))
        if not view.outcome:
            count -= 1
            yield view


def can_force_a_win(view, seat):
    """By trying everything with the rules themselves."""
    if view.outcome:
        return view.outcome.winners == (seat,)
    after = (view.play(Action(view.mover, move)) for move in view.legal(view.mover))
    return (any if view.mover == seat else all)(can_force_a_win(each, seat) for each in after)


def end_of(view, line):
    return reduce(Blockade.play, line, view)


def winning_turns(view):
    turns = Solver(view.pitch).winning_turns(Endgame.of(view))
    return sorted([str(action) for action in actions_of(view, turn)] for turn in turns)


@pytest.mark.slow
@pytest.mark.parametrize("balls", BALLS)
def test_both_solvers_agree_with_trying_everything_up_to_the_turn_limit(balls):
    results = set()
    for view in mazes(20 if any(balls) else 150, balls, range(1, 7 if any(balls) else 12)):
        wins = can_force_a_win(view, view.mover)
        assert (end_of(view, best_play(view)).outcome.winners == (view.mover,)) == wins
        assert PlainSolver(view).mover_wins() == wins
        assert winning_turns(view) == PlainSolver(view).solutions()
        results.add(wins)
    assert results == {True, False}


@pytest.mark.parametrize("balls", BALLS)
def test_it_agrees_with_the_plain_solver_and_the_winner_never_slips(balls):
    for view in mazes(20 if any(balls) else 150, balls, range(20, 30)):
        solutions, line = PlainSolver(view).solutions(), best_play(view)
        assert winning_turns(view) == solutions
        winner = view.mover if solutions else 3 - view.mover
        for action in line:
            if not view.bagball_due:
                assert PlainSolver(view).mover_wins() == (view.mover == winner)
            view = view.play(action)
        assert view.outcome.winners == (winner,)


def sure_leads(views):
    """Strike out each race in which the lead changes, or can be led to one that is struck out."""
    states = {plain.state_of(view)._replace(turns=0): view for view in views}
    following = {
        state: [
            plain.after(state, landing)._replace(turns=0, earlier=())
            for _, landing in plain.steps(state)
        ]
        for state in states
    }

    def holds(state):
        leads = plain.mover_leads(state)
        return (any if leads else all)(
            plain.mover_leads(each) != leads and (each in sure or not plain.route(each, 1))
            for each in following[state]
        )

    sure = set(states)
    while struck := {state for state in sure if not holds(state)}:
        sure -= struck
    return [states[state] for state in sure]


@pytest.mark.slow
def test_a_lead_is_called_sure_exactly_when_it_is():
    for maze in mazes(25, (0, 0), [100], columns=range(10)):
        clear, goals = plain.state_of(maze).clear, [SMALL.pitch.goal(seat) for seat in (1, 2)]
        reach = [plain.distances(clear, goal) for goal in goals]
        views = [
            position(clear, tokens, (0, 0), turns)
            for tokens in permutations(clear, 2)
            for turns in (40, 41)
            if reach[0].get(tokens[0]) and reach[1].get(tokens[1])
        ]
        sure, rules = {(each.tokens, each.mover) for each in sure_leads(views)}, Rules(maze.pitch)
        for view in views:
            at = Endgame.of(view)
            is_sure = is_lead_sure(rules, at, rules.mover_leads(at))
            assert is_sure == ((view.tokens, view.mover) in sure)


def test_the_defence_leaves_the_fewest_winning_answers():
    choices = 0
    for view in mazes(40, (1, 1), range(20, 30)):
        if PlainSolver(view).mover_wins():
            continue
        at = Endgame.of(view)
        after = {turn: end_of(view, actions_of(view, turn)) for turn in Rules(view.pitch).turns(at)}
        answers = {turn: len(PlainSolver(each).solutions()) for turn, each in after.items()}
        assert answers[Solver(view.pitch).best_turn(at)] == min(answers.values())
        choices += len(set(answers.values())) > 1
    assert choices


def test_in_a_decided_race_both_run_straight_home():
    view = drawn("""
        . . . . . 1 . . . .
        . . + o o o . + . .
        . . . . . . . . 2 .
    """)
    assert (view.route(1), view.route(2)) == (3, 7)
    line = best_play(view)
    assert len(line) == 5
    assert end_of(view, line).outcome == Outcome((1,), "goal", 5)


def test_a_bagball_with_no_legal_tile_is_kept():
    view = drawn("o\no o 1 . . . . 2", balls=(1, 1))
    assert [str(action) for action in best_play(view)[:3]] == ["1 e", "2 w", "1 e"]


def test_a_finished_game_has_no_line():
    assert best_play(new_game("blockade").play("1 resign").position) == ()


def test_a_solver_gives_up_after_the_positions_that_it_is_allowed():
    with pytest.raises(TooHard):
        Solver(SMALL.pitch, most_positions=1000).best_play(replace(SMALL, turns=2))
