"""The board stays right when Discord, the database or the bot itself goes wrong."""

import asyncio
import sqlite3
import time
from contextlib import closing

import discord
import pytest

from bot.core.db.errors import Unavailable
from bot.core.discord import messages, replies
from bot.core.events import Dispatcher, Event
from bot.features.boards.cog import delivery, showing, updater
from bot.features.matches.model.stored import MATCH_CHANGED
from tests.support.moves import resign, start_morra, tap_on, type_out
from tests.support.sql import copy, query


async def test_board_moves_the_one_board_to_the_bottom(yard):
    old = await tap_on(yard, await yard.start("blockade"), "1 e")
    await yard.cat.send(yard.channel, "who is winning?")
    new = await yard.slash(yard.bob, "board")
    assert yard.public()[-1] == new
    assert [message.id for message in yard.public() if message.png] == [new.id]
    assert new.png == old.png
    await yard.slash(yard.ann, "move", move="f5")
    assert "bagball on f5" in yard.now(new).text


@pytest.mark.parametrize(
    ("name", "options"), [("board", {}), ("resign", {}), ("move", {"move": "e"})]
)
async def test_a_command_without_a_game_says_where_to_go(yard, name, options):
    assert "Start one with" in (await yard.slash(yard.ann, name, **options)).text
    porch = yard.guild.create_text_channel("porch")
    await yard.start("blockade", channel=porch)
    assert f"one in {porch.mention}" in (await yard.slash(yard.ann, name, **options)).text


async def offer(yard, board):
    """Returns its note, whose button changes the board by an edit of the bot's own."""
    return await yard.tap(yard.ann, board, "Call it off")


@pytest.mark.parametrize("code", [None, 30046, 50083])
async def test_a_board_that_cannot_be_edited_is_posted_anew(yard, code):
    old = await tap_on(yard, await yard.start("blockade"), "1 e", "1 f5")
    note = await offer(yard, old)
    if code:
        yard.env.inject_error("PATCH", f"/channels/*/{old.id}", status=400, code=code)
    else:
        yard.env.backend.delete_message(old.channel_id, old.id)
    await yard.tap(yard.ann, note, "Cancel my offer")
    (new,) = [message for message in yard.public() if message.png]
    assert new.id != old.id
    await tap_on(yard, new, "2 w")
    assert await yard.actions() == ["1 e", "1 f5", "2 w"]


async def test_a_failed_edit_is_made_good_without_anyone_asking(yard):
    board = await yard.start("blockade")
    yard.env.inject_error("PATCH", "/channels/*", status=503, times=2)
    await resign(yard, yard.ann)
    await yard.env.advance_time(10)
    assert yard.now(board) == board
    await yard.env.advance_time(20)
    assert "**ann** resigned" in yard.now(board).text


async def test_a_board_that_fails_to_come_down_after_a_typed_move_is_made_good(yard):
    board = await yard.start("blockade")
    yard.env.inject_error("*", "/channels/*", status=503, times=None)
    await yard.slash(yard.ann, "move", move="e f5")
    yard.env.backend.faults.clear()
    await yard.wait(10)
    (shown,) = [each for each in yard.public() if each.png]
    assert ("bagball on f5" in shown.text, shown.png != board.png) == (True, True)


async def test_a_dm_that_could_not_be_opened_at_first_comes_with_the_next_move(yard):
    yard.env.inject_error("POST", "/users/@me/channels", status=400, code=40003, times=2)
    await yard.start("sales", moves="morra")
    assert yard.dms(yard.bob) == []
    await yard.slash(yard.ann, "move", move="c3")
    assert "lay a thing" in yard.dm(yard.bob).text


async def test_a_failed_edit_of_a_dm_is_made_good_without_anyone_asking(yard):
    await start_morra(yard)
    await yard.type_dm(yard.bob, "0 0")
    yard.env.inject_error("PATCH", f"/channels/{yard.bob.user.dm_channel.id}/*", status=502)
    await yard.type_dm(yard.ann, "1 2")
    assert yard.dm(yard.bob).offered == []
    await yard.env.advance_time(10)
    assert "Round 2: how many" in yard.dm(yard.bob).text


