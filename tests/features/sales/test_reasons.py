"""A reason is made of facts, so each is checked against a position."""

import re
from random import Random

import pytest

from bot.features.boards.views.board import presenter
from bot.features.boards.views.match_view import MatchView, Player
from bot.games import Action, new_game, replay
from bot.games.actions import parse_moves

PLAYERS = Player("Ann"), Player("Kim"), Player("Cat")
LAID = "1 b6, 2 d1, 1 c8, 2 g3, 1 a5, 2 f6, 1 e4, 2 c3"
AHEAD = f"{LAID}, 1 e, roll 5, 2 n, roll 1, 1 s, roll 6, 2 n, roll 1, 1 s, roll 1, 2 n, roll 1"
BEHIND = f"{LAID}, 1 s, roll 6, 2 w, roll 5, 1 s, roll 1, 2 n, roll 1, 1 e, roll 6, 2 n, roll 1"


def words_after(actions, **options):
    record = {"game": "sales", "options": options, "actions": actions.split(",") if actions else []}
    view = replay(record).view(1)
    return presenter(MatchView(view=view, viewer=1, players=PLAYERS[:2]), markdown=False)


@pytest.mark.parametrize(
    ("actions", "moves", "better", "played", "reason"),
    [
        (
            LAID,
            "dice",
            "e",
            "s",
            "Rolls that collect a thing: 4 of 6 going east, and 0 going south.",
        ),
        (
            AHEAD,
            "dice",
            "e",
            "n",
            "Rolls that leave and win: 4 of 6 going east, and 0 going north.",
        ),
        (
            BEHIND,
            "dice",
            "n",
            "e",
            "Rolls that leave and lose: 5 of 6 going east, and 0 going north.",
        ),
        (
            f"{LAID}, 1 3/5, 2 2/3",
            "morra",
            "e",
            "s",
            "Going east collects a thing, and going south does not.",
        ),
        (
            LAID,
            "morra",
            "3/5",
            "1/2",
            "A round won with 3 fingers could collect a thing. "
            "A round won with 1 finger falls short.",
        ),
        (LAID, "morra", "1/2", "0/2", "A round won with 0 fingers moves nowhere."),
    ],
)
def test_the_weightiest_difference_is_the_reason(actions, moves, better, played, reason):
    words = words_after(actions, moves=moves)
    assert words.why_better(1, parse_moves(better), parse_moves(played)) == reason


def test_a_thing_is_judged_by_how_long_it_takes_to_collect():
    told = words_after("").why_better(1, parse_moves("c3"), parse_moves("h7"))
    far, near = re.match(
        r"The opponent needs about (\d+) turns to collect it on c3, and (\d) on h7.", told
    ).groups()
    assert int(far) > int(near) == 1


@pytest.mark.parametrize(
    ("actions", "threat"),
    [
        (LAID, "Kim threatens to collect a thing, by moving 5 squares."),
        (AHEAD, "Nobody else can collect a thing or win with their next move."),
        (
            f"{LAID}, 1 s, roll 1, 2 n, roll 6, 1 s, roll 2, 2 n, roll 1, 1 n, roll 1, 2 w, roll 5",
            "Kim threatens to leave and win, by moving 3 squares.",
        ),
    ],
)
def test_a_hint_names_the_threat(actions, threat):
    assert words_after(actions).advice(parse_moves("s")).sentence.endswith(threat)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"moves": "quick-morra"},
        {"trail": True},
        {"trail": True, "moves": "morra"},
        {"players": 3},
    ],
    ids=str,
)
def test_any_two_moves_can_be_told_of(options):
    dice, position = Random(1), new_game("sales", options).position
    for _ in range(70):
        if position.outcome:
            break
        if not (action := position.chance(dice)):
            seat = position.waiting[0]
            words = presenter(MatchView(view=position.view(seat), viewer=seat, players=PLAYERS))
            better, played = ([dice.choice(position.legal(seat))] for _ in range(2))
            told = f"{words.why_better(seat, better, played)} {words.advice(better).sentence}"
            assert not re.search(r"None|[{}]| 0 of", told), told
            action = Action(seat, played[0])
        position = position.play(action)
    assert position.played
