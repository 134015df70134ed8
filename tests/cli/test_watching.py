"""`chalkyard status`, the daily backup and the metrics, beside the real process."""

import asyncio
import json
import socket
import time

import aiohttp
import pytest
from prometheus_client.parser import text_string_to_metric_families

from bot import __version__
from bot.core.db.opening import only_bot
from bot.core.status_file import STALE_SECONDS, Status, read_status, write_status
from tests.support.command_line import one_sentence
from tests.support.moves import open_blockade, start_morra, tap_on, tap_out
from tests.support.sql import old_file


@pytest.fixture
def status(process, remote):
    async def status():
        done = await asyncio.to_thread(process, "status", "--json", CHALKYARD_DB=remote.path)
        found = json.loads(done.stdout)
        assert done.returncode == int(not (found["running"] and found["connected"]))
        return found

    return status


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


async def get(port, path):
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}/{path}") as response:
        return response.status, await response.text()


def test_with_no_database_it_says_so_and_makes_nothing(chalkyard, tmp_path):
    done = chalkyard("status")
    assert (done.returncode, list(tmp_path.iterdir())) == (1, [])
    assert "is not running" in done.stdout
    assert "no readable database" in done.stdout
    found = json.loads(chalkyard("status", "--json").stdout)
    assert [found[key] for key in ("running", "connected", "games")] == [False, False, 0]


def test_a_bot_that_has_stopped_reporting_is_not_well(chalkyard, tmp_path):
    path = old_file(tmp_path / "chalkyard.db", 1, {})
    with only_bot(path):
        write_status(path, Status(connected=True, version="9.9"))
        done = chalkyard("status")
        assert (done.returncode, "Chalkyard 9.9 is running" in done.stdout) == (0, True)
        write_status(path, Status(connected=True, at=time.time() - STALE_SECONDS - 1))
        done = chalkyard("status")
    assert (done.returncode, "no bot has reported" in done.stdout) == (1, True)
    assert "Unfinished games: 2." in done.stdout


@pytest.mark.slow
async def test_it_follows_the_bot_through_a_start_an_outage_and_a_kill(remote, status, process):
    await remote.start_bot()
    await open_blockade(remote)
    await remote.slash(remote.cat, "sales")
    found = await status()
    assert [found[k] for k in ("connected", "version", "games")] == [True, __version__, 1]
    (backup,) = remote.path.with_name("backups").iterdir()
    assert (bool(found["last_backup"]), found["backup_failure"]) == (True, None)
    done = await asyncio.to_thread(process, "restore", backup, "--yes", CHALKYARD_DB=remote.path)
    assert "stop it" in one_sentence(done.returncode, done.stderr)

    reconnecting = remote.stand_in.hold("/gateway")
    remote.stand_in.gateway.drop()
    await remote.until(lambda: not read_status(remote.path).connected)
    assert [(await status())[k] for k in ("running", "connected")] == [True, False]
    reconnecting.set()
    await remote.until(lambda: read_status(remote.path).connected)
    await remote.kill_bot()
    assert [(await status())[k] for k in ("running", "connected", "games")] == [False, False, 1]


@pytest.mark.slow
async def test_a_backup_that_fails_is_logged_and_shown_and_games_go_on(remote, status):
    remote.expected_errors, port = ["the daily backup failed"], free_port()
    remote.path.with_name("backups").write_text("in the way")
    await remote.start_bot(CHALKYARD_METRICS=port)
    await open_blockade(remote)
    found = await status()
    assert (found["connected"], "CHALKYARD_BACKUPS" in found["backup_failure"]) == (True, True)
    assert "ERROR" in remote.log.read_text()
    assert "chalkyard_backup_failed 1.0" in (await get(port, "metrics"))[1]


@pytest.mark.slow
async def test_backups_can_be_off_and_metrics_are_unless_asked_for(remote):
    await remote.start_bot(CHALKYARD_BACKUPS="OFF", PYTHONPROFILEIMPORTTIME=1)
    await tap_on(remote, await remote.start("blockade"), "1 e")
    await remote.stop_bot()
    assert not [each for each in remote.path.parent.iterdir() if each.is_dir()]
    log = remote.log.read_text()
    assert ("aiohttp" in log, "prometheus" in log) == (True, False)


@pytest.mark.slow
async def test_the_metrics_count_what_happens_and_name_nobody(remote):
    await remote.start_bot(CHALKYARD_METRICS=(port := free_port()))
    await start_morra(remote)
    await tap_out(remote, ["1 4/9"], remote.dm)
    await remote.slash(remote.ann, "help")
    code, text = await get(port, "metrics")
    samples = [s for family in text_string_to_metric_families(text) for s in family.samples]
    values = {(s.name.removeprefix("chalkyard_"), *s.labels.values()): s.value for s in samples}
    assert values["interactions_total", "tap"] == values["answer_seconds_count", "tap"] == 3
    assert values["interactions_total", "command"] == 10
    assert [values[(name,)] for name in ("games", "connected", "servers")] == [1, 1, 1]
    assert values["discord_requests_total", "yes", "200"] > 5
    assert (values["workers", "drawing"], values["waiting", "requests"]) == (1, 0)
    assert abs(values[("last_backup_timestamp_seconds",)] - time.time()) < 600
    private = (remote.ann.id, remote.guild.id, remote.channel.id, '"ann', "4/9", "simcord")
    assert (code, [each for each in private if str(each) in text]) == (200, [])

    assert await get(port, "healthz") == (200, "connected\n")
    remote.stand_in.hold("/gateway")
    remote.stand_in.gateway.drop()
    await remote.until(lambda: not read_status(remote.path).connected)
    assert (await get(port, "healthz"))[0] == 503


@pytest.mark.slow
async def test_a_port_that_is_taken_stops_the_start_with_a_sentence(remote):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        bot = await remote.spawn("run", CHALKYARD_METRICS=f"127.0.0.1:{taken.getsockname()[1]}")
        errors = (await bot.communicate())[1].decode()
    assert (bot.returncode, "Traceback" in errors) == (1, False)
    assert errors.endswith("change CHALKYARD_METRICS.\n")
