"""A picture's description alone is enough to play from."""

import re
from random import Random

import pytest

from bot.features.boards.views import board
from bot.features.boards.views.match_view import MatchView, Player
from bot.games import Direction, Square, new_game
from bot.games.position import Wager
from tests.support.longest import fullest_shop
from tests.support.random_play import BLOCKADE, SALES, random_game, set_up_id

SQUARE = r"[a-r]\d+"


def description(game, length=32, opening=""):
    view = game.view()
    players = tuple(Player(f"P{seat}".ljust(length, "W")) for seat in view.seats)
    wager = Wager(1000, 300 if view.game == "blockade" else None)
    table = MatchView(view=view, players=players, wager=wager, winnings=view.winnings(wager))
    return board.description(board.presenter(table, markdown=False), opening)


def squares(words):
    """Reads `c2, d4 and e5`, `c2 to c5` and `c2-5`."""
    return {
        Square.named(letter, row)
        for letter, first, last in re.findall(r"\b([a-r])(\d+)(?:(?:-| to \1)(\d+))?", words)
        for row in range(int(first), int(last or first) + 1)
    }


def after(words, opening):
    found = re.search(f"{opening}([^.]*)\\.", words)
    return found[1] if found else ""


def everywhere(words):
    (last,) = squares(after(words, "top left to "))
    return {Square(x, y) for x in range(last.column + 1) for y in range(last.row + 1)}


def sampled(set_up):
    games = list(random_game(set_up, seed=3))
    return [*Random(3).sample(games, min(25, len(games))), games[-1]]


@pytest.mark.parametrize("set_up", BLOCKADE, ids=set_up_id)
def test_a_pitch_and_its_legal_moves_can_be_read_back(set_up):
    for game in sampled(set_up):
        view, words = game.view(), description(game)
        players = re.findall(
            rf"is on ({SQUARE}), (\d+) \w+ from their flag on (\w+), with (\d+)", words
        )
        assert players == [
            tuple(
                map(str, (at, view.route(seat), view.pitch.goal(seat), view.balls_left[seat - 1]))
            )
            for seat, at in enumerate(view.tokens, 1)
        ]
        bagballs = squares(after(words, "Bagballs: "))
        assert bagballs == set(view.bagballs)
        assert "The stake is 1,000 crowns." in words
        if view.outcome:
            assert re.match(rf"Blockade. P{view.outcome.winners[0]}W+ wins!", words)
            continue
        assert f"It is P{view.mover}" in words
        if "turn to step" in words:
            legal = {
                Direction(way[0])
                for way in re.findall(r"(\w+) to [a-r]\d", after(words, "steps: "))
            }
        else:
            stood_on = squares(" ".join(f"{token} {flag}" for token, _, flag, _ in players))
            legal = (
                everywhere(words) - bagballs - stood_on - squares(after(words, "empty tile but "))
            )
        assert legal == set(view.legal(view.mover))


def read_shop(words):
    shoppers = re.findall(
        rf"P(\d)\S* (?:is on ({SQUARE})|has left|dropped out) with (\d+) things?"
        rf"(?:; their exit,? (?:is )?({SQUARE})(, is shut)?)?\.(?: They laid ([^.]*)\.)?",
        words,
    )
    trail = after(words, "Trail: ")
    return {
        "tokens": [token or None for _, token, *_ in shoppers],
        "collected": [int(each[2]) for each in shoppers],
        "exits": [(exit, not shut) for _, token, _, exit, shut, _ in shoppers if token],
        "things": {at: int(seat) for seat, *_, laid in shoppers for at in squares(laid)},
        "trail": everywhere(words) - squares(trail) if "all but" in trail else squares(trail),
    }


def shop_facts(view):
    floor = view.floor
    laying = view.shop.return_home and any(map(view.to_lay, view.seats))
    present = [seat for seat in view.seats if floor.tokens[seat - 1]]
    return {
        **view.summary(),
        "exits": [
            (str(view.shop.exit(seat)), floor.exit_open(seat) and not laying) for seat in present
        ],
        "things": dict(floor.things),
        "trail": set(floor.trail),
    }


@pytest.mark.parametrize("set_up", SALES, ids=set_up_id)
def test_a_shop_can_be_read_back(set_up):
    for game in sampled(set_up):
        view, words = game.view(), description(game)
        assert read_shop(words) == shop_facts(view)
        assert all(f"P{seat}" in words.split(". ")[1] for seat in view.waiting)


@pytest.mark.parametrize("rows", ["#.", ".#", "##.", ".##", "##..", "#..", "###."])
def test_the_fullest_shop_loses_only_the_ends_of_its_names(rows):
    game = fullest_shop(rows)
    words = description(game, opening="An animated replay.")
    assert len(words) <= 1024
    assert read_shop(words) == shop_facts(game.view())


def test_each_way_tells_what_lies_along_it():
    laid = ["1 c3", "2 d1", "1 f2", "2 a4", "1 b7", "2 a6", "1 g4", "2 c6"]
    game = new_game("sales")
    for action in laid:
        game = game.play(action)
    assert (
        "Ways: north bounces at a1, collects on step 3, collects on step 5; south collects on step "
        "3, collects on step 5; east collects on step 3; west bounces at a1, collects on step 3."
    ) in description(game, length=2)
    for action in ["1 s", "roll 6", "2 w", "roll 4", "1 s", "roll 1", "2 n", "roll 6"]:
        game = game.play(action)
    for action in ["1 e", "roll 5", "2 n", "roll 1"]:
        game = game.play(action)
    assert "north is clear; south bounces at f8; east leaves on step 3" in description(game, 2)


def test_a_route_is_told_in_straight_stretches():
    game = new_game("blockade").play("1 e").play("1 h5")
    assert "A shortest route for P2: 1 north, 5 west, 1 south, 4 west" in description(game, 2)


def test_a_jump_and_a_winning_step_are_told_as_such():
    game = new_game("blockade", {"long": 10, "short": 7})
    for action in ["1 e", "1 a1", "2 w", "2 b1", "1 e", "1 c1", "2 w", "2 d1"]:
        game = game.play(action)
    assert "east to g4 with a jump" in description(game, 2)
    for action in ["1 e", "1 e1", "2 n", "2 f1"]:
        game = game.play(action)
    assert "east to h4 and win" in description(game, 2)
