"""Pings, lateness, claims and expiry."""

import pytest

from bot.core.events import DELETE_AFTER_SECONDS
from bot.features.clocks.service import Deadlines
from bot.features.turns.service import Turns
from bot.games import Direction
from tests.support.moves import LAID, open_blockade, start_lobby, start_morra, tap_on, type_out

CLAIMS = {"Claim win", "Give time"}


@pytest.mark.parametrize(
    ("clock", "seconds"),
    [
        (None, 300),
        ("1 minute", 60),
        ("5 minutes", 300),
        ("1 hour", 3600),
        ("1 day", 86400),
        ("3 days", 259200),
    ],
)
async def test_a_turn_lasts_its_clock_and_the_bot_claims_after_one_more(yard, clock, seconds):
    shed = yard.threadless
    board = await open_blockade(yard, shed, stake=2, **({"clock": clock} if clock else {}))
    assert f"Each turn has {clock or '5 minutes'}" in yard.public(shed)[0].text
    assert board.deadline == seconds
    await yard.wait(seconds - 1)
    assert not CLAIMS & set(yard.now(board).labels)
    await yard.wait(1)
    assert set(yard.now(board).labels) >= CLAIMS
    await yard.wait(seconds - 1)
    assert await yard.outcome() is None
    await yard.wait(1)
    assert (await yard.actions())[-1] == "1 timeout"
    assert "**ann** ran out of time" in yard.now(board).text
    assert await yard.crowns(yard.ann, yard.bob) == [940, 1060]


async def test_each_turn_has_its_own_time_which_a_step_and_undo_do_not_renew(yard):
    board = await yard.start("blockade")
    await yard.wait(100)
    assert (await yard.tap(yard.ann, board, "East")).deadline == 300
    assert (await yard.tap(yard.ann, board, "Undo")).deadline == 300
    assert (await tap_on(yard, board, "1 e", "1 a1")).deadline == 400


async def test_each_thing_roll_round_and_direction_has_its_own_time(yard):
    board = await yard.start("sales", moves="morra")
    deadlines = []
    for action in [*LAID, "1 3/7", "2 4/5", "1 e", "1 1/1", "2 1/1"]:
        await yard.wait(10)
        await type_out(yard, action)
        deadlines.append(yard.now(board).deadline - 300)
    assert deadlines == [10, 20, 30, 40, 50, 60, 70, 80, 80, 100, 110, 110, 130]


@pytest.mark.parametrize(
    ("played", "stake", "cost"),
    [
        (True, 10, "the game and **300 crowns**"),
        (True, 0, "lose the game."),
        (False, 10, "nothing"),
    ],
)
async def test_the_ping_tells_what_running_out_would_cost(yard, played, stake, cost):
    board = await (open_blockade(yard, stake=stake) if played else yard.start("blockade", stake=10))
    await yard.wait(60)
    (ping,) = yard.pings(yard.ann)
    assert cost in ping.text
    assert ping.deadline == 300
    assert f"/{board.id})" in ping.text


async def test_a_ping_is_cleared_away_when_its_turn_ends(yard):
    board = await yard.start("blockade")
    await yard.wait(300)
    await tap_on(yard, board, "1 e")
    assert len(yard.pings(yard.ann)) == len(yard.pings(yard.bob)) == 1
    await tap_on(yard, board, "1 a1")
    assert yard.public()[-1].id == board.id


async def test_a_ping_goes_as_soon_as_its_player_has_thrown_and_a_claims_with_the_claim(yard):
    board = await start_morra(yard, stake=5)
    await yard.wait(100)
    await type_out(yard, "1 3/7")
    assert (len(yard.dms(yard.ann)), len(yard.dms(yard.bob))) == (1, 2)
    await yard.wait(200)
    assert len(yard.pings(yard.ann)) == 1
    await yard.tap(yard.ann, board, "Claim win")
    assert (yard.pings(yard.ann), len(yard.dms(yard.bob))) == ([], 1)


async def test_a_ping_follows_its_deadline_and_its_board_without_notifying_again(yard):
    await open_blockade(yard)
    await yard.wait(120)
    (ping,) = yard.pings(yard.ann)
    await yard.restart(down_for=1000)
    assert yard.now(ping).deadline == 1300
    board = await yard.slash(yard.bob, "board")
    assert f"/{board.id})" in yard.now(ping).text
    assert [message.id for message in yard.public()[1:]] == [ping.id, board.id]


