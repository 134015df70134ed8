"""A ping is true or gone, and nobody is pinged again and again."""

import json

import pytest

from tests.support.moves import open_blockade, resign, start_lobby, start_morra, tap_on, win
from tests.support.sql import query

TEN_MINUTES = 600


@pytest.mark.parametrize("ended_by", ["its maker", "a move"])
async def test_an_offer_that_has_ended_no_longer_says_to_agree(yard, ended_by):
    board = await open_blockade(yard)
    note = await yard.tap(yard.bob, board, "Call it off")
    (ping,) = yard.pings(yard.ann)
    assert "**bob** offered to stop" in ping.text
    if ended_by == "a move":
        await tap_on(yard, board, "1 e")
    else:
        await yard.tap(yard.bob, note, "Cancel my offer")
    assert yard.now(ping).text == "An offer to stop **Blockade, game 1** has ended."

    await yard.tap(yard.ann, board, "Call it off")
    (answer,) = yard.pings(yard.bob)
    assert (answer.id > ping.id, "**ann** offered to stop" in answer.text) == (True, True)


@pytest.mark.parametrize("claimed_by", ["bob", "the bot"])
async def test_the_loser_on_time_is_told_the_result_and_nothing_says_that_it_waits(
    yard, claimed_by
):
    board = await open_blockade(yard, stake=10)
    await yard.wait(300)
    (nudge,) = yard.pings(yard.ann)
    assert "ran out" in nudge.text
    await (yard.tap(yard.bob, board, "Claim win") if claimed_by == "bob" else yard.wait(300))
    (told,) = yard.pings(yard.ann)
    assert told.id > nudge.id
    assert "You ran out of time in **Blockade, game 1**. **bob** wins" in told.text
    assert "You lost **300 crowns**" in told.text
    assert not [each for each in yard.public() if "waiting" in each.text]
    assert query(yard.path, "SELECT * FROM pings") == []


async def test_the_loser_on_time_is_told_after_a_crash_too(yard):
    board = await open_blockade(yard)
    await yard.wait(300)
    yard.env.inject_error("POST", "/channels/*", status=503, times=None)
    await yard.tap(yard.bob, board, "Claim win")
    yard.env.backend.faults.clear()
    await yard.restart()
    (told,) = yard.pings(yard.ann)
    assert "**bob** wins" in told.text


async def test_one_who_is_dropped_from_a_game_that_goes_on_is_told_so_once(yard):
    board = await start_lobby(yard, 3, stake=10)
    await yard.wait(300)
    await yard.tap(yard.bob, board, "Claim and go on")
    await tap_on(yard, board, "2 w", "roll 1")
    (told,) = yard.pings(yard.ann)
    assert told.text.endswith("You are out of it."), "the stake may yet come back"


async def test_one_who_resigned_is_not_said_to_have_run_out_of_time(yard):
    await start_lobby(yard, 4, stake=1)
    await resign(yard, yard.dan)
    await yard.wait(600)
    assert ": **ann** ran out of time" in yard.pings(yard.bob)[0].text


async def test_an_offer_that_outlasts_the_one_it_agreed_to_is_pinged(yard):
    board = await start_lobby(yard, 3, stake=1)
    note = await yard.tap(yard.bob, board, "Call it off")
    await yard.tap(yard.cat, board, "Call it off")
    await yard.tap(yard.bob, note, "Cancel my offer")
    (standing,) = [each for each in yard.public() if "offered to stop" in each.text]
    assert ": **cat** offered" in standing.text


async def test_an_offers_ping_from_before_format_5_is_cleared_away(yard):
    board = await open_blockade(yard)
    note = await yard.tap(yard.bob, board, "Call it off")
    query(yard.path, "UPDATE pings SET seat = 0")
    await yard.tap(yard.bob, note, "Cancel my offer")
    assert yard.public()[-1].id == board.id


async def test_when_all_were_late_all_are_told_that_nobody_won(yard):
    await start_morra(yard)
    await yard.wait(600)
    (told,) = yard.pings(yard.ann)
    assert (sorted(told.pinged), "Nobody wins" in told.text) == ([yard.ann.id, yard.bob.id], True)


