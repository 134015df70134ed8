"""Leaderboards, ratings and trophies across seasons."""

import json

import pytest

from bot.features.standings.model import Rating
from bot.features.standings.store.ratings import rerate_all
from bot.features.standings.views import leaderboard
from tests.support.moves import win
from tests.support.seasons import end_season, places, podiums, trophies
from tests.support.sql import query
from tests.support.standings import lines_of, standings

FIRST_SEASON = ["1. ann", "2. cat", "3. dan", "4. bob"]


@pytest.fixture
async def played(yard):
    await win(yard, yard.ann, yard.bob, stake=100)
    await win(yard, yard.cat, yard.dan, stake=10)
    await win(yard, yard.ann, yard.cat, stake=1)
    await win(yard, yard.dan, yard.bob, stake=1)
    await win(yard, yard.cat, yard.dan, stake=1)
    return yard


async def test_the_standings_are_kept_and_the_new_season_lists_only_its_players(played):
    yard = played
    before = [await standings(yard, yard.ann, board, season=1) for board in ("sales", "crowns")]
    assert before[0] == await standings(yard, yard.ann)
    await end_season(yard)
    assert [await places(yard), await places(yard, "crowns")] == [[], []]
    await win(yard, yard.bob, yard.dan, stake=50)
    await yard.slash(yard.bob, "crowns daily")
    assert [await standings(yard, yard.ann, b, season=1) for b in ("sales", "crowns")] == before
    for which in ({}, {"period": "season"}, {"season": 2}):
        records = [line.split(", ", 1)[1] for line in await standings(yard, yard.eve, **which)]
        assert sorted(records) == ["0 wins, 1 loss", "1 win, 0 losses"]
    assert await standings(yard, yard.eve, "crowns") == [
        "1. bob: 1,049 crowns",
        "2. dan: 940 crowns",
    ]
    assert len(await places(yard, period="all")) == 4


@pytest.mark.parametrize("number", [0, -1, 3, 2**53 - 1])
async def test_a_season_that_does_not_exist_is_refused(yard, number):
    await end_season(yard)
    refused = await yard.slash(yard.ann, "leaderboard", season=number)
    assert refused.private
    assert refused.text == f"There is no season {number}. This is season 2."


async def test_buttons_turn_a_kept_season_and_those_posted_before_still_work(played, monkeypatch):
    yard = played
    monkeypatch.setattr(leaderboard, "PAGE_LENGTH", 2)
    all_time = await yard.slash(yard.eve, "leaderboard", board="sales")
    first = await yard.slash(yard.eve, "leaderboard", board="sales", period="season")
    assert "This season" not in all_time.labels + first.labels
    await end_season(yard)
    for posted, period in ((all_time, "All time"), (first, "Season 1")):
        turned = await yard.tap(yard.eve, posted, "More")
        assert period in turned.text
        assert [line[:6] for line in lines_of(turned)] == FIRST_SEASON[2:]
    assert "no place here in season 1" in (await yard.tap(yard.eve, first, "My place")).text
    assert "**bob** is **#4**" in (await yard.tap(yard.bob, first, "My place")).text
    assert "**Crowns** · Season 1" in (await yard.tap(yard.eve, first, "Crowns")).text
    assert "Season 2 · 0 members" in (await yard.tap(yard.eve, first, "This season")).text


async def test_ratings_keep_their_mean_and_then_move_further(yard):
    """Cat and dan play the same two games as ann and bob, with no season's end between."""
    for winner, loser in [(yard.cat, yard.dan), (yard.dan, yard.cat), (yard.ann, yard.bob)]:
        await win(yard, winner, loser)
    before = await standings(yard, yard.eve)
    await end_season(yard)
    assert await standings(yard, yard.eve, period="all") == before
    await win(yard, yard.bob, yard.ann)
    rows = "SELECT before, mu, sigma FROM ratings JOIN members ON id = member_id"
    bob, dan = query(yard.path, f"{rows} WHERE games = 2 AND name IN ('bob', 'dan') ORDER BY name")
    assert (bob[0] == dan[0], bob[1] > dan[1], bob[2] > dan[2]) == (True, True, True)


def test_each_season_adds_doubt_up_to_that_of_a_newcomer():
    after = [Rating(1700, 80, 50).after_seasons(count) for count in (0, 1, 2, 99)]
    assert [round(each.sigma) for each in after] == [80, 128, 162, Rating().sigma]
    assert {(each.mu, each.games) for each in after} == {(1700, 50)}


