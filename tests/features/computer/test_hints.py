import re

import pytest

from bot.core.screen import Press
from bot.features.boards.views.match_view import MatchView
from bot.features.computer import views as hints
from bot.features.computer.service import HINTS
from bot.features.matches.service import Matches
from bot.features.turns.service import Turns
from bot.games import Direction, Hand, Square, replay
from tests.support.moves import LAID, resign, tap_on
from tests.support.solo import hold_thoughts, meanwhile, questions, solo


@pytest.fixture
def scenes(monkeypatch):
    """Of the hints that are sent."""
    drawn, picture = [], hints.Picture
    monkeypatch.setattr(hints, "Picture", lambda s, told: drawn.append(s) or picture(s, told))
    return drawn


async def follow(yard, message):
    """Ask for a hint and type what it says. Returns the hint, and the actions that this adds."""
    before, public = await yard.actions(), yard.public()
    hint = await yard.tap(yard.ann, message, "Hint")
    assert (hint.private, hint.image.format) == (True, "PNG")
    assert hint.description.startswith(hint.text.splitlines()[0].removeprefix("💡 "))
    assert (await yard.actions(), yard.public()) == (before, public)
    answer = await yard.slash(yard.ann, "move", move=re.search("`/move (.*)`", hint.text)[1])
    assert "Nothing was played" not in answer.text
    return hint, [a for a in (await yard.actions())[len(before) :] if a.startswith("1")]


async def test_in_blockade_it_draws_the_step_and_the_bagball(yard, scenes):
    board = await solo(yard, "blockade")
    hint, (step, bagball) = await follow(yard, board)
    (arrow,), target = scenes[0].arrows, scenes[0].target
    assert (f"1 {arrow.heading}", f"1 {Square(*target.cell)}") == (step, bagball)
    assert arrow.ringed
    after = replay({"game": "blockade", "actions": [step, bagball]}).position
    assert (
        f"{after.route(1)} tiles to go, and **Computer** has {after.route(2)} tiles." in hint.text
    )
    assert hint.png != board.png


@pytest.mark.parametrize("options", [{}, {"moves": "dice"}, {"moves": "morra"}], ids=str)
async def test_one_tap_plays_it(yard, options):
    board = await solo(yard, "sales" if options else "blockade", **options)
    if options:
        await yard.tap(yard.ann, board, "Scatter")
    shown = yard.dm(yard.ann) if options.get("moves") == "morra" else board
    before, hint = await yard.actions(), await yard.tap(yard.ann, shown, "Hint")
    moves = hint.custom_id("Play it").rpartition(":")[2].split()
    await yard.restart()
    await yard.tap(yard.ann, hint, "Play it")
    assert [a for a in (await yard.actions())[len(before) :] if a[0] == "1"] == [
        f"1 {move}" for move in moves
    ]
    assert (yard.now(hint).text.startswith("You played"), yard.now(hint).labels) == (True, [])
    assert yard.board().png != board.png


async def test_a_hint_for_an_earlier_position_plays_nothing(yard):
    board = await solo(yard, "blockade")
    hint = await yard.tap(yard.ann, board, "Hint")
    await tap_on(yard, board, "1 n", "1 a1")
    before = await yard.actions()
    await yard.tap(yard.ann, hint, "Play it")
    assert "earlier position" in yard.now(hint).text
    assert await yard.actions() == before


async def test_after_the_step_it_draws_the_bagball_alone(yard, scenes):
    _, (bagball,) = await follow(yard, await tap_on(yard, await solo(yard, "blockade"), "1 n"))
    assert (scenes[0].arrows, f"1 {Square(*scenes[0].target.cell)}") == ((), bagball)


async def test_in_season_sales_it_draws_a_thing_and_then_a_direction(yard, scenes):
    board = await solo(yard, "sales")
    _, (thing,) = await follow(yard, board)
    await yard.tap(yard.ann, board, "Scatter")
    _, (heading,) = await follow(yard, board)
    assert f"1 {Square(*scenes[0].target.cell)}" == thing
    assert [f"1 {arrow.heading}" for arrow in scenes[1].arrows] == [heading]


async def test_in_morra_it_shows_a_hand_and_is_not_told_the_computer_s(yard, scenes):
    await yard.tap(yard.ann, await solo(yard, "sales", moves="morra"), "Scatter")
    asked = questions(yard)
    _, (thrown,) = await follow(yard, yard.dm(yard.ann))
    (shown,) = scenes[0].hands
    assert f"1 {Hand(shown.fingers, int(shown.label.split()[1]))}" == thrown
    assert asked[0].view.hands == {2: None}


async def test_the_last_person_left_among_computers_gets_them(yard):
    lobby = await yard.slash(yard.ann, "sales", players=3)
    await yard.tap(yard.bob, lobby, "Join")
    await yard.tap(yard.ann, lobby, "Fill")
    for player in (yard.ann, yard.bob):
        await yard.tap(player, yard.board(), "Scatter")
    await resign(yard, yard.bob)
    await follow(yard, yard.board())


@pytest.mark.parametrize(
    ("options", "actions", "told"),
    [
        ({}, [], "go east. A roll of 3 or more collects a thing."),
        (
            {"moves": "morra"},
            ["1 4/4", "2 0/0"],
            "go east. That ends on e1. It collects 1 thing.",
        ),
    ],
)
def test_it_says_what_would_come_of_a_direction(options, actions, told):
    game = replay({"game": "sales", "options": options, "actions": LAID + actions})
    assert (
        f"{told}\n"
        in hints.hint_screen(
            MatchView.nameless(game), 1, [Direction.EAST], Press.anywhere("play")
        ).text
    )


async def test_there_is_none_for_a_bystander_out_of_turn_or_after_the_end(yard):
    board = await solo(yard, "blockade")
    assert "not playing" in (await yard.tap(yard.bob, board, "Hint")).text
    hold_thoughts(yard)
    await tap_on(yard, board, "1 e", "1 a1")
    (note,) = await yard.together((yard.ann, board, "Hint"))
    assert "not your turn" in note.text
    await resign(yard, yard.ann)
    (note,) = await yard.together((yard.ann, board, "Hint"))
    assert (note.text, note.private) == ("The game is over.", True)


async def test_there_is_none_against_a_person_even_with_a_made_up_button(yard):
    board = await yard.start("blockade")
    made_up = board.custom_id("Call it off").replace("off", "hint")
    (note,) = await yard.together((yard.ann, board, made_up))
    assert "only when all your opponents are computers" in note.text


async def test_one_for_a_position_that_has_passed_is_not_shown(yard):
    board = await tap_on(yard, await solo(yard, "blockade"), "1 e")
    prompt = (await yard.core.get(Matches).get(1)).stored.prompt
    meanwhile(yard, lambda: yard.core.get(Turns).undo(1, yard.ann.id, prompt))
    assert "game changed" in (await yard.tap(yard.ann, board, "Hint")).text


async def test_they_are_limited(yard):
    yard.rate_limits = True
    await yard.restart()
    board = await solo(yard, "sales")
    notes = []
    for _ in range(HINTS + 1):
        notes.append(await yard.tap(yard.ann, board, "Hint"))
        await yard.wait(1)
    assert [bool(note.png) for note in notes] == [True] * HINTS + [False]
    assert f"{HINTS} hints a minute" in notes[-1].text
