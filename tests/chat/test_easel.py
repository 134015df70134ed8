"""The process that draws. Whatever becomes of it, every picture is drawn."""

import asyncio
import io
import signal

import pytest
from PIL import Image

from bot.chat import easel as module
from bot.chat.easel import Easel
from bot.games import replay
from bot.present.boards import picture
from bot.present.table import Table
from renderers import render

SCENES = [
    picture(Table.nameless(replay({"game": "blockade", "actions": ["1 e", f"1 a{row}"]}))).scene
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
async def easel():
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


async def test_what_cannot_be_drawn_raises_in_the_bot_and_spoils_no_other_picture(easel):
    bad, good = await asyncio.gather(
        easel.render("no scene"), easel.render(SCENES[0]), return_exceptions=True
    )
    assert isinstance(bad, Exception)
    assert good == render(SCENES[0])
