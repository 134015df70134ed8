"""`/admin season end`, and the setting that ends seasons by itself."""

from datetime import UTC, datetime

import pytest

from bot.features.seasons.model import next_end
from tests.support.moves import open_blockade, resign, win
from tests.support.seasons import end_season, places, podiums, season_now, trophies
from tests.support.sql import query
from tests.support.standings import DAY, entries


async def test_it_asks_first_and_cancel_changes_nothing(yard):
    await win(yard, yard.ann, yard.bob)
    asked = await yard.slash(yard.eve, "admin season end")
    assert (asked.private, asked.labels) == (True, ["Cancel", "End season 1"])
    assert "Crowns and running games stay." in asked.text
    await yard.tap(yard.eve, asked, "Cancel")
    assert (yard.now(asked).text, await season_now(yard)) == ("Nothing changed.", 1)


async def test_the_log_has_it_with_the_reason_as_typed_even_after_a_restart(yard):
    reason = r"> *new* year: @everyone \o/ x.com/a"
    await yard.slash(yard.eve, "admin grant", member=yard.ann, amount=1, reason=reason)
    asked = await yard.slash(yard.eve, "admin season end", reset_crowns=True, reason=reason)
    await yard.restart()
    await yard.tap(yard.eve, asked, "End")
    await end_season(yard)
    assert query(yard.path, "SELECT why FROM acts") == [(reason,), (reason,), ("",)]
    second, first, _ = entries(await yard.slash(yard.eve, "admin log"))
    assert second == "eve ended season 2. No reason given."
    assert first.startswith("eve ended season 1. Everyone went back to 1,000 crowns. “")


async def test_a_double_tap_a_second_admin_and_an_old_question_end_one_season(yard):
    await win(yard, yard.ann, yard.bob)
    fay = yard.member("fay", roles=[yard.keepers])
    eves, fays, old = [await yard.slash(m, "admin season end") for m in (yard.eve, fay, fay)]
    await yard.together((yard.eve, eves, "End"), (yard.eve, eves, "End"), (fay, fays, "End"))
    assert "Season 1 has already ended" in (await yard.tap(fay, old, "End")).text
    assert (await season_now(yard), len(podiums(yard))) == (2, 1)
    assert len(entries(await yard.slash(yard.eve, "admin log"))) == 1


async def test_only_an_admin_asks_or_confirms(yard):
    asked = await yard.slash(yard.eve, "admin season end")
    (pressed,) = await yard.together((yard.ann, asked, "End"))
    assert "Manage Server" in pressed.text
    command = yard.env.backend.find_command("admin", yard.guild.id, type=1)
    yard.guild.set_command_permissions(int(command["id"]), {yard.ann: True})
    assert "Manage Server" in (await yard.slash(yard.ann, "admin season end")).text
    assert await season_now(yard) == 1


async def test_a_game_counts_in_the_season_in_which_it_ends(yard):
    await open_blockade(yard, stake=2)
    assert "no trophies" in (await yard.slash(yard.eve, "admin season end")).text
    await end_season(yard)
    await resign(yard, yard.bob)
    assert await places(yard, "blockade", season=1) == []
    assert await places(yard, "blockade", season=2) == ["1. ann", "2. bob"]
    assert podiums(yard) == []


async def test_each_server_has_its_own_seasons(yard):
    await win(yard, yard.ann, yard.bob)
    await end_season(yard, reset_crowns=True)
    assert "All time" in (await yard.in_the_park(yard.ann, "leaderboard")).text
    assert "no season 2" in (await yard.in_the_park(yard.ann, "leaderboard", season=2)).text
    assert "🏆" not in (await yard.in_the_park(yard.ann, "profile")).text


@pytest.mark.parametrize(
    ("length", "now", "end"),
    [
        ("monthly", "2028-02-29 23:59:59", "2028-03-01"),
        ("monthly", "2026-12-01", "2027-01-01"),
        ("quarterly", "2026-03-31", "2026-04-01"),
        ("quarterly", "2026-04-01", "2026-07-01"),
        ("quarterly", "2026-11-15", "2027-01-01"),
    ],
)
def test_seasons_follow_the_calendar(length, now, end):
    now, end = (int(datetime.fromisoformat(x).replace(tzinfo=UTC).timestamp()) for x in (now, end))
    assert next_end(length, now) == end


@pytest.mark.parametrize(("length", "days"), [("monthly", 31), ("quarterly", 90)])
async def test_it_ends_by_itself_and_crowns_stay(yard, length, days):
    changed = await yard.slash(yard.eve, "admin settings", season=length)
    assert f"Automatic seasons: {length} (changed)" in entries(changed)
    await win(yard, yard.ann, yard.bob, stake=10)
    await yard.restart(down_for=days * DAY - 600)
    assert await season_now(yard) == 1
    await yard.wait(600)
    assert (await season_now(yard), len(podiums(yard))) == (2, 2)
    assert "🥇 Season 1, Season Sales" in await trophies(yard, yard.ann)
    assert await yard.crowns(yard.ann, yard.bob) == [1010, 990]


async def test_long_downtime_ends_one_season_and_an_empty_one_goes_on(yard):
    await yard.slash(yard.eve, "admin settings", season="monthly")
    await win(yard, yard.ann, yard.bob)
    await yard.restart(down_for=200 * DAY)
    assert await season_now(yard) == 2
    await yard.restart(down_for=40 * DAY)
    await win(yard, yard.bob, yard.ann)
    assert await season_now(yard) == 2
    await yard.restart(down_for=31 * DAY)
    assert (await season_now(yard), len(podiums(yard))) == (3, 2)


async def test_switched_off_it_never_ends(yard):
    for length in ("monthly", "off"):
        await yard.slash(yard.eve, "admin settings", season=length)
    await win(yard, yard.ann, yard.bob)
    await yard.restart(down_for=40 * DAY)
    assert await season_now(yard) == 1