async def test_the_others_are_told_when_a_claim_would_not_win(yard):
    early = await yard.start("blockade", yard.dan, yard.member("eve"), yard.threadless)
    crowded = await start_lobby(yard, 3, stake=1)
    await yard.wait(300)
    assert "gives no winner" in yard.now(early).text
    for seen in (yard.now(crowded), *yard.pings(yard.bob)):
        assert "puts them out of the game" in seen.text


async def test_when_all_were_late_a_last_moment_hand_is_not_claimed_for_at_once(yard):
    board = await start_morra(yard, stake=100)
    await yard.wait(590)
    await type_out(yard, "1 3/7")
    await yard.wait(299)
    assert set(yard.now(board).labels) >= CLAIMS
    await yard.wait(1)
    assert (await yard.actions())[-1] == "2 timeout"


async def test_a_hand_is_asked_for_by_dm_and_only_of_those_who_have_not_thrown(yard):
    await start_morra(yard, stake=5)
    await type_out(yard, "1 3/7")
    await yard.wait(290)
    _, ping = yard.dms(yard.bob)
    assert "**5 crowns**" in ping.text
    assert f"/@me/{ping.channel_id}/{yard.dm(yard.bob).id})" in ping.text
    assert (len(yard.dms(yard.ann)), yard.pings(yard.bob), yard.pings(yard.ann)) == (1, [], [])

    await type_out(yard, "2 4/5")
    await yard.wait(60)
    assert (len(yard.dms(yard.bob)), len(yard.pings(yard.ann))) == (1, 1), "a direction"


@pytest.mark.parametrize("closed_from_the_start", [True, False])
async def test_a_player_whose_dms_are_closed_is_pinged_in_the_channel(yard, closed_from_the_start):
    def close():
        dms = f"/channels/{yard.bob.user.dm_channel.id}/messages"
        yard.env.inject_error("POST", dms, status=403, code=50007, times=None)

    if closed_from_the_start:
        close()
    await start_morra(yard)
    close()
    await yard.wait(60)
    assert (len(yard.pings(yard.bob)), yard.pings(yard.ann)) == (1, [])


async def test_a_ping_that_fails_is_sent_later_and_once(yard):
    await yard.start("blockade")
    yard.env.inject_error("POST", "/channels/*", status=503)
    await yard.wait(60)
    assert yard.pings(yard.ann) == []
    await yard.restart()
    await yard.wait(100)
    await yard.restart()
    await yard.wait(100)
    assert len(yard.pings(yard.ann)) == 1


async def test_the_others_are_told_and_may_claim(yard):
    board = await open_blockade(yard, stake=10)
    await yard.wait(300)
    (told,) = yard.pings(yard.bob)
    assert told.pinged == [yard.bob.id]
    assert "**ann** ran out of time" in told.text
    for label in CLAIMS:
        assert "for the others" in (await yard.tap(yard.ann, board, label)).text
        assert "not playing" in (await yard.tap(yard.cat, board, label)).text
    end = await yard.tap(yard.bob, board, "Claim win")
    assert "**bob** wins" in end.text
    assert await yard.crowns(yard.ann, yard.bob) == [700, 1300]


async def test_the_late_player_may_still_move_and_then_no_claim_holds(yard):
    board = await open_blockade(yard)
    await yard.wait(590)
    late = yard.now(board)
    assert not CLAIMS & set((await tap_on(yard, board, "1 e", "1 c1")).labels)
    (note,) = await yard.together((yard.bob, late, "Claim win"))
    assert "Nobody is out of time" in note.text
    await yard.wait(300)
    (note,) = await yard.together((yard.ann, late, "Claim win"))
    assert "made no move" in note.text, "bob is late now, but that button was for ann's lateness"
    assert await yard.outcome() is None


