"""Which moments a replay shows."""

from itertools import pairwise

import pytest

from benchmarks.lively_games import longest_spree
from bot.features.boards.views.board import picture
from bot.features.boards.views.match_view import MatchView
from bot.features.replays.views import animation, chosen_frames
from bot.games import new_game, replay
from renderers import Piece, animate, named
from tests.support.animations import opened
from tests.support.cases import CASES, record_of
from tests.support.moves import LAID


def scenes(game):
    return [scene for scene, _ in chosen_frames(game, MatchView.nameless(game)).frames]


def played(name, options, actions):
    return replay({"game": name, "options": options, "actions": actions})


def test_blockade_has_a_frame_for_each_step_and_bagball_and_asks_for_nothing():
    game = played("blockade", {}, ["1 e", "1 h5", "2 n", "2 f5", "1 n", "2 resign"])
    *before, last = scenes(game)
    assert [(s.caption, len(s.bagballs), s.tokens[0].cell) for s in before] == [
        ("Blockade", 0, (2, 4)),
        ("Turn 1", 0, (3, 4)),
        ("Turn 1", 1, (3, 4)),
        ("Turn 2", 1, (3, 4)),
        ("Turn 2", 2, (3, 4)),
        ("Turn 3", 2, (3, 3)),
    ]
    assert not any(s.arrows or s.choice or any(card.active for card in s.cards) for s in before)
    assert [s.progress for s in before] == [n / 6 for n in range(6)]
    assert last == picture(MatchView.nameless(game)).scene


def test_a_direction_and_its_roll_are_one_frame():
    shown = scenes(played("sales", {}, [*LAID, "1 e", "roll 3", "2 n", "roll 2"]))
    assert [len(s.things) for s in shown] == [*range(9), 7, 7]
    assert [(s.die.seat, s.die.pips) for s in shown[9:]] == [(1, 3), (2, 2)]


def test_a_round_of_morra_is_a_frame_for_the_hands_and_one_for_each_move():
    actions = [*LAID, "1 1/5", "2 1/6", "2 2/5", "1 3/5", "2 n", "1 e"]
    shown = scenes(played("sales", {"moves": "morra"}, actions))[9:]
    assert [(s.caption, [h.fingers for h in s.hands], len(s.dashes)) for s in shown] == [
        ("Round 1", [1, 1], 0),
        ("Round 2", [3, 2], 0),
        ("Round 2", [3, 2], 1),
        ("Round 2", [3, 2], 2),
    ]


def test_a_game_with_no_move_yet_is_one_frame():
    assert len(scenes(new_game("blockade"))) == 1


def test_every_case_starts_at_the_start_and_ends_on_its_last_board():
    for case in CASES:
        if "illegal" not in case["answer"]:
            game = replay(case["record"])
            shown = chosen_frames(game, MatchView.nameless(game)).frames
            start = picture(MatchView.nameless(replay({**case["record"], "actions": []}))).scene
            end = picture(MatchView.nameless(game)).scene
            assert len(shown) <= 200
            assert min(stay for _, stay in shown) >= 350
            assert (shown[0][0].tokens, shown[-1][0].tokens) == (start.tokens, end.tokens)
            assert not game.outcome or shown[-1][0] == end


def test_the_longest_blockade_keeps_every_bagball_and_spreads_the_rest():
    shown = scenes(replay(record_of("After 200 turns")))
    turns = [int(scene.caption.split()[1]) for scene in shown[1:-1]]
    assert len(shown) == 200
    assert {len(scene.bagballs) for scene in shown} == set(range(31))
    assert max(later - earlier for earlier, later in pairwise(turns)) == 2


@pytest.mark.parametrize("side", [8, 16])
def test_the_longest_season_sales_keeps_every_taking_within_the_limits(side):
    game = longest_spree(side, seed=1)
    assert (game.outcome.reason, len(game.actions)) == ("limit", 2 * side + 300 * 8)
    made = chosen_frames(game, MatchView.nameless(game))
    shown = [scene for scene, _ in made.frames]
    taken = {thing for scene in shown for dash in scene.dashes for thing in dash.collected}
    laid = {Piece(action.seat, action.move) for action in game.actions[: 2 * side]}
    assert taken == laid - set(shown[-1].things) != set()

    gif = animate(made.frames)
    assert opened(gif).n_frames == 200
    assert len(gif) < 8_000_000
    assert sum(stay for _, stay in made.frames) < 110_000


def test_a_replay_that_comes_out_too_large_is_made_again_with_fewer_frames(monkeypatch):
    game = played("sales", {}, [*LAID, "1 e", "roll 3", "2 n", "roll 2"])
    whole, skipped = animation(game, MatchView.nameless(game))
    assert (opened(whole).n_frames, skipped) == (11, 0)
    monkeypatch.setattr("bot.features.replays.views.MOST_BYTES", len(whole))
    thinned, skipped = animation(game, MatchView.nameless(game))
    assert (opened(thinned).n_frames, skipped) == (8, 3)
    assert len(thinned) < len(whole)


def test_a_long_replay_keeps_a_drop_out_and_shows_whole_rounds():
    record = longest_spree(8, seed=1).record()
    game = replay({**record, "actions": [*record["actions"][:-80], "3 resign", "void"]})
    shown = scenes(game)
    assert (len(shown), shown[-2].note) == (200, f"{named(3)} resigned")
    uneventful = [s for s in shown[17:-2] if not any(dash.collected for dash in s.dashes)]
    assert {len(scene.dashes) for scene in uneventful} == {4}


def test_a_round_in_which_nobody_moves_is_soon_over():
    game = played(
        "sales", {"moves": "morra"}, [*LAID, "1 1/5", "2 1/6", "1 2/3", "2 1/4", "1 e", "void"]
    )
    assert [stay for _, stay in chosen_frames(game, MatchView.nameless(game)).frames[9:-1]] == [
        400,
        900,
        1200,
    ]
