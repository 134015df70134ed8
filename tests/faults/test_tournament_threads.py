"""What can befall a tournament's threads, its channel and its server."""

import discord
import pytest
from simcord.backend.models import Overwrite

from bot.core.calendar import MINUTE
from bot.features.tournaments.model.tournament import CutShort, State
from bot.features.tournaments.service.running import Running

pytestmark = pytest.mark.slow

THREADS = "/channels/*/threads"


def requests(hall, method, ending):
    asked = hall.yard.env.http_requests
    return sum(each.method == method and each.path.endswith(ending) for each in asked)


def deny(hall, **permissions):
    denied = discord.Permissions(**permissions).value
    overwrite = Overwrite(hall.yard.computer.id, 1, 0, denied)
    hall.backend.set_overwrite(hall.yard.channel.id, overwrite)


async def is_cancelled(hall, *, can_post=True):
    await hall.close(can_post=can_post)
    assert hall.tournament.cut_short is CutShort.NOWHERE_TO_PLAY
    assert await hall.crowns() == [1000] * 4


async def befall(hall, mishap, *, while_down):
    if while_down:
        async with hall.wire.down():
            mishap()
            await hall.yard.wait(10 * MINUTE)
    else:
        mishap()
    await hall.wait(1)


up_or_down = pytest.mark.parametrize("while_down", [False, True], ids=["up", "down"])


@pytest.mark.parametrize("status", [429, 500])
async def test_a_round_waits_for_its_threads_and_nobody_is_absent_meanwhile(hall, status):
    hall.yard.env.inject_error("POST", THREADS, status=status, times=None)
    await hall.begin()
    await hall.wait(10 * MINUTE)
    assert (hall.tournament.state, hall.games) == (State.RUNNING, [])
    assert requests(hall, "POST", "/threads") < 20
    hall.witness.check_messages()
    async with hall.wire.down():
        hall.wire.mend()
    await hall.wait(0)
    assert len(hall.games) == 2
    await hall.ends_well()


async def test_a_thread_whose_receipt_is_lost_is_not_made_again(hall):
    for _ in range(2):
        hall.wire.lose_receipt(f"POST {THREADS}")
    await hall.begin()
    await hall.ends_well()
    assert len(hall.yard.channel.threads) == 2


async def test_a_game_that_ends_while_the_bot_looks_for_work_gets_no_thread(hall, monkeypatch):
    await hall.begin()
    advance, first = Running.advance, hall.games[0]
    asked = await hall.slash(hall.loser(first), "resign", hall.thread(first))
    resignations = [(hall.loser(first), asked, asked.custom_id("Resign"))]

    async def slowly(running, number):
        """The resignation is stored between the bot's look and whatever it does next."""
        changed = await advance(running, number)
        if resignations:
            hall.yard.press(*resignations.pop())
            while not await running.db.read(lambda sql: sql.first("SELECT 1 FROM results")):
                pass
        return changed

    monkeypatch.setattr(Running, "advance", slowly)
    await hall.tap(hall.yard.ann, "Leave")
    assert not resignations
    assert len(hall.yard.channel.threads) == 2


async def test_it_is_cancelled_if_no_thread_may_be_made(hall):
    await hall.post(weekly=True)
    deny(hall, create_public_threads=True)
    await hall.tap(hall.yard.eve, "Start now")
    await is_cancelled(hall)


async def test_it_is_cancelled_if_each_new_thread_refuses_its_board(hall):
    await hall.post(weekly=True)
    hall.wire.refuses = lambda method, path: (
        method == "POST" and path.endswith("/messages") and path != hall.route
    )
    await hall.tap(hall.yard.eve, "Start now")
    await is_cancelled(hall)


async def test_games_take_turns_in_the_one_thread_that_could_be_made(hall):
    await hall.post()
    hall.wire.refuses = lambda _, path: path.endswith("/threads") and hall.witness.met["thread"]
    await hall.tap(hall.yard.eve, "Start now")
    assert len(hall.games) == 1
    await hall.ends_well()


@up_or_down
@pytest.mark.parametrize("when", ["mid-game", "between rounds"])
@pytest.mark.parametrize("mishap", ["deleted", "locked", "archived"])
async def test_a_lost_thread_costs_nobody_a_game(hall, mishap, when, while_down):
    await hall.begin()
    await (hall.open(hall.games[0]) if when == "mid-game" else hall.play(*hall.games))

    def lose_the_threads():
        for thread in hall.yard.channel.threads:
            if mishap == "deleted":
                hall.backend.delete_channel(thread.id)
            else:
                hall.archive(thread.id, locked=mishap == "locked")

    await befall(hall, lose_the_threads, while_down=while_down)
    await hall.wait(30)
    await hall.ends_well()
    assert not any(each.forfeit for each in hall.tournament.pairings)


@up_or_down
@pytest.mark.parametrize("when", ["open", "mid-game", "between rounds"])
@pytest.mark.parametrize("gone", ["channel", "server"])
async def test_every_entry_goes_back_if_its_place_is_gone(hall, gone, when, while_down):
    await hall.post(weekly=True)
    if when != "open":
        await hall.tap(hall.yard.eve, "Start now")
        await (hall.open(hall.games[0]) if when == "mid-game" else hall.play(*hall.games))
    channel, backend = hall.yard.channel, hall.backend

    def remove():
        if gone == "server":
            backend.remove_guild(hall.yard.guild.id)
            return
        threads = channel.threads
        backend.delete_channel(channel.id)
        for thread in threads:  # as on Discord, with no event of their own
            del backend.channels[thread.id]
            backend.get_guild(hall.yard.guild.id).thread_ids.remove(thread.id)

    await befall(hall, remove, while_down=while_down)
    await hall.wait(15 * MINUTE if while_down else 0)
    await is_cancelled(hall, can_post=False)
    assert len(hall.witness.tournaments) == 1


@pytest.mark.parametrize("late", [25, 10 * MINUTE])
async def test_the_time_for_a_first_move_starts_when_the_board_is_up(hall, late):
    await hall.post(2)
    hall.yard.env.inject_error("POST", "/channels/*/messages", status=500, times=None)
    await hall.tap(hall.yard.eve, "Start now")
    await hall.wait(late)
    (game,) = hall.games
    assert not hall.witness.has_a_board(game)
    hall.wire.mend()
    await hall.wait(10 * MINUTE)
    assert not hall.games
