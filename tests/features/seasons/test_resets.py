"""`reset_crowns`, and what the database and the audit make of seasons."""

import sqlite3

import pytest

from bot.app import CHORES
from bot.core.db.opening import snapshot
from bot.features.audit.service import audit
from bot.features.seasons.store import resets
from tests.support.moves import open_blockade, win
from tests.support.seasons import end_season, podiums, season_now
from tests.support.sql import copy, query, unguarded
from tests.support.standings import standings, statement


async def test_everyone_returns_to_the_starting_balance_as_it_is_set_now(yard):
    await win(yard, yard.ann, yard.bob, stake=600)
    await yard.slash(yard.cat, "crowns balance")
    await yard.in_the_park(yard.ann, "crowns daily")
    await yard.slash(yard.eve, "admin settings", starting_balance=500)
    told = await end_season(yard, reset_crowns=True)
    assert "Everyone is back to 500 crowns." in told.text
    assert "Everyone is back to 500 crowns." in podiums(yard)[-1].text
    everyone = yard.ann, yard.bob, yard.cat, yard.visitor(yard.ann)
    assert await yard.crowns(*everyone) == [500, 500, 500, 1100]
    assert (await statement(yard, yard.ann))[0] == "−1,100 → 500 · Reset at the end of season 1"
    assert (await statement(yard, yard.bob))[0] == "+100 → 500 · Reset at the end of season 1"
    assert (await standings(yard, yard.cat, "crowns", season=1))[0] == "1. ann: 1,600 crowns"
    await yard.slash(yard.eve, "admin settings", starting_balance=0)
    await end_season(yard, reset_crowns=True)
    assert await yard.crowns(*everyone) == [0, 0, 0, 1100]


async def test_games_that_hold_crowns_are_counted_and_voided_and_the_others_go_on(yard):
    await yard.slash(yard.eve, "admin grant", member=yard.ann, amount=500)
    staked = await open_blockade(yard, stake=2)
    friendly = await yard.start("sales", yard.cat, yard.dan, stake=0)
    asked = await yard.slash(yard.eve, "admin season end", reset_crowns=True)
    assert "1 running game holds crowns, and will be voided." in asked.text
    await yard.start("sales", yard.ann, yard.cat, yard.threadless, stake=900)
    await yard.tap(yard.eve, asked, "End")
    assert "2 games were voided." in yard.now(asked).text
    assert "an admin reset the crowns for a new season" in yard.now(staked).text
    assert "reset the crowns" in yard.pings(yard.bob)[-1].text
    assert yard.now(friendly).offered == friendly.offered
    assert await yard.crowns(yard.ann, yard.bob, yard.cat) == [1000] * 3
    assert (await yard.audit()).held == 0


async def test_an_account_with_no_starting_balance_gets_none_and_keeps_no_gift(yard):
    await yard.slash(yard.ann, "crowns balance")
    await yard.slash(yard.eve, "admin settings", least_account_age=3650)
    await yard.slash(yard.ann, "crowns give", member=yard.bob, amount=300)
    await end_season(yard, reset_crowns=True)
    assert await yard.crowns(yard.ann, yard.bob) == [1000, 0]
    await yard.slash(yard.eve, "admin settings", least_account_age=0)
    await yard.slash(yard.bob, "crowns balance")
    assert await yard.crowns(yard.bob) == [1000]


async def test_a_reset_that_fails_part_way_changes_nothing(yard, monkeypatch):
    def full_disk(*_):
        raise sqlite3.OperationalError("database or disk is full")

    await win(yard, yard.cat, yard.dan, stake=5)
    await open_blockade(yard, stake=2)
    monkeypatch.setattr(resets, "reset_crowns", full_disk)
    await end_season(yard, reset_crowns=True)
    yard.logged_errors.clear()
    assert (await season_now(yard), await yard.outcome(), podiums(yard)) == (1, None, [])


async def test_reversing_a_game_from_before_a_reset_moves_no_crowns(yard):
    await win(yard, yard.ann, yard.bob, stake=100)
    await win(yard, yard.ann, yard.bob, stake=30)
    await yard.slash(yard.eve, "admin void", game=2)
    await end_season(yard)
    await end_season(yard, reset_crowns=True)
    await win(yard, yard.ann, yard.bob, stake=7)
    told = await yard.slash(yard.eve, "admin void", game=1)
    assert "No crowns moved, since they were reset after that game." in told.text
    assert "paid back" not in told.text
    assert await yard.crowns(yard.ann, yard.bob) == [1007, 993]
    assert "paid back" in (await yard.slash(yard.eve, "admin void", game=3)).text
    assert await yard.crowns(yard.ann, yard.bob) == [1000, 1000]


