"""Threads, each as a room."""

import asyncio
import json
import sys

import pytest
import yarl
from playwright.async_api import expect

from tests.support.browser import browsing, find_chromium
from tests.support.playground import open_playground, visiting

pytestmark = pytest.mark.slow

PHONE = {"width": 390, "height": 800}
MAKING_REQUESTS = sys.executable, "-m", "tests.playground.making_requests"


@pytest.fixture
async def running(tmp_path):
    arguments = "playground", "--no-browser"
    async with open_playground(tmp_path, *arguments, program=MAKING_REQUESTS) as running:
        yield running


@pytest.fixture
async def open_window(running):
    async with browsing(find_chromium(), running.address) as opener:
        yield opener


@pytest.fixture
async def visit(running):
    async with visiting(running.address) as (_, visit):
        yield visit


async def bot_requests(dms, method, path, body=None):
    assert await dms.act("send_message", content=json.dumps([method, path, body])) == "settled"


async def threads(page, count):
    """Their ids by their names, once the page lists so many."""
    async with asyncio.timeout(20):
        while len(page.seen["threads"]) != count:
            await asyncio.sleep(0.1)
            await page.look()
    return {each["name"]: each["id"] for each in page.seen["threads"]}


async def make_threads(visit, names):
    yard = await visit("yard")
    path = f"/channels/{yard.seen['channelId']}/threads"
    dms = await visit("dan")
    for name in names:
        await bot_requests(dms, "POST", path, {"name": name, "type": 11})
    return await threads(yard, len(names))


async def header_is_one_row(window):
    assert (await window.page.locator("#channel-timeline").bounding_box())["y"] <= 50
    right = 0
    for control in await window.page.locator("#toolbar :is(a, select):visible").all():
        await expect(control).to_be_in_viewport(ratio=1)
        box = await control.bounding_box()
        assert box["x"] >= right
        assert box["width"] >= 44
        assert box["height"] >= 32
        right = box["x"] + box["width"]


async def test_two_members_follow_the_challenges_link_and_play_in_its_thread(open_window):
    ann, bob, name = await open_window(), await open_window(PHONE), "Blockade, game 1"
    await bob.view_as("Bob")
    await expect(ann.threads).to_be_hidden()
    await ann.slash("blockade", opponent="Bob", clock="1 day")
    await bob.tap(bob.message("challenges"), "Accept")
    for window, member in (ann, "Ann"), (bob, "Bob"):
        await expect(window.threads).to_contain_text(name)
        await window.go_to(window.message("is played in").get_by_role("link", name=f"#{name}"))
        await window.is_in(name, member)
        await window.picture(window.board(1))
    await header_is_one_row(bob)

    await bob.tap(bob.board(1), "West")  # out of turn
    await expect(bob.messages.last).to_contain_text("Only you can see this")
    await ann.tap(ann.board(1), "East")
    await expect(ann.message("Only you can see this")).to_have_count(0)
    await ann.say("/move a1")
    await expect(bob.board(1)).to_contain_text("@Bob, your turn")
    await bob.type("/move")
    await bob.page.get_by_role("option", name="/move").first.click()
    await bob.page.keyboard.type("w")
    await bob.page.locator(".command-suggestion").filter(has_text="West").first.click()
    await bob.page.keyboard.press("Enter")
    await bob.calm()
    await bob.say("/move n9")
    await expect(ann.board(1)).to_contain_text("@Ann, your turn")
    await ann.say("nice move")
    await expect(bob.messages.last).to_contain_text("nice move")
    await ann.slash("board")
    await expect(bob.messages.last).to_contain_text("@Ann, your turn")

    await bob.room("#yard")
    await bob.is_in("#yard", "Bob")
    await header_is_one_row(bob)
    await bob.slash("games")
    await bob.go_to(bob.messages.last.get_by_role("link", name=name).first)
    await bob.is_in(name, "Bob")
    await expect(bob.board(1)).to_be_in_viewport(ratio=0.5)
    await bob.slash("resign")
    await bob.tap(bob.messages.last, "Resign")
    await expect(ann.board(1)).to_contain_text("resigned")


async def test_a_dm_leads_back_to_its_games_thread(open_window):
    window, name = await open_window(PHONE), "Season Sales, game 1"
    await window.say("/admin settings threads:always")
    await window.say("/sales moves:morra")
    await window.view_as("Bob")
    await window.tap(window.message("Season Sales"), "Join")
    await expect(window.threads).to_contain_text(name)
    await window.go_to(window.page.locator(".thread-summary"))
    for member in ("Ann", "Bob"):
        await window.view_as(member)
        await window.tap(window.board(1), "Scatter")
    await window.room("Bob's DMs")
    await window.go_to(window.board(1).get_by_role("link", name=f"#{name}"))
    await window.is_in(name, "Bob")


async def test_many_threads_on_a_phone_some_archived_renamed_or_deleted(
    running, open_window, visit
):
    window = await open_window(PHONE)
    await window.view_as("Cat")
    names = [f'Table {number} of the "<b>Winter</b>" \\ Cup' for number in range(1, 41)]
    ids = await make_threads(visit, names)
    listed = window.threads.locator("option:enabled")
    await expect(listed).to_have_text(names[::-1])
    await header_is_one_row(window)

    await window.go_to(window.message("started a thread").get_by_role("link"))
    await window.is_in(names[-1], "Cat")
    await window.say("good game")
    last = f"/channels/{ids[names[-1]]}"
    await bot_requests(await visit("dan"), "PATCH", last, {"name": "Final", "archived": True})
    await expect(listed).to_have_text([*names[-2::-1], "Final (archived)"])
    await window.thread(names[0])
    await window.is_in(names[0], "Cat")
    await header_is_one_row(window)
    await window.say(f"see <#{ids[names[-1]]}>")
    await window.thread("Final (archived)")
    await expect(window.messages.last).to_contain_text("good game")

    await bot_requests(await visit("dan"), "DELETE", last)
    for _ in range(2):
        await expect(window.trouble).to_contain_text("This thread was deleted")
        await expect(window.trouble).to_be_in_viewport(ratio=1)
        await expect(listed).to_have_count(39)
        await window.page.reload()
    await expect(listed).to_have_count(39)
    await window.thread(names[0])
    await window.is_in(names[0], "Cat")
    await expect(window.messages.last).to_contain_text("see #unknown")

    await window.load(running.address.replace(".yard", ".12345"))
    await window.is_in("#yard", "Cat")
    await window.load(running.address.partition("#")[0] + "#from-an-earlier-start.12345")
    await expect(window.trouble).to_contain_text("Copy the whole address")


async def test_a_thread_wants_the_secret_and_takes_typed_commands(running, visit):
    thread_id = (await make_threads(visit, ["Final"]))["Final"]
    async with visiting(running.address) as (session, _):
        async with session.get("/") as page:
            assert yarl.URL(running.address).fragment.split(".")[0] not in await page.text()
        guess = {"X-Simcord-Capability": f"guess.{thread_id}"}
        async with session.post("/api/pages", json={}, headers=guess) as answer:
            assert answer.status == 401
    thread = await visit(thread_id)
    assert [each["name"] for each in thread.seen["viewers"]] == ["Ann", "Bob", "Cat", "Dan"]
    line = "/admin settings add_channel:#yard"
    assert await thread.act("send_message", content=line) == "settled"
