import re

import discord

from tests.support.moves import resign
from tests.support.yard import EPOCH


def numbers(seen):
    return [int(number) for number in re.findall(r"game (\d+)\]", seen.text)]


async def test_it_lists_what_is_live_with_links_and_those_waiting_for_the_asker_first(yard):
    assert "No game is running" in (await yard.slash(yard.ann, "games")).text
    porch = yard.guild.create_text_channel("porch")
    await yard.start("sales")
    await resign(yard, yard.ann)
    own_turn = await yard.start("blockade")
    await yard.start("blockade", yard.bob, yard.ann, porch)
    await yard.start("sales", yard.cat, yard.dan)
    await yard.slash(yard.cat, "sales", porch, players=3)
    await yard.slash(yard.cat, "blockade", opponent=yard.ann, clock="1 day")
    park = yard.env.create_guild("The Park")
    await yard.slash(park.add_member(yard.ann.user), "sales", park.create_text_channel("lawn"))

    listed = await yard.slash(yard.ann, "games")
    assert listed.private
    assert numbers(listed) == [2, 6, 3, 5, 4]
    due = [int(at) - EPOCH for at in re.findall(r"<t:(\d+):R>", listed.text)]
    assert due == [300, 86400, 300, 900, 300]
    assert ["Waiting for you" in line for line in listed.text.splitlines()[1:]] == [1, 1, 0, 0, 0]
    assert f"/{yard.guild.id}/{yard.channel.id}/{own_turn.id})" in listed.text
    assert "Challenge: open to join" in listed.text
    assert numbers(await yard.slash(yard.member("eve"), "games")) == [6, 5, 4, 3, 2]


async def test_a_long_list_comes_in_pages_that_fit(yard):
    for _ in range(13):
        lobby = await yard.slash(yard.ann, "sales", players=4, opponent=yard.dan)
        for member in (yard.bob, yard.cat):
            await yard.tap(member, lobby, "Join")
    first = await yard.slash(yard.dan, "games")
    second = await yard.tap(yard.dan, first, "More")
    third = await yard.tap(yard.dan, first, "More")
    assert numbers(first) + numbers(second) + numbers(third) == list(range(13, 0, -1))
    assert (first.labels, second.labels, third.labels) == (["More"], ["Back", "More"], ["Back"])
    assert len(first.text) < 1900, "game numbers grow"
    await yard.wait(900)
    assert "No game is running" in (await yard.tap(yard.dan, first, "Back")).text


async def test_a_game_in_a_channel_that_the_asker_cannot_see_is_left_out(yard):
    club = yard.guild.create_role("club")
    sight = {yard.guild.default_role: False, club: True}
    overwrites = {role: discord.PermissionOverwrite(view_channel=ok) for role, ok in sight.items()}
    den = yard.guild.create_text_channel("den", overwrites=overwrites)
    eve, fay = yard.member("eve", roles=[club]), yard.member("fay", roles=[club])
    yard.env.backend.guilds[yard.guild.id].members[yard.env.backend.bot_user.id].role_ids += [
        club.id
    ]
    await yard.slash(eve, "blockade", den)
    assert numbers(await yard.slash(fay, "games")) == [1]
    assert numbers(await yard.slash(yard.ann, "games")) == []
