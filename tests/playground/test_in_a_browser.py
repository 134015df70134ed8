"""Whole games in the playground, by mouse and keyboard."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from tests.support.browser import DESKTOP, PHONE, browsing, find_chromium
from tests.support.playground import open_playground

pytestmark = pytest.mark.slow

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
    claim = cat.board(1).get_by_role("button", name="End the game")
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


async def test_a_newcomer_on_a_phone(tmp_path):
    chromium = find_chromium()
    async with (
        open_playground(tmp_path, "playground", "--no-browser") as running,
        browsing(chromium, running.address) as open_window,
    ):
        window = await open_window(PHONE)
        await the_header_is_one_row_that_a_thumb_can_use(window)
        await every_member_has_the_buttons_that_the_welcome_names(window)
        await a_refusal_stays_until_the_next_action(window)
        await the_bots_and_the_pickers_refusals_are_in_sight(window)
        await an_address_opens_the_channel_or_says_what_to_do(window, running.address)

        await window.load(running.address)
        await window.calm()
        running.process.terminate()
        await expect(window.trouble).to_contain_text("The playground has stopped")
        await asyncio.wait_for(running.process.wait(), 20)


async def the_header_is_one_row_that_a_thumb_can_use(window):
    assert (await window.page.locator("#channel-timeline").bounding_box())["y"] <= 50
    controls = await window.page.locator("#rooms a, #viewer-picker").all()
    assert len(controls) == 6
    for control in controls:
        await expect(control).to_be_in_viewport(ratio=1)
        box = await control.bounding_box()
        assert box["width"] >= 44
        assert box["height"] >= 32


async def every_member_has_the_buttons_that_the_welcome_names(window):
    for name in ("Bob", "Cat", "Dan", "Ann"):
        await window.view_as(name)
        await expect(window.messages.first).to_contain_text("Tap a Play button below")
        await expect(window.messages).to_have_count(2)
        play = window.messages.last.get_by_role("button", name=re.compile("^Play"))
        await expect(play.filter(has_text="computer").first).to_be_in_viewport()


async def a_refusal_stays_until_the_next_action(window):
    await window.view_as("Bob")
    await window.say("/admin settings wagers:off")
    for size in (DESKTOP, PHONE):
        await window.resize(size)
        await expect(window.trouble).to_contain_text("Change “Viewing as” to Ann")
        await expect(window.trouble).to_be_in_viewport(ratio=1)
        await expect(window.box).to_have_value("/admin settings wagers:off")

    await window.say("/blockade @Chalkyard level:Easy")
    await expect(window.trouble).to_be_empty()
    await expect(window.box).to_be_empty()


async def the_bots_and_the_pickers_refusals_are_in_sight(window):
    await window.view_as("Cat")
    await window.tap(window.board(1), "East")
    await window.resize(PHONE | {"height": 400})  # as when the keyboard opens
    await expect(window.messages.last).to_contain_text("Only you can see this")
    await expect(window.messages.last).to_be_in_viewport(ratio=0.95)

    await window.say("/crowns give")  # which takes it from the list, with its options empty
    await window.page.get_by_role("button", name="Send").click()
    await expect(window.page.locator(".command-error").last).to_be_in_viewport(ratio=1)


async def an_address_opens_the_channel_or_says_what_to_do(window, address):
    site, secret = address.removesuffix(".yard").split("#")
    for end in (f"#{secret}", f"#{secret}.shed", f"some/path#{secret}.yard"):
        await window.load(site + end)
        await expect(window.board(1)).to_be_visible()
        assert window.page.url == address
    for end in ("", "#from-an-earlier-start.yard", "yard"):
        await window.load(site + end)
        await expect(window.trouble).to_contain_text("Copy the whole address")
        await expect(window.trouble).to_be_in_viewport(ratio=1)
        await expect(window.page.get_by_label("Viewing as")).to_be_hidden()
