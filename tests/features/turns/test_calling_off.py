import pytest

from tests.support.moves import open_blockade, resign, start_lobby, start_morra, tap_on


async def test_when_all_agree_the_game_is_void_and_the_stakes_go_back(yard):
    board = await open_blockade(yard, stake=10)
    assert "not playing" in (await yard.tap(yard.cat, board, "Call it off")).text
    for _ in range(2):
        note = await yard.tap(yard.bob, board, "Call it off")
    assert "**ann** must tap" in note.text
    assert "**bob** offers to stop" in yard.now(board).text
    assert await yard.outcome() is None

    await yard.restart()
    end = await yard.tap(yard.ann, board, "Call it off")
    assert "the players agreed to stop" in end.text
    assert (await yard.actions())[-1] == "void"
    assert await yard.crowns(yard.ann, yard.bob) == [1000, 1000]
    assert "is over" in (await yard.tap(yard.bob, note, "Cancel")).text


async def test_all_may_tap_at_once_and_from_their_dms(yard):
    await start_morra(yard, stake=10)
    await yard.type_dm(yard.ann, "3 7")
    await yard.together(*((each, yard.dm(each), "Call it off") for each in (yard.ann, yard.bob)))
    assert (await yard.actions())[8:] == ["void"]


async def test_it_takes_everyone_who_is_still_in(yard):
    board = await start_lobby(yard, 4, stake=10)
    await resign(yard, yard.dan)
    for member in (yard.ann, yard.bob, yard.cat):
        assert await yard.outcome() is None
        await yard.tap(member, board, "Call it off")
    assert await yard.crowns(yard.ann, yard.bob, yard.cat, yard.dan) == [1000] * 4


@pytest.mark.parametrize("ended_by", ["a move", "its maker"])
async def test_an_offer_outlasts_its_makers_turn_but_can_be_ended(yard, ended_by):
    board = await open_blockade(yard, stake=10)
    note = await yard.tap(yard.ann, board, "Call it off")
    assert "offers to stop" in (await tap_on(yard, board, "1 e", "1 c1")).text
    if ended_by == "a move":
        await tap_on(yard, board, "2 w")
    else:
        await yard.tap(yard.ann, note, "Cancel my offer")
    assert "offers to stop" not in yard.now(board).text
    await yard.tap(yard.bob, board, "Call it off")
    assert await yard.outcome() is None


async def test_an_offer_neither_stops_the_clock_nor_spoils_the_buttons(yard):
    board = await open_blockade(yard)
    await yard.wait(200)
    await yard.tap(yard.ann, board, "Call it off")
    assert yard.now(board).deadline == 300
    await yard.together((yard.ann, board, "East"))
    assert (await yard.actions())[-1] == "1 e"


async def test_the_others_are_pinged_about_an_offer_once_in_a_turn(yard):
    board = await open_blockade(yard)
    sent = set()
    for _ in range(3):
        note = await yard.tap(yard.ann, board, "Call it off")
        (ping,) = [each for each in yard.public() if "**ann** offered to stop" in each.text]
        sent.add(ping.id)
        await yard.tap(yard.ann, note, "Cancel")
    assert len(sent) == 1
    await tap_on(yard, board, "1 e", "1 c1")
    assert yard.public()[-1].id == board.id
