"""A stored event reaches every listener at least once, and is then deleted."""

import asyncio

import pytest

from bot.core import events
from bot.core.events import DELETE_AFTER_SECONDS, MOST_LEFT_OVER, Dispatcher, TryAgain, emit
from bot.features.matches.model.stored import MATCH_CHANGED
from tests.support.moves import resign
from tests.support.sql import query


def listen(yard, *listeners, kind="news"):
    yard.core.get(Dispatcher).listeners[kind] += listeners


def noting(heard, *faults):
    """A listener that raises each of the `faults` in turn, and then nothing."""
    left = list(faults)

    async def listener(subject):
        heard.append(subject)
        if left:
            raise left.pop(0)

    return listener


def counting(heard, at_once):
    busy = []

    async def listener(subject):
        heard.append(subject)
        busy.append(subject)
        at_once.append(len(busy))
        await asyncio.sleep(0.05)
        busy.remove(subject)

    return listener


async def in_a_task(yard, work):
    await yard.as_the_bot(_task(work))


async def _task(work):
    await asyncio.create_task(work)


def stored(yard):
    return query(yard.path, "SELECT kind, subject FROM events WHERE kind = 'news'")


async def test_one_listener_hears_of_a_games_end(yard):
    results = []

    async def listener(match):
        results.append(match.stored.status)

    listen(yard, listener, kind=MATCH_CHANGED)
    await yard.start("blockade")
    await resign(yard, yard.ann)
    assert results == ["open", "running", "over"]


async def test_it_waits_for_its_task_and_repeats_count_as_one(yard):
    listen(yard, noting(heard := []))

    async def work():
        for subject in (7, 8, 7):
            await yard.core.db.write(emit, "news", subject)
        heard.append("answered")

    await in_a_task(yard, work())
    assert heard == ["answered", 7, 8]
    await yard.wait(DELETE_AFTER_SECONDS)
    assert stored(yard) == []


async def test_a_write_that_fails_tells_of_nothing(yard):
    def work(sql):
        emit(sql, "news", 7)
        raise KeyError

    listen(yard, noting(heard := []))
    with pytest.raises(KeyError):
        await in_a_task(yard, yard.core.db.write(work))
    await yard.settle()
    assert (heard, stored(yard)) == ([], [])


async def test_a_passing_fault_is_tried_ever_more_slowly_and_holds_up_no_other_listener(yard):
    listen(yard, noting(failing := [], *[TryAgain] * 5), noting(other := []))
    await in_a_task(yard, yard.core.db.write(emit, "news", 7))
    for tries, wait in enumerate((10, 20, 40, 60, 60), 1):
        await yard.wait(wait - 1)
        assert (len(failing), len(other), stored(yard)) == (tries, tries, [("news", 7)])
        await yard.wait(1)
    await yard.wait(600)
    assert (len(failing), stored(yard)) == (6, [])


async def test_a_listeners_bug_holds_up_no_other_and_keeps_the_event(yard):
    listen(yard, noting([], KeyError), noting(other := []))
    await in_a_task(yard, yard.core.db.write(emit, "news", 7))
    await yard.wait(600)
    assert yard.logged_errors.pop().startswith("news 7: unexpected KeyError")
    assert (other, stored(yard)) == ([7], [("news", 7)])


async def test_what_a_crash_left_is_handed_on_in_order_and_a_few_at_a_time(yard):
    for subject in (*range(20, 0, -1), 20):
        query(yard.path, "INSERT INTO events (kind, subject) VALUES ('news', ?)", subject)
    listen(yard, counting(heard := [], most := []))
    await yard.as_the_bot(yard.core.get(Dispatcher).catch_up())
    await yard.wait(1)
    assert (heard, max(most)) == (list(range(20, 0, -1)), MOST_LEFT_OVER)


async def test_an_event_stored_while_its_last_waits_to_be_deleted_is_kept(yard):
    listen(yard, noting([]))
    await in_a_task(yard, yard.core.db.write(emit, "news", 7))
    query(yard.path, "INSERT INTO events (kind, subject) VALUES ('news', 7)")
    await yard.wait(DELETE_AFTER_SECONDS)
    assert stored(yard) == [("news", 7)]


async def test_an_unshown_move_goes_before_the_deadlines_of_an_earlier_outage(yard):
    await yard.start("blockade")
    await yard.wait(DELETE_AFTER_SECONDS)
    yard.env.inject_error("*", "/channels/*", status=503, times=None)
    await yard.restart(down_for=1000)
    await yard.start("blockade", yard.cat, yard.dan)
    listen(yard, noting(heard := []), kind=MATCH_CHANGED)
    yard.core.get(Dispatcher).listeners[MATCH_CHANGED].reverse()
    query(yard.path, "INSERT INTO events (kind, subject) VALUES (?, 2)", MATCH_CHANGED)
    await yard.as_the_bot(yard.core.get(Dispatcher).catch_up())
    assert [match.number for match in heard] == [2, 1]


async def test_the_games_of_a_server_that_is_left_are_taken_a_few_at_a_time(yard, monkeypatch):
    for name in "abcd":
        await yard.slash(yard.ann, "sales", yard.guild.create_text_channel(name))
    monkeypatch.setattr(events, "MOST_UNASKED", 2)
    listen(yard, counting(heard := [], most := []), kind=MATCH_CHANGED)
    yard.dispatch("guild_remove", yard.env.bot.get_guild(yard.guild.id))
    await yard.wait(1)
    assert (sorted(match.number for match in heard), max(most) <= 2) == ([1, 2, 3, 4], True)
