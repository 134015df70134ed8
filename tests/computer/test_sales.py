from collections import Counter
from dataclasses import replace
from itertools import islice
from random import Random
from statistics import fmean

import pytest

from benchmarks import sales_rivals
from benchmarks.strength import at_random
from bot.computer.sales import crowd, hands, plan, trail
from bot.computer.sales.aisles import turns_to_take
from bot.computer.sales.outlook import THROWN_AWAY, WON, glance
from bot.games import Action, Hand, Square, new_game
from bot.games.levels import Level
from bot.games.sales.rules import Due
from tests.support.random_play import SALES, random_game, set_up_id
from tests.support.shops import shop, square
from tests.support.thinking import EASY, HARD, NORMAL, budget, chosen, computer, played_out, wins

pytestmark = pytest.mark.slow


def headings(position, level=HARD):
    return {str(chosen(position, level, looks=150, seed=seed)[0]) for seed in range(8)}


def laid(**options):
    games = random_game(("sales", options), seed=1)
    return next(game.position for game in games if game.position.due is not Due.THING)


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("trail", [False, True])
def test_no_level_risks_leaving_while_it_is_behind(level, trail):
    assert headings(shop("h8", (0, 2), "b2 d5", trail=trail), level) <= {"n", "w"}
    assert "e" not in headings(shop("c8", (0, 2), "g8 b2", trail=trail), level)


@pytest.mark.parametrize("held", [(2, 2), (3, 1)])
@pytest.mark.parametrize("trail", [False, True])
def test_hard_leaves_when_that_wins(held, trail):
    assert headings(shop("h8", held, "g8", trail=trail)) <= {"s", "e"}


def test_hard_runs_for_the_exit_over_the_thing_that_draws_it_level():
    assert headings(shop("f8", (1, 2), "g8 b2")) == {"e"}


def test_it_leaves_as_a_loser_when_there_is_no_other_way():
    position = shop("h8", (0, 2), "b2", trail=True)
    walled = replace(position.floor, trail={square("g8"): 1, square("h7"): 2})
    assert headings(replace(position, floor=walled)) <= {"s", "e"}


def test_with_return_home_it_does_not_go_home_before_its_exit_opens():
    assert headings(shop("d1", (1, 0), "f1 g5", return_home=True)) == {"e"}


@pytest.mark.parametrize(("fingers", "heading"), [(2, "e"), (4, "s")])
def test_in_morra_it_chooses_for_the_fingers_that_it_showed(fingers, heading):
    position = replace(shop("d2", (0, 1), "f6", moves="morra"), due=Due.HANDS)
    shown = position.play(Action(1, Hand(fingers, fingers))).play(Action(2, Hand(0, 0)))
    assert headings(shown) == {heading}


@pytest.mark.parametrize("set_up", SALES, ids=set_up_id)
def test_its_plans_agree_with_the_rules_on_where_it_may_head_and_when_it_leaves(set_up):
    dice, checked = Random(1), 0
    for game in islice(random_game(set_up, seed=1), 0, 400, 7):
        position = game.position
        if position.due is not Due.DIRECTION or position.outcome or checked == 3:
            continue
        seat, floor, door = position.mover, position.floor, position.shop.exit(position.mover)
        # Beside the exit, and with any score, since random play seldom gets there.
        near = Square(abs(door.column - dice.randrange(4)), door.row)
        tokens = tuple(near if each == seat else at for each, at in enumerate(floor.tokens, 1))
        things = {at: owner for at, owner in floor.things.items() if at != near}
        held = tuple(dice.randrange(5) for _ in tokens)
        view = replace(position, floor=replace(floor, tokens=tokens, things=things, collected=held))
        planned = next((trail if view.shop.trail else plan).plans(view, seat, budget(10**6)))

        def endings(outlook):
            sure = (WON, THROWN_AWAY)
            return {way: [c in sure and c for c in each] for way, each in outlook.dashes.items()}

        assert endings(planned) == endings(glance(view, seat))
        if view.shop.players > 2 and not view.shop.trail:
            assert endings(next(crowd.plans(view, seat, budget(10**6)))) == endings(planned)
        checked += 1
    assert checked


def hards_things(options, seed):
    start, players = new_game("sales", options).position, [computer(HARD, 0), *[at_random] * 3]
    end = next(each for each in played_out(start, players, seed) if each.due is not Due.THING)
    return frozenset(at for at, owner in end.floor.things.items() if owner == 1)


