"""A reason is made of facts, so each is checked against the rules."""

import re
from random import Random

import pytest

from bot.features.blockade.model import best_block
from bot.features.boards.views.board import presenter
from bot.features.boards.views.marked import marked_scene
from bot.features.boards.views.match_view import MatchView, Player
from bot.games import Action, Square, new_game, replay
from bot.games.actions import parse_moves

SMALL = {"long": 10, "short": 7}
PLAYERS = Player("Ann"), Player("Kim")
WALL = "1 e, 1 e2, 2 e, 2 e3, 1 e, 1 e5, 2 n, 2 e6, 1 e, 1 a1, 2 s, 2 e7"
FACING = "1 e, 1 a1, 2 w, 2 a7"


def words_after(actions):
    record = {"game": "blockade", "options": SMALL, "actions": actions.split(",")}
    return presenter(MatchView(view=replay(record).position, players=PLAYERS), markdown=False)


@pytest.mark.parametrize(
    ("actions", "better", "played", "reason"),
    [
        (
            WALL,
            "n e4",
            "n g4",
            "e4 makes Kim's route 6 tiles longer. g4 makes that route 2 tiles longer.",
        ),
        (
            WALL,
            "e e4",
            "e j1",
            "e4 makes Kim's route 6 tiles longer. j1 adds nothing to that route.",
        ),
        (
            FACING,
            "e j1",
            "e f4",
            "f4 makes Ann's own route 2 tiles longer. j1 adds nothing to that route.",
        ),
        (
            FACING,
            "e j1",
            "n j1",
            "Going east leaves Ann 3 tiles to go. Going north leaves 5 tiles.",
        ),
        (f"{WALL}, 1 e, 1 j1, 2 n, 2 j7", "e", "n a7", "The better turn wins at once."),
    ],
)
def test_the_largest_difference_is_the_reason(actions, better, played, reason):
    assert words_after(actions).why_better(1, parse_moves(better), parse_moves(played)) == reason


def test_a_hint_gives_its_reason_and_names_the_threat():
    told = words_after(WALL).advice(parse_moves("n e4")).sentence
    assert "e4 makes Kim's route 6 tiles longer." in told
    assert re.search(
        r"Kim threatens \w+, which would make your route 2 tiles longer",
        words_after("1 e, 1 a1, 2 n, 2 a7").advice(parse_moves("e j1")).sentence,
    )
    assert (
        "Kim can reach the flag"
        in words_after(
            "1 n, 1 a1, 2 w, 2 a2, 1 n, 1 a3, 2 w, 2 a5, 1 n, 1 a6, 2 w, 2 a7, 1 e, 1 b1, 2 w, 2 b7"
        )
        .advice(parse_moves("e j1"))
        .sentence
    )


def test_a_threat_may_be_the_tile_that_the_opponent_steps_off():
    told = words_after("1 e, 1 f2, 2 w, 2 e4, 1 s, 1 e3").advice(parse_moves("s d6")).sentence
    assert "Ann threatens d5, which would make your route 4 tiles longer." in told


def test_a_bagball_on_the_tile_that_is_left_does_not_hide_the_token():
    scene = marked_scene(words_after(FACING), 1, parse_moves("e d4"))
    assert (scene.target.cell, scene.tokens[0].cell, scene.arrows) == ((3, 3), (4, 3), ())


def random_turn(position, dice):
    seat, moves = position.mover, []
    while not moves or position.can_undo(seat):
        moves.append(dice.choice(position.legal(seat)))
        position = position.play(Action(seat, moves[-1]))
    return moves, position


@pytest.mark.parametrize("seed", range(4))
def test_any_two_turns_can_be_told_of_and_a_threat_is_a_legal_block(seed):
    dice, position, blocks = Random(seed), new_game("blockade", SMALL).position, 0
    while not position.outcome and position.turns < 60:
        words = presenter(MatchView(view=position, players=PLAYERS))
        (better, _), (played, after) = random_turn(position, dice), random_turn(position, dice)
        told = f"{words.why_better(position.mover, better, played)} {words.advice(better).sentence}"
        assert not re.search(r"None|-\d| 0 tiles longer", told), told
        stepped = position.play(Action(position.mover, played[0]))
        if stepped.bagball_due and (block := best_block(stepped, stepped.mover)).tile:
            rival, blocks = 3 - stepped.mover, blocks + 1
            dropped = stepped.play(Action(stepped.mover, Square(*block.tile)))
            assert dropped.route(rival) - stepped.route(rival) == block.longer
        position = after
    assert blocks
