"""Requests that are limited, fail, crawl or are cut off."""

import asyncio
import os
from collections import Counter
from random import Random

import pytest

from tests.support.moves import open_blockade, start_morra, tap_on, tap_out
from tests.support.regulars import Regulars
from tests.support.stand_in import Fault

pytestmark = pytest.mark.slow

SEED = int(os.environ.get("SEED", "1"))


def once(remote, part, *faults):
    """The next requests with that in their path meet these."""
    left = list(faults)
    remote.stand_in.intercept = lambda method, path: left.pop(0) if part in path and left else None
    return left


def by_id(remote, since=0):
    return [each for each in remote.stand_in.requests[since:] if each[1].startswith("/channels")]


async def test_whatever_befalls_any_request_every_game_is_finished_as_it_was_played(remote):
    dice, regulars, met = Random(SEED), Regulars(remote, SEED), Counter()

    def one_in_five(method, path):
        if dice.random() >= 0.2:
            return None
        # Among the least met, or the last kind could be minutes in coming.
        route = path.split("/")[1]
        fault = min(dice.sample(list(Fault), len(Fault)), key=lambda each: met[each, route])
        met[fault, route] += 1
        return fault

    await remote.start_bot()
    remote.stand_in.intercept = one_in_five
    kinds = [(fault, route) for fault in Fault for route in ("interactions", "channels")]
    async with regulars.playing():
        await remote.until(lambda: all(met[kind] for kind in kinds) and len(regulars.seen_over) > 5)
    await regulars.finish()
    print(dict(await regulars.check_every_game()))


@pytest.mark.parametrize("fault", [Fault.DROPPED, Fault.DROPPED_AFTER, Fault.ERROR_AFTER])
async def test_an_answer_that_is_cut_off_arrives_once(remote, fault):
    await remote.start_bot()
    left = once(remote, "/callback", fault)
    await remote.slash(remote.ann, "blockade", opponent=remote.bob)
    (challenge,) = remote.messages()
    board = await remote.tap(remote.bob, challenge, "Accept")
    assert not left
    await remote.until(lambda: not remote.now(challenge).buttons)

    since, left = len(remote.stand_in.requests), once(remote, "/callback", fault)
    await tap_on(remote, board, "1 e")
    assert "stepped east" in remote.now(board).text
    assert (left, by_id(remote, since), len(remote.messages())) == ([], [], 2)


async def test_a_new_board_whose_receipt_is_lost_is_posted_once(remote):
    await remote.start_bot()
    board = await remote.start("blockade")
    messages = f"/channels/{board.channel_id}/messages"
    left = once(remote, messages, None, Fault.DROPPED_AFTER, Fault.SILENT_AFTER)
    remote.env.backend.delete_message(board.channel_id, board.id)
    await remote.until(lambda: not left)
    await remote.until(lambda: ("DELETE", f"{messages}/{board.id}") in remote.stand_in.requests)

    await tap_on(remote, remote.board(), "1 e")
    assert [bool(each.png) for each in remote.messages()] == [False, True]


async def test_boards_catch_up_by_themselves_when_discord_is_back(remote):
    await remote.start_bot()
    board = await start_morra(remote)
    await remote.tap(remote.ann, remote.dm(remote.ann), "3 fingers", "7 total")
    await remote.tap(remote.bob, remote.dm(remote.bob), "4 fingers")
    remote.stand_in.intercept, remote.lost_answers = lambda *_: Fault.UNAVAILABLE, None
    last = remote.dm(remote.bob)
    remote.press(remote.bob, last, last.custom_id("5 total"))
    await remote.until(lambda: remote.log.read_text().count("to be tried again") > 5)
    assert "The total was 7" not in remote.now(board).text

    remote.stand_in.intercept = None
    await remote.settle()
    for shown in (remote.board(), remote.dm(remote.ann), remote.dm(remote.bob)):
        assert "The total was 7" in shown.text


async def test_a_permanent_refusal_is_not_tried_again(remote):
    await remote.start_bot()
    dms = f"/channels/{remote.ann.user.dm_channel.id}/messages"
    remote.env.inject_error("POST", dms, status=403, code=50007, times=None)
    board = await start_morra(remote)
    edits = f"/channels/{board.channel_id}/messages/{board.id}"
    remote.env.inject_error("PATCH", edits, status=403, code=50001, times=None)
    since = len(remote.stand_in.requests)
    await remote.tap(remote.bob, remote.dm(remote.bob), "4 fingers", "5 total", "Call it off")

    await asyncio.sleep(1.5)  # past the first retry
    await remote.stop_bot()
    await remote.start_bot()
    assert remote.stand_in.requests[since:].count(("PATCH", edits)) == 1
    assert remote.stand_in.requests.count(("POST", dms)) == 1


@pytest.mark.parametrize("fault", [Fault.FIREWALL, Fault.ALL_RATE_LIMITED])
async def test_while_every_request_would_be_refused_none_is_sent(remote, fault):
    await remote.start_bot()
    board = await start_morra(remote)
    remote.stand_in.retry_after = 35
    once(remote, "/channels", fault)
    remote.lost_answers, settle, remote.settle = None, remote.settle, lambda: asyncio.sleep(0.1)
    await remote.slash(remote.ann, "move", move="3 7")
    await remote.until(lambda: "none is sent for 35 s" in remote.log.read_text())
    await asyncio.sleep(0.2)
    since = len(remote.stand_in.requests)
    await remote.slash(remote.bob, "move", move="4 5")
    await asyncio.sleep(1)
    assert by_id(remote, since) == []

    await settle()
    assert "The total was 7" in remote.now(board).text


