import asyncio
import contextvars
import json
import signal
import threading
import time

import discord
import pytest

from bot.core.i18n import current_locale, in_locale
from bot.core.screen import Screen
from bot.core.workers import WorkerPool
from bot.features.matches.service import Matches
from bot.features.replays import service as maker
from bot.features.replays.cog import ReplaysCog
from bot.games import replay
from tests.support.animations import frames, last_frame, opened, pixels
from tests.support.moves import (
    LAID,
    open_blockade,
    resign,
    start_lobby,
    start_morra,
    type_out,
    win,
)
from tests.support.pools import DIES, HANGS, RAISES, note_starts


async def finished(yard, channel=None, **options):
    board = await open_blockade(yard, channel, **options)
    await resign(yard, yard.bob, channel)
    return yard.now(board)


def parts(seen):
    (_, gif), (_, record) = seen.files.items()
    return gif, json.loads(record)


@pytest.fixture
def mishaps():
    """Jobs that the next tries run in place of a replay."""
    return []


@pytest.fixture(autouse=True)
def made(monkeypatch, mishaps):
    """The seconds that each try was given. It gets longer, unless it hangs."""
    given, run, own = [], WorkerPool.run, WorkerPool()

    async def patiently(pool, *job, seconds):
        given.append(seconds)
        if mishaps:
            pool, job = own, mishaps.pop(0)
        return await run(pool, *job, seconds=0 if job is HANGS else 600)

    monkeypatch.setattr(WorkerPool, "run", patiently)
    yield given
    own.close()


async def test_a_replay_ends_on_the_last_board_and_comes_with_the_record(yard):
    board = await finished(yard, stake=10)
    seen = await yard.slash(yard.bob, "replay")
    gif, record = parts(seen)
    assert (seen.private, list(seen.files)) == (False, ["blockade-1.gif", "blockade-1.json"])
    assert seen.text.startswith("Replay of **Blockade, game 1**")
    assert "**bob** pays **ann** 30 tiles × 10 = 300 crowns." in seen.text
    assert not seen.pinged
    assert seen.description.startswith("An animated replay")
    assert "ann wins!" in seen.description
    assert opened(gif).n_frames == 6
    assert last_frame(gif).tobytes() == pixels(board.png).tobytes()
    assert record == (await yard.records())[0]
    assert replay(record).outcome.winners == (1,)


async def test_the_button_shows_anyone_the_replay_privately_after_a_restart(yard, made):
    board = await finished(yard)
    await yard.restart()
    before = yard.public()
    answers = await yard.together((yard.cat, board, "Replay"), (yard.ann, board, "Replay"))
    assert [each.private for each in answers] == [True, True]
    assert answers[0].files == answers[1].files != {}
    assert yard.public() == before
    assert len(made) == 1


async def test_only_a_finished_board_has_the_button_and_so_has_its_dm(yard):
    board = await start_morra(yard)
    assert "Replay" not in board.labels + yard.dm(yard.ann).labels
    await resign(yard, yard.bob)
    seen = await yard.tap(yard.ann, yard.dm(yard.ann), "Replay")
    assert list(seen.files) == ["sales-1.gif", "sales-1.json"]


async def test_the_default_is_the_last_game_to_end_and_a_running_one_only_failing_that(yard):
    await open_blockade(yard, yard.threadless)
    running = await yard.slash(yard.ann, "replay")
    assert (running.file, "still running" in running.text) == ("blockade-1.gif", True)
    assert parts(running)[1]["outcome"] is None

    await win(yard, yard.ann, yard.cat)
    await resign(yard, yard.bob, yard.threadless)
    await yard.start("blockade")
    assert (await yard.slash(yard.ann, "replay")).file == "blockade-1.gif"
    found = await yard.ann.autocomplete(yard.channel, "replay", "game", "")
    assert [(each["name"], each["value"]) for each in found] == [
        ("Blockade, game 1 (finished): ann, bob", 1),
        ("Season Sales, game 2 (finished): ann, cat", 2),
        ("Blockade, game 3 (running): ann, bob", 3),
    ]
    found = await yard.ann.autocomplete(yard.channel, "replay", "game", "2")
    assert [each["value"] for each in found] == [2]


async def test_a_game_that_cannot_be_replayed_is_refused_privately_with_the_reason(yard, made):
    await finished(yard)
    await yard.slash(yard.cat, "sales")
    answers = {
        "played no game": await yard.slash(yard.cat, "replay"),
        "has not started": await yard.slash(yard.cat, "replay", game=2),
        "no game 3": await yard.slash(yard.cat, "replay", game=3),
        "no game -1": await yard.slash(yard.cat, "replay", game=-1),
        "no game 1.": await yard.in_the_park(yard.ann, "replay", game=1),
        "no game in this server": await yard.in_the_park(yard.ann, "replay"),
    }
    assert [why for why, seen in answers.items() if not (why in seen.text and seen.private)] == []
    assert not made


