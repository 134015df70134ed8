"""Any feature can set a timer. Matches' own are tested with the clocks."""

from bot.core.scheduler import DAMAGED_WAIT, Scheduler, set_timer
from tests.support.sql import query
from tests.support.yard import EPOCH


def handle(yard, then=None):
    """Returns a list that fills with each subject that is due, and when."""
    due = []

    async def handler(subject):
        due.append((subject, yard.core.clock() - EPOCH))
        if then:
            await then(subject)

    yard.core.get(Scheduler).handlers["bell"] = handler
    return due


async def set_bell(yard, subject, at):
    await yard.as_the_bot(yard.core.db.write(set_timer, "bell", subject, at and EPOCH + at))


async def test_each_runs_once_on_time_unless_it_was_moved_or_cleared(yard):
    due = handle(yard)
    for subject, at in ((1, 5000), (2, 40), (3, 100), (4, 70), (3, 7), (4, None)):
        await set_bell(yard, subject, at)
    await yard.wait(10_000)
    assert due == [(3, 7), (2, 40), (1, 5000)]
    assert query(yard.path, "SELECT * FROM timers") == []


async def test_one_that_its_handler_sets_again_repeats(yard):
    core = yard.core
    due = handle(yard, lambda n: core.db.write(set_timer, "bell", n, core.clock() + 100))
    await set_bell(yard, 1, 100)
    await yard.wait(350)
    assert due == [(1, 100), (1, 200), (1, 300)]


async def test_so_does_one_that_is_set_again_for_the_same_second(yard):
    async def once_more(subject):
        if len(due) == 1:
            await yard.core.db.write(set_timer, "bell", subject, yard.core.clock())

    due = handle(yard, once_more)
    await set_bell(yard, 1, 100)
    await yard.wait(350)
    assert due == [(1, 100), (1, 100)]


async def test_it_outlasts_a_restart(yard):
    await set_bell(yard, 1, 100)
    await yard.restart(down_for=50)
    due = handle(yard)
    await yard.wait(100)
    assert due == [(1, 100)]


async def test_one_that_falls_due_while_discord_is_out_of_reach_waits_for_it(yard):
    due = handle(yard)
    await set_bell(yard, 1, 100)
    yard.dispatch("shard_disconnect", 0)
    await yard.wait(500)
    yard.dispatch("shard_resumed", 0)
    await yard.settle()
    assert due == [(1, 500)]


async def test_a_handlers_bug_is_logged_and_tried_again_much_later(yard):
    due = handle(yard, lambda subject: {}[subject])
    await set_bell(yard, 1, 10)
    await yard.wait(10 + DAMAGED_WAIT)
    assert due == [(1, 10), (1, 10 + DAMAGED_WAIT)]
    assert [each.splitlines()[0] for each in yard.logged_errors] == 2 * [
        "bell 1: unexpected KeyError"
    ]
    yard.logged_errors.clear()
