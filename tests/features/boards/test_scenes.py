"""From a game to its picture: what is drawn where, and what the picture says."""

from dataclasses import replace

import pytest

from benchmarks.pictures import tables
from bot.features.boards.views.board import picture
from bot.features.boards.views.match_view import MatchView, Player
from bot.games import Outcome, new_game, replay
from bot.games.position import Wager
from renderers import named, render
from renderers.header import card_box
from tests.renderers.pictures import WHITE, Picture, around
from tests.support.cases import record_of
from tests.support.moves import LAID

ONE, TWO = named(1), named(2)
RACE = ["1 e", "1 h5", "2 n", "2 f5"]


def drawn(record, wager=None):
    game, wager = replay(record), wager or Wager()
    view = game.view()
    players = tuple(Player(f"Seat {seat}") for seat in view.seats)
    paid = view.winnings(wager)
    table = MatchView(
        view=view, players=players, wager=wager, winnings=paid, drop_outs=game.drop_outs
    )
    return view, Picture(picture(table).scene)


def race(*actions):
    return {"game": "blockade", "actions": [*RACE, *actions]}


def spree(*actions, **options):
    return {"game": "sales", "options": options, "actions": [*LAID, *actions]}


def test_a_pitch_shows_the_turn_the_last_move_and_where_each_is_heading():
    _, shown = drawn(race(), Wager(10, 30))
    expected = {
        "d5": {1},  # the tokens
        "l4": {2},
        "h5": {1},  # the bagballs
        "f5": {2},
        "d6": {1},  # an arrow
        "i4": {1, 2},  # both routes
        "l5": {1, 2},  # the last step, off the other's cloth
        "b8": set(),
    }
    assert {name: shown.seats(shown.square(name, 0.12)) for name in expected} == expected
    assert shown.count(WHITE, shown.square("f5", -0.2)) > shown.count(WHITE, shown.square("h5"))
    lit = [shown.seats(around((card_box(seat, 2)[2] - 14, 30), 4)) for seat in (1, 2)]
    assert lit == [{1}, set()]
    assert (shown.scene.caption, shown.scene.note, shown.scene.badge) == (
        f"{ONE}, step toward your flag",
        f"{TWO} stepped north · bagball on f5",
        ("stake", "10"),
    )


def test_a_first_bagball_is_warned_off_the_tiles_round_the_starts():
    _, shown = drawn({"game": "blockade", "actions": ["1 n"]})
    light = shown.image.convert("L")
    column_b = [f"b{row}" for row in range(1, 10)]
    crossed = [at for at in column_b if light.crop(shown.square(at, 0.4)).getextrema()[1] > 150]
    assert crossed == ["b4", "b5", "b6"]


@pytest.mark.parametrize(
    ("case", "note"),
    [
        ("With no bagballs left", "Shorter route wins: 6 − 6 + 1 = 1 tile"),
        ("At a third repetition", "Shorter route wins: 6 − 4 = 2 tiles"),
        ("Resigning costs", "Not finishing costs 30 tiles, the most in this game"),
        ("Once the winner holds no bagballs, res", f"{ONE} resigned: 6 − 4 + 1 = 3 tiles"),
        ("Once the winner holds no bagballs, a", f"{TWO} resigned: 1 tile"),
    ],
)
def test_every_ending_numbers_the_losers_route_and_gives_the_sum(case, note):
    view, shown = drawn(record_of(case), Wager(10, 30))
    (winner,), tiles = view.outcome.winners, min(30, view.outcome.margin)
    assert shown.scene.note == note
    assert shown.scene.caption.startswith(f"{named(winner)} wins {tiles} tile")
    assert shown.scene.caption.endswith(f"× 10 = {tiles * 10} crowns")
    for tile in view.ways[2 - winner]:
        assert 3 - winner in shown.seats(shown.square(str(tile), 0))
        assert shown.count(WHITE, shown.square(str(tile))) > 15


def test_a_void_game_counts_out_no_route():
    _, shown = drawn(race("void"), Wager(10, 30))
    assert (shown.scene.caption, shown.scene.route) == ("Nobody wins", ())


