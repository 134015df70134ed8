"""`/admin grant`, `void` and `log`."""

import discord
import pytest

from bot.core.db.errors import Unavailable
from bot.features.standings.store import ratings
from bot.features.standings.store.ratings import rerate_all
from tests.support.moves import open_blockade, resign, start_lobby, start_morra, win
from tests.support.sql import query
from tests.support.standings import entries, standings, statement
from tests.support.yard import open_yard


async def void(yard, game, **options):
    return (await yard.slash(yard.eve, "admin void", game=game, **options)).text


async def test_the_bot_checks_the_permission_even_where_discord_lets_anyone_through(yard):
    await win(yard, yard.ann, yard.bob, stake=10)
    assert "admin grant" not in yard.bob.available_commands(yard.channel)
    command = yard.env.backend.find_command("admin", yard.guild.id, type=1)
    yard.guild.set_command_permissions(int(command["id"]), {yard.bob: True})
    for name, options in {
        "grant": {"member": yard.bob, "amount": 5},
        "hide": {"member": yard.ann},
        "void": {"game": 1},
        "settings": {"gifts": False},
        "log": {},
    }.items():
        refused = await yard.slash(yard.bob, f"admin {name}", **options)
        assert (refused.private, "**Manage Server**" in refused.text) == (True, True)
    assert await yard.bob.autocomplete(yard.channel, "admin void", "game", "") == []
    assert await yard.crowns(yard.ann, yard.bob) == [1010, 990]
    assert "log is empty" in (await yard.slash(yard.eve, "admin log")).text


async def test_the_administrator_permission_is_enough_by_itself(yard, monkeypatch):
    alone = discord.Permissions(administrator=True)
    monkeypatch.setattr(discord.Interaction, "permissions", alone)
    await yard.slash(yard.eve, "admin grant", member=yard.ann, amount=5)
    assert await yard.crowns(yard.ann) == [1005]


async def test_a_grant_gives_and_takes_back_but_never_below_zero_or_from_a_hold(yard):
    async def grant(amount):
        return (await yard.slash(yard.eve, "admin grant", member=yard.ann, amount=amount)).text

    assert "They have 1,250 crowns to spend" in await grant(250)
    await yard.start("sales", stake=1000)
    assert "has only 250 to spend" in await grant(-251)
    assert "took **250 crowns** back" in await grant(-250)
    assert (await yard.crowns(yard.ann), (await yard.audit()).held) == ([0], 2000)
    assert len(entries(await yard.slash(yard.eve, "admin log"))) == 2


async def test_each_act_is_logged_with_who_and_why(yard):
    await win(yard, yard.ann, yard.bob, stake=10)
    await yard.start("blockade")
    await yard.slash(yard.eve, "admin grant", member=yard.ann, amount=-1005, reason="a\nfine")
    await void(yard, 1, reason="collusion")
    await void(yard, 2)
    await yard.slash(yard.eve, "admin settings")
    await yard.twice(yard.eve, "admin settings", gifts=False, daily_amount=5, reason="spares")
    await yard.restart()
    log = await yard.slash(yard.eve, "admin log")
    assert log.private
    assert entries(log) == [
        "eve set Daily amount: 5 crowns; Gifts: off. “spares”",
        "eve voided game 2 while it ran. No reason given.",
        "eve reversed game 1. I paid 5 crowns that the winner could not pay back. “collusion”",
        "eve took 1,005 crowns back from ann. “a fine”",
    ]
    assert yard.eve.id not in (await yard.balances())[yard.guild.id], "no crowns for being one"


async def test_the_log_turns_its_pages_for_admins_alone(yard):
    for amount in range(1, 7):
        await yard.slash(yard.eve, "admin grant", member=yard.ann, amount=amount)
    log = await yard.slash(yard.eve, "admin log")
    assert "Manage Server" in (await yard.together((yard.ann, log, "More")))[0].text
    assert entries(await yard.tap(yard.eve, log, "More")) == [
        "eve granted 1 crown to ann. No reason given."
    ]


async def test_voiding_a_running_game_returns_the_stakes_and_keeps_a_sealed_hand_secret(yard):
    board = await start_morra(yard, stake=25)
    await yard.type_dm(yard.ann, "3 7")
    assert "is void. Nobody pays." in await void(yard, 1)
    for seen in (yard.now(board), yard.dm(yard.ann), yard.dm(yard.bob)):
        assert "an admin stopped the game" in seen.text
    assert await yard.crowns(yard.ann, yard.bob) == [1000, 1000]
    assert (await yard.actions())[-2:] == ["2 c6", "void"]
    assert await standings(yard, yard.ann) == []
    assert "already void" in await void(yard, 1)


@pytest.mark.parametrize("act", ["stopped", "reversed"])
async def test_the_players_are_told_once_where_they_played_with_the_whole_reason(yard, act):
    await open_blockade(yard, stake=1)
    if act == "reversed":
        await resign(yard, yard.bob)
    office, reason = yard.guild.create_text_channel("office"), "because " * 24 + "@here"
    await yard.slash(yard.eve, "admin void", office, game=1, reason=reason)
    await yard.restart()
    (told,) = yard.pings(yard.ann)
    assert sorted(told.pinged) == [yard.ann.id, yard.bob.id]
    assert f"An admin has {act} **Blockade, game 1**" in told.text
    assert reason.replace("@", "@\u200b") in told.text


async def test_one_who_had_dropped_out_gets_their_stake_back_too(yard):
    await start_lobby(yard, 3, stake=10)
    await resign(yard, yard.cat)
    await void(yard, 1)
    assert await yard.crowns(yard.ann, yard.bob, yard.cat) == [1000] * 3


