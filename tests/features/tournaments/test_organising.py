"""Making a tournament, joining it, starting it and calling it off."""

import discord
import pytest

from bot.features.tournaments.service import organising
from tests.support.sql import query
from tests.support.standings import DAY, entries
from tests.support.tournaments import Held, begin, crowd, post, records
from tests.support.yard import EPOCH

WEEK = 7 * DAY


async def refused(yard, by=None, channel=None, **options):
    before, options = len(records(yard)), {"game": "blockade", **options}
    answer = await yard.slash(by or yard.ann, "tournament create", channel, **options)
    assert (answer.private, len(records(yard))) == (True, before)
    return answer.text


async def test_the_message_has_the_terms_the_entrants_and_the_start_in_the_readers_time(yard):
    options = {"size": "10x7", "clock": "5 min + 5 s", "rounds": 3, "entry": 25, "starts_in": 60}
    held = await post(yard, name="Friday", **options)
    assert held.record["players"] == []
    told = await held.join(yard.bob, yard.cat)
    assert (told.private, held.message.labels) == (True, ["Join", "Leave", "Start now"])
    for words in (
        "**Friday** (tournament 1)",
        f"<t:{EPOCH + 3600}:F>",
        "10×7 pitch",
        "Up to 3 rounds.",
        "5 minutes for the whole game",
        "Entry: **25 crowns**",
        "Buchholz",
        "(2 of 64): bob, cat. It needs at least 4 players.",
    ):
        assert words in held.message.text


async def test_it_starts_at_its_time_with_no_word_from_its_organiser(yard):
    held = await post(yard, [yard.bob, yard.cat], format="knockout")
    await yard.wait(15 * 60 - 5)
    assert held.state == "open"
    await yard.wait(5)
    await held.play_out()
    assert held.standings("place") == {"bob": 1, "cat": 2}


@pytest.mark.parametrize(("format", "fewest"), [("swiss", 4), ("knockout", 2), ("round-robin", 3)])
async def test_with_too_few_it_is_cancelled_at_its_time_and_entries_go_back(yard, format, fewest):
    members = crowd(yard, fewest - 1)
    held = await post(yard, members, format=format, entry=10)
    told = await yard.tap(yard.ann, held.message, "Start now")
    assert f"needs {fewest} players to start, and has {fewest - 1}" in told.text
    await yard.wait(15 * 60)
    assert (held.state, held.message.labels) == ("cancelled", [])
    assert "too few players joined. Every entry has gone back." in held.message.text
    assert yard.public()[-1].pinged == [each.id for each in members]
    assert await yard.crowns(*members) == [1000] * len(members)


async def test_only_its_organiser_or_an_admin_starts_it_early(yard):
    held = await post(yard, [yard.bob, yard.cat], format="knockout")
    invitation = held.message
    assert "organiser or an admin" in (await yard.tap(yard.bob, invitation, "Start now")).text
    await yard.together((yard.eve, invitation, "Start now"), (yard.ann, invitation, "Start now"))
    assert (len(held.record["rounds"]), len(await yard.records())) == (1, 1)


async def test_a_member_has_one_open_at_a_time_and_an_admin_any_number(yard):
    held = await post(yard, [yard.bob, yard.cat], format="knockout")
    assert "Your tournament 1 is still open" in await refused(yard)
    await post(yard, by=yard.eve)
    await post(yard, by=yard.eve)
    await yard.tap(yard.ann, held.message, "Start now")
    assert (await post(yard)).number == 4


async def test_a_command_that_is_delivered_twice_makes_one(yard):
    await yard.twice(yard.eve, "tournament create", game="sales", prize=5)
    assert (len(records(yard)), len(yard.public())) == (1, 1)


async def test_an_admin_can_keep_them_to_admins(yard):
    await yard.slash(yard.eve, "admin settings", tournaments="admins")
    assert "only admins make tournaments" in await refused(yard)
    await (await post(yard, by=yard.eve)).join(yard.ann)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"prize": 5}, "`prize` needs the **Manage Server** permission"),
        ({"weekly": True}, "`weekly` needs the **Manage Server** permission"),
        ({"format": "knockout", "rounds": 3}, "Only a Swiss takes `rounds`"),
        ({"moves": "morra"}, "Blockade has no `moves`"),
        ({"game": "sales", "size": "10x7"}, "Season Sales has no `size`"),
        ({"entry": 1001}, "at most 1,000 crowns"),
    ],
)
async def test_an_option_that_cannot_be_had_is_named(yard, options, cause):
    assert cause in await refused(yard, **options)


