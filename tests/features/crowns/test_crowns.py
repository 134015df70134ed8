"""`/crowns`."""

from tests.support.moves import open_blockade, resign, win
from tests.support.standings import DAY, entries
from tests.support.yard import EPOCH


async def test_a_balance_shows_what_is_spendable_and_what_is_held(yard):
    assert "**1,000 crowns** to spend" in (await yard.slash(yard.ann, "crowns balance")).text
    await yard.start("blockade", stake=10)
    own = await yard.slash(yard.ann, "crowns balance")
    assert own.private
    assert "**700 crowns** to spend. Held for games and tournaments: 300 crowns." in own.text
    other = await yard.slash(yard.cat, "crowns balance", member=yard.bob)
    assert "**bob** has **700" in other.text


async def test_looking_up_a_newcomer_or_a_bot_opens_no_account(yard):
    robot = yard.guild.add_member(yard.env.create_user("robot", bot=True))
    assert "**0 crowns**" in (await yard.slash(yard.ann, "crowns balance", member=yard.bob)).text
    assert "Bots have no" in (await yard.slash(yard.ann, "crowns balance", member=robot)).text
    assert "No crowns have" in (await yard.slash(yard.eve, "crowns history", member=yard.bob)).text
    assert await yard.balances() == {}


async def test_daily_pays_once_each_utc_day_and_says_when_the_next_is_due(yard):
    await yard.wait(DAY - 2)
    first = await yard.slash(yard.ann, "crowns daily")
    await yard.wait(1)
    await yard.restart()
    second = await yard.slash(yard.ann, "crowns daily")
    assert ("**100 crowns**" in first.text, "had today's" in second.text) == (True, True)
    assert [first.deadline, second.deadline] == [DAY, DAY]
    assert await yard.crowns(yard.ann) == [1100]
    await yard.wait(1)
    assert (await yard.slash(yard.ann, "crowns daily")).deadline == 2 * DAY
    assert await yard.crowns(yard.ann) == [1200]


async def test_a_gift_is_made_at_once_and_announced_without_a_ping(yard):
    told = await yard.slash(yard.ann, "crowns give", member=yard.bob, amount=1000)
    assert told.text == "🎁 **ann** gave **1,000 crowns** to **bob**."
    assert (told.private, told.pinged) == (False, [])
    assert await yard.crowns(yard.ann, yard.bob) == [0, 2000]


async def test_an_interaction_that_comes_twice_moves_crowns_once(yard):
    await yard.twice(yard.ann, "crowns give", member=yard.bob, amount=7)
    await yard.twice(yard.eve, "admin grant", member=yard.cat, amount=30)
    await yard.twice(yard.eve, "admin grant", member=yard.cat, amount=-10)
    await yard.wait(DAY - 1)
    await yard.slash(yard.dan, "crowns daily")
    await yard.again(after=2)
    assert await yard.crowns(yard.ann, yard.bob, yard.cat, yard.dan) == [993, 1007, 1020, 1100]
    await yard.slash(yard.ann, "crowns give", member=yard.bob, amount=7)
    await yard.slash(yard.dan, "crowns daily")
    assert await yard.crowns(yard.ann, yard.dan) == [986, 1200]


async def test_a_statement_has_a_running_balance_and_what_was_behind_each_line(yard):
    await open_blockade(yard, stake=2, cap=50)
    await resign(yard, yard.bob)
    await yard.wait(5)
    await yard.slash(yard.bob, "crowns daily")
    await yard.slash(yard.bob, "crowns give", member=yard.ann, amount=8)
    await yard.slash(yard.eve, "admin grant", member=yard.bob, amount=-20, reason="a fine")
    bobs = await yard.slash(yard.bob, "crowns history")
    assert (bobs.private, bobs.labels, bobs.deadline) == (True, [], 5)
    assert f"<t:{EPOCH}:R>" in bobs.text
    assert entries(bobs) == [
        "−20 → 1,000 · Taken back by eve “a fine”",
        "−8 → 1,020 · Gift to ann",
        "+100 → 1,028 · Daily crowns",
        "+28 → 928 · Stake back from Blockade, game 1",
        "−100 → 900 · Staked in Blockade, game 1 against ann (lost 72)",
        "+1,000 → 1,000 · Starting balance",
    ]
    assert entries(await yard.slash(yard.ann, "crowns history"))[:2] == [
        "+8 → 1,080 · Gift from bob",
        "+72 → 1,072 · Won in Blockade, game 1 against bob",
    ]