def test_a_shop_shows_the_roll_its_path_its_bounce_and_what_it_took():
    _, shown = drawn(
        spree("1 s", "roll 2", "2 n", "roll 3", "1 e", "roll 3", "2 w", "roll 1", "1 n", "roll 5")
    )
    lines = [shown.lines_across(1, around(shown.grid.centre((3, row)), 24)) for row in (1, 4)]
    assert lines == [2, 0]
    assert shown.count(WHITE, shown.near("d1", 0, -0.52, reach=14)) > 50
    assert shown.seats(shown.square("d1")) == {1, 2}
    assert [shown.seats(shown.square(name, 0.3)) for name in ("a1", "h8", "e5")] == [{2}, {1}, {2}]
    assert (shown.scene.die.pips, shown.scene.note) == (
        5,
        f"{ONE} rolled 5 north · bounced · took 1",
    )


@pytest.mark.parametrize("laid", [0, 1, 8])
def test_an_exit_that_needs_things_is_shut_from_the_start(laid):
    _, shown = drawn({**spree(return_home=True), "actions": LAID[:laid]})
    assert [door.open for door in shown.scene.exits] == [False, False]


@pytest.mark.parametrize(
    ("record", "caption", "note"),
    [
        (spree("2 timeout"), f"{ONE} wins the pot of 20 crowns", f"{TWO} ran out of time"),
        (
            spree("1 3/5", "2 2/4", moves="morra"),
            f"{ONE}, move 3: which way?",
            f"Round 1: total 5 · {ONE} guessed it",
        ),
        (
            spree("1 0/2", "2 2/3", moves="morra"),
            "Round 2: throw your hands",
            f"Round 1: total 2 · {ONE} guessed it, with 0 fingers",
        ),
        (
            spree("1 4/6", "2 3/8", moves="quick-morra"),
            f"{ONE}, move 4: which way?",
            "Round 1: total 7 · two were closest",
        ),
        (spree("1 e", "roll 3", "void"), "Nobody wins", "Nobody pays"),
        (
            spree("1 3/4", "2 2/4", moves="morra"),
            "Round 2: throw your hands",
            "Round 1: total 5 · nobody guessed it",
        ),
    ],
)
def test_a_shop_says_what_is_due_and_what_has_happened(record, caption, note):
    scene = drawn(record, Wager(10))[1].scene
    assert (scene.caption, scene.note, scene.die) == (caption, note, None)


def test_one_leg_is_on_the_board():
    assert drawn(spree(one_leg=True))[1].png != drawn(spree())[1].png


def test_no_board_of_a_whole_default_game_with_long_names_is_over_64_kib():
    sizes = [len(render(picture(table).scene)) for table in tables("blockade", {}, seed=7)]
    assert 40 * 1024 < max(sizes) <= 64 * 1024


def test_only_the_arrows_that_lead_out_are_final():
    to_the_exit = ["1 e", "roll 6", "2 n", "roll 1", "1 e", "roll 1", "2 w", "roll 1"]
    to_the_exit += ["1 s", "roll 6", "2 w", "roll 1", "1 s", "roll 1", "2 w", "roll 1"]
    first, last = (drawn(spree(*actions))[1].scene for actions in ([], to_the_exit))
    assert [arrow.heading for arrow in first.arrows if arrow.final] == []
    assert [arrow.heading for arrow in last.arrows if arrow.final] == ["s", "e"]


@pytest.mark.parametrize("winners", [(1,), (1, 2), (1, 2, 3), (1, 2, 3, 4)])
def test_the_result_is_drawn_to_its_last_letter_whatever_the_names(winners):
    start = new_game("sales", {"players": 4, "one_leg": True}).view()
    players = tuple(Player("W" * 32) for _ in range(4))
    view = replace(start, outcome=Outcome(winners, "limit"))
    scene = picture(MatchView(view=view, players=players, wager=Wager(1_000_000))).scene
    assert scene.caption.endswith("4,000,000 crowns")
    assert render(scene) != render(replace(scene, caption=f"{scene.caption[:-1]}z"))