async def test_where_the_bot_may_not_make_threads_it_names_the_permissions(yard):
    assert "I need **Create Public Threads** in" in await refused(yard, channel=yard.threadless)
    neither = discord.PermissionOverwrite(
        create_public_threads=False, send_messages_in_threads=False
    )
    cellar = yard.guild.create_text_channel("cellar", overwrites={yard.guild.default_role: neither})
    told = await refused(yard, channel=cellar)
    assert "**Send Messages in Threads** and **Create Public Threads**" in told


async def test_it_is_not_made_in_a_thread_or_outside_the_listed_channels(yard):
    held = await begin(yard, 2, format="knockout")
    assert "in a text channel" in await refused(yard, channel=held.thread(held.games[0]))
    await yard.slash(yard.eve, "admin settings", add_channel=yard.threadless)
    assert f"<#{yard.threadless.id}>" in await refused(yard)


async def test_a_name_stays_text(yard):
    name = "@everyone **x** [a](https://a.b/c) {0} '; --\u202e"
    held = await begin(yard, 2, format="knockout", name=name, entry=1)
    assert r"\*\*x\*\* \[a\]" in held.message.text
    await held.play_out()
    assert held.record["name"] == name[:-1]
    for seen in (held.message, held.podium, await yard.slash(yard.ann, "crowns history")):
        assert ("@everyone" in seen.text, "https://" in seen.text, seen.pinged) == (
            False,
            False,
            [],
        )


async def test_a_name_is_limited_in_length(yard):
    with pytest.raises(Exception, match="50"):
        await post(yard, name="x" * 51)
    assert "**Blockade · Swiss**" in (await post(yard, name="\u202e ")).message.text


async def test_a_full_one_takes_no_more_and_nobody_joins_twice(yard):
    *ten, eleventh = crowd(yard, 11)
    held = await post(yard, ten[:9], format="round-robin", entry=10)
    assert "already in" in (await held.join(yard.ann)).text
    await yard.together((ten[9], held.message, "Join"), (eleventh, held.message, "Join"))
    assert (len(held.record["players"]), (await yard.audit()).held) == (10, 100)
    assert "it takes 10 players" in (await held.join(yard.eve)).text


async def test_its_organiser_cancels_it_before_the_start_and_an_admin_at_any_time(yard):
    first = await post(yard, [yard.bob], entry=10)
    assert (
        "organiser or an admin"
        in (await yard.slash(yard.bob, "tournament cancel", tournament=1)).text
    )
    assert "Every entry has gone back" in (await yard.slash(yard.ann, "tournament cancel")).text
    assert "Its organiser has cancelled it" in first.message.text
    second = await begin(yard, entry=10)
    await second.lose(yard.dan)
    assert "only an admin" in (await yard.slash(yard.ann, "tournament cancel")).text
    assert "running games are void" in (await yard.slash(yard.eve, "tournament cancel")).text
    assert "tournament was cancelled" in yard.board(second.thread(second.pairing_of(yard.ann))).text
    assert [each["outcome"]["reason"] for each in await yard.records()] == ["void", "resign"]
    assert await yard.crowns(*crowd(yard, 4)) == [1000] * 4
    (logged,) = entries(await yard.slash(yard.eve, "admin log"))
    assert logged.startswith("eve cancelled tournament 2.")
    assert "is over" in (await yard.slash(yard.eve, "tournament cancel", tournament=2)).text


async def test_among_several_none_is_left_or_cancelled_by_guess(yard):
    await post(yard, [yard.bob])
    second = await post(yard, [yard.bob], by=yard.cat, name="Second")
    for member, command in ((yard.bob, "leave"), (yard.eve, "cancel")):
        assert "tournament 1 or 2" in (await yard.slash(member, f"tournament {command}")).text
        offered = await member.autocomplete(
            yard.channel, f"tournament {command}", "tournament", "2"
        )
        assert [each["name"] for each in offered] == ["2: Second (open)"]
    await yard.slash(yard.bob, "tournament leave", tournament=2)
    assert second.record["players"] == []
    assert "in no tournament" in (await yard.slash(yard.dan, "tournament leave")).text