async def test_the_first_three_on_each_board_get_a_trophy(played):
    yard = played
    await end_season(yard)
    for member, medal in zip((yard.ann, yard.cat, yard.dan), "🥇🥈🥉", strict=True):
        assert await trophies(yard, member) == [
            f"{medal} Season 1, Crowns",
            f"{medal} Season 1, Season Sales",
        ]
    assert await trophies(yard, yard.bob) == []


async def test_equal_scores_share_a_trophy_but_not_for_crowns_that_never_moved(yard):
    await win(yard, yard.ann, yard.bob)
    await win(yard, yard.cat, yard.dan)
    await end_season(yard)
    for member, medal in zip((yard.ann, yard.cat, yard.bob, yard.dan), "🥇🥇🥉🥉", strict=True):
        assert await trophies(yard, member) == [f"{medal} Season 1, Season Sales"]


async def test_the_hidden_have_no_place_trophy_or_step_on_the_podium(played):
    yard = played
    await yard.slash(yard.eve, "admin hide", member=yard.ann)
    await end_season(yard)
    assert ["ann" in each.text + each.description for each in podiums(yard)] == [False, False]
    await yard.slash(yard.eve, "admin hide", member=yard.ann, hidden=False)
    assert await places(yard, season=1) == ["1. cat", "2. dan", "3. bob"]
    assert await trophies(yard, yard.ann) == []
    await yard.slash(yard.eve, "admin hide", member=yard.dan)
    assert await places(yard, season=1) == ["1. cat", "3. bob"]


async def test_a_reversal_of_an_old_game_changes_the_ratings_and_not_the_kept_season(played):
    yard = played
    await end_season(yard)
    await win(yard, yard.ann, yard.dan)
    kept, (anns, _) = await standings(yard, yard.eve, season=1), await standings(yard, yard.eve)
    told = await yard.slash(yard.eve, "admin void", game=1)
    assert "Season 1 keeps its standings and trophies." in told.text
    assert await yard.crowns(yard.ann, yard.bob) == [1001, 999]
    assert await standings(yard, yard.eve, season=1) == kept
    rerated, _ = await standings(yard, yard.eve)
    assert (rerated != anns, rerated.endswith("1 win, 0 losses")) == (True, True)
    await yard.slash(yard.eve, "admin void", game=6)
    assert [await places(yard), await places(yard, "crowns")] == [[], []]


async def test_rerate_rebuilds_the_same_and_leaves_what_is_kept(played):
    yard = played
    await end_season(yard, reset_crowns=True)
    await win(yard, yard.bob, yard.ann, stake=5)
    await yard.slash(yard.eve, "admin void", game=2)
    await end_season(yard)
    await win(yard, yard.cat, yard.bob, stake=5)
    tables = ("ratings", "standings", "kept_standings", "trophies")
    before = [query(yard.path, f"SELECT * FROM {each}") for each in tables]
    query(yard.path, "DELETE FROM standings WHERE week = -1")
    await yard.core.db.write(rerate_all)
    assert [query(yard.path, f"SELECT * FROM {each}") for each in tables] == before


async def test_a_members_seasons_are_exported_and_deleted_and_nobody_moves_up(played):
    yard = played
    await end_season(yard, reset_crowns=True)
    await win(yard, yard.ann, yard.bob)
    data = json.loads(*(await yard.slash(yard.ann, "privacy export")).files.values())
    assert [(s["season"], s["board"], s["place"], s["wins"]) for s in data["seasons"]] == [
        (1, "crowns", 1, 0),
        (1, "sales", 1, 2),
        (2, "crowns", None, 0),
        (2, "sales", None, 1),
    ]
    assert (len(data["trophies"]), data["statement"][-1]["season"]) == (2, 1)
    await yard.tap(yard.ann, await yard.slash(yard.ann, "privacy delete"), "Delete my data")
    assert await places(yard, season=1) == FIRST_SEASON[1:]
    for table in ("standings", "kept_standings", "trophies"):
        assert query(yard.path, f"SELECT * FROM {table} WHERE member_id = 1") == []
    await end_season(yard)
    assert await places(yard, season=2) == ["1. bob"]
