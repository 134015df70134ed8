"""Games that an earlier release stored go on, and the buttons that it posted still work."""

import discord
import pytest

from bot.features.matches.service import Matches
from tests.support.moves import resign
from tests.support.seasons import end_season, season_now, trophies
from tests.support.sql import query
from tests.support.standings import DAY, entries, standings, statement
from tests.support.tournaments import Held, crowd
from tests.support.upgrades import BALANCES, upgrade


def saying(yard, words, channel=None):
    """A start posts several games at once, so their order is not known."""
    (found,) = [seen for seen in yard.public(channel) if words in seen.text]
    return found


@pytest.fixture
async def upgraded(yard):
    return await upgrade(yard, 1, after=10**7)


async def test_its_games_go_on_by_the_buttons_already_posted(upgraded):
    yard = upgraded
    assert await yard.crowns(yard.ann, yard.bob, yard.cat, yard.dan) == BALANCES[1]
    blockade = saying(yard, "game 3")
    to_bob = saying(yard, f"challenges <@{yard.bob.id}>", yard.porch)
    to_anyone = saying(yard, "anyone", yard.porch)
    await yard.together((yard.bob, blockade, "cy1:3:1767225600:5:move:g5"))
    await yard.together((yard.dan, yard.dm(yard.dan), "cy1:4:1767225600:10:move:4/5"))
    (note,) = await yard.together((yard.dan, to_bob, "cy1:5:1767225600:1:accept:"))
    assert "is for **bob**" in note.text
    await yard.together((yard.bob, to_bob, "cy1:5:1767225600:1:accept:"))
    await yard.together((yard.dan, to_anyone, "cy1:6:1767225600:1:accept:"))
    last = [record["actions"][-2:] for record in await yard.records()]
    assert last[1:] == [["2 w", "2 g5"], ["1 3/7", "2 4/5"], [], []]
    assert (await yard.audit()).held == 610 + 14


async def test_its_games_and_challenges_get_three_days_from_the_upgrade(upgraded):
    yard, three_days = upgraded, 3 * 86400
    live = [*yard.public(), *yard.public(yard.porch)]
    assert [seen.deadline for seen in live] == [10**7 + three_days] * 4
    await yard.wait(2 * three_days)
    assert (await yard.audit()).held == 0
    statuses = [status for (status,) in query(yard.path, "SELECT status FROM matches ORDER BY id")]
    assert statuses == ["over", "declined", "over", "over", "expired", "expired"]


async def test_who_declined_is_kept(upgraded):
    assert (await upgraded.core.get(Matches).get(2)).stored.declined_by.name == "dan"


async def test_games_from_before_ratings_are_rated_and_old_transfers_have_statements(yard):
    await upgrade(yard, 2, after=DAY)
    assert await standings(yard, yard.dan) == [
        "1. cat: rating 1581 (provisional), 1 win, 0 losses",
        "2. bob: rating 1568 (provisional), 2 wins, 1 loss",
        "3. ann: rating 1359 (provisional), 0 wins, 3 losses",
    ]
    assert (await standings(yard, yard.dan, "crowns"))[0] == "1. ann: 1,040 crowns"
    assert await statement(yard, yard.dan) == [
        "−5 → 995 · Staked in Season Sales, game 7 against cat",
        "+1,000 → 1,000 · Starting balance",
    ]
    await yard.slash(yard.eve, "admin void", game=1)
    assert await yard.crowns(yard.ann, yard.bob) == [950, 970]


async def test_the_games_of_format_2_go_on_to_their_payment(yard):
    await upgrade(yard, 2, after=DAY)
    await yard.together((yard.dan, yard.dm(yard.dan), "cy1:7:1767225600:10:move:4/5"))
    await yard.together((yard.ann, yard.board(yard.porch), "cy1:8:1767225600:2:move:e"))
    assert [r["actions"][-2:] for r in (await yard.records())[-2:]] == [["1 3/7", "2 4/5"], ["1 e"]]
    await resign(yard, yard.dan)
    lobby = saying(yard, "anyone")
    await yard.together((yard.bob, lobby, "cy1:9:1767225600:1:accept:"))
    assert "2 of 3 seats" in yard.now(lobby).text
    assert await yard.crowns(yard.cat, yard.dan) == [1025, 995]


