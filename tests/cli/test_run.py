"""`chalkyard run` as a real process, over real sockets, against the stand-in."""

import asyncio
import json
import re
import shutil
import sys
from pathlib import Path

import discord
import pytest

from tests.support.command_line import one_sentence
from tests.support.moves import start_morra, tap_on
from tests.support.solo import solo
from tests.support.sql import query
from tests.support.stand_in import TOKEN, Fault

pytestmark = pytest.mark.slow


async def refusal(remote, *arguments, **settings):
    process = await remote.spawn(*arguments, **settings)
    _, errors = await process.communicate()
    return one_sentence(process.returncode, re.sub(".* the database is .*", "", errors.decode()))


async def test_it_starts_shares_its_database_only_with_readers_and_stops(remote, process):
    await remote.start_bot()
    assert remote.stand_in.gateway.intents == discord.Intents(guilds=True, messages=True)
    assert set(remote.ann.available_commands(remote.channel)) >= {
        *("blockade", "sales", "move", "board", "resign", "games", "help", "rules", "replay"),
        *("leaderboard", "profile", "privacy export", "privacy delete"),
        *("crowns balance", "crowns daily", "crowns give", "crowns history"),
    }
    await tap_on(remote, await remote.start("blockade", stake=10), "1 e")

    assert "already running" in await refusal(remote, "run")
    exported = process("export", CHALKYARD_DB=remote.path)
    assert json.loads(exported.stdout)["actions"] == ["1 e"]
    assert json.loads(process("audit", "--json", CHALKYARD_DB=remote.path).stdout)["held"] == 600

    await remote.stop_bot()


async def test_killed_with_one_hand_thrown_the_posted_buttons_still_work(remote):
    await remote.start_bot()
    await start_morra(remote)
    await remote.tap(remote.ann, remote.dm(remote.ann), "3 fingers", "7 total")
    await remote.tap(remote.bob, remote.dm(remote.bob), "4 fingers")
    await remote.kill_bot()

    await remote.start_bot()
    await remote.tap(remote.bob, remote.dm(remote.bob), "5 total")
    assert "The total was 7" in remote.board().text
    assert "3/7" not in remote.log.read_text()


async def test_killed_between_storing_a_move_and_showing_it_the_board_catches_up(remote):
    await remote.start_bot()
    board = await tap_on(remote, await remote.start("blockade", stake=10), "1 e")
    await remote.tap(remote.ann, board, "f")

    remote.stand_in.intercept = lambda method, path: remote.bot.kill() or Fault.ERROR
    await remote.tap(remote.ann, board, "f5")
    await remote.bot.wait()
    remote.stand_in.intercept, remote.lost_answers = None, 1
    assert "f5" in remote.now(board).labels
    assert await remote.actions() == ["1 e", "1 f5"]

    await remote.start_bot()
    assert "bagball on f5" in remote.now(board).text
    await tap_on(remote, board, "2 w")
    assert await remote.actions() == ["1 e", "1 f5", "2 w"]


@pytest.mark.skipif(sys.platform != "linux", reason="it finds the workers in /proc")
async def test_killed_while_the_computer_thinks_it_leaves_no_worker_and_resumes(remote):
    await remote.start_bot()
    board = await tap_on(remote, await solo(remote, "blockade", level="hard"), "1 e")
    await remote.tap(remote.ann, board, "a")
    tapping = asyncio.ensure_future(remote.tap(remote.ann, board, "a1"))
    await until(lambda: len(remote.helpers()) == 2)  # one draws and one thinks
    commands = [Path(f"/proc/{pid}/cmdline") for pid in remote.helpers()]
    await remote.kill_bot()
    await tapping
    assert await remote.actions() == ["1 e", "1 a1"]
    await until(lambda: not any(each.exists() and each.read_bytes() for each in commands))

    await remote.start_bot()
    await until(lambda: "**Computer** stepped" in remote.board().text)
    await remote.stop_bot()


async def until(condition):
    async with asyncio.timeout(20):
        while not (found := condition()):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    return found


@pytest.mark.parametrize(
    ("arguments", "token", "cause"),
    [
        (["run"], "", "DISCORD_TOKEN is not set"),
        (["run"], "a.revoked.secret", "Discord rejected the token"),
        ([], "a.revoked.secret", "Discord rejected the token"),
        (["run"], "half a\nsecret", "a character that no token has"),
    ],
)
async def test_a_bad_token_gets_one_sentence(remote, arguments, token, cause):
    sentence = await refusal(remote, *arguments, DISCORD_TOKEN=token)
    assert cause in sentence
    assert "secret" not in sentence


async def test_a_database_that_cannot_be_used_gets_one_sentence(remote, tmp_path):
    (tmp_path / "notes.txt").write_text("not a database, but long enough to hold a header\n" * 9)
    for path, cause in [
        (tmp_path / "nowhere" / "yard.db", "is not a folder"),
        (tmp_path, "is a folder"),
        (tmp_path / "notes.txt", "file is not a database"),
    ]:
        sentence = await refusal(remote, "run", CHALKYARD_DB=path)
        assert cause in sentence
        assert "CHALKYARD_DB" in sentence


async def test_a_newer_releases_database_gets_one_sentence(remote):
    await remote.new_bot()
    await remote.core.aclose()
    query(remote.path, "PRAGMA user_version = 99")
    for command in ("run", "export", "audit"):
        assert "from a newer release" in await refusal(remote, command)


async def test_a_setting_that_is_not_understood_is_named(remote):
    assert "CHALKYARD_RATE_LIMITS" in await refusal(remote, "run", CHALKYARD_RATE_LIMITS="maybe")


async def test_a_backup_beside_a_crashed_databases_log_is_not_ruined(remote, process, tmp_path):
    await remote.start_bot()
    await remote.start("blockade")
    await remote.kill_bot()
    process("backup", "restored.db", CHALKYARD_DB=remote.path)
    before = (tmp_path / "restored.db").read_bytes()
    shutil.copy(f"{remote.path}-wal", tmp_path / "restored.db-wal")
    for command in (["run"], ["rerate"], ["audit"], ["backup", "mixture.db"]):
        done = await remote.spawn(*command, CHALKYARD_DB="restored.db")
        _, errors = await done.communicate()
        assert "restored.db-wal is left from" in one_sentence(done.returncode, errors.decode())
    assert (tmp_path / "restored.db").read_bytes() == before


async def test_the_bot_starts_from_a_file_saved_on_windows(remote):
    lines = f'DISCORD_TOKEN = "Bot {TOKEN}"\r\nCHALKYARD_TEST_SERVER={remote.guild.id} \r\n'
    (remote.path.parent / ".env").write_bytes(lines.encode("utf-8-sig"))
    await remote.start_bot(DISCORD_TOKEN="")
    assert list(remote.env.backend.commands) == [remote.guild.id]
    assert "Season Sales" in (await remote.slash(remote.ann, "help")).text
