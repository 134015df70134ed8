import asyncio

import pytest

from bot.store import Store
from tests.support.moves import LAID, resign, tap_on
from tests.support.sql import query


@pytest.fixture
async def database(tmp_path):
    store = await Store.open(tmp_path / "yard.db")
    yield store.members.database
    await store.close()


def two_halves(first, between):
    async def work(sql):
        await sql.change("INSERT INTO guilds VALUES (?, '')", first)
        await between()
        await sql.change("INSERT INTO guilds VALUES (?, '')", first + 1)

    return work


async def guilds(database):
    rows = await database.run("BEGIN", lambda sql: sql.all("SELECT id FROM guilds"))
    return [row[0] for row in rows]


async def test_a_failure_takes_back_its_own_half_and_nobody_elses(database):
    async def fail():
        await asyncio.sleep(0.01)
        raise KeyError

    results = await asyncio.gather(
        database.run("BEGIN IMMEDIATE", two_halves(10, fail)),
        guilds(database),
        database.run("BEGIN IMMEDIATE", two_halves(20, lambda: asyncio.sleep(0))),
        return_exceptions=True,
    )
    assert isinstance(results[0], KeyError)
    assert results[1] == []
    assert await guilds(database) == [20, 21]


async def test_a_cancelled_caller_leaves_no_half(database):
    async def cancel():
        caller.cancel()
        await asyncio.sleep(0.01)

    caller = asyncio.create_task(database.run("BEGIN IMMEDIATE", two_halves(10, cancel)))
    with pytest.raises(asyncio.CancelledError):
        await caller
    assert await guilds(database) == [10, 11]


@pytest.mark.parametrize("table", ["actions", "transfers", "results"])
async def test_the_last_action_its_payment_and_its_result_are_one_transaction(yard, table):
    await tap_on(yard, await yard.start("sales", stake=10), *LAID)
    fault = f"CREATE TRIGGER fault BEFORE INSERT ON {table} BEGIN SELECT RAISE(ABORT, 'fault'); END"
    query(yard.path, fault)
    assert "Sorry" in (await resign(yard, yard.ann)).text
    assert "fault" in yard.logged_errors.pop()
    assert (await yard.actions(), (await yard.audit()).held) == (LAID, 20)

    query(yard.path, "DROP TRIGGER fault")
    await resign(yard, yard.ann)
    assert await yard.crowns(yard.ann, yard.bob) == [990, 1010]
