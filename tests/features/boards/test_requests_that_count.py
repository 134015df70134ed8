"""What each event takes of Discord's 50 requests a second, as docs/performance.md lists it."""

from contextlib import contextmanager

import pytest

from bot.core.discord.traffic import Traffic
from bot.features.matches.store.writing import THROWING_SECONDS
from tests.support.moves import open_blockade, resign, start_morra, tap_on, tap_out, type_out
from tests.support.solo import solo


@contextmanager
def costing(yard, count):
    since = len(yard.env.http_requests)
    yield
    sent = [(each.method, each.path) for each in yard.env.http_requests[since:]]
    counted = [each for each in sent if not each[1].startswith(("/interactions", "/webhooks"))]
    assert len(counted) == count, counted


async def test_a_game_on_the_board(yard):
    with costing(yard, 1):
        board = await yard.start("blockade", stake=5)
    with costing(yard, 0):
        await tap_on(yard, board, "1 e", "1 a1", "2 w", "2 b1")
    with costing(yard, 2):
        await type_out(yard, "1 e")
    with costing(yard, 1):
        await resign(yard, yard.bob)


async def test_a_nudge(yard):
    board = await open_blockade(yard)
    with costing(yard, 2):
        await yard.wait(61)
        await tap_on(yard, board, "1 e", "1 c1")


async def test_a_buried_board(yard):
    board = await open_blockade(yard)
    await yard.chat(5)
    with costing(yard, 2):
        await tap_out(yard, ["1 e", "1 c1"], lambda _: board)


async def test_a_turn_of_the_computer(yard):
    board = await solo(yard, "blockade")
    with costing(yard, 1):
        await tap_on(yard, board, "1 e", "1 a1")


async def test_the_start_of_morra(yard):
    with costing(yard, 5):
        await yard.start("sales", moves="morra")
    with costing(yard, 2):
        await tap_out(yard, ["1 c3"], yard.dm)


@pytest.mark.parametrize("hands", [["2 0/0", "1 5/5"], ["1 5/5", "2 0/0"]])
async def test_a_round_of_morra(yard, hands):
    await start_morra(yard)
    with costing(yard, 2):
        await tap_out(yard, hands, yard.dm)
    with costing(yard, 2):
        await tap_out(yard, ["1 e"], yard.dm)
        await yard.wait(30)


async def test_who_has_thrown_is_shown_once_the_other_is_slow_even_after_a_kill(yard):
    await start_morra(yard)
    with costing(yard, 0):
        await tap_out(yard, ["2 0/0"], yard.dm)
    await yard.restart()
    with costing(yard, 1):
        await yard.wait(THROWING_SECONDS)
    assert "**bob** has thrown" in yard.board().text


async def test_near_the_limit_only_who_has_thrown_is_left_out(yard, monkeypatch):
    await start_morra(yard)
    monkeypatch.setattr(Traffic, "is_near_the_limit", True)
    with costing(yard, 0):
        await tap_out(yard, ["1 5/5"], yard.dm)
        await yard.wait(30)
    await tap_out(yard, ["2 0/0"], yard.dm)
    assert "→ East" in set(yard.board().enabled) & set(yard.dm(yard.ann).enabled)


async def test_a_hand_that_turns_an_offer_down_is_shown_at_once(yard):
    await yard.tap(yard.ann, await start_morra(yard), "Call it off")
    await tap_out(yard, ["2 0/0"], yard.dm)
    assert "offers to stop" not in yard.board().text


async def test_after_a_minutes_outage_only_a_deadline_that_would_mislead_is_redrawn(yard):
    near = await open_blockade(yard, yard.threadless)
    await yard.wait(200)
    idle, played = await yard.start("blockade"), await yard.start("sales", yard.cat, yard.dan)
    await yard.as_the_bot(yard.env.bot.close())
    await yard.restart(down_for=60)
    assert (yard.now(near).deadline, yard.now(idle), yard.now(played)) == (360, idle, played)
    played = await yard.tap(yard.cat, played, "Scatter")
    await yard.wait(179)
    assert yard.now(idle).deadline == 500
    with costing(yard, 1):
        await yard.wait(1)
    assert (yard.now(idle).deadline, yard.now(played)) == (560, played)
