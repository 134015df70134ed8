import asyncio
import threading

import pytest

from bot.core.db.errors import Unavailable
from bot.core.db.opening import open_database
from tests.support.moves import LAID, resign, tap_on
from tests.support.sql import query


@pytest.fixture
async def database(tmp_path):
    database = await open_database(tmp_path / "yard.db", {})
    yield database
    await database.close()


def two_halves(first, between=lambda: None):
    def work(sql):
        sql.change("INSERT INTO guilds (id, name) VALUES (?, '')", first)
        between()
        sql.change("INSERT INTO guilds (id, name) VALUES (?, '')", first + 1)

    return work


async def guilds(database):
    rows = await database.read(lambda sql: sql.all("SELECT id FROM guilds"))
    return [row[0] for row in rows]


async def test_a_failure_takes_back_its_own_half_and_nobody_elses(database):
    results = await asyncio.gather(
        database.write(two_halves(10)),
        database.write(two_halves(20, lambda: {}["fault"])),
        database.write(two_halves(30)),
        return_exceptions=True,
    )
    assert [type(each) for each in results] == [type(None), KeyError, type(None)]
    assert await guilds(database) == [10, 11, 30, 31]


async def test_nobody_sees_a_half_and_a_cancelled_caller_leaves_none(database):
    halfway, go_on = threading.Event(), threading.Event()
    caller = asyncio.create_task(
        database.write(two_halves(10, lambda: (halfway.set(), go_on.wait())))
    )
    await asyncio.to_thread(halfway.wait)
    seen = await database.look_up(lambda sql: sql.all("SELECT id FROM guilds"))
    caller.cancel()
    go_on.set()
    assert seen == []
    assert await guilds(database) == [10, 11]


async def test_a_full_disk_fails_every_write_that_it_takes_back(database):
    def fill(sql):
        sql.all(f"PRAGMA max_page_count = {sql.value('PRAGMA page_count')}")
        sql.change("INSERT INTO guilds (id, name) VALUES (20, ?)", "x" * 10**6)

    results = await asyncio.gather(
        *(database.write(work) for work in (two_halves(10), fill, two_halves(30))),
        return_exceptions=True,
    )
    assert [type(each) for each in results] == [Unavailable] * 3
    assert await guilds(database) == []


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
