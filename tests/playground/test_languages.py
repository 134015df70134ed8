import pytest
from playwright.async_api import expect

from bot.core.i18n import in_locale, say
from tests.support.browser import PHONE, browsing, find_chromium
from tests.support.playground import open_playground

pytestmark = pytest.mark.slow


async def test_each_member_keeps_the_language_that_is_picked_for_them(tmp_path):
    chromium = find_chromium()
    async with (
        open_playground(tmp_path, "playground", "--no-browser") as running,
        browsing(chromium, running.address) as open_window,
    ):
        window = await open_window(PHONE)
        picker, last = window.page.get_by_label("Language"), window.messages.last
        await expect(picker).to_be_in_viewport(ratio=1)
        await picker.select_option("ja")
        await window.say("/blockade @Chalkyard level:Easy")
        with in_locale("ja"):
            assert (await window.picture(last)).startswith(say("Blockade"))
        await window.view_as("Bob")
        await expect(picker).to_have_value("en-US")
        await window.slash("resign")
        await expect(last).to_contain_text("no running game")
        await window.view_as("Ann")
        await expect(picker).to_have_value("ja")
