"""Each row of the table of Discord's mishaps, on the real process."""

import discord
import pytest
from simcord.backend.models import Overwrite

from tests.support.moves import open_blockade, resign, tap_on
from tests.support.sql import query

pytestmark = pytest.mark.slow

STAKE = 3


async def voided(remote):
    await remote.until(lambda: not query(remote.path, "SELECT 1 FROM matches WHERE wake_at"))
    await remote.settle()
    assert (await remote.outcome())["reason"] == "void"
    assert await remote.crowns(remote.ann, remote.bob) == [1000, 1000]


async def slow_game(remote):
    await remote.start("blockade", clock="1 day", stake=STAKE)
    (thread,) = remote.channel.threads
    await tap_on(remote, remote.board(thread), "1 e", "1 a1", "2 w", "2 b1")
    return thread


def archive(remote, thread, locked=False):
    remote.env.backend.edit_channel(
        thread.id, {}, thread_metadata={"archived": True, "locked": locked}
    )


def deny(remote, **permissions):
    denied = discord.Permissions(**permissions).value
    remote.env.backend.set_overwrite(remote.channel.id, Overwrite(remote.computer.id, 1, 0, denied))


@pytest.fixture(autouse=True)
async def running(remote):
    await remote.start_bot()


async def test_a_board_that_is_deleted_or_too_old_to_edit_is_posted_anew(remote):
    first = await open_blockade(remote)
    remote.env.backend.delete_message(first.channel_id, first.id)
    await remote.until(lambda: remote.public()[-1].png)
    second = remote.board()
    assert second.text == first.text

    remote.env.inject_error("PATCH", "/channels/*", status=429, code=30046, times=5)
    await resign(remote, remote.ann)
    await remote.until(lambda: second.id not in [each.id for each in remote.public()])
    assert "**bob** wins" in remote.board().text


async def test_a_deleted_channel_voids_its_games(remote):
    await open_blockade(remote, stake=STAKE)
    remote.env.backend.delete_channel(remote.channel.id)
    await voided(remote)


async def test_removal_from_the_server_voids_its_games(remote):
    await open_blockade(remote, stake=STAKE)
    remote.env.backend.remove_guild(remote.guild.id)
    await voided(remote)


@pytest.mark.parametrize("mishap", ["deleted", "locked"])
async def test_what_befell_a_thread_while_the_bot_was_down_is_found_with_the_next_board(
    remote, mishap
):
    thread = await slow_game(remote)
    await remote.kill_bot()
    if mishap == "deleted":
        remote.env.backend.delete_channel(thread.id)
    else:
        archive(remote, thread, locked=True)
    query(remote.path, "UPDATE pulse SET at = at - 3600")
    query(remote.path, "UPDATE matches SET since = since - 3600, version = version + 1")
    await remote.start_bot()
    await voided(remote)


async def test_a_missing_permission_is_named_and_a_running_game_is_finished(remote):
    board = await open_blockade(remote, stake=STAKE)
    deny(remote, send_messages=True, attach_files=True, embed_links=True)
    remote.env.inject_error("*", "/channels/*", status=403, code=50013, times=None)
    told = await remote.slash(remote.cat, "blockade", opponent=remote.dan, stake=STAKE)
    assert ("**Send Messages**" in told.text, "**Attach Files**" in told.text) == (True, True)
    assert (await remote.audit()).held == 2 * STAKE * 30

    await tap_on(remote, board, "1 e", "1 c1")
    await resign(remote, remote.bob)
    assert (await remote.outcome())["reason"] == "resign"
    assert (await remote.audit()).held == 0


async def test_no_message_needs_the_permission_to_embed_links(remote):
    deny(remote, embed_links=True)
    await open_blockade(remote, stake=STAKE)
    await resign(remote, remote.bob)
    assert "wins" in remote.board().text
    assert not [each for each in remote.messages() if each.payload["embeds"]]


async def test_a_game_whose_first_board_is_refused_is_void(remote):
    challenge = await remote.slash(remote.ann, "blockade", opponent=remote.bob, stake=STAKE)
    for path in ("/interactions/*", "/webhooks/*", "/channels/*"):
        remote.env.inject_error("POST", path, status=403, code=50013, times=None)
    remote.lost_answers = 1
    await remote.tap(remote.bob, challenge, "Accept")
    await voided(remote)
    assert "Nobody wins" in remote.now(challenge).text


async def test_a_new_board_reopens_an_archived_thread(remote):
    thread = await slow_game(remote)
    old = remote.board(thread)
    archive(remote, thread)
    await remote.slash(remote.eve, "admin void", game=1)
    await remote.until(lambda: remote.board(thread).id != old.id)
    assert not remote.env.backend.get_channel(thread.id).thread_metadata.archived


async def test_a_locked_thread_voids_its_game(remote):
    archive(remote, await slow_game(remote), locked=True)
    await voided(remote)


async def test_no_nickname_pings_or_moves_the_layout_and_each_board_is_described(remote):
    await remote.without_threads()
    plain = await remote.start("blockade")
    for nicks in [("@everyone", "**_`[x](y)||"), ("Ｗ" * 32, "ᚠᚢᚦ 日本語")]:
        first, second = (remote.member(f"odd{len(nick)}", nick=nick) for nick in nicks)
        board = await remote.start("blockade", first, second)
        board = await tap_on(remote, board, "1 e", "1 a1", "2 w", players=(first, second))
        assert not board.payload["mention_everyone"]
        assert "**_`" not in board.text
        assert board.image.size == plain.image.size
        assert all(tile in board.description for tile in ("d5", "k5", "a1"))