async def test_the_games_of_format_3_go_on_and_its_standings_are_kept(yard):
    await upgrade(yard, 3, after=DAY)
    assert (await standings(yard, yard.dan, "blockade")) == []
    assert [line.split(":")[0] for line in await standings(yard, yard.dan, "sales")] == [
        "1. ann",
        "2. cat",
        "2. bob",
    ]
    await yard.together((yard.dan, yard.dm(yard.dan), "cy1:5:1767225600:10:move:4/5"))
    blockade = saying(yard, "Blockade, game 4")
    await yard.together((yard.ann, blockade, "cy1:4:1767225600:6:move:e"))
    assert [r["actions"][-2:] for r in (await yard.records())[-2:]] == [
        ["2 b1", "1 e"],
        ["1 3/7", "2 4/5"],
    ]
    await resign(yard, yard.dan)
    assert await yard.crowns(yard.cat, yard.dan) == [1005, 1002]


async def test_the_games_of_format_4_go_on_with_people_and_the_computer(yard):
    await upgrade(yard, 4, after=DAY)
    await yard.together((yard.dan, yard.dm(yard.dan), "cy1:5:1767225600:10:move:4/5"))
    blockade = saying(yard, "Blockade, game 4")
    await yard.together((yard.ann, blockade, "cy1:4:1767225600:6:move:e"))
    solo, lobby = saying(yard, "game 6", yard.porch), saying(yard, "anyone", yard.porch)
    await yard.together((yard.bob, solo, "cy1:6:1767225600:2:move:e"))
    await yard.slash(yard.bob, "move", yard.porch, move="a1")
    for member in (yard.cat, yard.dan):
        await yard.together((member, lobby, "cy1:7:1767225600:1:accept:"))
    *_, blockade, morra, solo, lobby = await yard.records()
    assert (blockade["actions"][-1], morra["actions"][-2:]) == ("1 e", ["1 3/7", "2 4/5"])
    assert [action[0] for action in solo["actions"][:3]] == ["1", "1", "2"]
    assert len(lobby["players"]) == 3
    await resign(yard, yard.dan)
    assert await yard.crowns(yard.cat, yard.dan) == [1002, 992]


async def test_format_4s_standings_are_kept_and_its_games_keep_their_rules(yard):
    await upgrade(yard, 4, after=DAY)
    assert [line[:2] for line in await standings(yard, yard.dan, "blockade")] == ["1.", "2."]
    assert {record["rules"] for record in await yard.records()} == {1}


async def test_the_games_of_format_5_go_on_and_whoever_was_hidden_stays_so(yard):
    await upgrade(yard, 5, after=DAY)
    await yard.together((yard.dan, yard.dm(yard.dan), "cy1:4:1767229200:10:move:4/5"))
    blockade, quiet = saying(yard, "Blockade, game 3"), saying(yard, "did not ping", yard.porch)
    assert "**bob** gave more time" in blockade.text
    await yard.together((yard.ann, blockade, "cy1:3:1767225600:6:move:e"))
    await yard.together((yard.cat, quiet, "cy1:6:1767229200:1:accept:"))
    last = [record["actions"][-2:] for record in await yard.records()]
    assert last[2:] == [["2 b1", "1 e"], ["1 3/7", "2 4/5"], []]
    assert [line[:6] for line in await standings(yard, yard.dan, "blockade")] == ["1. ann"]


async def test_format_6s_move_that_was_never_shown_is_posted_and_its_timers_run(yard):
    await upgrade(yard, 6, after=DAY)
    assert "**ann** stepped east" in saying(yard, "Blockade, game 3").text
    await yard.wait(7 * DAY)
    assert (await yard.audit()).held == 0


