from tests.support.moves import LAID, resign, type_out


async def sales_won_by(yard, winner, loser, stake=0):
    await yard.start("sales", winner, loser, stake=stake)
    await type_out(yard, *LAID, players=(winner, loser))
    await resign(yard, loser)


async def test_a_balance_shows_what_is_spendable_and_what_is_held(yard):
    assert "**1,000 crowns** to spend" in (await yard.slash(yard.ann, "crowns balance")).text
    await yard.start("blockade", stake=10)
    own = await yard.slash(yard.ann, "crowns balance")
    assert own.private
    assert "You have **700 crowns** to spend. Held for running games: 300 crowns." in own.text
    assert (
        "**bob** has **700" in (await yard.slash(yard.cat, "crowns balance", member=yard.bob)).text
    )


async def test_looking_up_a_newcomer_or_a_bot_opens_no_account(yard):
    robot = yard.guild.add_member(yard.env.create_user("robot", bot=True))
    assert "1,000" in (await yard.slash(yard.ann, "crowns balance", member=yard.bob)).text
    assert "Bots have no" in (await yard.slash(yard.ann, "crowns balance", member=robot)).text
    assert (await yard.audit()).balances == {}


async def test_a_leaderboard_ranks_wins_and_leaves_void_games_out(yard):
    await sales_won_by(yard, yard.cat, yard.ann, stake=40)
    await sales_won_by(yard, yard.cat, yard.bob)
    await sales_won_by(yard, yard.bob, yard.ann)
    await yard.start("sales", yard.dan, yard.ann)
    await resign(yard, yard.ann)
    sales = await yard.slash(yard.ann, "leaderboard", board="sales")
    assert not sales.private
    assert sales.text.splitlines() == [
        "**Season Sales**",
        "`1.` **cat**: 2 wins, 0 losses",
        "`2.` **bob**: 1 win, 1 loss",
        "`3.` **ann**: 0 wins, 2 losses ← you",
    ]
    assert "No game has been" in (await yard.slash(yard.ann, "leaderboard", board="blockade")).text

    await yard.start("blockade", yard.cat, yard.dan, stake=30)
    assert (await yard.slash(yard.bob, "leaderboard", board="crowns")).text.splitlines()[1:] == [
        "`1.` **cat**: 1,040 crowns",
        "`2.` **bob**: 1,000 crowns ← you",
        "`2.` **dan**: 1,000 crowns",
        "`4.` **ann**: 960 crowns",
    ]


async def test_a_long_leaderboard_shows_the_top_and_the_askers_place(yard):
    await sales_won_by(yard, yard.bob, yard.ann, stake=1)
    for number in range(12):
        await yard.slash(yard.member(f"m{number}", nick="*" * 32), "crowns balance")
    lines = (await yard.slash(yard.ann, "leaderboard", board="crowns")).text.splitlines()
    assert len(lines) == 12
    assert lines[-1] == "`14.` **ann**: 999 crowns ← you"
    everything = (await yard.slash(yard.ann, "leaderboard")).text
    assert all(title in everything for title in ("Blockade", "Season Sales", "Crowns"))


async def test_each_server_has_its_own_crowns_and_standings(yard):
    await sales_won_by(yard, yard.ann, yard.bob, stake=40)
    park = yard.env.create_guild("The Park")
    lawn, ann = park.create_text_channel("lawn"), park.add_member(yard.ann.user)
    assert "1,000" in (await yard.slash(ann, "crowns balance", lawn)).text
    assert "bob" not in (await yard.slash(ann, "leaderboard", lawn)).text
    assert await yard.crowns(yard.ann, ann) == [1040, 1000]
