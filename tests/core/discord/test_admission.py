"""One member who keeps tapping, and more members than the bot can answer."""

import pytest

from bot.core.discord import admission
from tests.support.moves import start_morra, tap_on


@pytest.fixture
async def limited(yard):
    yard.rate_limits = True
    await yard.restart()
    return yard


async def test_a_member_who_hammers_meets_the_limit_alone_and_loses_no_turn(limited):
    yard = limited
    board = await yard.start("blockade")
    other = await yard.start("blockade", yard.cat, yard.dan)
    await yard.wait(5)
    answers = await yard.together(*[(yard.ann, board, "Rules")] * 20, (yard.ann, board, "East"))
    assert ["too fast" in each.text for each in answers] == [False] * 20 + [True]
    assert "20 taps and commands from you in 5 seconds" in answers[-1].text
    assert "too fast" in (await yard.slash(yard.ann, "crowns daily")).text
    assert "stepped east" in (await yard.tap(yard.cat, other, "East")).text
    assert await yard.actions(0) == []

    await yard.wait(5)
    await tap_on(yard, board, "1 e")
    assert await yard.actions(0) == ["1 e"]


async def test_typing_is_counted_apart_from_tapping(limited):
    board = await limited.start("blockade")
    offered = [await limited.suggestions(limited.ann, "") for _ in range(21)]
    assert [bool(each) for each in offered] == [True] * 20 + [False]
    assert "stepped east" in (await limited.tap(limited.ann, board, "East")).text


async def test_a_flood_of_dms_gets_one_warning(limited):
    for _ in range(30):
        await limited.cat.send_dm("hello")
    assert ["too fast" in each.text for each in limited.dms(limited.cat)] == [False] * 20 + [True]


async def test_exports_are_limited(limited):
    await limited.slash(limited.ann, "crowns daily")
    answers = [await limited.slash(limited.ann, "privacy export") for _ in range(3)]
    assert [bool(each.files) for each in answers] == [True, True, False]
    assert "2 times a minute" in answers[-1].text


async def test_with_too_many_unanswered_it_says_that_it_is_busy_and_then_recovers(
    yard, monkeypatch
):
    await yard.without_threads()
    players = [yard.member(f"player{index}") for index in range(8)]
    boards = [await yard.start("blockade", *players[at : at + 2]) for at in range(0, 8, 2)]
    taps = [(player, board, "East") for player, board in zip(players[::2], boards, strict=True)]
    monkeypatch.setattr(admission, "MOST_UNANSWERED", 3)

    answers = await yard.together(*taps)
    assert ["very busy" in each.text and each.private for each in answers] == [False] * 3 + [True]
    assert [each["actions"] for each in await yard.records()] == [["1 e"]] * 3 + [[]]
    await yard.together(taps[-1])
    assert await yard.actions() == ["1 e"]


async def test_with_a_long_line_of_requests_it_says_so_too(yard, monkeypatch):
    await start_morra(yard)
    monkeypatch.setattr(yard.env.bot.admission._traffic, "waiting", admission.LONGEST_LINE)
    assert "very busy" in (await yard.type_dm(yard.ann, "3 7")).text


async def test_one_members_queue_makes_it_busy_for_nobody_else(yard, monkeypatch):
    board = await yard.start("blockade")
    other = await yard.start("blockade", yard.cat, yard.dan)
    monkeypatch.setattr(admission, "MOST_UNANSWERED", 3)
    monkeypatch.setattr(admission, "MOST_OF_ONE", 5)
    answers = await yard.together(*[(yard.ann, board, "East")] * 6, (yard.cat, other, "East"))
    busy = [bool(each and "very busy" in each.text) for each in answers]  # a board may have moved
    assert busy == [False] * 5 + [True, False]
