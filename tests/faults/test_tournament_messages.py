"""What Discord and the disk can do to a tournament's message and its podium."""

import asyncio

import discord
import pytest

from bot.core.calendar import HOUR, MINUTE
from tests.support.tournament_hall import CALM, PRIZES

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("when", ["open", "running"])
async def test_a_deleted_message_is_posted_again(hall, when):
    await (hall.post() if when == "open" else hall.begin())
    for _ in range(2):
        (shown,) = hall.witness.messages(hall.tournament)
        hall.backend.delete_message(shown.channel_id, shown.id)
        await hall.wait(10)
        hall.witness.check_messages()
    await hall.tap(hall.yard.eve, "Start now")
    await hall.ends_well()


async def test_a_message_that_the_bot_takes_down_is_not_taken_for_deleted(hall, monkeypatch):
    delete = discord.PartialMessage.delete

    async def with_a_slow_receipt(message):
        """The gateway tells of the deletion first."""
        await delete(message)
        for _ in range(50):
            await asyncio.sleep(0)

    monkeypatch.setattr(discord.PartialMessage, "delete", with_a_slow_receipt)
    await hall.begin()
    await hall.wait(CALM)
    edits = [each.path for each in hall.yard.env.http_requests if each.method == "PATCH"]
    assert f"{hall.route}/{hall.tournament.message_id}" not in edits


async def test_a_message_that_is_too_old_to_edit_is_replaced(hall):
    await hall.begin()
    hall.yard.env.inject_error("PATCH", f"{hall.route}/*", status=429, code=30046, times=9)
    await hall.play(hall.games[0])
    await hall.wait(10)
    hall.witness.check_messages()
    await hall.ends_well()


@pytest.mark.parametrize("method", ["GET", "POST", "PATCH", "DELETE"])
async def test_one_message_is_left_after_ten_minutes_of_failures(hall, method):
    await hall.post(clock="1 hour")
    hall.yard.env.inject_error(method, f"{hall.route}*", status=500, times=None)
    await hall.tap(hall.yard.eve, "Start now")
    await hall.play(hall.games[0])
    await hall.wait(10 * MINUTE)
    assert len(hall.witness.messages(hall.tournament)) <= 2
    hall.wire.mend()
    await hall.wait(CALM)
    hall.witness.check_messages()
    await hall.ends_well()


async def test_a_message_that_may_not_come_down_is_edited_where_it_is(hall):
    await hall.post()
    hall.yard.env.inject_error("POST", hall.route, status=403, code=50013, times=None)
    await hall.tap(hall.yard.eve, "Start now")
    await hall.wait(10)
    hall.witness.check_messages()


async def test_the_podium_is_posted_though_the_message_may_not_be_edited(hall):
    await hall.begin()
    hall.yard.env.inject_error("PATCH", f"{hall.route}/*", status=403, code=50013, times=None)
    await hall.play_out()
    assert " is over." in hall.yard.public()[-1].text
    assert await hall.crowns() == PRIZES


async def test_it_does_without_the_channels_history(hall):
    await hall.post()
    hall.yard.env.inject_error("GET", hall.route, status=403, code=50001, times=None)
    hall.wire.lose_receipt(f"POST {hall.route}")
    await hall.tap(hall.yard.eve, "Start now")
    await hall.ends_well()


async def test_a_command_that_has_expired_still_makes_its_tournament(hall):
    hall.yard.lost_answers = 1
    hall.yard.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await hall.begin()
    await hall.ends_well()


async def test_an_edit_whose_receipt_is_lost_is_not_taken_for_undone(hall):
    await hall.post(3)
    await hall.wait(10)
    hall.yard.lost_answers = None
    hall.wire.lose_receipt(f"PATCH {hall.route}/*")
    hall.yard.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await hall.tap(hall.yard.dan, "Join")
    await hall.slash(hall.yard.dan, "tournament leave")
    await hall.wait(CALM)
    hall.witness.check_messages()


@pytest.mark.parametrize("what", ["first", "round", "podium"])
async def test_a_message_sent_just_before_a_long_outage_is_not_sent_again(hall, what):
    hall.yard.lost_answers = None
    if what == "first":
        hall.wire.kill_at("after POST /interactions/*")
        await hall.post(0, starts_in=120)
    else:
        await hall.post(2)
        mark = " is over." if what == "podium" else "(tournament 1)"
        hall.backend.subscribers.append(
            lambda event, sent: (
                event == "MESSAGE_CREATE"
                and mark in sent["content"]
                and not hall.wire.downtime
                and hall.wire.kill_after(1)
            )
        )
        await hall.tap(hall.yard.eve, "Start now")
        await hall.play(*hall.games if what == "podium" else ())
    assert hall.wire.killed_at
    await hall.watch(hall.wire.restart(HOUR))
    await hall.wait(10)
    hall.witness.check_messages()


@pytest.mark.parametrize("what", ["round", "podium"])
async def test_a_full_disk_makes_no_flood_of_messages(hall, what):
    await hall.post(2, clock="1 hour")
    mark, filled = " is over." if what == "podium" else "(tournament 1)", []

    def fill_the_disk(event, sent):
        if event == "MESSAGE_CREATE" and mark in sent["content"] and not filled:
            hall.wire.disk_is_full = True
            filled.append(sent)

    hall.backend.subscribers.append(fill_the_disk)
    await hall.tap(hall.yard.eve, "Start now")
    await hall.play(*hall.games if what == "podium" else ())
    await hall.wait(30 * MINUTE)
    assert filled
    assert len(hall.witness.messages(hall.tournament)) == 1
    hall.wire.mend()
    await hall.wait(CALM)
    await hall.play_out()
    await hall.wire.restart()  # at which the events that could not be deleted are heard again
    await hall.close()
    assert await hall.yard.crowns(hall.yard.ann, hall.yard.bob) == [1070, 990]
    assert not [each for each in hall.yard.logged_errors if "database refused" not in each]
    hall.yard.logged_errors.clear()
