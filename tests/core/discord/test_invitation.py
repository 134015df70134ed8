"""The invite link asks for every permission that the bot needs, and for no other."""

import discord
import pytest
import yarl

from bot.core.discord.permissions import invite_link

ASKED = discord.Permissions(int(yarl.URL(invite_link(1)).query["permissions"]))


def channel_where_it_may(yard, allowed):
    overwrite = discord.PermissionOverwrite.from_pair(allowed, ~allowed & discord.Permissions.all())
    return yard.guild.create_text_channel("bare", overwrites={yard.computer: overwrite})


async def slow_game_in(yard, channel):
    """Its board if it got a thread, after a move that the bot had to post by itself."""
    challenge = await yard.slash(yard.ann, "blockade", channel, opponent=yard.bob, clock="1 day")
    if "Accept" not in challenge.labels:
        return None
    await yard.tap(yard.bob, challenge, "Accept")
    if not (threads := channel.threads):
        return None
    await yard.slash(yard.ann, "move", threads[0], move="e f5")
    return yard.board(threads[0])


async def test_they_are_enough_for_threads_edits_pings_and_boards_that_move_down(yard, caplog):
    channel = channel_where_it_may(yard, ASKED)
    assert "bagball on f5" in (await slow_game_in(yard, channel)).text

    first = await yard.start("blockade", channel=channel)
    await yard.wait(200)
    assert yard.pings(yard.ann, channel)
    await yard.chat(6, channel)
    await yard.slash(yard.ann, "move", channel, move="e f5")
    assert yard.public(channel)[-1].png
    assert first.id not in [message.id for message in yard.public(channel)]
    assert not yard.pings(yard.ann, channel)
    assert "did not get through" not in caplog.text


@pytest.mark.parametrize("name", [name for name, asked in ASKED if asked])
async def test_none_can_be_spared(yard, name):
    fewer = discord.Permissions(ASKED.value)
    fewer.update(**{name: False})
    assert not await slow_game_in(yard, channel_where_it_may(yard, fewer))