async def test_a_statement_turns_in_place_through_every_line_and_after_a_restart(yard):
    for amount in range(1, 21):
        await yard.slash(yard.ann, "crowns give", member=yard.bob, amount=amount)
    first = await yard.slash(yard.bob, "crowns history")
    await yard.restart()
    pages = [
        first,
        await yard.tap(yard.bob, first, "More"),
        await yard.tap(yard.bob, first, "More"),
    ]
    assert [page.labels for page in pages] == [["More"], ["Back", "More"], ["Back"]]
    assert (pages[2].id, "Page 3 of 3" in pages[2].text) == (first.id, True)
    amounts = [line.split()[0] for page in pages for line in entries(page)]
    assert amounts == [*(f"+{amount}" for amount in range(20, 0, -1)), "+1,000"]
    assert (await yard.tap(yard.bob, first, "Back")).text == pages[1].text


async def test_only_an_admin_reads_anothers_statement_on_any_page(yard):
    for _ in range(10):
        await yard.slash(yard.ann, "crowns give", member=yard.bob, amount=1)
    assert "Only an admin" in (await yard.slash(yard.cat, "crowns history", member=yard.ann)).text
    assert "Your statement" in (await yard.slash(yard.ann, "crowns history", member=yard.ann)).text
    read = await yard.slash(yard.eve, "crowns history", member=yard.ann)
    (refused,) = await yard.together((yard.cat, read, "More"))
    assert "Only an admin" in refused.text
    last = await yard.tap(yard.eve, read, "More")
    assert (f"<@{yard.ann.id}>" in last.text, len(entries(last))) == (True, 1)


async def test_pages_of_the_longest_lines_fit_a_message(yard):
    boss = yard.member("boss", nick="*" * 32, roles=[yard.keepers])
    await yard.slash(yard.ann, "crowns give", member=boss, amount=1000)
    for amount in [10**9, -(10**9)] * 6:
        await yard.slash(boss, "admin grant", member=yard.ann, amount=amount, reason="_" * 200)
    assert len(entries(await yard.slash(boss, "crowns history", member=yard.ann))) == 10
    channels = [yard.guild.create_text_channel(f"c{number}") for number in range(26)]
    for number, channel in enumerate(channels):
        odd, most = number % 2, 10**6 - number
        shown = await yard.slash(
            *(boss, "admin settings"),
            **dict.fromkeys(["starting_balance", "daily_amount", "highest_stake"], most),
            **dict.fromkeys(["wagers", "gifts"], bool(odd)),
            least_account_age=3650 - number,
            default_clock=["5 minutes", "1 minute"][odd],
            threads=["slow", "always"][odd],
            add_channel=channel,
            reason="_" * 200,
        )
        if number in (2, 24):
            assert len(entries(await yard.slash(boss, "admin log"))) == 5
    assert "holds 25 channels" in shown.text


async def test_each_server_has_its_own_crowns_settings_and_standings(yard):
    await win(yard, yard.ann, yard.bob, stake=40)
    await yard.slash(yard.ann, "crowns daily")
    await yard.slash(yard.eve, "admin settings", daily_amount=5, starting_balance=7)
    assert "1,100 crowns to spend" in (await yard.in_the_park(yard.ann, "crowns daily")).text
    assert len(entries(await yard.in_the_park(yard.ann, "crowns history"))) == 2
    for board in ("sales", "crowns"):
        assert (
            "bob" not in (await yard.in_the_park(yard.ann, "leaderboard", board=board)).description
        )
    assert "rating" not in (await yard.in_the_park(yard.ann, "profile")).text
    assert await yard.crowns(yard.ann) == [1140]


async def test_the_daily_is_suggested_only_while_it_would_pay(yard):
    async def suggested():
        return "/crowns daily" in (await yard.slash(yard.ann, "crowns balance")).text

    await yard.slash(yard.ann, "crowns give", member=yard.bob, amount=1000)
    assert await suggested()
    await yard.slash(yard.ann, "crowns daily")
    await yard.slash(yard.ann, "crowns give", member=yard.bob, amount=100)
    assert not await suggested()
    await yard.wait(86400)
    assert await suggested()
    await yard.slash(yard.eve, "admin settings", daily_amount=0)
    assert not await suggested()