@pytest.fixture
async def two_seasons(yard):
    """The first ends while a game holds crowns, and the second with a reset."""
    await win(yard, yard.ann, yard.bob, stake=100)
    await win(yard, yard.cat, yard.bob, stake=10)
    await yard.slash(yard.eve, "admin settings", season="monthly")
    await open_blockade(yard, stake=2)
    await end_season(yard)
    await win(yard, yard.dan, yard.cat, stake=10)
    await end_season(yard, reset_crowns=True)
    return yard


def transfer(key, source, target, amount, match="NULL"):
    """Between members by id, or the mint, for the newest act of an admin."""
    source, target = (
        f"(SELECT min(id) FROM accounts WHERE member_id IS {each})" for each in (source, target)
    )
    return (
        "INSERT INTO transfers (guild_id, key, reason, source_id, target_id, amount, match_id, at,"
        f" act_id) SELECT guild_id, '{key}', '{key.split(':')[0]}', {source}, {target}, {amount},"
        f" {match}, 0, max(id) FROM acts"
    )


async def test_the_database_allows_a_resets_transfers_and_no_others(two_seasons):
    yard = two_seasons

    def refuses(statement, why="no such transfer"):
        with pytest.raises(sqlite3.IntegrityError, match=why):
            query(yard.path, statement)

    refuses(transfer("reset:1:2", "NULL", 1, 5), "has been made")
    refuses(transfer("reset:1:again", "NULL", 1, 5))
    refuses(transfer("reset:3:2", "NULL", 3, 5))  # cat was even, and so had no transfer
    refuses(transfer("reset:3:2", 3, "NULL", 1000))
    await yard.slash(yard.cat, "crowns give", member=yard.ann, amount=5)
    refuses(transfer("reset:3:2", "NULL", 3, 5))
    await yard.slash(yard.eve, "admin void", game=1)
    refuses(transfer("unlost:2:1", "NULL", 2, 100, match=1))
    refuses(transfer("unwon:1:1", 1, "NULL", 100, match=1))
    await end_season(yard)
    refuses(transfer("reset:3:3", "NULL", 3, 5))
    refuses("UPDATE seasons SET reset_to = 5", "append-only")
    refuses("DELETE FROM seasons", "append-only")
    refuses("REPLACE INTO seasons SELECT * FROM seasons", "not the current season")


DAMAGE = {
    "UPDATE kept_standings SET score = score + 1 WHERE board = 'sales'": "sales standings do not",
    "UPDATE kept_standings SET score = 5 WHERE board = 'crowns'": "crowns standings do not",
    "UPDATE kept_standings SET wins = 9 WHERE board = 'sales'": "sales standings do not",
    "DELETE FROM kept_standings WHERE member_id = 2": "standings do not",
    "UPDATE kept_standings SET place = 4 WHERE place = 3": "places are miscounted",
    "UPDATE kept_standings SET place = NULL WHERE place = 3": "places are miscounted",
    "UPDATE kept_standings SET sort_key = sort_key + 1": "places are miscounted",
    "UPDATE kept_standings SET sort_key = 'x' WHERE place = 1": "cannot be read",
    "DELETE FROM trophies WHERE place = 2": "a trophy is missing",
    "INSERT INTO trophies VALUES (1, 'season', 2, 'sales', 1, 0)": "a trophy was not won",
    "UPDATE seasons SET after_result = 1 WHERE number = 1": "standings do not",
    "UPDATE seasons SET number = 3 WHERE number = 2": "an earlier season is missing",
    "UPDATE seasons SET reset_to = NULL": "as the admin log says",
    "UPDATE seasons SET reset_to = 1000": "its reset missed some crowns",
    "DELETE FROM transfers WHERE key = 'reset:1:2'": "its reset missed some crowns",
    "UPDATE transfers SET amount = 1 WHERE reason = 'reset'": "does not fit its reason",
    "DELETE FROM timers WHERE kind = 'season'": "has no timer",
    "INSERT INTO standings SELECT member_id, board, -1, guild_id, 1, score, 0, 0, 0, 0, 0, 0, NULL,"
    " score FROM standings WHERE board = 'crowns' AND week = 0": "crowns standing does not",
}


async def test_the_audit_names_damage_to_seasons(two_seasons, tmp_path):
    assert not (await two_seasons.audit()).problems
    for index, (damage, named) in enumerate(DAMAGE.items()):
        path = unguarded(copy(two_seasons.path, tmp_path / f"{index}.db"))
        query(path, damage)
        with snapshot(path, CHORES) as sql:
            assert named in str(audit(sql).problems), damage
