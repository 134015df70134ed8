"""What each event takes of Discord's 50 requests a second, as docs/performance.md lists it."""

from contextlib import contextmanager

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


async def test_a_round_of_morra(yard):
    await start_morra(yard)
    with costing(yard, 3):
        await tap_out(yard, ["2 0/0", "1 5/5"], yard.dm)
    with costing(yard, 2):
        await tap_out(yard, ["1 e"], yard.dm)
