"""A lesson, a review and the puzzle in the playground, on a phone."""

import json
import time

import pytest
from playwright.async_api import expect

from bot.core.calendar import day_of
from bot.features.puzzles.model import FIRST_DAY, shipped
from bot.games import parse_action
from tests.support.browser import PHONE, browsing, find_chromium
from tests.support.moves import taps
from tests.support.playground import open_playground

pytestmark = pytest.mark.slow


async def test_a_newcomer_learns_loses_reviews_and_tries_the_puzzle(tmp_path):
    chromium = find_chromium()
    async with (
        open_playground(tmp_path, "playground", "--no-browser") as running,
        browsing(chromium, running.address) as open_window,
    ):
        window = await open_window(PHONE)
        last = window.messages.last
        await window.say("/learn blockade")
        await window.tap(last, "East", "Next")
        assert "Blockade" in await window.picture(last)

        await window.say("/blockade @Chalkyard level:Easy")
        await window.tap(window.board(1), "East", "^a$", "a1")
        await expect(window.board(1)).to_contain_text("Computer stepped")
        await window.tap(window.board(1), "Hint")
        await window.tap(last, "Play it")
        await window.slash("resign")
        await window.tap(last, "Resign")
        await window.slash("review")
        await expect(last).to_contain_text("accuracy")
        assert "A chart of Ann's chance of winning" in await window.picture(last)
        await window.tap(last, "Try from here")
        await expect(last).to_contain_text("Practice")

        await window.slash("puzzle")
        puzzle = json.loads(shipped()[(day_of(int(time.time())) - FIRST_DAY) % len(shipped())])
        for action in puzzle["solutions"][0]:
            await window.tap(last, *(f"\\b{each}\\b" for each in taps(parse_action(action).move)))
        await expect(last).to_contain_text("✅")
