"""What every game must pass. A new game joins by adding its set-ups to `SET_UPS`."""

import json
from itertools import islice, product
from random import Random

import pytest

from bot.games import Action, Direction, Ending, Hand, Illegal, Roll, Square, replay
from bot.games.game import RULES
from bot.games.position import Wager
from tests.support.random_play import SET_UPS, random_game, set_up_id

pytestmark = pytest.mark.slow

LONGEST_GAME = 4000
EVERY_MOVE = [
    *Direction,
    *(Square(column, row) for column, row in product(range(19), range(-1, 17))),
    *(Hand(fingers, guess) for fingers, guess in product(range(7), range(22))),
]
every_set_up = pytest.mark.parametrize("set_up", SET_UPS, ids=set_up_id)


def accepted(position, action):
    try:
        position.play(action)
    except Illegal:
        return False
    return True


def whole_game(set_up, seed, drop_outs):
    games = list(islice(random_game(set_up, seed, drop_outs), LONGEST_GAME))
    assert games[-1].outcome, "the game did not end"
    return games


def test_every_game_is_in_the_suite():
    assert {game for game, _ in SET_UPS} == {rules.game for rules in RULES}


@every_set_up
def test_every_offered_action_is_accepted_and_nothing_else(set_up):
    games = whole_game(set_up, seed=1, drop_outs=0.002)
    for game in [games[0], *Random(1).sample(games, min(10, len(games))), games[-1]]:
        position = game.position
        for seat in range(len(position.seats) + 2):
            taken = {move for move in EVERY_MOVE if accepted(position, Action(seat, move))}
            assert taken == set(position.legal(seat))
            assert bool(taken) == (seat in position.waiting)
            may_drop_out = seat in position.still_in and not position.outcome
            assert accepted(position, Action(seat, Ending.RESIGN)) == may_drop_out
        rolls = [pips for pips in range(8) if accepted(position, Action(None, Roll(pips)))]
        assert rolls == ([1, 2, 3, 4, 5, 6] if position.chance(Random(0)) else [])
        assert accepted(position, Action(None, Ending.VOID)) == (not position.outcome)


@every_set_up
@pytest.mark.parametrize(("seed", "drop_outs"), [(2, 0), (3, 0.02)])
def test_it_ends_and_its_record_replays_to_the_same_state(set_up, seed, drop_outs):
    games = whole_game(set_up, seed, drop_outs)
    for game in games[:-1]:
        assert game.position.waiting or game.position.chance(Random(0)), "nobody can act"
    last, halfway = games[-1], games[len(games) // 2]
    assert replay(json.loads(json.dumps(last.record()))).position == last.position
    whole = {**halfway.record(), "actions": [str(action) for action in halfway.actions]}
    assert replay(whole) == halfway


@every_set_up
def test_a_wager_makes_no_crowns_and_costs_at_most_the_hold(set_up):
    position = whole_game(set_up, seed=4, drop_outs=0.005)[-1].position
    wager = Wager(7, 5 if set_up[0] == "blockade" else None)
    winnings = position.winnings(wager)
    assert sum(winnings) == 0
    assert min(winnings) >= -wager.hold
    assert all(
        (won >= 0) == (seat in position.outcome.winners)
        for seat, won in enumerate(winnings, 1)
        if won
    )
