"""Threads, other kinds of channel and other servers."""

import discord
import pytest
from simcord import ChannelHandle

from tests.support.moves import open_blockade, resign, win
from tests.support.standings import entries, standings

PUBLIC, PRIVATE = discord.ChannelType.public_thread.value, discord.ChannelType.private_thread.value


async def thread_in(yard, parent, kind):
    made = yard.env.backend.create_thread(parent.id, "corner", yard.ann.id, type=kind)
    yard.env.backend.add_thread_member(made.id, yard.bob.id)
    await yard.settle()
    return ChannelHandle(yard.env, yard.guild, made)


async def private_thread(yard):
    """In a channel where the bot may not manage threads, which would let it into any."""
    denied = {yard.guild.default_role: discord.PermissionOverwrite(manage_threads=False)}
    return await thread_in(yard, yard.guild.create_text_channel("den", overwrites=denied), PRIVATE)


async def forget(yard, thread):
    """Archived, and so gone from discord.py's cache."""
    yard.env.backend.edit_channel(thread.id, {}, thread_metadata={"archived": True})
    await yard.settle()
    assert yard.env.bot.get_channel(thread.id) is None


async def seen_by(yard, member):
    """Whether game 1 is in `/games`, `/replay` and the list of `/admin void`."""
    listed = await yard.slash(member, "games")
    replay = await yard.slash(member, "replay", game=1)
    choices = await member.autocomplete(yard.channel, "admin void", "game", "")
    return "game 1" in listed.text, bool(replay.files), bool(choices)


async def test_in_a_private_thread_the_bot_asks_to_be_mentioned_before_any_crowns_are_held(yard):
    thread = await private_thread(yard)
    told = await yard.slash(yard.ann, "blockade", thread, opponent=yard.bob, stake=10)
    assert (told.private, f"mentions {yard.computer.mention}" in told.text) == (True, True)
    assert (yard.public(thread), (await yard.audit()).held) == ([], 0)

    yard.env.backend.add_thread_member(thread.id, yard.computer.id)
    await open_blockade(yard, thread, stake=10)
    assert (await yard.audit()).held == 600


async def test_a_challenge_is_not_accepted_once_the_bot_is_out_of_its_private_thread(yard):
    thread = await private_thread(yard)
    yard.env.backend.add_thread_member(thread.id, yard.computer.id)
    challenge = await yard.slash(yard.ann, "blockade", thread, opponent=yard.bob, stake=10)
    yard.env.backend.remove_thread_member(thread.id, yard.computer.id)
    assert "not in this private thread" in (await yard.tap(yard.bob, challenge, "Accept")).text
    assert (await yard.audit()).held == 0


async def test_a_game_in_a_private_thread_takes_no_rematch_from_a_dm(yard):
    thread = await private_thread(yard)
    yard.env.backend.add_thread_member(thread.id, yard.computer.id)
    await yard.start("sales", channel=thread, moves="morra")
    await resign(yard, yard.bob, thread)
    told = await yard.tap(yard.ann, yard.dm(yard.ann), "Rematch")
    assert f"Try in {thread.mention}" in told.text


@pytest.mark.parametrize("made_by", ["a member", "the bot"])
async def test_a_game_in_an_archived_public_thread_is_no_secret(yard, made_by):
    if made_by == "the bot":
        await yard.start("blockade", clock="1 day")
        (thread,) = yard.channel.threads
    else:
        thread = await thread_in(yard, yard.channel, PUBLIC)
        await yard.start("blockade", channel=thread, clock="1 day")
    await forget(yard, thread)
    assert await seen_by(yard, yard.eve) == (True, True, True)


@pytest.mark.parametrize("kind", [PUBLIC, PRIVATE])
async def test_one_in_a_private_thread_or_a_private_channels_thread_is(yard, kind):
    hidden = {yard.keepers: discord.PermissionOverwrite(view_channel=False)}
    den = yard.guild.create_text_channel("den", overwrites=hidden)
    thread = await thread_in(yard, den if kind == PUBLIC else yard.channel, kind)
    yard.env.backend.add_thread_member(thread.id, yard.computer.id)
    await yard.start("blockade", channel=thread, clock="1 day")
    await forget(yard, thread)
    assert await seen_by(yard, yard.eve) == (False, False, False)


async def test_the_admins_picker_offers_every_kind_of_channel_that_a_game_can_be_in(yard):
    settings = yard.env.bot.tree.get_command("admin").get_command("settings")
    for name in ("add_channel", "remove_channel"):
        offered = {kind.name for kind in settings.get_parameter(name).channel_types}
        assert offered == {"text", "news", "voice", "stage_voice", "forum", "media"}
    stage = yard.guild.create_stage_channel("stage")
    await yard.slash(yard.eve, "admin settings", add_channel=stage)
    assert stage.mention in (await yard.slash(yard.ann, "blockade")).text
    assert (await yard.start("blockade", channel=stage)).png


async def test_a_thread_of_an_unlisted_channel_starts_no_game_and_look_ups_work_there(yard):
    thread = await thread_in(yard, yard.channel, PUBLIC)
    await yard.slash(yard.eve, "admin settings", add_channel=yard.threadless)
    for opponent in (yard.bob, yard.computer):
        refused = await yard.slash(yard.ann, "sales", thread, opponent=opponent)
        assert f"only in {yard.threadless.mention}" in refused.text
    assert "1,000 crowns" in (await yard.slash(yard.ann, "crowns balance", thread)).text
    assert await yard.records() == []


async def test_a_second_server_has_its_own_games_crowns_standings_and_settings(yard):
    await yard.slash(yard.eve, "admin settings", wagers=False, add_channel=yard.channel)
    await win(yard, yard.ann, yard.bob)
    await yard.start("blockade")
    await yard.slash(yard.eve, "admin hide", member=yard.bob)

    assert "No game is running" in (await yard.in_the_park(yard.bob, "games")).text
    assert "no game 1" in (await yard.in_the_park(yard.ann, "replay", game=1)).text
    ann, bob = yard.visitor(yard.ann), yard.visitor(yard.bob)
    await yard.start("blockade", ann, bob, yard.park, stake=2)
    for member, move in [(ann, "e a1"), (bob, "w b1")]:
        await yard.slash(member, "move", yard.park, move=move)
    await resign(yard, ann, yard.park)

    assert await yard.crowns(ann, bob, yard.ann, yard.bob) == [940, 1060, 1000, 1000]
    assert [len(record["actions"]) for record in await yard.records()] == [9, 0, 5]
    there = await yard.in_the_park(yard.bob, "leaderboard", board="blockade")
    assert "**bob** is **#1**" in there.text
    assert await standings(yard, yard.ann, "blockade") == []
    assert len(entries(await yard.slash(yard.eve, "admin log"))) == 2
