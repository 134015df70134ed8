"""`/admin settings`, and what each setting does."""

import pytest

from tests.support.moves import open_blockade, resign, win
from tests.support.sql import query
from tests.support.standings import entries


async def settings(yard, **options):
    return await yard.slash(yard.eve, "admin settings", **options)


async def test_a_new_server_has_the_promised_defaults(yard):
    seen = await settings(yard)
    assert seen.private
    assert entries(seen)[:10] == [
        "Language: automatic",
        "Starting balance: 1,000 crowns",
        "Daily amount: 100 crowns",
        "Highest stake: 1,000 crowns",
        "Wagers: on",
        "Gifts: on",
        "Least account age: none",
        "Default clock: 5 minutes",
        "Threads: slow games, and in a busy channel",
        "Games start in: any channel",
    ]


async def test_a_change_is_marked_lasts_and_leaves_the_rest(yard):
    await settings(yard, gifts=False)
    await yard.restart()
    shown = entries(await settings(yard, daily_amount=5))
    assert (shown[2], shown[5]) == ("Daily amount: 5 crowns (changed)", "Gifts: off")
    assert "Nothing changed" in (await settings(yard, daily_amount=5)).text


async def test_the_starting_balance_is_for_newcomers_alone(yard):
    await yard.slash(yard.ann, "crowns balance")
    await settings(yard, starting_balance=0)
    await yard.slash(yard.bob, "crowns balance")
    await settings(yard, starting_balance=50)
    for member in (yard.ann, yard.bob, yard.cat, yard.eve):
        await yard.slash(member, "crowns balance")
    assert await yard.crowns(yard.ann, yard.bob, yard.cat, yard.eve) == [1000, 0, 50, 50]


async def test_the_daily_amount_can_be_changed_or_switched_off(yard):
    await settings(yard, daily_amount=0)
    assert "switched daily crowns off" in (await yard.slash(yard.ann, "crowns daily")).text
    await settings(yard, daily_amount=7)
    await yard.slash(yard.ann, "crowns daily")
    await settings(yard, daily_amount=900)
    await yard.slash(yard.ann, "crowns daily")
    assert entries(await yard.slash(yard.ann, "crowns history"))[0] == "+7 → 1,007 · Daily crowns"


async def test_the_highest_stake_can_be_raised(yard):
    await settings(yard, starting_balance=5000, highest_stake=2000)
    assert "0 to 2,000" in (await yard.slash(yard.ann, "sales", stake=2001)).text
    await win(yard, yard.ann, yard.bob, stake=2000)
    assert await yard.crowns(yard.ann, yard.bob) == [7000, 3000]


@pytest.mark.parametrize(
    ("change", "words"),
    [({"wagers": False}, "wagers off"), ({"highest_stake": 9}, "0 to 9 crowns")],
)
async def test_a_limit_on_wagers_stops_every_way_to_a_new_hold_but_no_running_game(
    yard, change, words
):
    over = await win(yard, yard.ann, yard.bob, stake=10)
    await open_blockade(yard, stake=10, cap=1)
    waiting = await yard.slash(yard.cat, "sales", stake=10)
    lobby = await yard.slash(yard.cat, "sales", players=3, stake=10)
    await yard.tap(yard.dan, lobby, "Join")
    await settings(yard, **change)
    await resign(yard, yard.bob)
    assert await yard.crowns(yard.ann, yard.bob) == [1020, 980]
    for refused in (
        await yard.slash(yard.ann, "sales", stake=10),
        await yard.tap(yard.dan, waiting, "Join"),
        await yard.tap(yard.cat, lobby, "Start with 2"),
        await yard.tap(yard.ann, over, "Rematch"),
    ):
        assert (refused.private, words in refused.text) == (True, True)
    assert (await yard.audit()).held == 0
    assert (await yard.start("blockade")).png


async def test_a_server_can_change_the_default_clock(yard):
    await settings(yard, default_clock="1 hour")
    assert (await yard.start("blockade")).deadline == 3600
    assert (await yard.start("sales", yard.cat, yard.dan, clock="1 minute")).deadline == 60
    by_tap = await yard.tap(yard.eve, await yard.slash(yard.eve, "help"), "Play Blockade")
    assert "Each turn has 1 hour" in by_tap.text