async def test_whoever_is_given_time_is_pinged_anew(yard):
    board = await open_blockade(yard)
    for _ in range(2):
        await yard.wait(300)
        (old,) = yard.pings(yard.ann)
        assert "**bob** gave more time" in (await yard.tap(yard.bob, board, "Give time")).text
        (new,) = yard.pings(yard.ann)
        assert (new.id > old.id, "**bob** gave you more time" in new.text) == (True, True)
        assert yard.pings(yard.bob) == []


async def test_with_three_players_time_is_given_once_in_a_turn(yard):
    board = await start_lobby(yard, 3, stake=1)
    await yard.wait(300)
    await yard.tap(yard.bob, board, "Give time")
    await yard.restart()
    await yard.wait(300)
    late = yard.now(board)
    assert "Give time" not in late.labels
    assert "Give time" not in yard.pings(yard.cat)[0].text
    (note,) = await yard.together(
        (yard.bob, late, late.custom_id("Claim").replace("claim", "time"))
    )
    assert "only once in a turn" in note.text

    await tap_on(yard, board, "1 e", "roll 1")
    await yard.wait(300)
    assert "Give time" in yard.now(board).labels


async def test_a_claim_that_would_be_void_is_not_called_a_win(yard):
    board = await yard.start("blockade", stake=10)
    await yard.wait(300)
    for seen in (yard.now(board), *yard.pings(yard.bob)):
        assert "Claim win" not in seen.text + str(seen.labels)
    end = await yard.tap(yard.bob, board, "End the game")
    assert "Nobody wins: the game ended before both had moved." in end.text


async def challenge(yard, channel=None):
    return await yard.slash(yard.ann, "blockade", channel, opponent=yard.bob)


async def test_challenges_ping_once_in_ten_minutes_wherever_they_are_and_however_they_end(yard):
    first = await challenge(yard)
    await yard.tap(yard.ann, first, "Cancel")
    second = await challenge(yard)
    await yard.tap(yard.bob, second, "Decline")
    await yard.restart()
    await yard.wait(TEN_MINUTES - 1)
    third = await challenge(yard, yard.threadless)
    fourth = await yard.in_the_park(yard.ann, "sales", opponent=yard.visitor(yard.bob))
    assert [each.pinged for each in (first, second, third, fourth)] == [[yard.bob.id], [], [], []]
    assert ("did not ping" in first.text, "did not ping" in third.text) == (False, True)
    await yard.wait(1)
    assert (await challenge(yard)).pinged == [yard.bob.id]


async def test_the_limit_is_on_one_members_pings_of_one_other(yard):
    await challenge(yard)
    for by, to in [(yard.ann, yard.cat), (yard.cat, yard.bob), (yard.bob, yard.ann)]:
        assert (await yard.slash(by, "sales", opponent=to)).pinged == [to.id]


async def test_a_game_together_lets_one_more_ping_through_and_rematches_count(yard):
    over = await win(yard, yard.ann, yard.bob)
    pinged = []
    for _ in range(3):
        rematch = await yard.tap(yard.ann, over, "Rematch")
        pinged.append(rematch.pinged)
        await yard.tap(yard.ann, rematch, "Cancel")
    assert pinged == [[yard.bob.id], [], []]
    await yard.start("blockade", yard.bob, yard.ann)
    await resign(yard, yard.bob)
    assert (await challenge(yard)).pinged == [yard.bob.id]


async def test_a_refused_challenge_uses_up_no_ping(yard):
    assert (await yard.slash(yard.ann, "blockade", opponent=yard.bob, stake=1000)).private
    assert (await challenge(yard)).pinged == [yard.bob.id]


async def test_who_pinged_whom_is_exported_and_deleted(yard):
    await challenge(yard)
    data = json.loads((await yard.slash(yard.bob, "privacy export")).png)
    assert [(each["by"], each["to"]) for each in data["challenge_pings"]] == [
        (str(yard.ann.id), str(yard.bob.id))
    ]
    await yard.tap(yard.bob, await yard.slash(yard.bob, "privacy delete"), "Delete my data")
    assert query(yard.path, "SELECT * FROM invitations") == []
