"""Members who each want a game against anyone are brought together."""

import discord
import pytest


async def players(yard):
    return [{int(each) for each in record["players"]} for record in await yard.records()]


@pytest.mark.parametrize(
    ("game", "first", "second"),
    [
        ("blockade", {}, {}),
        ("blockade", {"cap": 5}, {"size": "14x9", "clock": "5 minutes", "level": "hard"}),
        ("sales", {"clock": "5 min + 5 s", "side": 9}, {"clock": "5 min + 5 s", "side": 9}),
    ],
)
async def test_one_with_the_same_terms_joins_the_one_that_waits(yard, game, first, second):
    challenge = await yard.slash(yard.ann, game, **first)
    await yard.restart()
    note = await yard.slash(yard.bob, game, **second)
    board = yard.board()
    assert await players(yard) == [{yard.ann.id, yard.bob.id}]
    assert [each.id for each in yard.public()] == [challenge.id, board.id]
    assert yard.ann.id in board.pinged
    assert note.private
    assert "so you have joined it. The game has started." in note.text
    assert f"/{board.id})" in note.text


async def test_so_does_a_tap_in_help_and_a_slow_game_still_gets_its_thread(yard):
    await yard.slash(yard.ann, "blockade")
    await yard.tap(yard.bob, await yard.slash(yard.bob, "help"), "Play Blockade")
    await yard.slash(yard.cat, "sales", clock="1 day")
    await yard.slash(yard.dan, "sales", clock="1 day")
    assert await players(yard) == [{yard.ann.id, yard.bob.id}, {yard.cat.id, yard.dan.id}]
    assert "game 2" in yard.board(*yard.channel.threads).text


async def test_four_sent_together_make_two_games(yard):
    members = yard.ann, yard.bob, yard.cat, yard.dan
    await yard.at_once(*((member, "blockade", {}) for member in members))
    first, second = await players(yard)
    assert first | second == {member.id for member in members}
    assert not [each for each in yard.public() if "Join" in each.labels]


async def test_a_lobby_fills_the_same_way(yard):
    lobby = await yard.slash(yard.ann, "sales", players=3)
    assert "when all seats are taken" in (await yard.slash(yard.bob, "sales", players=3)).text
    assert "2 of 3 seats" in yard.now(lobby).text
    await yard.slash(yard.cat, "sales", players=3)
    assert await players(yard) == [{yard.ann.id, yard.bob.id, yard.cat.id}]


@pytest.mark.parametrize(
    ("first", "second", "told"),
    [
        ({"stake": 2}, {"stake": 2}, "at most **60 crowns**"),
        ({"stake": 2}, {}, "at most **60 crowns**"),
        ({}, {"stake": 2}, "Nobody pays crowns."),
        ({"size": "10x7"}, {}, "10×7"),
        ({"clock": "5 min + 5 s"}, {}, "5 minutes for the whole game"),
    ],
)
async def test_with_a_stake_or_other_terms_it_is_shown_and_join_replaces_ones_own(
    yard, first, second, told
):
    await yard.slash(yard.ann, "blockade", **first)
    note = await yard.slash(yard.bob, "blockade", **second)
    own = yard.public()[-1]
    assert (note.private, note.labels, await players(yard)) == (True, ["Join"], [])
    assert told in note.text
    assert "Join" in own.labels

    await yard.restart()
    await yard.tap(yard.bob, note, "Join")
    assert await players(yard) == [{yard.ann.id, yard.bob.id}]
    assert (await yard.records())[0]["stake"] == first.get("stake", 0)
    assert ("You have joined" in yard.now(note).text, yard.now(note).labels) == (True, [])
    assert "cancelled it" in yard.now(own).text


async def test_one_in_another_channel_is_shown_only_to_those_who_can_see_it(yard):
    porch, club = yard.guild.create_text_channel("porch"), yard.guild.create_role("club")
    hidden = {
        yard.guild.default_role: discord.PermissionOverwrite(view_channel=False),
        club: discord.PermissionOverwrite(view_channel=True),
        yard.computer: discord.PermissionOverwrite(view_channel=True),
    }
    den = yard.guild.create_text_channel("den", overwrites=hidden)
    fay = yard.member("fay", roles=[club])
    secret = await yard.slash(fay, "blockade", den)
    assert not (await yard.slash(yard.ann, "blockade", porch)).private
    await yard.in_the_park(yard.cat, "blockade")

    note = await yard.slash(yard.bob, "blockade")
    assert (porch.mention in note.text, note.labels) == (True, ["Join"])
    forged = secret.custom_id("Join").replace(":accept:", ":join:0")
    assert "can't see" in (await yard.together((yard.bob, note, forged)))[0].text
    await yard.tap(yard.bob, note, "Join")
    assert f"/{porch.id}/{yard.board(porch).id})" in yard.now(note).text


async def test_three_are_listed_with_the_same_game_first_and_they_fit(yard):
    await yard.slash(yard.ann, "blockade", stake=1)
    for side in (14, 15, 16):
        options = {"trail": True, "one_leg": True, "moves": "quick-morra", "clock": "15 min + 10 s"}
        await yard.slash(yard.cat, "sales", side=side, players=4, stake=1000, **options)
    assert len((await yard.slash(yard.dan, "sales")).text) < 1800
    note = await yard.slash(yard.bob, "blockade")
    assert note.labels == ["Join 1", "Join 2", "Join 3"]
    assert f"1. <@{yard.ann.id}>" in note.text


async def test_a_join_that_comes_too_late_leaves_ones_own_challenge_up(yard):
    first = await yard.slash(yard.ann, "blockade", stake=1)
    note = await yard.slash(yard.bob, "blockade")
    own = yard.public()[-1]
    await yard.tap(yard.cat, first, "Join")
    assert "already started" in (await yard.tap(yard.bob, note, "Join")).text
    assert yard.now(own) == own


async def test_nor_does_it_start_a_second_game_once_ones_own_has_been_taken(yard):
    await yard.slash(yard.ann, "blockade", yard.guild.create_text_channel("porch"))
    note = await yard.slash(yard.bob, "blockade")
    await yard.tap(yard.cat, yard.public()[-1], "Join")
    assert "joined your own" in (await yard.tap(yard.bob, note, "Join")).text
    assert await players(yard) == [{yard.bob.id, yard.cat.id}]


async def test_nobody_is_put_into_their_own_a_named_or_a_busy_members_challenge(yard):
    await yard.slash(yard.ann, "blockade")
    await yard.slash(yard.ann, "blockade")
    await yard.slash(yard.cat, "blockade", opponent=yard.dan)
    await yard.start("sales", yard.ann, yard.dan, yard.guild.create_text_channel("porch"))
    posted = await yard.slash(yard.bob, "blockade")
    assert (posted.private, len(await players(yard))) == (False, 1)


@pytest.mark.parametrize("clock", ["5 minutes", "1 day"])
async def test_an_expired_challenge_offers_its_challenger_the_computer(yard, clock):
    challenge = await yard.slash(
        yard.ann, "blockade", stake=3, size="10x7", level="easy", clock=clock
    )
    await yard.wait(86400)
    await yard.restart()
    assert "Only **ann**" in (await yard.tap(yard.bob, challenge, "Play the computer")).text
    await yard.tap(yard.ann, challenge, "Play the computer")
    (record,) = await yard.records()
    assert (record["stake"], record["level"], record["options"]["long"]) == (0, "easy", 10)
    assert len(yard.channel.threads) == (clock == "1 day")