async def test_a_button_from_another_database_finds_no_game(yard):
    board = await finished(yard)
    prefix, number, created, *rest = board.custom_id("Replay").split(":")
    stale = ":".join([prefix, number, str(int(created) - 1), *rest])
    (answer,) = await yard.together((yard.ann, board, stale))
    assert "I don't know that game" in answer.text


async def test_a_game_in_a_hidden_channel_stays_with_those_who_may_see_it(yard):
    club = yard.guild.create_role("club")
    sight = {yard.guild.default_role: False, club: True}
    overwrites = {role: discord.PermissionOverwrite(view_channel=ok) for role, ok in sight.items()}
    den = yard.guild.create_text_channel("den", overwrites=overwrites)
    fay, gus, hal = (yard.member(name, roles=[club]) for name in ("fay", "gus", "hal"))
    backend = yard.env.backend
    backend.guilds[yard.guild.id].members[backend.bot_user.id].role_ids += [club.id]
    await yard.start("blockade", fay, gus, den)

    assert not (await yard.slash(hal, "replay", den, game=1)).private
    refused, own = [await yard.slash(each, "replay", game=1) for each in (yard.cat, hal)]
    assert "a channel that you can't see" in refused.text
    assert (refused.files, bool(own.files), own.private) == ({}, True, True)

    backend.remove_member_role(yard.guild.id, fay.id, club.id)
    await yard.settle()
    assert (await yard.slash(fay, "replay", game=1)).files, "a player who is now kept out"


async def test_in_a_games_thread_and_in_its_channel_everyone_sees_the_replay(yard):
    await yard.start("blockade", clock="1 day")
    (thread,) = yard.channel.threads
    answers = [
        await yard.slash(yard.cat, "replay", each, game=1) for each in (thread, yard.channel)
    ]
    assert [(each.private, bool(each.files)) for each in answers] == [(False, True)] * 2


@pytest.mark.parametrize("ending", ["none", "own drop-out", "another's drop-out", "end"])
async def test_a_hand_that_was_never_revealed_leaves_no_trace(yard, ending):
    seats = (yard.ann, yard.bob, yard.cat)
    await start_lobby(yard, 3, moves="morra")
    await type_out(yard, *LAID[:2], "3 b3", players=seats)
    for player in seats:
        await yard.tap(player, yard.board(), "Scatter")
    await type_out(yard, "1 1/9", "2 1/9", "3 1/9", players=seats)
    shown = await yard.actions()
    await type_out(yard, "1 4/13", players=seats)
    leavers = {"none": "", "own drop-out": "1", "another's drop-out": "2", "end": "23"}[ending]
    for seat in leavers:
        await resign(yard, seats[int(seat) - 1])

    # Not even to the one who threw it, who may well pass the files on.
    seen = await yard.slash(yard.ann, "replay", game=1)
    gif, record = parts(seen)
    assert record["actions"] == shown + [f"{seat} resign" for seat in leavers]
    assert opened(gif).n_frames == 1 + 12 + 1 + len(leavers)
    assert "guessed 9" in seen.description or leavers
    assert "guessed 13" not in seen.text + seen.description


async def test_a_replay_follows_a_deletion_and_a_reversal(yard):
    await finished(yard, stake=1)
    first = await yard.slash(yard.ann, "replay")
    await yard.slash(yard.eve, "admin void", game=1)
    await yard.tap(yard.bob, await yard.slash(yard.bob, "privacy delete"), "Delete")
    second = await yard.slash(yard.ann, "replay")
    assert "reversed" in second.text
    assert "reversed" in second.description
    assert "pays" in first.description
    assert "pays" not in second.description
    assert last_frame(parts(second)[0]).tobytes() != last_frame(parts(first)[0]).tobytes()
    assert "bob" in first.description
    assert "bob" not in second.description + second.text
    assert parts(second)[1]["players"] == [str(yard.ann.id), None]
    assert next(frames(parts(first)[0]))[0] != next(frames(parts(second)[0]))[0]


async def test_other_games_go_on_while_a_replay_is_being_made(yard, monkeypatch):
    done = await finished(yard)
    board = await yard.start("blockade", yard.cat, yard.dan)
    moved, run, order = threading.Event(), WorkerPool.run, []

    async def only_after_the_move(*arguments, **options):
        order.append("moved" if await asyncio.to_thread(moved.wait, 20) else "held up")
        return await run(*arguments, **options)

    def watch(kind, payload):
        if kind == "MESSAGE_UPDATE" and "stepped east" in payload.get("content", ""):
            moved.set()
        emit(kind, payload)

    monkeypatch.setattr(WorkerPool, "run", only_after_the_move)
    emit, yard.env.backend.emit = yard.env.backend.emit, watch
    replayed, _ = await yard.together((yard.ann, done, "Replay"), (yard.cat, board, "East"))
    assert order == ["moved"]
    assert replayed.files


