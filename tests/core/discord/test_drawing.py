"""The process that draws. Whatever becomes of it, every picture is drawn."""

import asyncio
import io
import signal

import pytest
from PIL import Image

from bot.core import workers
from bot.core.discord import drawing as module
from bot.core.discord.drawing import Renderer
from bot.features.boards.views.board import picture
from bot.features.boards.views.match_view import MatchView
from bot.games import replay
from renderers import render
from tests.support.pools import note_starts, until

SCENES = [
    picture(MatchView.nameless(replay({"game": "blockade", "actions": ["1 e", f"1 a{row}"]}))).scene
    for row in range(1, 7)
]


def pixels(png):
    return Image.open(io.BytesIO(png)).convert("RGB").tobytes()


@pytest.fixture
def started(monkeypatch):
    monkeypatch.setattr(module, "STUCK_SECONDS", 600)
    return note_starts(monkeypatch)


@pytest.fixture
async def renderer(started):
    renderer = Renderer()
    async with renderer.using_a_worker():
        await until(lambda: renderer._ready)
        yield renderer


@pytest.fixture
def no_thread(monkeypatch):
    return lambda renderer: monkeypatch.setattr(renderer, "_thread", "none may draw")


async def test_each_caller_gets_its_own_picture_and_a_hurried_one_is_only_larger(
    renderer, no_thread, monkeypatch
):
    no_thread(renderer)
    monkeypatch.setattr(module, "WITHIN_SECONDS", 60)
    drawn = await asyncio.gather(*map(renderer.render, SCENES * 2))
    expected = [render(scene) for scene in SCENES] * 2
    assert list(map(pixels, drawn)) == list(map(pixels, expected))
    assert drawn[:10] == expected[:10]
    assert len(drawn[10]) > len(expected[10])

    monkeypatch.setattr(module, "WITHIN_SECONDS", 0.01)
    await asyncio.sleep(0.02)
    assert await renderer.render(SCENES[0]) == expected[0]


@pytest.mark.parametrize("mishap", [signal.SIGKILL, signal.SIGSTOP])
async def test_one_that_dies_or_hangs_is_stood_in_for_and_replaced(
    renderer, started, no_thread, monkeypatch, caplog, mishap
):
    monkeypatch.setattr(module, "AGAIN_AFTER_SECONDS", 0)
    started[0].send_signal(mishap)
    with monkeypatch.context() as patch:
        patch.setattr(module, "STUCK_SECONDS", 0.05)
        drawn = await asyncio.gather(*map(renderer.render, SCENES[:2]))
    assert drawn == list(map(render, SCENES[:2]))
    await until(lambda: renderer._ready)
    no_thread(renderer)
    assert await renderer.render(SCENES[0]) == drawn[0]
    assert [process.returncode for process in started] == [-signal.SIGKILL, None]
    assert caplog.text.count("to be replaced") == 1


async def test_one_that_is_starting_holds_up_no_picture_and_is_left_to_start(
    started, no_thread, monkeypatch
):
    monkeypatch.setattr(module, "STUCK_SECONDS", 0)
    renderer = Renderer()
    async with renderer.using_a_worker():
        await asyncio.sleep(0)
        started[0].send_signal(signal.SIGSTOP)
        assert await renderer.render(SCENES[0]) == render(SCENES[0])
        started[0].send_signal(signal.SIGCONT)
        await until(lambda: renderer._ready)
        monkeypatch.setattr(module, "STUCK_SECONDS", 600)
        no_thread(renderer)
        assert await renderer.render(SCENES[1]) == render(SCENES[1])
    assert [process.wait(10) for process in started] == [-signal.SIGKILL]


async def test_one_that_never_starts_is_given_up(started, monkeypatch, caplog):
    monkeypatch.setattr(workers, "_PROGRAM", "import time; time.sleep(600)")
    monkeypatch.setattr(module, "START_SECONDS", 0)
    async with Renderer().using_a_worker():
        await until(lambda: "to be replaced (TimeoutError)" in caplog.text)


async def test_what_cannot_be_drawn_raises_in_the_bot_and_spoils_no_other_picture(renderer):
    bad, good = await asyncio.gather(
        renderer.render("no scene"), renderer.render(SCENES[0]), return_exceptions=True
    )
    assert repr(bad) == "TypeError('No renderer draws a str.')"
    assert good == render(SCENES[0])
