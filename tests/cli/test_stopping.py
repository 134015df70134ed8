"""Stopping the real process in the middle of things."""

import asyncio
import re
import signal

import pytest

from tests.support.moves import start_morra

pytestmark = pytest.mark.slow


async def stopping(remote, how=signal.SIGTERM):
    remote.bot.send_signal(how)
    await remote.until(lambda: "stopping" in remote.log.read_text())


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT, signal.SIGHUP])
async def test_a_move_in_flight_reaches_every_message_before_the_exit(remote, how):
    await remote.start_bot()
    await start_morra(remote)
    await remote.tap(remote.ann, remote.dm(remote.ann), "3 fingers", "7 total")
    await remote.tap(remote.bob, remote.dm(remote.bob), "4 fingers")
    answer = remote.stand_in.hold("/callback")
    tapping = asyncio.ensure_future(remote.tap(remote.bob, remote.dm(remote.bob), "5 total"))
    await remote.until(lambda: not remote.stand_in.held)

    await stopping(remote, how)
    remote.bot.send_signal(how)
    assert "The total was 7" not in remote.board().text
    answer.set()
    await tapping

    assert await remote.bot.wait() == 0
    for shown in (remote.board(), remote.dm(remote.ann), remote.dm(remote.bob)):
        assert "The total was 7" in shown.text


async def test_a_clean_stop_leaves_the_database_as_one_file(remote):
    await remote.start_bot()
    await remote.start("blockade")
    await remote.stop_bot()
    assert not remote.path.with_name("yard.db-wal").exists()
    lines = remote.log.read_text().splitlines()
    assert lines[-1].endswith("stopped")
    assert all(re.match(r"\d{4}-\d\d-\d\d [\d:,]+ INFO bot\.", line) for line in lines)


async def test_whoever_comes_meanwhile_is_told_and_a_hung_request_is_not_waited_for(remote):
    await remote.start_bot()
    board = await remote.start("blockade")
    other = await remote.start("blockade", remote.cat, remote.dan)
    remote.stand_in.hold("/channels")
    tapping = asyncio.ensure_future(remote.slash(remote.ann, "move", move="e"))
    await remote.until(lambda: not remote.stand_in.held)
    tapping.cancel()
    await stopping(remote)

    remote.settle = lambda: asyncio.sleep(0)
    await remote.tap(remote.cat, other, "East")
    await remote.slash(remote.cat, "move", move="e")
    await remote.cat.send_dm("3 7")
    assert await remote.bot.wait() == 0
    told = [*remote.messages()[-2:], *remote.dms(remote.cat)]
    assert ["being restarted" in each.text for each in told] == [True] * 3
    assert [each["actions"] for each in await remote.records()] == [["1 e"], []]
    assert "cut short" in remote.log.read_text()

    del remote.settle
    await remote.start_bot()
    assert "stepped east" in remote.now(board).text


async def test_a_stop_before_discord_has_answered_is_clean(remote):
    remote.stand_in.hold("/users/@me")
    remote.bot = await remote.spawn("run")
    await remote.until(lambda: not remote.stand_in.held)
    remote.bot.terminate()
    _, log = await remote.bot.communicate()
    assert remote.bot.returncode == 0
    assert [line.split()[-1] for line in log.decode().splitlines()[1:]] == ["stopping", "stopped"]


async def test_a_stop_during_a_reconnection_is_not_lost(remote):
    await remote.start_bot()
    remote.stand_in.hold("/gateway")
    remote.stand_in.gateway.end_session()
    await remote.until(lambda: not remote.stand_in.held)
    async with asyncio.timeout(20):
        await remote.stop_bot()
