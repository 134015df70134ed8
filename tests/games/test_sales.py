from dataclasses import replace
from random import Random

import pytest

from bot.games import Outcome, new_game, replay
from bot.games.position import Wager

LAID = ["1 c3", "2 d1", "1 f2", "2 a4", "1 b7", "2 e5", "1 g4", "2 c6"]
THREE_LAID = [f"{seat} {column}{seat + 2}" for column in "cdef" for seat in (1, 2, 3)]


def play(*actions, rules=2, **options):
    laid = THREE_LAID if options.get("players") == 3 else LAID
    record = {"game": "sales", "rules": rules, "options": options, "actions": [*laid, *actions]}
    return replay(record)


def played(game):
    return game.record()["actions"][len(game.position.seats) * 4 :]


def test_a_move_keeps_its_path_its_bounce_and_what_it_took():
    game = play("1 s", "roll 2", "2 n", "roll 1", "1 e", "roll 3", "2 n", "roll 1", "1 n", "roll 5")
    (dash,) = game.position.dashes
    assert " ".join(map(str, dash.path)) == "d3 d2 d1 d2 d3 d4"
    assert str(dash.bounce) == "d1"
    assert [(str(square), owner) for square, owner in dash.collected] == [("d1", 2)]


def test_another_players_drop_out_leaves_the_die_due():
    game = play("1 e", "3 resign", "roll 2", players=3)
    assert game.position.summary()["tokens"] == ["c1", "h8", None]
    assert game.position.waiting == (2,)


def test_after_a_drop_out_guesses_are_for_the_players_still_in():
    hands = play("3 resign", players=3, moves="quick-morra").position.legal(1)
    assert [hand.guess for hand in hands if hand.fingers == 2] == [3, 4, 5, 6, 7]


ONE_AND_TWO_WIN = ["1 2/6", "2 3/6", "3 1/5"]


@pytest.mark.parametrize(
    ("after", "due", "waiting", "round"),
    [
        (["3 resign"], "direction_due", (1,), 1),
        (["3 timeout", "1 e"], "direction_due", (2,), 1),
        (["3 resign", "1 e", "2 w"], "hand_due", (1, 2), 2),
        (["1 resign"], "direction_due", (2,), 1),
        (["2 resign", "1 e"], "hand_due", (1, 3), 2),
        (["1 e", "2 resign"], "hand_due", (1, 3), 2),
    ],
)
def test_moves_that_were_won_stand_when_someone_drops_out(after, due, waiting, round):
    position = play(*ONE_AND_TWO_WIN, *after, players=3, moves="morra").position
    assert (position.due.value, position.waiting, position.round) == (due, waiting, round)


def test_under_rules_1_which_no_number_also_means_they_are_dropped():
    game = play(*ONE_AND_TWO_WIN, "3 resign", rules=1, players=3, moves="morra")
    assert (game.position.waiting, game.position.round) == ((1, 2), 1)
    unnumbered = {key: value for key, value in game.record().items() if key != "rules"}
    assert replay(unnumbered) == game
    assert (game.record()["rules"], new_game("sales").record()["rules"]) == (1, 2)


def test_a_view_holds_the_viewers_own_hand_alone():
    game = play("1 2/7", "3 4/9", players=3, moves="morra")
    shown = {
        seat: {s: h and str(h) for s, h in game.view(seat).hands.items()} for seat in (None, 1, 2)
    }
    assert shown == {None: {1: None, 3: None}, 1: {1: "2/7", 3: None}, 2: {1: None, 3: None}}


@pytest.mark.parametrize(
    ("actions", "public"),
    [
        (["1 2/7"], []),
        (["1 2/7", "2 resign"], ["2 resign"]),
        (["1 2/7", "void"], ["void"]),
        (["1 2/7", "2 1/1"], ["1 2/7", "2 1/1"]),
        (["1 2/7", "2 1/1", "2 5/5"], ["1 2/7", "2 1/1"]),
    ],
)
def test_the_record_holds_only_hands_that_were_revealed(actions, public):
    assert played(play(*actions, moves="morra")) == public


def test_a_hand_dropped_with_its_round_is_not_revealed_by_the_next():
    game = play("1 2/7", "3 resign", "1 0/1", "2 0/1", players=3, moves="morra")
    assert played(game) == ["3 resign", "1 0/1", "2 0/1"]


def test_no_repr_shows_a_hand():
    game = play("1 2/7", moves="morra")
    other = play("1 4/5", moves="morra")
    assert repr(game.actions) == repr(other.actions)
    assert repr(game.position) == repr(other.position)


@pytest.mark.parametrize(
    ("winners", "winnings"),
    [((3,), (-5, -5, 15, -5)), ((2, 3, 4), (-5, 3, 1, 1)), ((1, 2, 3, 4), (0, 0, 0, 0))],
)
def test_winners_share_the_pot_and_the_lowest_seat_gets_what_does_not_divide(winners, winnings):
    over = replace(new_game("sales", {"players": 4}).position, outcome=Outcome(winners, "limit"))
    assert over.winnings(Wager(5)) == winnings


def test_resigning_costs_the_stake_once_the_things_are_laid():
    assert new_game("sales").position.cost_of_resigning(1, Wager(5)) is None
    assert play().position.cost_of_resigning(1, Wager(5)) == 5
    assert play(players=3).position.cost_of_resigning(1, Wager(5)) == 5


def test_seats_are_dealt_at_random_and_the_die_has_six_faces():
    dice, start, heading = Random(1), new_game("sales").position, play("1 e").position
    assert {tuple(start.seating([9, 0], dice)) for _ in range(30)} == {(0, 1), (1, 0)}
    assert {heading.chance(dice).move.pips for _ in range(100)} == {1, 2, 3, 4, 5, 6}