async def test_a_finished_game_is_reversed_by_new_transfers_and_its_record_stays(yard):
    board = await open_blockade(yard, stake=2, cap=50)
    await resign(yard, yard.bob)
    (record,), ledger = await yard.records(), query(yard.path, "SELECT * FROM transfers")
    told = await void(yard, 1, reason="a bot played")
    assert ("is reversed" in told, "mint covered" in told) == (True, False)
    assert await yard.crowns(yard.ann, yard.bob) == [1000, 1000]
    assert await yard.records() == [{**record, "reversed": True}]
    assert query(yard.path, "SELECT * FROM transfers")[:-2] == ledger
    assert (await statement(yard, yard.ann))[
        0
    ] == "−72 → 1,000 · Reversal of Blockade, game 1 “a bot played”"
    after = yard.now(board)
    assert ("**ann** wins" in after.text, "admin has reversed" in after.text) == (True, True)
    assert ("Ratings" in after.text, after.offered) == (False, ["Rematch"])
    for name, period in [("blockade", "all"), ("blockade", "week"), ("crowns", "week")]:
        assert await standings(yard, yard.ann, name, period=period) == []


@pytest.mark.parametrize(("spent", "left", "covered"), [(1100, 0, 100), (1040, 0, 40)])
async def test_the_mint_covers_what_the_winner_has_spent(yard, spent, left, covered):
    await win(yard, yard.ann, yard.bob, stake=100)
    await yard.slash(yard.ann, "crowns give", member=yard.cat, amount=spent)
    assert f"I paid {covered} crowns" in await void(yard, 1)
    assert await yard.crowns(yard.ann, yard.bob, yard.cat) == [left, 1000, 1000 + spent]


async def test_a_reversal_leaves_crowns_that_are_held_for_another_game(yard):
    await win(yard, yard.ann, yard.bob, stake=100)
    await yard.slash(yard.ann, "crowns give", member=yard.bob, amount=100)
    await yard.start("sales", yard.ann, yard.cat, stake=990)
    assert "I paid 90 crowns" in await void(yard, 1)
    assert (await yard.crowns(yard.ann), (await yard.audit()).held) == ([0], 1980)


async def test_after_a_reversal_the_standings_are_as_if_it_had_never_been_played(yard, tmp_path):
    async def play(yard, games):
        players = dict(zip("abcd", (yard.ann, yard.bob, yard.cat, yard.dan), strict=True))
        for winner, loser in games.split():
            await win(yard, players[winner], players[loser], stake=10)

    async def shown(yard):
        boards = [(b, p) for b in ("sales", "crowns") for p in ("all", "week")]
        profile = (await yard.slash(yard.bob, "profile", member=yard.ann)).text.splitlines()
        lists = [await standings(yard, yard.ann, b, period=p) for b, p in boards]
        return lists, [line for line in profile if "Biggest" not in line]

    await play(yard, "cd ab ab bc ab cd da")
    before = await shown(yard)
    await void(yard, 2)
    after = await shown(yard)
    await yard.core.aclose()
    await yard.env.shutdown()
    async with open_yard(tmp_path / "other.db") as other:
        await play(other, "cd ab bc ab cd da")
        assert before != after == await shown(other)


async def test_rebuilding_outlasts_a_crash_and_takes_in_games_settled_meanwhile(yard, monkeypatch):
    steps = iter([ratings.rerate_some])

    def cut_short(sql):
        for step in steps:
            return step(sql)
        raise Unavailable("database or disk is full")

    for loser in (yard.bob, yard.bob, yard.cat, yard.bob):
        await win(yard, yard.ann, loser, stake=1)
    monkeypatch.setattr(ratings, "BATCH", 1)
    monkeypatch.setattr(ratings, "rerate_some", cut_short)
    await void(yard, 1)
    await win(yard, yard.dan, yard.ann)
    halfway = await yard.audit()
    assert (halfway.problems, halfway.being_rerated) == ([], {yard.guild.id})
    monkeypatch.undo()
    await yard.restart()
    rebuilt = await standings(yard, yard.ann)
    assert not (await yard.audit()).being_rerated
    await yard.core.db.write(rerate_all)
    assert (await standings(yard, yard.ann), "3 wins, 1 loss" in str(rebuilt)) == (rebuilt, True)


async def test_a_game_that_cannot_be_voided_says_why(yard):
    await yard.slash(yard.ann, "blockade")
    await yard.in_the_park(yard.ann, "blockade")
    assert "Game 1 has not started" in await void(yard, 1)
    for number in (2, 3, 0, -1, 2**53 - 1):
        assert f"This server has no game {number}." in await void(yard, number)
    assert entries(await yard.slash(yard.eve, "admin log")) == []


async def test_the_games_that_can_be_voided_are_suggested(yard):
    await win(yard, yard.ann, yard.bob)
    await win(yard, yard.ann, yard.cat)
    await void(yard, 2)
    await yard.start("blockade")
    await resign(yard, yard.bob)
    await yard.start("blockade", yard.cat, yard.dan)
    await yard.slash(yard.ann, "sales")
    hidden = {yard.keepers: discord.PermissionOverwrite(view_channel=False)}
    await yard.start("sales", channel=yard.guild.create_text_channel("den", overwrites=hidden))
    found = await yard.eve.autocomplete(yard.channel, "admin void", "game", "")
    assert [(choice["value"], choice["name"]) for choice in found] == [
        (4, "Blockade, game 4 (running): cat, dan"),
        (1, "Season Sales, game 1 (finished): ann, bob"),
    ]
    assert len(await yard.eve.autocomplete(yard.channel, "admin void", "game", "1")) == 1
