"""The process that draws. Whatever becomes of it, every picture is drawn."""

import asyncio
import io
import signal

import pytest
from PIL import Image

from bot.core.discord import drawing as module
from bot.core.discord.drawing import Easel
from bot.features.boards.views.board import picture
from bot.features.boards.views.match_view import MatchView
from bot.games import replay
from renderers import render

SCENES = [
    picture(MatchView.nameless(replay({"game": "blockade", "actions": ["1 e", f"1 a{row}"]}))).scene
    for row in range(1, 7)
]


def pixels(png):
    return Image.open(io.BytesIO(png)).convert("RGB").tobytes()


async def painter_of(easel, other_than=None):
    async with asyncio.timeout(20):
        while easel._painter in (None, other_than):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    return easel._painter


@pytest.fixture
async def easel(monkeypatch):
    monkeypatch.setattr(module, "STUCK_SECONDS", 600)
    easel = Easel()
    async with easel.set_up_apart():
        await painter_of(easel)
        yield easel


async def test_each_caller_gets_its_own_picture_and_a_hurried_one_is_only_larger(
    easel, monkeypatch
):
    monkeypatch.setattr(module, "render", None)  # so that the thread draws none
    monkeypatch.setattr(module, "WITHIN_SECONDS", 60)
    drawn = await asyncio.gather(*map(easel.render, SCENES * 2))
    expected = [render(scene) for scene in SCENES] * 2
    assert list(map(pixels, drawn)) == list(map(pixels, expected))
    assert drawn[:10] == expected[:10]
    assert len(drawn[10]) > len(expected[10])

    monkeypatch.setattr(module, "WITHIN_SECONDS", 0.01)
    await asyncio.sleep(0.02)
    assert await easel.render(SCENES[0]) == expected[0]


@pytest.mark.parametrize("mishap", [signal.SIGKILL, signal.SIGSTOP])
async def test_one_that_dies_or_hangs_is_stood_in_for_and_replaced(easel, monkeypatch, mishap):
    monkeypatch.setattr(module, "STUCK_SECONDS", 0.2)
    monkeypatch.setattr(module, "AGAIN_AFTER_SECONDS", 0)
    first = await painter_of(easel)
    first.send_signal(mishap)
    assert await asyncio.gather(*map(easel.render, SCENES[:2])) == list(map(render, SCENES[:2]))
    assert (await painter_of(easel, other_than=first)).returncode is None
    assert first.returncode == -signal.SIGKILL


async def test_a_picture_is_timed_from_its_turn_and_not_while_it_queues(easel, monkeypatch):
    loop, painter = asyncio.get_running_loop(), await painter_of(easel)
    deliver, real_time, delivered = easel._deliver, loop.time, []

    def slowly(png):
        delivered.append(png)
        deliver(png)
        # The next picture has used most of its time already.
        monkeypatch.setattr(loop, "time", lambda: real_time() + 400 * len(delivered))

    monkeypatch.setattr(easel, "_deliver", slowly)
    monkeypatch.setattr(module, "render", None)
    assert await asyncio.gather(*map(easel.render, SCENES)) == list(map(render, SCENES))

    monkeypatch.setattr(loop, "time", lambda: real_time() + 6000)  # nor while it is idle
    await asyncio.sleep(0.01)
    assert await easel.render(SCENES[0]) == render(SCENES[0])
    assert easel._painter is painter


async def test_one_that_hangs_in_the_middle_of_a_queue_is_timed_out(easel, monkeypatch):
    class Endless:
        def __reduce__(self):
            return signal.pause, ()

    monkeypatch.setattr(module, "render", lambda _: b"by the thread")
    drawing = asyncio.gather(*map(easel.render, (SCENES[0], Endless(), SCENES[1])))
    await asyncio.sleep(0)
    monkeypatch.setattr(module, "STUCK_SECONDS", 0)
    async with asyncio.timeout(60):
        assert await drawing == [render(SCENES[0]), b"by the thread", b"by the thread"]


async def test_one_that_is_starting_holds_up_no_picture_and_is_left_to_start(monkeypatch, tmp_path):
    started, may_go_on = tmp_path / "started", tmp_path / "may go on"
    slow_start = f"""
import os, time
open({str(started)!r}, "x").close()
while not os.path.exists({str(may_go_on)!r}): time.sleep(0.01)
"""
    monkeypatch.setattr(module, "_PROGRAM", slow_start + module._PROGRAM)
    monkeypatch.setattr(module, "STUCK_SECONDS", 0)
    easel = Easel()
    async with easel.set_up_apart(), asyncio.timeout(60):
        while not started.exists():  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        assert await easel.render(SCENES[0]) == render(SCENES[0])
        may_go_on.touch()
        await painter_of(easel)
        monkeypatch.setattr(module, "STUCK_SECONDS", 600)
        monkeypatch.setattr(module, "render", None)
        assert await easel.render(SCENES[1]) == render(SCENES[1])


async def test_one_that_never_starts_is_given_up(monkeypatch, caplog):
    monkeypatch.setattr(module, "_PROGRAM", "import time; time.sleep(600)")
    monkeypatch.setattr(module, "START_SECONDS", 0)
    async with Easel().set_up_apart(), asyncio.timeout(60):
        while "to be replaced (TimeoutError)" not in caplog.text:  # noqa: ASYNC110
            await asyncio.sleep(0.01)


async def test_what_cannot_be_drawn_raises_in_the_bot_and_spoils_no_other_picture(easel):
    bad, good = await asyncio.gather(
        easel.render("no scene"), easel.render(SCENES[0]), return_exceptions=True
    )
    assert isinstance(bad, Exception)
    assert good == render(SCENES[0])