async def test_one_in_a_private_channel_or_another_server_is_not_shown(yard):
    see = {
        yard.guild.default_role: discord.PermissionOverwrite(view_channel=False),
        yard.keepers: discord.PermissionOverwrite(view_channel=True),
        yard.computer: discord.PermissionOverwrite(view_channel=True),
    }
    den = yard.guild.create_text_channel("den", overwrites=see)
    await yard.slash(yard.eve, "tournament create", den, game="sales")
    assert "(tournament 1)" in (await yard.slash(yard.eve, "tournament show")).text
    assert "no tournament here" in (await yard.slash(yard.ann, "tournament show")).text
    assert "no tournament 1" in (await yard.slash(yard.ann, "tournament show", tournament=1)).text
    assert (
        "no tournament 1"
        in (await yard.in_the_park(yard.eve, "tournament show", tournament=1)).text
    )
    assert await yard.ann.autocomplete(yard.channel, "tournament show", "tournament", "") == []
    other_admin = yard.guild.create_role(
        "others", permissions=discord.Permissions(manage_guild=True)
    )
    told = await yard.slash(
        yard.member("fay", roles=[other_admin]), "tournament cancel", tournament=1
    )
    assert "is cancelled" in told.text


async def test_a_weekly_one_is_followed_by_the_next_until_an_admin_cancels_one(yard):
    options = {"format": "knockout", "weekly": True, "prize": 50, "entry": 20, "name": "Cup"}
    first = await begin(yard, 2, by=yard.eve, **options)
    await yard.slash(yard.eve, "admin settings", highest_stake=5)
    await first.play_out()
    second = Held(yard, 2, {})
    assert (second.record["name"], second.record["entry"]) == ("Cup", 5)
    assert f"<t:{EPOCH + 900 + WEEK}:F>" in second.message.text
    await yard.restart(down_for=3 * WEEK)
    third = Held(yard, 3, {})
    assert (second.state, f"<t:{EPOCH + 900 + 3 * WEEK}:F>" in third.message.text) == (
        "cancelled",
        True,
    )
    await third.join(yard.ann, yard.bob)
    await yard.wait(900)
    await third.play_out()
    assert third.standings("paid") == {"ann": 60, "bob": 0}
    assert "No more weekly" in (await yard.slash(yard.eve, "tournament cancel")).text
    await yard.wait(2 * WEEK)
    assert [each["state"] for each in records(yard)] == ["finished", "cancelled"] * 2


async def test_a_weekly_one_stops_where_games_may_no_longer_start(yard):
    await post(yard, by=yard.eve, weekly=True, prize=5)
    assert "5 crowns every week" in (await yard.slash(yard.eve, "admin log")).text
    await yard.slash(yard.eve, "admin settings", add_channel=yard.threadless)
    await yard.wait(900)
    assert [each["state"] for each in records(yard)] == ["cancelled"]


async def test_one_who_is_no_longer_an_admin_cannot_hurry_the_next_weeks_prize(yard):
    held = await post(yard, crowd(yard, 4), yard.eve, weekly=True, prize=5000)
    query(yard.path, "UPDATE tournaments SET organiser_id = organiser_id + 1")
    assert "only an admin" in (await yard.tap(yard.ann, held.message, "Start now")).text


async def test_an_organiser_cannot_take_entries_by_starting_while_their_owners_are_away(yard):
    held = await post(yard, crowd(yard, 4), entry=1000, starts_in=600)
    await yard.wait(16 * 60)
    told = await yard.tap(yard.ann, held.message, "Start now")
    assert (f"no sooner than <t:{EPOCH + 585 * 60}:R>" in told.text, held.state) == (True, "open")
    await yard.wait(570 * 60)
    await yard.tap(yard.ann, held.message, "Start now")
    assert held.state == "running"


async def test_one_member_cannot_fill_the_server_with_tournaments(yard, monkeypatch):
    for _ in range(3):
        await begin(yard, 2, format="knockout")
    assert "You have 3 tournaments running" in await refused(yard)
    monkeypatch.setattr(organising, "MOST_UNFINISHED", 3)
    assert "This server has 3 unfinished" in await refused(yard, yard.eve)


@pytest.mark.parametrize(
    ("down_for", "options", "state"),
    [
        (3600, {"entry": 10}, "running"),
        (DAY, {"entry": 10}, "cancelled"),
        (DAY, {"entry": 10, "clock": "1 day"}, "running"),
        (DAY, {}, "running"),
    ],
)
async def test_a_start_that_is_long_overdue_costs_nobody_an_entry(yard, down_for, options, state):
    held = await post(yard, crowd(yard, 4), **options)
    await yard.restart(down_for)
    assert held.state == state
