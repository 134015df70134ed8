"""What the operator can read in the log."""

import logging

import pytest

from bot.features.computer.service import Computer
from bot.features.turns.service import Turns
from tests.support.moves import start_morra, tap_on
from tests.support.solo import solo


@pytest.fixture(autouse=True)
def _as_when_running(caplog):
    caplog.set_level(logging.INFO)


async def test_each_event_of_a_game_is_a_line_with_its_number(yard, caplog):
    await yard.start("blockade", yard.cat, yard.dan, clock="1 hour")
    caplog.clear()
    board = await tap_on(yard, await yard.start("blockade", stake=10), "1 n")
    await yard.tap(yard.ann, board, "Undo")
    await tap_on(yard, board, "1 e", "1 f5", "2 w", "2 c2")
    await yard.wait(301)
    await yard.tap(yard.bob, yard.board(), "Claim win")
    assert caplog.messages == [
        "game 2: blockade offered, stake 10",
        "game 2: started, 300 crowns held from each",
        "game 2: 1 n",
        "game 2: 1 n undone",
        "game 2: 1 e",
        "game 2: 1 f5",
        "game 2: 2 w",
        "game 2: 2 c2",
        "game 2: the turn's time is up",
        "game 2: 1 timeout",
        "game 2: over by timeout",
    ]


async def test_a_hand_is_logged_as_thrown_and_never_as_what_it_was(yard, caplog):
    await start_morra(yard)
    caplog.clear()
    await yard.type_dm(yard.ann, "3 7")
    await yard.type_dm(yard.bob, "4 5")
    assert caplog.messages == ["game 1: 1 hand", "game 1: 2 hand"]


@pytest.mark.parametrize("way", ["button", "command", "dm"])
async def test_an_unexpected_error_gets_an_apology_whose_reference_is_in_the_log(
    yard, monkeypatch, way
):
    await start_morra(yard)
    monkeypatch.setattr(Turns, "move", None)
    if way == "button":
        note = await yard.tap(yard.ann, yard.dm(yard.ann), "3 fingers", "7 total")
    elif way == "command":
        note = await yard.slash(yard.ann, "move", move="3/7")
    else:
        note = await yard.type_dm(yard.ann, "3/7")
    assert note.text.startswith("Sorry")
    assert note.private or way == "dm"
    reference = note.text.split("`")[-2]
    assert yard.logged_errors.pop().startswith(f"game 1: unexpected TypeError {reference}\n")


async def test_an_error_that_nobody_waits_for_names_its_game(yard, monkeypatch):
    monkeypatch.setattr(Computer, "move", None)
    await solo(yard, "blockade")
    await yard.slash(yard.ann, "move", move="e a1")
    assert yard.logged_errors.pop().startswith("game 1: unexpected TypeError\n")