async def test_a_result_that_was_not_shown_is_shown_after_a_restart(yard):
    board = await start_morra(yard, stake=10)
    yard.env.inject_error("PATCH", "/channels/*", status=503, times=3)
    await resign(yard, yard.ann)
    assert yard.now(board) == board
    await yard.restart()
    assert all("**bob** wins" in seen.text for seen in (yard.now(board), yard.dm(yard.bob)))


async def test_when_the_bot_may_no_longer_edit_a_press_mends_the_board(yard):
    board = await yard.start("blockade", clock="1 hour")
    yard.env.inject_error("*", "/channels/*", status=403, code=50001, times=None)
    await yard.slash(yard.ann, "move", move="e f5")
    await yard.env.advance_time(60)  # the ping is refused too
    requests = len(yard.env.http_requests)
    await yard.env.advance_time(3000)
    assert len(yard.env.http_requests) == requests, "a refusal is not repeated"
    await yard.tap(yard.bob, board, "West")
    await tap_on(yard, board, "2 w")
    assert await yard.actions() == ["1 e", "1 f5", "2 w"]


async def test_a_move_whose_interaction_has_expired_is_still_shown(yard):
    board = await yard.start("blockade")
    yard.env.inject_error("POST", "/interactions/*", status=404, code=10062, times=None)
    yard.lost_answers = 1
    await yard.tap(yard.ann, board, "East")
    assert "stepped east" in yard.now(board).text


async def test_a_board_that_was_posted_but_never_noted_still_works(yard):
    old = await yard.start("blockade")
    yard.env.inject_error("DELETE", "/channels/*")
    new = await yard.slash(yard.ann, "board")
    query(yard.path, "UPDATE posts SET message_id = ?", old.id)
    await tap_on(yard, new, "1 e")
    assert await yard.actions() == ["1 e"]
    assert [message.id for message in yard.public() if message.png] == [new.id]


async def test_slow_answers_are_acknowledged_first_and_then_delivered(yard, monkeypatch):
    async def slowly(screen):
        await asyncio.sleep(0.05)
        return await messages.draw(screen)

    monkeypatch.setattr(replies, "PATIENCE_SECONDS", 0.001)
    monkeypatch.setattr(replies, "draw", slowly)
    monkeypatch.setattr(showing, "draw", slowly)
    board = await start_morra(yard)
    assert [bool(each.png) for each in yard.public()] == [False, True]
    prompt = await yard.tap(yard.ann, board, "Throw here")
    await yard.tap(yard.ann, prompt, "3 fingers", "7 total")
    assert (await yard.slash(yard.bob, "move", move="0 0")).private
    assert "Round 2: how many" in yard.now(prompt).text
    assert "Round 2: waiting" in yard.now(board).text
    first_answers = {r.json["type"] for r in yard.env.http_requests if "/callback" in r.path}
    assert first_answers == {5, 6}, "every one was a deferral"


