"""Where a season's podiums go, and that each is posted once."""

import discord
import pytest

from bot.features.seasons import views
from tests.support.moves import resign, win
from tests.support.seasons import end_season, podiums, trophies


async def win_in(yard, channel, **options):
    """Cat beats dan. Returns where, which may be a new thread."""
    await yard.start("sales", yard.cat, yard.dan, channel, stake=0, **options)
    place = channel.threads[-1] if options else channel
    for member in (yard.cat, yard.dan):
        await yard.tap(member, yard.board(place), "Scatter")
    await resign(yard, yard.dan, place)
    return place


@pytest.fixture
async def porch(yard):
    """It has had two games, each in a thread, and the yard one."""
    channel = yard.guild.create_text_channel("porch")
    for _ in range(2):
        await win_in(yard, channel, clock="1 day")
    await win(yard, yard.ann, yard.bob)
    return channel


async def test_each_board_has_a_picture_that_pings_nobody(yard):
    await win(yard, yard.ann, yard.member("@everyone"), stake=10)
    await end_season(yard)
    await yard.restart()
    sales, crowns = podiums(yard)
    assert sales.description == (
        "The podium of season 1, Season Sales. 1. ann: rating 1579 (provisional). "
        "2. @everyone: rating 1421 (provisional)."
    )
    assert crowns.text.splitlines() == [
        "🏆 **Season 1 is over** · Crowns",
        "🥇 **ann** · 1,010 crowns",
        "🥈 **@\u200beveryone** · 990 crowns",
        "**Season 2** has begun.",
        "-# `/leaderboard season:1` has the full standings.",
    ]
    assert [(each.image.format, each.pinged) for each in (sales, crowns)] == [("PNG", [])] * 2


async def test_the_channel_that_played_most_in_that_season_sees_it(yard, porch):
    await end_season(yard)
    assert (len(podiums(yard, porch)), len(podiums(yard))) == (1, 0)
    await win(yard, yard.ann, yard.bob)
    await end_season(yard)
    assert (len(podiums(yard, porch)), len(podiums(yard))) == (1, 1)


@pytest.mark.parametrize("mishap", ["deleted", "forbidden"])
async def test_if_that_is_closed_to_the_bot_the_next_one_does(yard, porch, mishap):
    if mishap == "deleted":
        yard.env.backend.delete_channel(porch.id)
    else:
        path = f"/channels/{porch.id}/messages"
        yard.env.inject_error("POST", path, status=403, code=50013, times=None)
    await end_season(yard)
    assert len(podiums(yard)) == 1


async def test_where_the_bot_may_write_only_in_threads_a_thread_does(yard):
    denied = {yard.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    forum = yard.guild.create_text_channel("forum", overwrites=denied)
    yard.env.backend.create_thread(forum.id, "corner", yard.ann.id, type=11)
    await yard.settle()
    corner = await win_in(yard, forum.threads[-1])
    await end_season(yard)
    assert len(podiums(yard, corner)) == 1


async def test_with_nowhere_to_post_the_season_still_ends_and_the_bot_gives_up(yard):
    await win(yard, yard.ann, yard.bob, stake=1)
    yard.env.inject_error("POST", "/channels/*/messages", status=403, code=50013, times=1)
    await end_season(yard)
    await yard.restart()
    assert (podiums(yard), len(await trophies(yard, yard.ann))) == ([], 2)


@pytest.mark.parametrize("killed", [True, False])
async def test_what_was_not_posted_comes_later_and_once(yard, killed):
    await win(yard, yard.ann, yard.bob, stake=1)
    yard.env.inject_error("POST", "/channels/*/messages", status=503, code=0, times=1)
    await end_season(yard)
    assert podiums(yard) == []
    await yard.slash(yard.eve, "admin hide", member=yard.bob)
    await (yard.restart() if killed else yard.wait(10))
    await yard.restart()
    assert ["bob" in each.text for each in podiums(yard)] == [False, False]


async def test_a_crowded_podium_counts_the_rest(yard, monkeypatch):
    monkeypatch.setattr(views, "_MOST_SHOWN", 3)
    await win(yard, yard.ann, yard.bob)
    await win(yard, yard.cat, yard.dan)
    await end_season(yard)
    (podium,) = podiums(yard)
    assert [line[0] for line in podium.text.splitlines()[1:4]] == ["🥇", "🥇", "🥉"]
    assert "And 1 more." in podium.text