async def test_a_server_from_before_format_7_keeps_threads_for_slow_games_alone(yard):
    await upgrade(yard, 6, after=DAY)
    assert "Threads: slow games" in entries(await yard.slash(yard.eve, "admin settings"))
    admin = yard.park.guild.create_role(
        "keepers", permissions=discord.Permissions(manage_guild=True)
    )
    newcomer = yard.park.guild.add_member(yard.env.create_user("fay"), roles=[admin])
    assert "busy channel" in (await yard.slash(newcomer, "admin settings", yard.park)).text


async def test_format_7s_ready_check_request_and_preferences_go_on(yard):
    await upgrade(yard, 7, after=2 * DAY)
    assert "`Asia/Tokyo`" in (await yard.slash(yard.bob, "preferences")).text
    await yard.together((yard.ann, saying(yard, "Blockade, game 3"), "cy1:3:1767225600:7:allow:2"))
    assert await yard.actions(2) == ["1 e", "1 a1"]
    check = saying(yard, "I'm here", yard.porch)
    await yard.together((yard.bob, check, "cy1:7:1767312000:2:ready:"))
    assert "**bob** 15:00" in yard.board(yard.porch).text


async def test_a_server_from_before_seasons_is_in_season_1_with_all_its_games(yard):
    await upgrade(yard, 7, after=2 * DAY)
    so_far = await standings(yard, yard.dan, "blockade")
    assert so_far
    assert await standings(yard, yard.dan, "blockade", season=1) == so_far
    assert "Season 1 is over" in (await end_season(yard, reset_crowns=True)).text
    assert await standings(yard, yard.dan, "blockade", season=1) == so_far
    assert await yard.crowns(yard.ann, yard.bob, yard.cat, yard.dan) == [1000] * 4


async def test_format_8s_tournaments_seasons_and_trophies_go_on(yard):
    await upgrade(yard, 8, after=2 * DAY + 60)
    members = {str(each.id): each for each in crowd(yard, 4)}
    won = await trophies(yard, yard.ann)
    assert won[:2] == ["🥇 Season 1, Blockade", "🥇 Tournament 1, Blockade"]
    await yard.wait(600)
    await Held(yard, 2, members).play_out()
    assert await yard.crowns(yard.ann, yard.bob) == [885 + 50, 978 + 20]
    await yard.together((yard.cat, yard.board(), "cy1:0:0:0:enter:3/1767398400"))
    later = Held(yard, 3, members)
    assert later.players(later.record) == [yard.bob, yard.cat]
    assert await season_now(yard) == 2


async def test_format_9s_review_practice_and_puzzle_streak_go_on(yard):
    await upgrade(yard, 9, after=3 * DAY)
    assert "streak: 1 day now" in (await yard.slash(yard.ann, "profile")).text
    private = await yard.slash(yard.bob, "review", game=1)
    assert "chance went from 49% to 100%" in private.text
    await yard.together((yard.bob, private, "cy1:0:0:0:practice:1/1|move|a2"))
    assert "**Computer** stepped" in yard.now(private).text


async def test_a_game_from_before_languages_stays_in_english(yard):
    await upgrade(yard, 7, after=2 * DAY)
    yard.locales |= dict.fromkeys([yard.ann.id, yard.bob.id, yard.guild.id], "de")
    await yard.together((yard.ann, saying(yard, "Blockade, game 3"), "cy1:3:1767225600:7:allow:2"))
    assert "took a turn back" in saying(yard, "Blockade, game 3").text


async def test_format_10s_languages_go_on(yard):
    await upgrade(yard, 10, after=2 * DAY + 180)
    await yard.slash(yard.cat, "move", yard.porch, move="n")
    assert (await yard.actions(), "Partie 11" in yard.board(yard.porch).text) == (["1 n"], True)
    assert "日本語" in (await yard.slash(yard.bob, "preferences")).text


async def test_format_11s_rewound_games_are_posted_again_and_go_on(yard):
    await upgrade(yard, 11, after=2 * DAY + 180)
    board = saying(yard, "Partie 11", yard.porch)
    assert "⏪" in board.text
    await yard.tap(yard.cat, board, "Nord")
    assert await yard.actions() == ["1 n"]
