"""A newcomer at the playground, in a real Chromium."""

import os
import re
import shutil
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import async_playwright, expect

PATIENCE_MS = 30_000
DESKTOP, PHONE = {"width": 1280, "height": 720}, {"width": 390, "height": 700}
_NAMES = ("chromium", "chromium-browser", "google-chrome")
_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]

expect.set_options(timeout=PATIENCE_MS)


def find_chromium():
    found = next(filter(None, map(shutil.which, _NAMES)), None)
    if not found:
        give_up = pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip
        give_up("there is no chromium on PATH")
    return found


class Window:
    def __init__(self, page):
        self.page = page
        self.messages = page.locator(".channel-message")
        self.box = page.get_by_role("textbox", name="Message")
        self.threads = page.get_by_label("Threads")
        self.trouble = page.locator("#trouble")

    def message(self, text):
        return self.messages.filter(has_text=re.compile(text)).last

    def board(self, number):
        with_pictures = self.messages.filter(has=self.page.locator(".message-attachments"))
        return with_pictures.filter(has_text=f"game {number}").last

    async def calm(self):
        """Until the page has shown what came of the last action."""
        await self.page.wait_for_function(
            "() => window.simcordPreview?.ready && !window.simcordPreview.pendingAction"
        )

    async def tap(self, message, *labels):
        for label in labels:
            await message.get_by_role("button", name=re.compile(label)).first.click()
            await self.calm()

    async def labels(self, message):
        return await message.locator(".component-button:enabled").all_inner_texts()

    async def view_as(self, name):
        await self.page.get_by_label("Viewing as").select_option(label=name)
        await self.calm()

    async def resize(self, size):
        async with self.page.expect_response("**/api/action"):
            await self.page.set_viewport_size(size)
        await self.calm()

    async def load(self, address):
        await self.page.goto("about:blank")  # or a change after the # would not be waited for
        await self.page.goto(address)

    async def go_to(self, link):
        async with self.page.expect_event("load"):
            await link.click()
        await self.calm()

    async def room(self, name):
        await self.go_to(self.page.locator("#rooms").get_by_role("link", name=name))

    async def thread(self, name):
        async with self.page.expect_event("load"):
            await self.threads.select_option(label=name)
        await self.calm()

    async def is_in(self, name, member):
        here = self.page.locator("#rooms a[aria-current], #rooms [aria-current] :checked")
        await expect(here).to_have_text(name)
        await expect(self.page.get_by_label("Viewing as").locator(":checked")).to_have_text(member)

    async def type(self, text):
        await self.box.fill(text)

    async def say(self, text):
        await self.type(text)
        await self.page.keyboard.press("Enter")
        await self.calm()

    async def slash(self, command, **choices):
        """Each option is picked from its list, by a part of its label."""
        page = self.page
        await self.type(f"/{command}")
        await page.get_by_role("option", name=f"/{command}").first.click()
        for option, label in choices.items():
            await page.locator(".command-chip").click()
            await page.get_by_role("option", name=option).click()
            await page.locator(".command-suggestion").filter(has_text=label).first.click()
            await self.calm()
        await page.keyboard.press("Enter")
        await expect(page.locator(".command-chip")).to_be_hidden()
        await self.calm()

    async def picture(self, message):
        """Its description, once the browser has decoded it and shows it on the screen."""
        image = message.locator("img.attachment-image")
        await expect(image).to_have_js_property("naturalWidth", 800)
        await expect(image).to_be_in_viewport()
        return await image.get_attribute("alt")


@asynccontextmanager
async def browsing(chromium, address):
    """Gives a function that opens a window. None may meet an error, or ask another host."""
    faults, site = [], address.partition("#")[0]

    def check(request):
        if not request.url.removeprefix("blob:").startswith(site):
            faults.append(request.url)

    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=_OFFLINE)

        async def open_window(size=DESKTOP):
            page = await browser.new_page(viewport=size)
            page.set_default_timeout(PATIENCE_MS)
            page.on("pageerror", faults.append)
            page.on("request", check)
            await page.goto(address)
            window = Window(page)
            await window.calm()
            return window

        yield open_window
        await browser.close()
    assert not faults