async def test_time_that_is_given_is_a_whole_period_from_then(yard):
    board = await open_blockade(yard)
    await yard.wait(500)
    late = yard.now(board)
    assert (await yard.tap(yard.bob, board, "Give time")).deadline == 800
    await yard.together((yard.bob, late, "Claim win"), (yard.bob, late, "Give time"))
    await yard.wait(599)
    assert await yard.outcome() is None
    await yard.wait(1)
    assert (await yard.outcome())["winners"] == [2]


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("game", ["blockade", "sales"])
async def test_a_move_and_a_claim_together_give_one_result(yard, game, order):
    if game == "blockade":
        board = await open_blockade(yard, stake=5)
    else:
        board = await tap_on(yard, await yard.start("sales", stake=5), *LAID)
    before = len(await yard.actions())
    await yard.wait(300)
    late = yard.now(board)
    await yard.together(*[(yard.ann, late, "East"), (yard.bob, late, "Claim win")][::order])
    assert [a for a in (await yard.actions())[before:] if a[0] == "1"] in (["1 e"], ["1 timeout"])


@pytest.mark.parametrize("resigns", [False, True])
async def test_what_comes_in_while_the_bot_is_claiming_stands(yard, monkeypatch, resigns):
    await tap_on(yard, await yard.start("sales", stake=5), *LAID)
    end_overdue = Deadlines.end_overdue

    async def just_too_late(deadlines, match, board):
        if resigns:
            await yard.core.get(Turns).resign(1, yard.bob.id, 5)
        else:
            await yard.core.get(Turns).move(1, yard.ann.id, match.stored.prompt, [Direction.EAST])
        return await end_overdue(deadlines, match, board)

    monkeypatch.setattr(Deadlines, "end_overdue", just_too_late)
    yard.dice.rolls = [1]
    await yard.wait(600)
    assert (await yard.actions())[8:] == (["2 resign"] if resigns else ["1 e", "roll 1"])
    assert ("**ann** wins" if resigns else "rolled 1") in yard.board().text


async def test_two_claims_together_pay_once(yard):
    board = await open_blockade(yard, stake=10)
    await yard.wait(300)
    await yard.together(*[(yard.bob, yard.now(board), "Claim win")] * 2)
    assert await yard.crowns(yard.ann, yard.bob) == [700, 1300]


async def test_a_claim_drops_every_late_player_in_seat_order_and_the_rest_go_on(yard):
    board = await start_lobby(yard, 4, moves="morra", stake=10)
    await yard.type_dm(yard.dan, "3 7")
    await yard.type_dm(yard.bob, "1 9")
    await yard.wait(300)
    assert not CLAIMS & set(yard.dm(yard.ann).labels)
    await yard.tap(yard.dan, yard.dm(yard.dan), "Claim and go on")
    assert (await yard.actions())[16:] == ["1 timeout", "3 timeout"]
    shown = yard.now(board)
    assert "**ann** and **cat** ran out of time. The others go on, and all throw" in shown.text
    assert shown.deadline == 600
    assert "how many fingers" in yard.dm(yard.bob).text
    assert "You are out" in yard.dms(yard.ann)[0].text


async def test_when_everyone_is_late_nobody_can_claim_and_the_game_is_void(yard):
    board = await start_morra(yard, stake=10)
    await yard.wait(300)
    assert not CLAIMS & {*yard.now(board).labels, *yard.dm(yard.ann).labels}
    assert "with no winner" in yard.now(board).text
    await yard.wait(300)
    assert (await yard.actions())[-1] == "void"
    assert "everyone ran out of time" in yard.now(board).text
    assert await yard.crowns(yard.ann, yard.bob) == [1000, 1000]


async def test_a_late_hand_makes_its_player_one_of_the_others(yard):
    await start_morra(yard)
    await yard.wait(300)
    guesses = await yard.tap(yard.bob, yard.dm(yard.bob), "4 fingers")
    await yard.type_dm(yard.ann, "3 7")
    assert yard.now(guesses).labels == guesses.labels
    await yard.tap(yard.ann, yard.dm(yard.ann), "Claim win")
    assert (await yard.actions())[8:] == ["2 timeout"]


async def test_someone_else_dropping_out_does_not_renew_the_movers_time(yard):
    board = await start_lobby(yard, 3, stake=1, one_leg=True)
    await yard.wait(100)
    await yard.tap(yard.cat, await yard.tap(yard.cat, board, "foot down"), "Resign")
    assert yard.now(board).deadline == 300


