"""The playground without a browser: what it prints, opens and leaves alone."""

import asyncio
import json
import socket
import subprocess
import sys
from pathlib import Path

import pytest
import yarl

from tests.support.command_line import environment, one_sentence, process_in
from tests.support.playground import open_playground, visiting

pytestmark = pytest.mark.slow


def listening(pid):
    """The addresses, as Linux writes them, on which a process takes connections."""
    own = {each.readlink().name for each in Path(f"/proc/{pid}/fd").iterdir()}
    tables = Path(f"/proc/{pid}/net").glob("tcp*")
    rows = [row.split() for table in tables for row in table.read_text().splitlines()[1:]]
    return [row[1] for row in rows if row[3] == "0A" and f"socket:[{row[9]}]" in own]


async def test_with_no_token_it_opens_in_the_browser_and_leaves_a_live_database_alone(
    yard, tmp_path
):
    await yard.start("blockade")
    folder = tmp_path / "operator"
    folder.mkdir()
    (folder / ".env").write_text(f"DISCORD_TOKEN=\nCHALKYARD_DB={yard.path}\n")
    opened, browser = tmp_path / "opened.txt", tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" > {opened}\n')
    browser.chmod(0o755)
    before = [each.read_bytes() for each in sorted(tmp_path.glob("yard.db*"))]

    async with open_playground(folder, BROWSER=browser) as running:
        assert "No DISCORD_TOKEN is set" in running.said
        assert 'tap a "Play" button' in running.said
        async with visiting(running.address) as (_, visit):
            assert await (await visit("yard")).click("computer: Blockade") == "settled"
        assert opened.read_text().strip() == running.address

    assert "game 1: blockade offered" in (folder / "log.txt").read_text()
    assert [each.read_bytes() for each in sorted(tmp_path.glob("yard.db*"))] == before
    assert {each.name for each in folder.iterdir()} == {".env", "log.txt", "scratch"}


@pytest.mark.skipif(sys.platform != "linux", reason="it finds the sockets in /proc")
async def test_it_listens_on_one_port_of_loopback_and_wants_the_addresss_secret(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        refused = process_in(tmp_path)("playground", "--port", port, "--no-browser")
    assert refused.returncode == 1
    assert f"Port {port} is taken" in refused.stderr.splitlines()[-1]
    assert "Traceback" not in refused.stderr

    arguments = "playground", "--port", port, "--no-browser"
    async with (
        open_playground(tmp_path, *arguments, BROWSER="touch opened %s") as running,
        visiting(running.address) as (session, _),
    ):
        assert listening(running.process.pid) == [f"0100007F:{port:04X}"]
        async with session.get("/") as page:
            assert yarl.URL(running.address).fragment.split(".")[0] not in await page.text()
        guess = {"X-Simcord-Capability": "guess.yard"}
        async with session.post("/api/pages", json={}, headers=guess) as answer:
            assert answer.status == 401
    assert not (tmp_path / "opened").exists()


async def test_windows_act_together_and_a_click_counts_only_on_the_buttons_that_were_seen(tmp_path):
    async with (
        open_playground(tmp_path, "playground", "--no-browser") as running,
        visiting(running.address) as (_, visit),
    ):
        one, other, dms = await visit("yard"), await visit("yard"), await visit("ann")
        together = one.click("computer: Blockade"), dms.act("send_message", content="hello")
        assert await asyncio.gather(*together) == ["settled", "settled"]
        assert await other.click("Rules") == "settled"

        await one.look()
        await other.look()
        assert await one.click("East") == "settled"
        # Where it saw North there is now a column.
        assert await other.click("North") == "rejected"


def test_without_its_extra_it_says_how_to_get_it(tmp_path):
    program = "import sys; sys.modules['simcord'] = None; from bot.cli import main; main()"
    command = [sys.executable, "-c", program, "playground"]
    done = subprocess.run(command, cwd=tmp_path, env=environment(), capture_output=True, text=True)
    assert 'pip install ".[playground]"' in one_sentence(done.returncode, done.stderr)


TAKEN = [
    ("/crowns give @bob 25", "25 crowns"),
    ("/CROWNS  give 007 Member: Cat", "7 crowns"),
    ("/crowns give @The Yard Owner 9", "9 crowns"),
    ("/leaderboard period:This week", "This week"),
    ("/leaderboard season sales WEEK", "Season Sales"),
    ("/blockade Chalkyard clock: 1 hour bandages:yes", "Blockade, game 1"),
    (" /move east f5", "f5"),
    ("/admin settings wagers:off add_channel:#yard reason:note: a test", "#yard"),
    ("/admin log", "note: a test"),
    ("not/a command", "not/a command"),
]
REFUSED = [
    ("/dance", "There is no command /dance. Type only / to see the list."),
    ("/privacy now", "After /privacy, type export or delete."),
    ("/admin season", "season end"),
    ("/board now", "/board has no options. Send it alone."),
    ("/leaderboard when:week", "There is no option “when”. Use board, period or season."),
    (
        "/leaderboard period:week bord:crowns",
        "There is no option “bord”. Use board, period or season.",
    ),
    ("/leaderboard period:today", "“period” must be All time, This week or This season."),
    ("/sales moves:chess", "“moves” must be dice, morra or quick-morra."),
    ("/sales trail:maybe", "“trail” must be on or off."),
    ("/sales players:5", "“players” must be a whole number from 2 to 4."),
    ("/sales stake:-1", "“stake” must be a whole number, 0 or more."),
    ("/sales stake:1 stake:2", "“stake” is there twice. Remove one."),
    ("/rules sales game:sales", "“sales” belongs to no option. Remove it."),
    ("/crowns give Bob", "“amount” is missing. Add a whole number."),
    ("/crowns give Bob five", "“amount” must be a whole number."),
    ("/crowns give Eve 5", "Ann, Bob, Cat"),
    ("/admin settings add_channel:#shed", "“add_channel” must be #yard."),
    ("/admin settings reason:" + "x" * 201, "“reason” must be text of 1 to 200 characters."),
    ("/move move:", "“move” must be some text."),
]


async def test_a_typed_command_takes_the_pickers_words_or_is_refused_with_the_reason(tmp_path):
    async with (
        open_playground(tmp_path, "playground", "--no-browser") as running,
        visiting(running.address) as (_, visit),
    ):
        page, dms = await visit("yard"), await visit("bob")
        for line, answer in TAKEN:
            assert await page.act("send_message", content=line) == "settled"
            await page.look()
            newest = page.seen["messages"][page.seen["timeline"][-1]]
            assert answer in json.dumps(newest, ensure_ascii=False), line

        before = page.seen["timeline"]
        for line, reason in REFUSED:
            assert reason in await page.act("send_message", content=line)
        await page.look()
        assert page.seen["timeline"] == before
        assert "Send it in #yard" in await dms.act("send_message", content="/leaderboard")
    assert "game 1: 1 e, 1 f5" in (tmp_path / "log.txt").read_text()


async def test_a_season_can_be_ended(tmp_path):
    async with (
        open_playground(tmp_path, "playground", "--no-browser") as running,
        visiting(running.address) as (_, visit),
    ):
        page = await visit("yard")
        await page.act("send_message", content="/admin season end reset_crowns:yes reason:Spring")
        await page.look()
        assert await page.click("End") == "settled"
        for line, answer in [("/leaderboard season:1", "season ended"), ("/admin log", "Spring")]:
            await page.look()
            await page.act("send_message", content=line)
            await page.look()
            assert answer in json.dumps(page.seen["messages"][page.seen["timeline"][-1]])
