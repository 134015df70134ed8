"""`/admin hide`, and members who have left the server."""

import json

import pytest

from bot.features.standings.store.ratings import rerate_all
from tests.support.moves import open_blockade, win
from tests.support.sql import query
from tests.support.standings import DAY, entries, standings


async def boards_with(yard, name):
    every = [(board, period) for board in ("sales", "crowns") for period in ("all", "week")]
    return sum([name in str(await standings(yard, yard.dan, b, period=p)) for b, p in every])


@pytest.fixture
async def gone(yard):
    """Ann has won, and left."""
    await win(yard, yard.ann, yard.bob, stake=100)
    yard.guild.remove_member(yard.ann)
    await yard.settle()
    return yard.ann.user


async def test_crowns_can_be_taken_from_one_who_has_left_and_not_given(yard, gone):
    told = await yard.slash(yard.eve, "admin grant", member=gone, amount=-1100)
    assert "1,100 crowns" in told.text
    for giver, command in [(yard.eve, "admin grant"), (yard.bob, "crowns give")]:
        refused = await yard.slash(giver, command, member=gone, amount=1)
        assert "not in this server" in refused.text
    assert await yard.crowns(yard.ann) == [0]


async def test_one_who_has_left_can_be_hidden_and_the_rest_move_up(yard, gone):
    assert await boards_with(yard, "ann") == 4
    told = await yard.slash(yard.eve, "admin hide", member=gone, reason="left")
    assert (told.private, "is hidden" in told.text) == (True, True)
    await yard.restart()
    assert await boards_with(yard, "ann") == 0
    assert (await standings(yard, yard.dan))[0].startswith("1. bob")
    assert await yard.crowns(yard.ann) == [1100]

    await yard.slash(yard.eve, "admin hide", member=gone, hidden=False)
    assert await boards_with(yard, "ann") == 4
    assert entries(await yard.slash(yard.eve, "admin log")) == [
        "eve put ann back on the leaderboards. No reason given.",
        "eve hid ann from the leaderboards. “left”",
    ]


async def test_one_who_has_left_takes_no_challenge_and_their_game_can_be_reversed(yard, gone):
    assert "not in this server" in (await yard.slash(yard.bob, "sales", opponent=gone)).text
    await yard.slash(yard.eve, "admin void", game=1)
    assert await yard.crowns(yard.ann, yard.bob) == [1000, 1000]


async def test_a_game_whose_player_leaves_is_ended_by_its_clock(yard):
    await open_blockade(yard, stake=1)
    yard.guild.remove_member(yard.ann)
    await yard.wait(600)
    assert await yard.crowns(yard.ann, yard.bob) == [970, 1030]


async def test_a_hidden_member_stays_hidden_as_they_play_idle_and_return(yard):
    await yard.slash(yard.eve, "admin hide", member=yard.ann)
    await win(yard, yard.ann, yard.bob, stake=1)
    await yard.wait(91 * DAY)
    await yard.slash(yard.dan, "leaderboard")
    await win(yard, yard.ann, yard.bob, stake=1)
    await yard.core.db.write(rerate_all)
    assert (await boards_with(yard, "ann"), await boards_with(yard, "bob")) == (0, 4)

    own = await yard.slash(yard.ann, "leaderboard")
    told = await yard.tap(yard.ann, own, "My place")
    assert ("hidden" in own.text, told.private, "hidden you" in told.text) == (False, True, True)
    assert "#" not in (await yard.slash(yard.ann, "profile")).text.replace("-#", "")
    assert json.loads((await yard.slash(yard.ann, "privacy export")).png)["hidden_by_an_admin"]


async def test_hiding_is_logged_once_and_stores_no_stranger(yard):
    stranger = yard.env.create_user("stranger")
    assert "not in this" in (await yard.slash(yard.eve, "admin hide", member=stranger)).text
    shown = await yard.slash(yard.eve, "admin hide", member=yard.cat, hidden=False)
    assert "is not hidden" in shown.text
    assert query(yard.path, "SELECT * FROM members") == []

    await yard.twice(yard.eve, "admin hide", member=yard.ann)
    assert "already hidden" in (await yard.slash(yard.eve, "admin hide", member=yard.ann)).text
    assert len(entries(await yard.slash(yard.eve, "admin log"))) == 1
