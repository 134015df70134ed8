"""The chance of winning Season Sales, and what a turn is faulted for."""

from dataclasses import replace
from itertools import islice
from statistics import fmean

import pytest

from bot.computer.sales.bit_floor import BitFloor
from bot.computer.sales.judge import JUDGE
from bot.games import Action, Direction, Ending, Hand, Roll, new_game
from bot.games.sales.rules import Due
from tests.support.random_play import SALES, random_game, set_up_id
from tests.support.shops import shop, square
from tests.support.thinking import budget

DUELS = [set_up for set_up in SALES if set_up[1]["players"] == 2]
NORTH, SOUTH, EAST, WEST = Direction
chance = JUDGE.chance


def compared(position, move, seat=1):
    return JUDGE.compare(position.view(seat), seat, (move,), budget(1000))


def lost(position, move, seat=1):
    comparison = compared(position, move, seat)
    return comparison.best_chance - comparison.played_chance


def some_positions(set_up, how_many, every):
    positions = (game.position for game in random_game(set_up, seed=2) if not game.outcome)
    return list(islice(positions, 0, how_many * every, every))


def walled(position, trail):
    squares = dict.fromkeys(map(square, trail.split()), 2)
    return replace(position, floor=replace(position.floor, trail=squares))


@pytest.mark.parametrize("set_up", SALES, ids=set_up_id)
def test_dashes_on_bits_agree_with_the_rules(set_up):
    for position in some_positions(set_up, 8, 17):
        for seat in position.seats:
            # Also beside its exit, where random play seldom is.
            door = position.shop.exit(seat)
            near = door._replace(column=abs(door.column - 2))
            tokens = tuple(near for _ in position.seats)
            for floor in (position.floor, replace(position.floor, tokens=tokens)):
                assert BitFloor.of(floor).dashes(seat) == {
                    way: [BitFloor.of(floor.dash(seat, way, steps)[0]) for steps in range(1, 7)]
                    for way in floor.directions(seat)
                }


@pytest.mark.parametrize("set_up", DUELS, ids=set_up_id)
def test_the_best_choice_is_legal_and_loses_nothing(set_up):
    for position in some_positions(set_up, 5, 11):
        assert 0 <= chance(position.view(None)) <= 1
        for seat in position.waiting[:1]:
            (best,), best_chance, played_chance = compared(position, position.legal(seat)[0], seat)
            assert best in position.legal(seat)
            assert best_chance >= played_chance
            assert compared(position, best, seat) == ((best,), best_chance, best_chance)


@pytest.mark.parametrize("trail", [False, True])
def test_a_direction_has_the_mean_chance_of_its_rolls_and_is_judged_by_it(trail):
    position = shop("d8", (1, 1), "g8 b2 d5", trail=trail)
    for heading in position.legal(1):
        headed = position.play(Action(1, heading))
        rolls = [chance(headed.play(Action(None, Roll(pips)))) for pips in range(1, 7)]
        assert chance(headed) == pytest.approx(fmean(rolls))
        assert compared(position, heading).played_chance == chance(headed)


@pytest.mark.parametrize("moves", ["dice", "morra", "quick-morra"])
@pytest.mark.parametrize("trail", [False, True])
def test_a_lead_that_cannot_be_caught_is_certain_and_any_other_is_not(moves, trail):
    def with_things(held):
        position = shop("d4", held, "b2 g5", moves=moves, trail=trail)
        return chance(position if moves == "dice" else replace(position, due=Due.HANDS))

    assert (with_things((3, 0)), with_things((0, 3))) == (1, 0)
    assert 0 < with_things((0, 2)) < 0.4 < 0.7 < with_things((2, 0)) < 1


def test_things_behind_a_trail_do_not_count():
    behind = shop("a4", (1, 2), "g5 g6", own="", trail=True)
    assert chance(behind) > 0
    assert chance(walled(behind, "a2 b3 b4 b5 a6")) == 0


def test_a_win_that_must_be_shared_counts_half():
    level = shop("a4", (2, 2), "g5", trail=True)
    assert chance(walled(level, "a2 b3 b4 b5 a6 d2 f2 e1 e3")) == 0.5


def test_the_count_decides_when_the_shop_closes():
    position = shop("d4", (1, 2), "b2 g5")
    assert chance(replace(position, played=position.limit - 1)) == 0


def test_the_one_who_stays_has_won():
    assert chance(shop("d4", (0, 3), "b2").play(Action(2, Ending.RESIGN))) == 1


@pytest.mark.parametrize("trail", [False, True])
def test_heading_out_while_behind_is_a_blunder(trail):
    assert lost(shop("g8", (1, 2), "g6 g4 e4", own="a7", trail=trail), EAST) >= 0.15


@pytest.mark.parametrize("trail", [False, True])
def test_passing_the_exit_while_level_is_a_blunder_that_the_chart_shows(trail):
    position = shop("h8", (2, 2), "b5", own="e4 e6", trail=trail)
    assert compared(position, NORTH).best[0] in (SOUTH, EAST)
    assert lost(position, NORTH) >= 0.15
    assert chance(position) == 1 > 0.85 > chance(position.play(Action(1, NORTH)))


def test_in_morra_a_direction_is_judged_for_the_fingers_shown():
    position = replace(shop("f8", (2, 2), "b5", own="e4 e6", moves="morra"), due=Due.HANDS)
    shown = position.play(Action(1, Hand(3, 3))).play(Action(2, Hand(0, 0)))
    assert compared(shown, WEST)[:2] == ((EAST,), 1)


@pytest.mark.parametrize("moves", ["morra", "quick-morra"])
def test_a_hidden_hand_changes_neither_the_chance_nor_the_verdict(moves):
    position = replace(shop("f8", (1, 1), "b5 f5", moves=moves), due=Due.HANDS)
    for hand in (Hand(1, 2), Hand(5, 8)):
        thrown = position.play(Action(2, hand))
        assert chance(thrown) == chance(position)
        assert compared(thrown, Hand(3, 4)) == compared(position, Hand(3, 4))


def test_a_hand_is_faulted_for_fingers_that_cannot_win_and_not_for_a_fair_guess():
    position = shop("e8", (2, 2), "b5", own="e4 e6", moves="quick-morra")
    position = replace(position, due=Due.HANDS)
    assert lost(position, Hand(1, 2)) >= 0.05
    assert sum(lost(position, hand) == 0 for hand in position.legal(1)) > 2


def test_a_lay_is_faulted_only_where_it_matters():
    position = new_game("sales", {"return_home": True}).position
    for seat, at in ((1, "h6"), (2, "e7")):
        position = position.play(Action(seat, square(at)))
    assert lost(position, square("h7")) > 0.1
    assert lost(position, square("c2")) == 0
