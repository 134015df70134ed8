"""A gateway that drops, resumes, repeats itself and delivers too late, with two shards."""

import asyncio
import os
from random import Random

import pytest

from tests.support.gateway import IDENTIFY, RESUME
from tests.support.moves import start_morra, tap_on
from tests.support.regulars import Regulars

pytestmark = pytest.mark.slow

SEED = int(os.environ.get("SEED", "1"))


async def test_whatever_the_gateway_does_every_game_is_finished_as_it_was_played(remote):
    dice, regulars, gateway = Random(SEED), Regulars(remote, SEED), remote.stand_in.gateway
    await remote.start_bot()
    gateway.copies = lambda: dice.choice([1, 1, 2, 3])
    troubles = [gateway.drop, gateway.ask_to_reconnect, gateway.end_session]
    async with regulars.playing():
        for trouble, shard in dice.sample([(t, shard) for t in troubles for shard in (0, 1)], 6):
            await asyncio.sleep(dice.uniform(0.2, 0.6))
            greetings = len(gateway.greetings)
            trouble(shard)
            await remote.until(lambda: len(gateway.greetings) > greetings)  # noqa: B023
    await regulars.finish()
    print(dict(await regulars.check_every_game()))
    assert {(op, shard) for op in (IDENTIFY, RESUME) for shard in (0, 1)} == {
        *gateway.greetings[2:]
    }


async def test_hands_come_on_the_first_shard_and_the_servers_taps_on_the_second(remote):
    await remote.start_bot()
    board = await start_morra(remote)
    await remote.tap(remote.ann, remote.dm(remote.ann), "3 fingers", "7 total")
    await remote.bob.send_dm("4 5")
    await remote.until(lambda: "The total was 7" in remote.now(board).text)

    for shard, session in remote.stand_in.gateway.sessions.items():
        asked = [each["d"] for each in session.events if each["t"] == "INTERACTION_CREATE"]
        assert {bool(each.get("guild_id")) for each in asked} == {bool(shard)}


async def test_a_tap_while_the_line_is_down_is_made_when_the_session_resumes(remote):
    await remote.start_bot()
    board = await remote.start("blockade")
    remote.stand_in.gateway.drop(1)
    await tap_on(remote, board, "1 e")
    assert await remote.actions() == ["1 e"]
    assert remote.stand_in.gateway.greetings[-1] == (RESUME, 1)


async def test_a_session_is_still_resumed_after_a_try_that_is_hung_up_on(remote):
    await remote.start_bot()
    board, gateway = await remote.start("blockade"), remote.stand_in.gateway
    gateway.bad_starts = ["hang up"]
    gateway.drop(1)
    await tap_on(remote, board, "1 e")
    assert (await remote.actions(), gateway.greetings[2:]) == (["1 e"], [(RESUME, 1)])


async def test_it_outlasts_a_gateway_that_keeps_hanging_up(remote):
    await remote.start_bot()
    board, gateway = await remote.start("blockade"), remote.stand_in.gateway
    gateway.bad_starts = ["refuse", "hang up", "refuse", "hang up"]
    gateway.drop(1)
    await remote.until(lambda: len(gateway.greetings) > 2)
    await tap_on(remote, board, "1 e")
    assert (await remote.actions(), gateway.bad_starts) == (["1 e"], [])


async def test_what_is_delivered_twice_is_done_and_answered_once(remote):
    await remote.start_bot()
    remote.stand_in.gateway.copies = lambda: 2
    await start_morra(remote, stake=5)
    await remote.slash(remote.cat, "crowns give", member=remote.dan, amount=7)
    told = len(remote.dms(remote.ann))
    await remote.ann.send_dm("3 7")
    await remote.until(lambda: len(remote.dms(remote.ann)) > told)
    await remote.stop_bot()

    answers = [path for _, path in remote.stand_in.requests if path.endswith("/callback")]
    assert len(answers) == len(set(answers))
    assert len(remote.dms(remote.ann)) == told + 1
    assert await remote.crowns(remote.cat, remote.dan) == [993, 1007]


async def too_late(remote, act):
    """Delivered after Discord has told the member that it failed."""
    gateway = remote.stand_in.gateway
    gateway.copies, remote.lost_answers = lambda: 0, 1
    await act
    gateway.copies, since = lambda: 1, len(remote.stand_in.requests)
    remote.deliver_again()
    remote.stand_in.expire_the_last_interaction()
    await remote.until(lambda: "code 10062" in remote.log.read_text())
    return since


async def test_an_expired_tap_moves_the_board_and_its_repeat_moves_nothing(remote):
    await remote.start_bot()
    board = await remote.start("blockade")
    since = await too_late(remote, remote.together((remote.ann, board, "East")))
    await remote.settle()
    assert "stepped east" in remote.now(board).text
    assert [method for method, _ in remote.stand_in.requests[since:]] == ["POST", "PATCH"]

    await remote.together((remote.ann, board, "East"))
    assert await remote.actions() == ["1 e"]


@pytest.mark.parametrize("name", ["move", "crowns give", "admin grant"])
async def test_an_expired_command_does_nothing_since_the_member_will_send_it_again(remote, name):
    by, options = {
        "move": (remote.ann, {"move": "e"}),
        "crowns give": (remote.ann, {"member": remote.bob, "amount": 7}),
        "admin grant": (remote.eve, {"member": remote.bob, "amount": 7}),
    }[name]
    await remote.start_bot()
    await remote.start("blockade")
    await too_late(remote, remote.slash(by, name, **options))
    assert (await remote.actions(), await remote.crowns(remote.bob)) == ([], [1000])

    await remote.slash(by, name, **options)
    once = (["1 e"], [1000]) if name == "move" else ([], [1007])
    assert (await remote.actions(), await remote.crowns(remote.bob)) == once
