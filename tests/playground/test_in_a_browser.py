"""Whole games in the playground, by mouse and keyboard."""

import re

import pytest
from playwright.async_api import expect

from tests.support.browser import browsing, find_chromium
from tests.support.playground import open_playground

OVER = re.compile(r"\bwins?\b")


@pytest.fixture
async def open_window(tmp_path):
    chromium = find_chromium()
    async with (
        open_playground(tmp_path, "playground", "--no-browser") as running,
        browsing(chromium, running.address) as opener,
    ):
        yield opener


async def test_a_whole_game_against_the_computer_while_anothers_clock_runs_out(open_window):
    cat = await open_window()
    await cat.view_as("Dan")
    await cat.slash("blockade", opponent="Cat", clock="1 minute")
    await cat.view_as("Cat")
    await cat.tap(cat.message("challenges"), "Accept")

    ann = await open_window()
    await ann.view_as("Ann")
    await ann.slash("blockade", opponent="Chalkyard", size="10x7", level="easy")
    board = ann.board(2)
    assert "Blockade" in await ann.picture(board)
    for _ in range(200):
        labels = await ann.labels(board)
        if "Replay" in labels:
            break
        await ann.tap(board, f"^{re.escape(labels[0])}$")
        await expect(board).not_to_contain_text("thinking")
    await expect(board).to_contain_text(OVER)

    # Nobody has touched Cat's window since.
    await expect(cat.board(2)).to_contain_text(OVER)
    claim = cat.board(1).get_by_role("button", name="Claim win")
    await expect(claim).to_be_visible(timeout=90_000)


async def test_members_throw_by_dm_and_the_winner_tops_the_leaderboard(open_window):
    window = await open_window()
    await window.slash("sales", moves="morra")
    await window.view_as("Bob")
    await window.tap(window.message("Season Sales"), "Join")
    board = window.board(1)
    await window.tap(board, "Scatter")
    await window.view_as("Ann")
    await window.tap(board, "Scatter")

    await window.room("Ann's DMs")
    await expect(board).to_contain_text("in #yard")
    await window.tap(board, "3 fingers", "7 total")
    await window.room("Bob's DMs")
    await window.say("4 5")
    await expect(board).to_contain_text("The total was 7")
    await window.room("#yard")
    await expect(window.page.get_by_label("Viewing as").locator(":checked")).to_have_text("Bob")
    await expect(board).to_contain_text("The total was 7")

    for _ in range(2):
        await window.say("/rules sales")
    await window.slash("games")
    await expect(board).not_to_be_in_viewport()
    await window.messages.last.get_by_role("link").first.click()
    await expect(board).to_be_in_viewport(ratio=0.5)

    await window.slash("resign")
    await window.tap(window.messages.last, "Resign")
    await window.slash("leaderboard")
    assert re.search(r"1\W+Ann", await window.picture(window.messages.last))
    await window.slash("replay")
    replay = window.messages.filter(has=window.page.get_by_label(re.compile(r"\.gif")))
    await window.picture(replay)