async def test_a_replay_is_made_and_kept_for_each_locale(yard, monkeypatch):
    async def here(pool, function, *arguments, seconds):
        return contextvars.Context().run(function, *arguments)

    await finished(yard)
    monkeypatch.setattr(WorkerPool, "run", here)
    monkeypatch.setattr(maker, "replay_screen", lambda *_: Screen(current_locale.get()))
    stored, replays = (await yard.core.get(Matches).get(1)).stored, maker.ReplayMaker()
    for locale in ("fr", "de", "fr"):
        with in_locale(locale):
            assert (await replays.replay(stored)).text == locale


async def test_a_member_may_ask_for_four_a_minute(yard):
    board = await finished(yard)
    yard.rate_limits = True
    await yard.restart()
    answers = [await yard.tap(yard.cat, board, "Replay") for _ in range(5)]
    assert [bool(each.files) for each in answers] == [True] * 4 + [False]
    assert "4 replays a minute" in answers[-1].text
    assert (await yard.tap(yard.dan, board, "Replay")).files
    await yard.wait(60)
    assert (await yard.tap(yard.cat, board, "Replay")).files


async def test_the_line_for_replays_has_an_end(yard):
    board = await finished(yard)
    answers = await yard.together(*[(yard.cat, board, "Replay")] * 14)
    assert sum(bool(each.files) for each in answers) == 12
    assert sum("too busy" in each.text for each in answers) == 2
    assert (await yard.tap(yard.cat, board, "Replay")).files


@pytest.mark.parametrize("mishap", [HANGS, DIES], ids=["hangs", "dies"])
async def test_a_process_that_hangs_or_dies_is_asked_again_with_more_time(
    yard, made, mishaps, mishap
):
    await finished(yard)
    mishaps.append(mishap)
    assert opened(parts(await yard.slash(yard.ann, "replay"))[0]).n_frames == 6
    first, second = made
    assert second == 2 * first


async def test_a_longer_game_gets_more_time_but_a_full_line_can_still_be_answered(
    yard, made, mishaps, monkeypatch
):
    await open_blockade(yard)
    await yard.slash(yard.ann, "replay")
    await resign(yard, yard.bob)
    await yard.slash(yard.ann, "replay")
    shorter, longer = made
    assert shorter < longer < 10

    await win(yard, yard.ann, yard.cat)
    monkeypatch.setattr(maker, "SECONDS_PER_ACTION", 1000)
    mishaps += [HANGS] * 2
    await yard.slash(yard.ann, "replay")
    assert 60 < sum(made[2:]) < 15 * 60 / maker.MOST_WAITING


async def test_a_replay_that_hangs_twice_is_given_up_and_can_be_asked_again(yard, made, mishaps):
    await finished(yard)
    mishaps += [HANGS] * 2
    assert "too busy" in (await yard.slash(yard.ann, "replay")).text
    assert len(made) == 2
    assert (await yard.slash(yard.ann, "replay")).files


async def test_a_replay_that_crashes_is_logged_and_apologised_for(yard, mishaps):
    board = await finished(yard)
    mishaps += [RAISES] * 2
    assert "something went wrong" in (await yard.tap(yard.ann, board, "Replay")).text
    assert "MemoryError" in yard.logged_errors.pop()


async def test_a_replay_is_kept_for_ten_minutes(yard, made):
    board = await finished(yard)
    counts = []
    for seconds in (0, 590, 20):
        await yard.wait(seconds)
        await yard.tap(yard.ann, board, "Replay")
        counts.append(len(made))
    assert counts == [1, 1, 2]


async def test_stopping_ends_the_replay_being_made_and_tells_those_who_wait(yard, monkeypatch):
    board, processes = await finished(yard), note_starts(monkeypatch)
    replays, run = yard.core.get(ReplaysCog).maker.jobs, WorkerPool.run
    replays.pool = WorkerPool()

    async def stopped_meanwhile(pool, *job, seconds):
        asyncio.get_running_loop().call_soon(replays.pool.close)
        return await run(pool, time.sleep, 20, seconds=seconds)

    monkeypatch.setattr(WorkerPool, "run", stopped_meanwhile)
    answers = await yard.together((yard.ann, board, "Replay"), (yard.bob, board, "Replay"))
    assert ["Try again" in each.text for each in answers] == [True, True]
    assert {process.wait(10) for process in processes} == {-signal.SIGKILL}


@pytest.mark.parametrize("refusals", [1, 2])
@pytest.mark.parametrize("by_button", [False, True])
async def test_a_refused_upload_is_owned_up_to(yard, by_button, refusals):
    board = await finished(yard)
    yard.env.inject_error("PATCH", "/webhooks/*", status=413, code=40005, times=refusals)
    asked = yard.tap(yard.ann, board, "Replay") if by_button else yard.slash(yard.ann, "replay")
    assert "could not send the replay" in (await asked).text
    assert yard.now(board) == board