@pytest.mark.parametrize(
    ("threads", "expected"), [("never", [0, 0]), ("slow", [0, 1]), ("always", [1, 2])]
)
async def test_threads_are_for_no_game_slow_games_or_all(yard, threads, expected):
    await settings(yard, threads=threads)
    await yard.start("blockade")
    after_a_fast_one = len(yard.channel.threads)
    await yard.start("blockade", yard.cat, yard.dan, clock="1 day")
    assert [after_a_fast_one, len(yard.channel.threads)] == expected


async def test_a_rematch_follows_the_setting_for_threads_as_it_is_now(yard):
    over = await win(yard, yard.ann, yard.bob)
    await settings(yard, threads="always")
    await yard.tap(yard.bob, await yard.tap(yard.ann, over, "Rematch"), "Accept")
    (thread,) = yard.channel.threads
    await resign(yard, yard.ann, thread)
    await settings(yard, threads="never")
    for member in (yard.ann, yard.bob):
        await yard.tap(member, yard.board(thread), "Rematch")
    assert (len(yard.channel.threads), "game 3" in yard.board().text) == (1, True)


async def test_games_start_only_in_the_listed_channels_and_their_threads(yard):
    porch = yard.guild.create_text_channel("porch")
    over = await win(yard, yard.ann, yard.bob)
    waiting = await yard.slash(yard.ann, "sales")
    lobby = await yard.slash(yard.ann, "sales", players=3)
    await yard.tap(yard.bob, lobby, "Join")
    running = await yard.start("blockade", yard.cat, yard.dan)
    await settings(yard, add_channel=porch)
    for refused in (
        await yard.slash(yard.ann, "blockade"),
        await yard.tap(yard.ann, await yard.slash(yard.ann, "help"), "Play Blockade"),
        await yard.tap(yard.bob, waiting, "Join"),
        await yard.tap(yard.ann, lobby, "Start with 2"),
        await yard.tap(yard.ann, over, "Rematch"),
    ):
        assert (refused.private, f"only in {porch.mention}" in refused.text) == (True, True)
    assert "stepped east" in (await yard.tap(yard.cat, running, "East")).text
    assert "cancelled" in (await yard.tap(yard.ann, waiting, "Cancel")).text
    await yard.start("blockade", channel=porch, clock="1 day")
    assert (await yard.start("sales", yard.cat, yard.dan, porch.threads[0])).png


async def test_the_list_of_channels_can_be_added_to_cut_and_emptied(yard):
    async def listed(**options):
        return entries(await settings(yard, **options))[9].removesuffix(" (changed)")[16:]

    porch, here = yard.guild.create_text_channel("porch"), yard.channel
    assert "not on the list" in (await settings(yard, remove_channel=porch, gifts=False)).text
    assert "Gifts: on" in entries(await settings(yard, add_channel=porch))
    assert await listed(add_channel=porch) == porch.mention
    assert await listed(add_channel=here) == f"{porch.mention} and {here.mention}"
    assert await listed(remove_channel=porch) == here.mention
    assert await listed(any_channel=True) == "any channel"


@pytest.mark.parametrize(
    "unknown", ['"language": "tlh"', '"threads": "weekends"', '"daily_amount": "plenty"']
)
async def test_a_stored_setting_that_this_release_does_not_know_is_passed_over(yard, unknown):
    await settings(yard, gifts=False)
    query(
        yard.path,
        "INSERT INTO acts (guild_id, request_id, kind, admin_id, why, crowns, at, changes,"
        " after_transfer)"
        " SELECT guild_id, 1, kind, admin_id, why, crowns, at, ?, 0 FROM acts",
        f'{{"highest_stake": 7, {unknown}}}',
    )
    await yard.restart()
    assert {"Gifts: off", "Highest stake: 7 crowns"} <= set(entries(await settings(yard)))
    assert "set Highest stake: 7 crowns." in (await yard.slash(yard.eve, "admin log")).text
    assert (await yard.start("sales", stake=7)).png
