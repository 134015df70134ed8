"""Tournaments, played to their podiums by one person on a phone."""

import re

import pytest
from playwright.async_api import expect

from tests.support.browser import PHONE, browsing, find_chromium
from tests.support.playground import open_playground

pytestmark = pytest.mark.slow

BEST_FIRST = ["Ann", "Bob", "Cat", "Dan"]


@pytest.fixture
async def window(tmp_path):
    chromium = find_chromium()
    async with (
        open_playground(tmp_path, "playground", "--no-browser") as running,
        browsing(chromium, running.address) as open_window,
    ):
        yield await open_window(PHONE)


async def everyone_joins_and_ann_starts_it(window):
    invitation = window.message("Ann organises it")
    await expect(invitation).to_contain_text(re.compile(r"It starts \w+day, .*, in 1\d minutes"))
    for name in reversed(BEST_FIRST):
        await window.view_as(name)
        await window.tap(invitation, "Join")
    await window.tap(invitation, "Start now")


async def go_to_table(window, stage, table, game):
    """By the link in the tournament's message. Returns its players, in seat order."""
    await window.go_to(window.message(stage).get_by_role("link", name=f"Table {table}"))
    await expect(window.board(game)).to_be_in_viewport()
    return re.findall(r"@(\w+)", await window.board(game).inner_text())[:2]


async def the_worse_resigns(window, players):
    await window.view_as(max(players, key=BEST_FIRST.index))
    await window.slash("resign")
    await window.tap(window.messages.last, "Resign")
    await window.room("#yard")


async def test_a_swiss_of_blockade_that_is_picked_from_the_lists(window):
    page = window.page
    await expect(window.messages.first).to_contain_text("/tournament create")
    await window.type("/tour")
    name = page.locator(".command-entry-title strong", has_text="/tournament create")
    assert await name.evaluate("each => each.scrollWidth <= each.clientWidth"), "it is cut short"
    await name.click()
    await page.locator(".command-suggestion").filter(has_text="Blockade").click()
    await page.locator(".command-ghost").click()
    await page.get_by_role("option", name="pause").click()
    await page.keyboard.type("0")
    for label in ("Exit command mode", "Send"):
        await expect(page.get_by_role("button", name=label)).to_be_in_viewport(ratio=1)
    await page.get_by_role("button", name="Send").click()
    await everyone_joins_and_ann_starts_it(window)

    for game in range(1, 7):
        stage, table = f"Round {(game + 1) // 2} of 3", 2 - game % 2
        players = await go_to_table(window, stage, table, game)
        if game == 1:  # or nobody would win
            for player, step, tile in zip(players, ("East", "West"), ("a1", "b1"), strict=True):
                await window.view_as(player)
                await window.tap(window.board(game), step)
                await window.say(f"/move {tile}")
        await the_worse_resigns(window, players)

    podium = window.message(r"\(tournament 1\) is over")
    await expect(podium).to_contain_text(re.compile(r"🥇 Ann\s*🥈 Bob\s*🥉 Cat"))
    assert "Ann" in await window.picture(podium)
    await expect(window.threads.locator("option:enabled")).to_have_count(2)


async def test_a_knockout_of_morra_for_crowns(window):
    await window.say("/tournament create Season Sales knockout Cup moves:morra entry:50 pause:0")
    await everyone_joins_and_ann_starts_it(window)

    players = await go_to_table(window, "Semi-finals", 1, 1)
    for player in players:
        await window.view_as(player)
        await window.tap(window.board(1), "Scatter")
    for player in reversed(players):  # a thread links only to one's own
        await window.room(f"{player}'s DMs")
        await window.tap(window.board(1), "3 fingers", "7 total")
    await expect(window.board(1)).to_contain_text("The total was 6")
    await window.go_to(window.board(1).get_by_role("link", name="Table 1"))
    await the_worse_resigns(window, players)
    for game, (stage, table) in enumerate([("Semi-finals", 2), ("Final", 1), ("Final", 2)], 2):
        await the_worse_resigns(window, await go_to_table(window, stage, table, game))

    podium = window.message(r"Cup \(tournament 1\) is over")
    await expect(podium).to_contain_text("🥇 Ann · 100 crowns")
    assert "Ann" in await window.picture(podium)