async def test_giving_up_on_a_thread_during_a_global_rate_limit_stops_no_later_request(remote):
    await remote.start_bot()
    remote.stand_in.retry_after = 12
    once(remote, "/threads", Fault.ALL_RATE_LIMITED)
    await remote.start("blockade", clock="1 day")
    await remote.until(lambda: any(each.png for each in remote.public()))
    await remote.slash(remote.ann, "move", move="e")
    assert "stepped east" in remote.board().text
    assert remote.channel.threads == []


async def test_a_gift_that_cannot_be_acknowledged_is_not_made(remote):
    await remote.start_bot()
    left = once(remote, "/callback", *[Fault.DROPPED] * 2)
    told = await remote.slash(remote.ann, "crowns give", member=remote.bob, amount=7)
    assert (left, "nothing has changed" in told.text) == ([], True)
    await remote.slash(remote.ann, "crowns give", member=remote.bob, amount=7)
    assert await remote.crowns(remote.ann, remote.bob) == [993, 1007]


async def test_a_hand_typed_again_for_want_of_an_answer_is_not_thrown_in_the_next_round(remote):
    await remote.start_bot()
    await start_morra(remote)
    await remote.slash(remote.bob, "move", move="4 5")
    remote.stand_in.intercept = lambda *_: Fault.UNAVAILABLE
    for tries in (1, 2):
        await remote.ann.send_dm("3 4")
        await remote.until(lambda: remote.log.read_text().count("answer to a DM") == tries)  # noqa: B023
    assert remote.log.read_text().count("1 hand") + remote.log.read_text().count("2 hand") == 2

    remote.stand_in.intercept = None
    await remote.settle()
    assert "The total was 7" in remote.dm(remote.ann).text


async def test_a_board_that_moves_down_is_posted_once_though_its_receipt_is_lost(remote):
    await remote.start_bot()
    board = await tap_on(remote, await remote.start("blockade"), "1 e")
    await remote.chat(5)
    left = once(remote, "/channels", Fault.DROPPED_AFTER)
    await tap_out(remote, ["1 a1"], lambda _: board)
    await remote.until(lambda: board.id not in [each.id for each in remote.public()])
    assert (left, [bool(each.png) for each in remote.public()].count(True)) == ([], 1)


async def test_when_answers_keep_failing_the_board_does_not_wait_for_them(remote):
    remote.haste = 1
    await remote.start_bot()
    await remote.start("blockade")
    remote.lost_answers = None
    remote.stand_in.intercept = lambda _, path: Fault.ERROR if "/callback" in path else None
    board, since = remote.board(), len(remote.stand_in.requests)
    remote.press(remote.ann, board, board.custom_id("East"))
    await remote.until(lambda: by_id(remote, since))
    assert remote.stand_in.requests[since:].index(by_id(remote, since)[0]) < 5  # discord.py tries 5
    remote.stand_in.intercept = None


async def test_a_tap_on_a_board_is_one_request_and_in_morra_one_more_for_each_other_message(remote):
    await remote.start_bot()
    board = await open_blockade(remote)
    since = len(remote.stand_in.requests)
    await tap_on(remote, board, "1 e", "1 c1")
    assert [path.split("/")[-1] for _, path in remote.stand_in.requests[since:]] == ["callback"] * 3

    lawn = remote.guild.create_text_channel("lawn")
    await start_morra(remote, lawn)
    for player, label, others in [
        (remote.ann, "3 fingers", 0),
        (remote.ann, "7 total", 0),
        (remote.bob, "4 fingers", 0),
        (remote.bob, "5 total", 2),
    ]:
        shown = [remote.board(lawn), remote.dm(remote.ann), remote.dm(remote.bob)]
        since = len(remote.stand_in.requests)
        await remote.tap(player, remote.dm(player), label)
        changed = sum(each.text != remote.now(each).text for each in shown)
        assert len(remote.stand_in.requests) - since == changed == 1 + others


@pytest.mark.parametrize(("left", "threads"), [(50, 4), (2, 2)])
async def test_threads_are_made_until_their_bucket_is_really_empty(remote, left, threads):
    remote.stand_in.threads_left = left
    await remote.start_bot()
    for number in range(4):
        first, second = remote.member(f"a{number}"), remote.member(f"b{number}")
        await remote.start("blockade", first, second, clock="1 day")
    assert len(remote.channel.threads) == threads
    assert len([path for _, path in remote.stand_in.requests if "/threads" in path]) == threads
    assert len([each for each in remote.public() if each.png]) == 4 - threads


async def test_a_long_rate_limit_on_an_answer_does_not_hold_up_the_game(remote):
    await remote.start_bot()
    board = await remote.start("blockade")
    remote.stand_in.retry_after, remote.lost_answers = 3600, None
    remote.stand_in.intercept = lambda _, path: Fault.RATE_LIMITED if "/callback" in path else None
    remote.press(remote.ann, board, board.custom_id("East"))
    await remote.until(lambda: "stepped east" in remote.now(board).text)
    remote.stand_in.intercept = None
    remote.press(remote.ann, board, remote.now(board).custom_id("f"))
    await remote.until(lambda: "f5" in remote.now(board).labels)


async def test_a_challenge_whose_answer_was_deferred_is_posted_once(remote):
    await remote.start_bot(PATIENCE_SECONDS=0)
    posts = []

    def lose_the_first_receipt(method, path):
        posts.extend([path] * (method == "POST" and "/callback" not in path))
        return Fault.DROPPED_AFTER if method == "POST" and posts == [path] else None

    remote.stand_in.intercept = lose_the_first_receipt
    await remote.slash(remote.ann, "blockade", opponent=remote.bob)
    assert len(posts) == 2
    (challenge,) = remote.public()
    assert challenge.pinged == [remote.bob.id]
