import asyncio
import time

import pytest

from bot.core.discord import messages
from bot.features.boards.cog import showing
from tests.support.moves import resign, tap_on, type_out


async def slow_game(yard, **options):
    await yard.start("blockade", clock="1 day", **options)
    return yard.channel.threads[-1]


async def test_the_board_goes_into_the_thread_and_pings_both_players_into_it(yard):
    thread = await slow_game(yard)
    board, challenge = yard.board(thread), yard.public()[0]
    assert thread.name == "Blockade, game 1"
    assert sorted(board.pinged) == [yard.ann.id, yard.bob.id]
    assert (thread.mention in challenge.text, challenge.labels) == (True, [])
    assert thread.mention in (await yard.slash(yard.ann, "move", move="e")).text

    await yard.restart()
    await tap_on(yard, board, "1 e", "1 f5")
    await yard.wait(60)
    assert len(yard.pings(yard.bob, thread)) == 1


async def test_a_fast_game_gets_no_thread(yard):
    assert (await yard.start("blockade", clock="1 hour")).channel_id == yard.channel.id
    assert yard.channel.threads == []


async def test_without_the_permission_it_is_played_in_the_channel_and_none_is_tried(yard):
    board = await yard.start("blockade", channel=yard.threadless, clock="1 day")
    assert board.channel_id == yard.threadless.id
    assert not [request for request in yard.env.http_requests if "threads" in request.path]


@pytest.mark.parametrize(("status", "code"), [(403, 50013), (400, 160006), (503, 0)])
async def test_if_the_thread_cannot_be_made_the_game_is_played_in_the_channel(yard, status, code):
    yard.env.inject_error("POST", "/channels/*/threads", status=status, code=code, times=None)
    await tap_on(yard, await yard.start("blockade", clock="1 day"), "1 e")
    assert await yard.actions() == ["1 e"]
    assert (
        "You are already" in (await yard.start("blockade", yard.cat, yard.ann, clock="1 day")).text
    )


async def test_a_slow_game_begun_in_a_thread_stays_there(yard):
    thread = await slow_game(yard)
    board = await yard.start("sales", yard.cat, yard.dan, thread, clock="3 days")
    assert board.channel_id == thread.id


async def test_a_refused_start_leaves_no_thread(yard):
    challenge = await yard.slash(yard.ann, "sales", stake=600, clock="1 day")
    await yard.start("sales", yard.bob, yard.cat, stake=600)
    assert "have 400 to spend" in (await yard.tap(yard.bob, challenge, "Join")).text
    assert yard.channel.threads == []


async def test_two_who_join_together_make_one_thread_with_one_board(yard):
    challenge = await yard.slash(yard.ann, "blockade", clock="1 day")
    await yard.together((yard.bob, challenge, "Join"), (yard.cat, challenge, "Join"))
    (thread,) = yard.channel.threads
    assert len([message for message in yard.public(thread) if message.png]) == 1
    assert not [message for message in yard.public() if message.png]


async def test_a_thread_left_by_an_earlier_try_is_used(yard):
    challenge = await yard.slash(yard.ann, "blockade", clock="1 day")
    yard.env.backend.create_thread(yard.channel.id, "early", yard.cat.id, message_id=challenge.id)
    yard.env.inject_error("POST", "/channels/*/threads", status=400, code=160004)
    await yard.tap(yard.bob, challenge, "Join")
    assert yard.board(yard.channel.threads[0]).png


async def test_a_first_board_that_failed_reaches_the_thread_after_a_restart(yard):
    challenge = await yard.slash(yard.ann, "blockade", clock="1 day")
    yard.env.inject_error("POST", f"/channels/{challenge.id}/messages", status=503, times=2)
    await yard.tap(yard.bob, challenge, "Join")
    (thread,) = yard.channel.threads
    assert yard.public(thread) == []
    await yard.restart()
    assert len(yard.board(thread).pinged) == 2
    assert yard.now(challenge).labels == []


async def test_deleting_the_thread_voids_its_game_alone(yard):
    thread = await slow_game(yard, stake=10)
    await yard.start("sales", stake=1)
    yard.env.backend.delete_channel(thread.id)
    await yard.settle()
    assert (await yard.outcome(0))["reason"] == "void"
    assert (await yard.audit()).held == 2


@pytest.mark.parametrize(("label", "answer"), [("Rematch", "Accept"), ("Winner stays on", "Join")])
async def test_the_next_challenge_goes_to_the_channel_and_gets_its_own_thread(yard, label, answer):
    thread = await slow_game(yard)
    await type_out(yard, "1 e", "1 a1", "2 w", "2 b1", channel=thread)
    await resign(yard, yard.bob, thread)
    note = await yard.tap(yard.ann, yard.board(thread), label)
    challenge = yard.public()[-1]
    assert f"/{yard.channel.id}/{challenge.id}" in note.text
    await yard.tap(yard.bob, challenge, answer)
    assert [each.name for each in yard.channel.threads] == ["Blockade, game 1", "Blockade, game 2"]


async def test_a_game_whose_first_board_is_refused_is_void_at_once(yard):
    challenge = await yard.slash(yard.ann, "blockade", clock="3 days", stake=10)
    thread = f"/channels/{challenge.id}/messages"
    yard.env.inject_error("POST", thread, status=403, code=50013, times=None)
    await yard.tap(yard.bob, challenge, "Join")
    assert "Nobody wins" in yard.now(challenge).text
    assert await yard.crowns(yard.ann, yard.bob) == [1000, 1000]


async def test_a_challenge_that_kept_its_buttons_loses_them_though_its_game_is_in_a_thread(yard):
    challenge = await yard.slash(yard.ann, "blockade", clock="1 day")
    yard.env.inject_error("PATCH", "/channels/*", status=503)
    await yard.tap(yard.bob, challenge, "Join")
    await yard.tap(yard.cat, challenge, "Join")
    assert yard.now(challenge).labels == []


async def test_a_rematch_that_both_ask_for_at_once_gets_its_thread(yard, monkeypatch):
    async def slowly(screen):
        await asyncio.to_thread(time.sleep, 0.2)
        return await messages.draw(screen)

    thread = await slow_game(yard)
    await resign(yard, yard.ann, thread)
    monkeypatch.setattr(showing, "draw", slowly)
    await yard.together(*((each, yard.board(thread), "Rematch") for each in (yard.ann, yard.bob)))
    assert yard.board(yard.channel.threads[1]).png