@pytest.mark.parametrize("fails_from", ["the move", "the ping", "the deadline", "the claim"])
async def test_a_turn_that_discord_failed_in_has_its_whole_time_afterwards(yard, fails_from):
    board = await open_blockade(yard, stake=10)
    if fails_from != "the move":
        await type_out(yard, "1 e", "1 c1")
        await yard.wait({"the ping": 30, "the deadline": 200, "the claim": 500}[fails_from])
    yard.env.inject_error("*", "/channels/*", status=503, times=None)
    if fails_from == "the move":
        await type_out(yard, "1 e", "1 c1")
    await yard.wait(700)
    yard.env.backend.faults.clear()
    await yard.wait(240)
    assert f"{yard.bob.mention}, your turn" in yard.now(board).text
    assert not CLAIMS & set(yard.now(board).labels)
    assert len(yard.pings(yard.bob)) == 1
    await yard.wait(420)
    assert (await yard.actions())[-1] == "2 timeout"


@pytest.mark.parametrize("in_bulk", [False, True])
async def test_a_deleted_board_is_back_before_its_clock_runs_on(yard, in_bulk):
    board = await open_blockade(yard)
    if in_bulk:
        chat = await yard.dan.send(yard.channel, "spam")
        yard.env.backend.bulk_delete_messages(yard.channel.id, [board.id, chat.id])
    else:
        yard.env.backend.delete_message(yard.channel.id, board.id)
    await yard.settle()
    assert (yard.board().id > board.id, yard.board().png) == (True, board.png)


async def test_a_deleted_challenge_is_closed_and_not_posted_again(yard):
    challenge = await yard.slash(yard.ann, "blockade")
    yard.env.backend.delete_message(yard.channel.id, challenge.id)
    await yard.settle()
    assert "No game is running" in (await yard.slash(yard.ann, "games")).text
    await yard.wait(900)
    assert yard.public() == []


async def test_a_half_made_move_outlasts_the_deadline_and_an_offer(yard):
    board = await open_blockade(yard)
    await yard.tap(yard.ann, board, "East", "f")
    await yard.wait(300)
    await yard.tap(yard.bob, board, "Call it off")
    assert {"f1", "Claim win"} <= set(yard.now(board).labels)
    await yard.tap(yard.ann, board, "Back")
    await yard.tap(yard.bob, board, "Give time")
    assert "f" in yard.now(board).labels


async def test_nobody_loses_on_time_where_the_board_can_no_longer_be_shown(yard):
    await open_blockade(yard, stake=10)
    yard.env.inject_error("*", "/channels/*", status=403, code=50001, times=None)
    await yard.wait(600)
    assert (await yard.outcome())["reason"] == "void"
    assert await yard.crowns(yard.ann, yard.bob) == [1000, 1000]


@pytest.mark.parametrize("gone", ["channel", "server"])
async def test_games_whose_place_is_gone_are_void_at_once(yard, gone):
    await start_morra(yard, stake=10)
    await yard.start("sales", yard.cat, yard.dan, yard.guild.create_text_channel("porch"), stake=1)
    if gone == "channel":
        yard.env.backend.delete_channel(yard.channel.id)
    else:
        yard.env.backend.remove_guild(yard.guild.id)
    await yard.settle()
    assert "no longer post in the game's channel" in yard.dm(yard.ann).text
    assert (await yard.audit()).held == (2 if gone == "channel" else 0)


@pytest.mark.parametrize(("clock", "seconds"), [("1 minute", 900), ("1 hour", 3600)])
async def test_an_unanswered_challenge_expires(yard, clock, seconds):
    challenge = await yard.slash(yard.ann, "blockade", opponent=yard.bob, stake=10, clock=clock)
    assert challenge.deadline == seconds
    await yard.wait(seconds - 1)
    assert yard.now(challenge) == challenge
    await yard.wait(1)
    assert "expired" in yard.now(challenge).text
    assert yard.now(challenge).labels == ["Play the computer"]
    assert "closed" in (await yard.together((yard.bob, challenge, "Accept")))[0].text
    assert await yard.records() == []


async def test_a_fast_game_is_timed_beside_a_slow_one(yard):
    await yard.start("blockade", yard.cat, yard.dan, clock="1 hour")
    await yard.wait(100)
    await open_blockade(yard, clock="1 minute")
    await yard.wait(120)
    assert [bool(record["outcome"]) for record in await yard.records()] == [False, True]


async def test_with_nothing_running_no_timer_is_left(yard):
    await yard.start("blockade")
    await yard.wait(600 + DELETE_AFTER_SECONDS)
    assert not [each for each in yard.env._work.callbacks if not each.handle.cancelled()]
