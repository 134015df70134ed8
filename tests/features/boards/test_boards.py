"""Every state of every game can be shown within Discord's limits, and shows no secret."""

from dataclasses import replace
from random import Random

import pytest

from bot.features.boards.model import Verb
from bot.features.boards.views.board import board, text_board
from bot.features.boards.views.match_view import MatchView
from bot.features.replays.views import chosen_frames
from bot.games import Action, Hand, replay
from bot.games.actions import parse_move
from bot.games.levels import Level
from renderers import render
from tests.support.cases import CASES, record_of
from tests.support.longest import pressable, some_states, table
from tests.support.random_play import SALES, SET_UPS, random_game, set_up_id

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("set_up", SET_UPS, ids=set_up_id)
def test_the_buttons_reach_exactly_the_legal_moves_within_discords_limits(set_up):
    for index, game in enumerate(some_states(set_up)):
        for seat in game.position.still_in:
            seen = table(game, seat if game.position.has_secrets else None)
            if index % 3 == 0:
                others = tuple(each for each in seen.view.seats if each != seat)
                seen = replace(seen, computers=others, level=Level.NORMAL, calling_off=())
            first = board(seen)
            screens = [first, *(board(seen, pick) for pick in pressable(first, Verb.PICK))]
            for screen in screens:
                assert len(screen.text) <= 1800, "a note may be added"
                assert len(screen.picture.description) <= 1024
                assert len(screen.rows) <= 5
                assert all(1 <= len(row) <= 5 for row in screen.rows)
            offered = {parse_move(m) for screen in screens for m in pressable(screen, Verb.MOVE)}
            if seen.viewer or seat in game.position.waiting:
                assert offered == set(game.position.legal(seat))
        assert render(first.picture.scene, hurried=True).startswith(b"\x89PNG")


def test_every_rare_state_among_the_cases_can_be_told_and_drawn():
    for case in CASES:
        if "illegal" not in case["answer"]:
            game = replay(case["record"])
            screen = board(table(game))
            assert ("🏆" in screen.text) == bool(game.outcome and game.outcome.winners)
            assert render(screen.picture.scene, hurried=True).startswith(b"\x89PNG")
            assert "Seat 2" in text_board(MatchView.nameless(game))


@pytest.mark.parametrize("set_up", [s for s in SALES if s[1]["moves"] != "dice"], ids=set_up_id)
def test_games_that_differ_only_in_a_hidden_hand_look_the_same_to_everyone_else(set_up):
    dice = Random(8)
    throwing = [
        game
        for game in random_game(set_up, seed=8)
        if len(game.position.waiting) > 1
        and isinstance(game.position.legal(game.position.waiting[0])[0], Hand)
    ]
    for game in dice.sample(throwing, 2):
        seat = dice.choice(game.position.waiting)
        twins = [
            game.play(Action(seat, hand)) for hand in dice.sample(game.position.legal(seat), 2)
        ]
        assert len({board(table(twin, seat)).text for twin in twins}) == 2
        for ending in (None, "void", f"{seat} resign"):
            one, other = (twin.play(ending) if ending else twin for twin in twins)
            assert one.record() == other.record()
            assert chosen_frames(one, table(one)) == chosen_frames(other, table(other))
            for viewer in {None, *game.position.seats} - {seat}:
                assert one.view(viewer) == other.view(viewer)
                screens = [board(table(each, viewer)) for each in (one, other)]
                assert screens[0] == screens[1]
            pictures = [render(each.picture.scene, hurried=True) for each in screens]
            assert pictures[0] == pictures[1]


@pytest.mark.parametrize(
    ("case", "reckoning"),
    [
        ("With no bagballs left", "The routes were equal, and Seat 1 was next."),
        ("At a third repetition", "Seat 2 was 2 tiles ahead."),
        ("After 200 turns", "3 tiles are a lead of 2, plus 1 because Seat 1 was next to move."),
        ("Resigning costs", "32 tiles are 4 to go, plus 2 for each of Seat 2's 14 bagballs."),
        ("Once the winner holds no bagballs, res", "3 tiles are 1 for not finishing, plus 2 for"),
        ("Once the winner holds no bagballs, a", "Not finishing costs 1 tile."),
    ],
)
def test_a_margin_is_explained_so_that_it_adds_up(case, reckoning):
    assert reckoning in text_board(MatchView.nameless(replay(record_of(case))))


@pytest.mark.parametrize(
    ("case", "words"),
    [("With the die two players reach", "move 200 of 200"), ("Morra reaches", "round 300 of 300")],
)
def test_the_board_warns_before_the_shop_closes(case, words):
    record = record_of(case)
    late, early = (replay({**record, "actions": record["actions"][:-n]}) for n in (2, 40))
    assert words in board(table(late)).text
    assert "closes" not in board(table(early)).text
