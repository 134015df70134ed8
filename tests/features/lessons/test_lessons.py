import re

import pytest

from bot.features.boards.views.game_spec import GAMES
from bot.features.lessons.views import find_lesson
from bot.games import Hand, Square
from bot.games.actions import parse_move
from tests.support.moves import taps
from tests.support.sql import query

ANSWERS = {"blockade": "e d4 e g4 e", "sales": "b3 e e e 3/5"}
WRONG = {"blockade": "n f4 s a1 w", "sales": "h3 s s n 3/6"}
LESSONS = [(game, lesson) for game in ANSWERS for lesson in GAMES[game].lessons()]


async def answer(yard, message, move):
    await yard.tap(yard.ann, message, *taps(parse_move(move)))
    return yard.now(message)


@pytest.mark.parametrize("game", ANSWERS)
async def test_it_is_played_in_private_and_ends_with_a_game_against_easy(yard, game):
    message, words = await yard.slash(yard.ann, "learn", game=game), 0
    for place, move in enumerate(ANSWERS[game].split(), 1):
        task = yard.now(message)
        assert (task.private, task.image.format) == (True, "PNG")
        assert f"{place} of 5" in task.text
        done = await answer(yard, message, move)
        assert "✅" in done.text
        assert done.png != task.png
        words += len(f"{task.text} {done.text}".split())
        if place < 5:
            await yard.tap(yard.ann, message, "Next")
    assert words < 360  # two minutes' reading
    assert (yard.public(), query(yard.path, "SELECT * FROM members")) == ([], [])
    await yard.tap(yard.ann, message, "Play the computer")
    (record,) = await yard.records()
    assert (record["game"], record["level"], record["stake"]) == (game, "easy", 0)


@pytest.mark.parametrize("game", ANSWERS)
async def test_a_wrong_move_is_shown_and_can_be_tried_again_after_a_restart(yard, game):
    message = await yard.slash(yard.ann, "learn", game=game)
    for wrong, right in zip(WRONG[game].split(), ANSWERS[game].split(), strict=True):
        task, missed = yard.now(message), await answer(yard, message, wrong)
        assert ("❌" in missed.text, missed.labels) == (True, ["Undo and try again"])
        if wrong in ("f4", "h3"):
            await yard.restart()
        await yard.tap(yard.ann, message, "Undo")
        assert (yard.now(message).text, yard.now(message).png) == (task.text, task.png)
        if "Next" in (await answer(yard, message, right)).labels:
            await yard.tap(yard.ann, message, "Next")


async def test_help_offers_it_and_it_asks_which_game(yard):
    which = await yard.tap(yard.ann, await yard.slash(yard.ann, "help"), "Learn to play")
    assert which.labels == (await yard.slash(yard.ann, "learn")).labels
    await yard.tap(yard.ann, which, "Learn Season Sales")
    assert "Season Sales, 1 of 5: lay" in yard.now(which).text


def test_the_lessons_are_those_that_a_first_game_needs():
    assert [lesson.slug for _, lesson in LESSONS] == [
        *("step", "block", "jump", "route", "wager"),
        *("lay", "roll", "bounce", "leave", "hand"),
    ]


def after(lesson, move):
    game = lesson.start.played.play_turn(1, [move])
    for action in lesson.then:
        game = game.play(action)
    return game.position


@pytest.mark.parametrize(("game", "lesson"), LESSONS, ids=[each.slug for _, each in LESSONS])
def test_each_has_right_and_wrong_moves_and_any_square_that_it_suggests_is_right(game, lesson):
    legal = lesson.start.view.legal(1)
    right = [move for move in legal if lesson.is_right(after(lesson, move))]
    assert 0 < len(right) < len(legal)
    if isinstance(legal[0], Square):
        assert parse_move(re.search(r"\b[a-j][1-8]\b", lesson.wrong)[0]) in right


def test_what_the_lessons_say_of_their_positions_is_so():
    route, hand = find_lesson("blockade/route"), find_lesson("sales/hand")
    assert Square.named("e", "4") not in route.start.view.legal(1)
    wager = find_lesson("blockade/wager")
    assert after(wager, parse_move("e")).winnings(wager.start.wager) == (70, -70)
    (dash,) = after(find_lesson("sales/bounce"), parse_move("e")).dashes
    assert " ".join(map(str, dash.path)) == "f3 g3 h3 g3 f3 e3"
    right = [move for move in hand.start.view.legal(1) if hand.is_right(after(hand, move))]
    assert right == [Hand(fingers, fingers + 2) for fingers in range(1, 6)]
