"""What holds for every level in every game."""

from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from bot.computer.budget import SearchBudget
from bot.features.boards.views.game_spec import GAMES, choose
from bot.games import Action, Hand
from bot.games.game import RULES
from bot.games.levels import Level
from tests.support.random_play import SET_UPS, random_game, set_up_id
from tests.support.thinking import HARD, chosen

pytestmark = pytest.mark.slow


def test_every_game_has_a_computer():
    assert set(GAMES) == {each.game for each in RULES}


@pytest.mark.parametrize("set_up", SET_UPS, ids=set_up_id)
def test_every_level_plays_just_the_rest_of_a_legal_turn_however_short_of_time(set_up):
    games = list(islice(random_game(set_up, seed=3, drop_outs=0.005), 150))
    waiting = [game.position for game in games if game.position.waiting]
    for index, position in enumerate(Random(1).sample(waiting, min(len(waiting), 15))):
        seat, after = position.waiting[0], position
        for move in chosen(position, list(Level)[index % 3], looks=(0, 3, 60)[index // 3 % 3]):
            assert after.turn == position.turn
            after = after.play(Action(seat, move))
        assert after.outcome or after.turn != position.turn or seat not in after.waiting


@pytest.mark.parametrize("set_up", SET_UPS[::5], ids=set_up_id)
def test_hard_stops_when_its_time_is_up(set_up):
    looks = []

    def clock():
        looks.append(len(looks))
        return looks[-1]

    for game in islice(random_game(set_up, seed=1), 0, 90, 6):
        for seat in game.position.waiting[:1]:
            looks.clear()
            choose(game.view(seat), seat, HARD, SearchBudget(Random(1), 50, clock))
            assert len(looks) <= 50 + 5


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("players", [2, 3])
def test_its_hand_does_not_depend_on_a_hidden_one(level, players):
    set_up = ("sales", {"moves": "quick-morra", "players": players})
    position = next(g.position for g in random_game(set_up, seed=1) if g.position.sealed)
    (thrower,) = position.sealed
    for seed in range(5):
        twins = (replace(position, hands={thrower: Hand(n, n + 3)}) for n in (1, 5))
        one, other = (chosen(twin, level, looks=30, seed=seed) for twin in twins)
        assert one == other
