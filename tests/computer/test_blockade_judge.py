from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from bot.computer.blockade.judge import JUDGE, chance_after, searched
from bot.computer.blockade.player import as_moves
from bot.games import Action, Direction, Square, new_game
from bot.games.blockade.rules import TURN_LIMIT
from tests.support.pitches import SMALL, can_force_a_win, pitch
from tests.support.random_play import BLOCKADE, random_game, set_up_id
from tests.support.thinking import EASY, budget, chosen

NORTH, SOUTH, EAST, WEST = map(Direction, "nsew")
BEND = """
    o o o . 1 2 o o o o
    o o + . o . . + o o
    o o o o o . o o o o
"""
TWO_WAYS = """
    o o . . . . . . o o
    o o + o o o o + o o
    o o . 2 . 1 . . o o
"""


def compared(view, played, looks=300):
    return JUDGE.compare(view, view.mover, played, budget(looks))


def after(view, moves):
    for move in moves:
        view = view.play(Action(view.mover, move))
    return view


@pytest.mark.parametrize("set_up", BLOCKADE[::4], ids=set_up_id)
def test_any_position_has_a_chance_and_always_the_same(set_up):
    views = [game.view() for game in islice(random_game(set_up, seed=4), 0, 90, 13)]
    assert {view.bagball_due for view in views} == {True, False}
    for view in views:
        assert 0 <= JUDGE.chance(view) == JUDGE.chance(replace(view)) <= 1


def test_the_start_is_about_even_and_a_long_lead_is_not():
    start = new_game("blockade").position
    assert 0.4 < JUDGE.chance(start) < 0.65
    late = replace(start, balls_left=(2, 2), turns=26)
    assert JUDGE.chance(replace(late, tokens=(Square(8, 4), Square(13, 0)))) > 0.8
    assert JUDGE.chance(replace(late, tokens=(Square(0, 0), Square(5, 4)))) < 0.2


@pytest.mark.parametrize("turns", [40, TURN_LIMIT - 4])
def test_a_race_is_1_or_0_as_trying_everything_says(turns):
    dice, corridor, overturned = Random(1), pitch(BEND, turns=turns), 0
    tiles = [at for at in SMALL.pitch.grid.squares() if at not in corridor.bagballs]
    for _ in range(60):
        tokens = tuple(dice.sample([at for at in tiles if at not in SMALL.pitch.starts], 2))
        view = replace(corridor, tokens=tokens, begun=((tokens, 1),))
        if view.steps:
            won = can_force_a_win(view, 1)
            assert JUDGE.chance(view) == won
            overturned += won != (view.route(1) <= view.route(2))
    assert overturned


def test_a_race_across_an_open_pitch_is_decided_before_the_tokens_meet():
    view = replace(new_game("blockade").position, balls_left=(0, 0), turns=30)
    assert JUDGE.chance(replace(view, tokens=(Square(2, 4), Square(13, 6)))) == 1
    assert JUDGE.chance(replace(view, tokens=(Square(0, 2), Square(11, 4)))) == 0


def test_throwing_away_a_won_race_loses_everything():
    view = pitch("""
        o o . o o o o o o o
        o o + . 1 . o + o o
        o o o . . . 2 . o o
        o o o o . . o o o o
    """)
    assert compared(view, (EAST,)) == ((SOUTH,), 1, 0)
    assert compared(view, (SOUTH,)) == ((SOUTH,), 1, 1)


def test_a_wasted_last_bagball_loses_everything():
    view = replace(pitch(TWO_WAYS), balls_left=(1, 0))
    best, *chances = compared(view, (EAST, Square(4, 2)), looks=0)
    assert (best, chances) == ((EAST, Square(2, 4)), [1, 0])


def test_missing_a_step_onto_the_goal_is_found():
    view = pitch(
        """
        o o . . . . . . o o
        o o + 2 . . 1 + o o
        """,
        balls=3,
    )
    assert JUDGE.chance(view) == 1
    best, *chances = compared(view, (WEST, Square(7, 2)))
    assert (best, chances) == ((EAST,), [1, 0])


@pytest.mark.parametrize("balls", [(0, 2), (3, 0), (1, 4)])
def test_hands_that_are_not_even_are_judged(balls):
    view = replace(pitch(TWO_WAYS), balls_left=balls)
    best, *_ = compared(view, (WEST, Square(4, 2)) if balls[0] else (WEST,))
    assert len(best) == 1 + bool(balls[0])
    assert after(view, best).mover == 2


def test_a_turn_with_no_legal_step_is_only_its_bagball():
    view = pitch(
        """
        o o . . o o . . o o
        o o + . . 2 . + o o
        o o o o o 1 o o o o
        """,
        balls=2,
    )._begin_turn()
    assert view.bagball_due
    best, *_ = compared(view, (Square(2, 2),))
    assert [type(move) for move in best] == [Square]


@pytest.mark.slow
@pytest.mark.parametrize("set_up", BLOCKADE[::4], ids=set_up_id)
def test_a_loss_comes_with_a_whole_legal_turn_and_shows_in_the_chart(set_up):
    view, losses = new_game(*set_up).position, 0
    while not view.outcome and view.turns < 34:
        played = chosen(view, EASY, seed=view.turns)
        best, best_chance, played_chance = compared(view, played, looks=view.turns % 2 * 300)
        assert after(view, best).outcome or after(view, best).turn > view.turn
        assert played_chance == chance_after(view, played)
        assert (best == played) == (best_chance == played_chance)
        if best != played and sum(view.balls_left) > 1:
            before = JUDGE.chance(view) if view.mover == 1 else 1 - JUDGE.chance(view)
            assert played_chance < best_chance <= before + 1e-9
            losses += 1
        view = after(view, played)
    assert losses > 5


def test_the_best_turn_loses_nothing():
    view = new_game("blockade").play("1 e").play("1 h5").play("2 n").play("2 f5").position
    best, best_chance, played_chance = compared(view, (WEST, Square(0, 0)), looks=2000)
    assert best_chance > played_chance
    for turn in (best, as_moves(view, searched(view).best, Random(1))):
        again = compared(view, turn, looks=2000)
        assert again.best_chance == again.played_chance