async def test_a_locked_database_is_told_as_a_move_not_made(yard):
    board = await yard.start("blockade")
    with closing(sqlite3.connect(yard.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        note = await yard.tap(yard.ann, board, "East")
    assert "nothing has changed" in note.text
    assert "locked" in yard.logged_errors.pop()
    await tap_on(yard, board, "1 n")
    assert await yard.actions() == ["1 n"]


@pytest.mark.parametrize(
    ("custom_id", "words"),
    [
        ("cy2:1:1767225600:2:move:e", "don't know that button"),
        ("cy1:1:1767225600:2:fly:e", "don't know that button"),
        ("cy1:99:1767225600:2:move:e", "don't know that game"),
        ("cy1:1:1767225600:2:order:fly", "no things left"),
    ],
)
async def test_a_button_that_is_not_ours_is_answered(yard, custom_id, words):
    (note,) = await yard.together((yard.ann, await yard.start("blockade"), custom_id))
    assert words in note.text
    assert await yard.actions() == []


def slow_down_the_next_drawing(monkeypatch):
    delays = [0.3]

    async def draw(screen):
        if delays:
            await asyncio.to_thread(time.sleep, delays.pop())
        return await messages.draw(screen)

    monkeypatch.setattr(showing, "draw", draw)


async def test_a_slow_upload_does_not_cover_a_newer_board(yard, monkeypatch):
    columns = await tap_on(yard, await yard.start("blockade"), "1 e")
    rows = await yard.tap(yard.ann, columns, "f")
    slow_down_the_next_drawing(monkeypatch)
    await yard.together((yard.ann, columns, "g"), (yard.ann, rows, "f5"))
    assert "bagball on f5" in yard.board().text


async def test_an_older_event_leaves_a_move_to_be_shown_by_its_own_tap(yard, monkeypatch):
    columns = await tap_on(yard, await yard.start("blockade"), "1 e")
    rows = await yard.tap(yard.ann, columns, "f")

    async def draw(screen):
        monkeypatch.setattr(showing, "draw", messages.draw)
        await asyncio.create_task(remind())
        await asyncio.to_thread(time.sleep, 0.05)
        yard.press(yard.ann, rows, rows.custom_id("f5"))
        await asyncio.to_thread(time.sleep, 0.3)
        return await messages.draw(screen)

    async def remind():
        yard.core.get(Dispatcher).remind(Event(MATCH_CHANGED, 1))

    monkeypatch.setattr(showing, "draw", draw)
    since = len(yard.env.http_requests)
    await yard.together((yard.ann, columns, "g"))
    assert "bagball on f5" in yard.board().text
    assert not [each for each in yard.env.http_requests[since:] if "/channels" in each.path]


async def test_a_pick_that_waited_is_not_carried_into_the_next_round(yard, monkeypatch):
    await start_morra(yard)
    await yard.type_dm(yard.bob, "0 0")
    fingers = yard.dm(yard.ann)
    guesses = await yard.tap(yard.ann, fingers, "1 finger")
    slow_down_the_next_drawing(monkeypatch)
    presses = [(fingers, "2 fingers"), (fingers, "3 fingers"), (guesses, "2 total")]
    pressed = []
    drawn = showing.Showing.drawn

    async def noting(*arguments):
        shown = await drawn(*arguments)
        pressed.append(shown.screen.text)
        return shown

    monkeypatch.setattr(showing.Showing, "drawn", noting)
    await yard.together(*((yard.ann, seen, label) for seen, label in presses))
    assert not [text for text in pressed if "Round 2: you show" in text]
    assert "Round 2: how many" in yard.dm(yard.ann).text


async def test_an_old_board_whose_edit_is_held_up_is_posted_anew(yard, monkeypatch):
    async def held_up(message, **fields):
        await asyncio.sleep(1)

    old = await yard.start("blockade", clock="1 hour")
    await yard.env.advance_time(3700)
    monkeypatch.setattr(delivery, "OLD_EDIT_SECONDS", 0.01)
    monkeypatch.setattr(discord.PartialMessage, "edit", held_up)
    await resign(yard, yard.ann)
    assert yard.board().id != old.id
    assert "**ann** resigned" in yard.board().text


async def test_a_refusal_whose_answer_fails_once_is_still_a_refusal(yard):
    await yard.start("blockade")
    yard.env.inject_error("POST", "/interactions/*", status=503)
    assert "no running game" in (await yard.slash(yard.cat, "board")).text


async def test_suggestions_that_come_too_late_are_no_error(yard):
    await yard.start("blockade")
    yard.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    yard.lost_answers = 1
    assert await yard.suggestions(yard.ann, "") == []
    assert yard.logged_errors == []


async def test_a_dm_that_was_refused_comes_back_when_its_player_types_there(yard):
    dms = f"/channels/{yard.bob.user.dm_channel.id}/messages"
    yard.env.inject_error("POST", dms, status=403, code=50007)
    await start_morra(yard)
    assert yard.dms(yard.bob) == []
    await yard.type_dm(yard.bob, "0 0")
    await yard.type_dm(yard.ann, "1 2")
    assert "Round 2: how many" in yard.dm(yard.bob).text


async def test_a_private_prompt_follows_the_game_past_a_passing_fault(yard):
    prompt = await yard.tap(yard.bob, await start_morra(yard), "Throw here")
    await yard.tap(yard.bob, prompt, "0 fingers", "0 total")
    yard.env.inject_error("PATCH", "/webhooks/*", status=503)
    await yard.type_dm(yard.ann, "1 2")
    assert yard.now(prompt).offered == []
    await yard.env.advance_time(10)
    assert "Round 2: how many" in yard.now(prompt).text


async def test_a_challenge_that_kept_its_buttons_loses_them_at_the_next_press(yard):
    challenge = await yard.slash(yard.ann, "blockade")
    yard.env.inject_error("PATCH", "/channels/*", status=503)
    await yard.tap(yard.bob, challenge, "Join")
    assert "already started" in (await yard.tap(yard.cat, challenge, "Join")).text
    assert yard.now(challenge).labels == []


async def test_a_message_that_cannot_be_noted_is_not_posted_again(yard, monkeypatch):
    def full(*_):
        raise Unavailable("database or disk is full")

    challenge = await yard.slash(
        yard.ann, "sales", opponent=yard.bob, moves="morra", clock="1 hour"
    )
    with monkeypatch.context() as disk:
        disk.setattr(updater, "note_post", full)
        await yard.tap(yard.bob, challenge, "Accept")
        await yard.env.advance_time(1500)
    await yard.env.advance_time(1500)
    await yard.restart()
    await type_out(yard, "1 c3")
    boards = [m for m in (*yard.public(), *yard.dms(yard.ann), *yard.dms(yard.bob)) if m.png]
    assert ["laid a thing on c3" in board.text for board in boards] == [True] * 3


async def test_a_damaged_game_does_not_hold_up_the_others_at_a_start(yard):
    boards = [await yard.start("blockade"), await yard.start("blockade", yard.cat, yard.dan)]
    yard.env.inject_error("*", "/channels/*", status=503, times=None)
    for player in (yard.ann, yard.cat):
        await yard.slash(player, "move", move="e")
    yard.env.backend.faults.clear()
    query(yard.path, "UPDATE actions SET action = '2 e' WHERE match_id = 1")
    await yard.restart()
    assert "Game 1: the rules refuse its action 1" in yard.logged_errors.pop()
    assert "stepped east" in yard.now(boards[1]).text
    query(yard.path, "UPDATE actions SET action = '1 e' WHERE match_id = 1")


async def test_after_a_restore_old_buttons_touch_no_other_game_and_boards_go_back(yard, tmp_path):
    board = await yard.start("blockade", yard.cat, yard.dan)
    backup = copy(yard.path, tmp_path / "backup.db")
    await tap_on(yard, board, "1 e", "1 f5", players=(yard.cat, yard.dan))
    for_fun = await yard.slash(yard.ann, "sales")
    await yard.env.advance_time(60)
    yard.path = backup
    await yard.restart()

    await yard.slash(yard.ann, "blockade", stake=33)
    assert "don't know that game" in (await yard.tap(yard.bob, for_fun, "Join")).text
    assert (await yard.audit()).held == 0
    await yard.tap(yard.dan, board, "West")
    assert yard.now(board).png == board.png


async def test_a_button_counts_only_in_its_own_server(yard):
    challenge = await yard.slash(yard.ann, "blockade", stake=10)
    park = yard.env.create_guild("The Park")
    lawn, eve = park.create_text_channel("lawn"), park.add_member(yard.env.create_user("eve"))
    there = await yard.slash(eve, "sales", lawn)
    (note,) = await yard.together((eve, there, challenge.custom_id("Join")))
    assert "don't know that game" in note.text


async def test_no_view_stays_in_memory(yard):
    await start_morra(yard)
    assert yard.env.bot.persistent_views == []
