"""A disk that takes no more, and a database that another program has locked."""

import asyncio
import resource
import sqlite3
import sys
from contextlib import closing, contextmanager

import pytest

from tests.support.moves import open_blockade, tap_on, win
from tests.support.regulars import Regulars

pytestmark = pytest.mark.slow


@contextmanager
def full_disk(remote, room=0):
    """The kernel refuses to let the bot's write-ahead log grow by more than `room` bytes."""
    if sys.platform != "linux":
        pytest.skip("only Linux can set another process's limits")
    size = remote.path.with_name("yard.db-wal").stat().st_size + room
    resource.prlimit(remote.bot.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))
    yield
    resource.prlimit(remote.bot.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)


@contextmanager
def locked(remote):
    with closing(sqlite3.connect(remote.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@pytest.fixture(autouse=True)
def refusals_are_logged(remote):
    remote.expected_errors = ["the database refused a request"]


@pytest.mark.parametrize("trouble", [full_disk, locked])
async def test_the_player_is_told_that_the_move_was_not_made(remote, trouble):
    await remote.start_bot()
    board = await open_blockade(remote, stake=3)
    question = await remote.slash(remote.bob, "resign")
    before = await remote.actions(), await remote.balances()

    with trouble(remote):
        for player, seen, label in [(remote.ann, board, "East"), (remote.bob, question, "Resign")]:
            last = remote.messages()[-1].id
            await remote.tap(player, seen, label)
            await remote.until(lambda: remote.messages()[-1].id > last)  # noqa: B023
            told = remote.messages()[-1]
            assert told.private
            assert "could not save that, so nothing has changed" in told.text
        assert (
            "crowns" in (await remote.slash(remote.cat, "crowns balance", member=remote.ann)).text
        )
    assert (await remote.actions(), await remote.balances()) == before
    assert remote.now(board).text == board.text

    await tap_on(remote, board, "1 e")
    await remote.tap(remote.bob, question, "Resign")
    assert (await remote.actions())[-2:] == ["1 e", "2 resign"]


async def test_a_disk_that_fills_in_the_middle_of_things_loses_nothing(remote):
    regulars = Regulars(remote, 1)
    await remote.start_bot()

    def refusals():
        return remote.log.read_text().count("the database refused")

    async with regulars.playing():
        for room in (30_000, 170_000, 410_000, 290_000):
            with full_disk(remote, room):
                before = refusals()
                await remote.until(lambda: refusals() > before + 3)  # noqa: B023
            await asyncio.sleep(0.1)
        with full_disk(remote):
            await asyncio.sleep(0.5)
        await remote.kill_bot()
    await remote.start_bot()
    await regulars.check_what_was_seen_is_stored()
    await regulars.finish()
    print(dict(await regulars.check_every_game()))


async def test_look_ups_go_on_working_on_a_full_disk(remote):
    await remote.start_bot()
    await win(remote, remote.ann, remote.bob, stake=10)
    with full_disk(remote):
        for member, command, words in [
            (remote.cat, "leaderboard", "2 members"),
            (remote.cat, "crowns balance", "to spend"),
            (remote.dan, "profile", "no finished game"),
            (remote.ann, "crowns history", "1,010"),
            (remote.ann, "games", "No game"),
            (remote.ann, "privacy export", "all that I store"),
            (remote.eve, "admin settings", "Starting balance"),
            (remote.eve, "admin log", "empty"),
        ]:
            assert words in (await remote.slash(member, command)).text
        assert "could not save" in (await remote.slash(remote.cat, "crowns daily")).text
