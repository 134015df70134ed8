import json

import pytest

from bot.features.computer.service import Computer
from bot.games import replay
from tests.support.moves import LAID, resign, start_morra, tap_on, type_out
from tests.support.sql import query

OPENING = ("1 e", "1 a1", "2 w", "2 a2", "1 n", "1 a3", "2 w", "2 a4")


def practice(yard):
    ((record,),) = query(yard.path, "SELECT record FROM practices")
    return json.loads(record)


async def try_from(yard, member, actions, seat):
    """As a review's button does, for that position."""
    review = await yard.slash(member, "review", game=1)
    review = yard.now(review)
    custom_id = f"{review.custom_id('Try from here').rpartition(':')[0]}:{actions}/{seat}"
    yard.press(member, review, custom_id)
    await yard.settle()
    return yard.messages()[-1]


@pytest.fixture
async def board(yard):
    """Bob's, from his second turn."""
    await yard.start("blockade", stake=1)
    await type_out(yard, *OPENING)
    await resign(yard, yard.bob)
    return await try_from(yard, yard.bob, 6, 2)


async def play_on(yard, member, board):
    """By hints, until the end."""
    while "Hint" in yard.now(board).labels:
        run = "Run for it" in yard.now(board).labels
        await yard.tap(member, board, *(["Run for it"] if run else ["Hint", "Play it"]))
    return yard.now(board)


async def test_it_is_played_to_the_end_in_private_and_counts_for_nothing(yard, board):
    async def all_that_counts():
        profile = await yard.slash(yard.bob, "profile")
        return profile.text, await yard.records(), await yard.balances()

    before, public = await all_that_counts(), len(yard.public())
    assert (board.private, practice(yard)["actions"]) == (True, list(OPENING[:6]))
    end = await play_on(yard, yard.bob, board)
    assert (replay(practice(yard)).outcome.void, "wins!" in end.text) == (False, True)
    assert len(yard.public()) == public
    assert await all_that_counts() == before


async def test_the_computer_answers_and_a_step_can_be_undone_or_all_begun_again(yard, board):
    await yard.tap(yard.bob, board, "South", "Undo step")
    assert yard.now(board).png == board.png
    await yard.restart()
    await tap_on(yard, board, "2 n", "2 b9")
    played = practice(yard)["actions"][6:]
    assert (played[:2], [each[0] for each in played[2:]]) == (["2 n", "2 b9"], ["1", "1"])
    await yard.tap(yard.bob, board, "Back to the start")
    assert (yard.now(board).png, len(practice(yard)["actions"])) == (board.png, 6)


async def test_a_tap_that_comes_twice_moves_once(yard, board):
    await yard.together((yard.bob, board, "North"), (yard.bob, board, "South"))
    assert len(practice(yard)["actions"]) == 7
    yard.press(yard.bob, board, board.custom_id("West"))
    await yard.settle()
    assert "earlier position" in yard.now(board).text
    assert len(practice(yard)["actions"]) == 7


async def test_a_turn_that_is_cut_off_while_the_computer_thinks_can_be_made_again(yard, board):
    async def cut_off(*_):
        raise OSError

    await yard.tap(yard.bob, board, "North", "b")
    yard.core.get(Computer).think = cut_off
    assert "went wrong" in (await yard.tap(yard.bob, board, "b9")).text
    yard.logged_errors.clear()
    await yard.restart()
    await yard.tap(yard.bob, board, "b9")
    assert len(practice(yard)["actions"]) == 10


async def test_a_newer_practice_takes_its_place(yard, board):
    await try_from(yard, yard.bob, 0, 1)
    assert "only your newest practice" in (await yard.tap(yard.bob, board, "North")).text
    assert practice(yard)["actions"] == []


async def test_in_morra_the_computer_throws_afresh_and_no_hand_is_stored_unshown(yard):
    await start_morra(yard)
    await type_out(yard, "1 0/5", "2 1/2", "1 0/5", "2 1/2")
    await resign(yard, yard.bob)
    board = await try_from(yard, yard.bob, len(LAID) + 1, 2)
    assert practice(yard)["actions"] == LAID
    await yard.tap(yard.bob, board, "0 finger", "0 total")
    assert replay(practice(yard)).position.reveals
    assert not replay(practice(yard)).position.sealed


async def test_things_can_be_scattered_and_the_die_is_rolled(yard):
    await yard.start("sales")
    await type_out(yard, *LAID)
    await resign(yard, yard.bob)
    board = await try_from(yard, yard.ann, 2, 1)
    await yard.tap(yard.ann, board, "Scatter", "East")
    assert [each.split()[0] for each in practice(yard)["actions"][8:]] == ["1", "roll", "2", "roll"]


async def test_it_is_exported_and_deleted_with_its_member(yard, board):
    exported = json.loads((await yard.slash(yard.bob, "privacy export")).png)
    assert exported["practice"] == {**practice(yard), "seat": 2, "level": "normal"}
    await yard.tap(yard.bob, await yard.slash(yard.bob, "privacy delete"), "Delete my data")
    assert query(yard.path, "SELECT * FROM practices") == []