@pytest.mark.parametrize(
    "options", [{}, {"trail": True}, {"return_home": True}, {"players": 4}], ids=str
)
def test_hard_varies_its_things(options):
    layouts = [hards_things(options, seed) for seed in range(30)]
    assert len(set(layouts)) >= (5 if "trail" in options else 8)  # fewer squares are hard there
    assert not frozenset.intersection(*layouts)


def test_with_the_die_hard_keeps_its_things_off_the_rivals_lines_and_each_others():
    for seed in range(10):
        squares = [square("h8"), *hards_things({}, seed)]
        assert len({at.column for at in squares}) == len({at.row for at in squares}) == 5


def test_in_a_crowd_hard_draws_a_rival_away_from_the_things_that_it_wants():
    start = new_game("sales", {"players": 4}).position
    for things, decoy in (("g8 f8", "h7"), ("h7 h6", "g8")):
        laid_by_two_others = dict(zip(map(square, things.split()), (3, 4), strict=True))
        position = replace(start, floor=replace(start.floor, things=laid_by_two_others))
        assert {str(chosen(position, seed=seed)[0]) for seed in range(5)} == {decoy}


def test_in_a_crowd_hard_goes_home_when_that_wins_and_not_when_it_loses():
    assert headings(shop("c1", (4, 3, 4, 1), "c4 f1", own="f6", players=4)) == {"w"}
    assert "w" not in headings(shop("c1", (4, 3, 5, 1), "c4 f1", own="f6", players=4))


@pytest.mark.parametrize(
    "options", [{"trail": True}, {"side": 13, "moves": "morra"}, {"return_home": True}], ids=str
)
def test_in_the_variants_hard_lays_its_things_on_lines_of_their_own_and_far_apart(options):
    def turns_for_each(level, seed):
        start = new_game("sales", options).position
        players = [computer(level, 0), *[at_random] * 3]
        end = next(each for each in played_out(start, players, seed) if each.due is not Due.THING)
        own = [at for at, owner in end.floor.things.items() if owner == 1]
        if level is HARD:
            assert len({at.column for at in own}) == len({at.row for at in own}) == len(own)
        froms = (end.shop.starts[1], *own)
        return min(turns_to_take(end.shop.side, a, b) for a in froms for b in own if a != b)

    hard, normal = ([turns_for_each(level, seed) for seed in range(6)] for level in (HARD, NORMAL))
    assert min(hard) > fmean(normal)


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("moves", ["morra", "quick-morra"])
@pytest.mark.parametrize("players", [2, 4])
def test_it_mixes_its_throws(level, moves, players):
    position = laid(moves=moves, players=players)
    thrown = [chosen(position, level, looks=20, seed=seed)[0] for seed in range(40)]
    for part in ([hand.fingers for hand in thrown], [hand.guess - hand.fingers for hand in thrown]):
        assert len(set(part)) >= 3
        assert max(Counter(part).values()) <= 28


@pytest.mark.parametrize(("level", "least", "most"), [(EASY, 0, 12), (NORMAL, 20, 30)])
def test_a_habit_is_read_except_by_easy(level, least, most):
    position = laid(moves="morra")
    for _ in range(6):
        position = position.play(Action(2, Hand(4, 4))).play(Action(1, Hand(1, 1)))
    thrown = [chosen(position, level, looks=20, seed=seed)[0] for seed in range(30)]
    assert least <= sum(hand.guess - hand.fingers == 4 for hand in thrown) <= most


def test_the_equilibrium_of_a_lopsided_game_is_found():
    weights = hands.equilibrium([[0, -1, 2], [1, 0, -1], [-2, 1, 0]], budget(1000))
    assert [each / sum(weights) for each in weights] == pytest.approx([0.25, 0.5, 0.25], abs=0.02)


@pytest.mark.parametrize(
    ("options", "player", "rival", "games", "least"),
    [
        ({}, computer(EASY, 0), at_random, 20, 16),
        ({}, computer(NORMAL, 0), computer(EASY, 0), 60, 36),
        ({}, computer(HARD, 80), sales_rivals.greedy, 40, 24),
        ({"trail": True}, computer(HARD, 400), at_random, 20, 16),
    ],
    ids=["easy has a purpose", "normal beats easy", "hard beats greedy", "hard with a trail"],
)
def test_strength(options, player, rival, games, least):
    assert wins(new_game("sales", options).position, player, rival, games) >= least


def test_it_does_not_head_into_a_wall_that_it_stands_at():
    for level in Level:
        assert headings(shop("a1", (0, 0), "a4 c1"), level) <= {"s", "e"}
