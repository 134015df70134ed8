"""Ratings at the end of a game, `/leaderboard` and `/profile`."""

from tests.support.cases import record_of
from tests.support.hosted import host
from tests.support.moves import open_blockade, resign, start_lobby, start_morra, win
from tests.support.sql import query
from tests.support.standings import DAY, lines_of, ratings_on, standings


async def share_a_win(yard):
    game = await host(yard, "sales", trail=True)
    await game.type(*record_of("With trail a start corner may be entered again")["actions"])
    return game.board


async def test_the_end_of_a_game_shows_each_change_on_the_board_and_in_the_dms(yard):
    board = await start_morra(yard)
    assert "Ratings" not in board.text
    await resign(yard, yard.ann)
    await yard.restart()
    for seen in (yard.now(board), yard.dm(yard.ann), yard.dm(yard.bob)):
        assert ratings_on(seen) == ["ann 1421 (−79)", "bob 1579 (+79)"]
        assert "1421 (−79), provisional" in seen.text


async def test_each_game_has_its_own_rating(yard):
    await win(yard, yard.ann, yard.bob)
    board = await open_blockade(yard)
    await resign(yard, yard.ann)
    assert ratings_on(yard.now(board)) == ["ann 1421 (−79)", "bob 1579 (+79)"]
    assert (await standings(yard, yard.cat))[0].startswith("1. ann")
    assert (await standings(yard, yard.cat, "blockade"))[0].startswith("1. bob")


async def test_a_tie_draws_two_ratings_together_and_keeps_a_streak(yard):
    await win(yard, yard.ann, yard.bob)
    await yard.wait(DAY)
    assert ratings_on(await share_a_win(yard)) == [
        "ann 1564 (−15)",
        "bob 1436 (+15)",
    ]
    text = (await yard.slash(yard.bob, "profile", member=yard.ann)).text
    assert "1 win, 1 shared, 0 losses\n- Winning streak: 1 now" in text
    assert "**ann** 1 – 0 **bob** (1 shared)" in text


async def test_four_players_are_rated_when_the_game_ends_and_not_when_they_drop_out(yard):
    board = await start_lobby(yard, 4, stake=1)
    await resign(yard, yard.ann)
    await resign(yard, yard.dan)
    assert await standings(yard, yard.ann) == []
    await resign(yard, yard.bob)
    changes = [change[-5:] for change in ratings_on(yard.now(board))]
    assert changes == ["(−26)", "(−26)", "(+79)", "(−26)"]
    assert [line[:2] for line in await standings(yard, yard.ann)] == ["1.", "2.", "2.", "2."]
    assert "No result against" in (await yard.slash(yard.ann, "profile", member=yard.bob)).text


async def test_a_rating_is_provisional_until_the_fifth_game(yard):
    marks = []
    for number in range(5):
        board = await win(yard, yard.ann, yard.member(f"m{number}"))
        line = (await standings(yard, yard.ann))[0]
        marks.append(("provisional ·" in board.text, "provisional" in line))
    assert marks == [(True, True)] * 4 + [(False, False)]


async def test_a_leaderboard_is_a_public_picture_whose_description_has_every_line(yard):
    await win(yard, yard.cat, yard.ann, stake=40)
    await win(yard, yard.cat, yard.bob)
    await win(yard, yard.bob, yard.ann)
    seen = await yard.slash(yard.ann, "leaderboard", board="sales")
    assert (seen.private, seen.image.width) == (False, 800)
    assert lines_of(seen) == [
        "1. cat: rating 1647 (provisional), 2 wins, 0 losses",
        "2. bob: rating 1503 (provisional), 1 win, 1 loss",
        "3. ann (you): rating 1346 (provisional), 0 wins, 2 losses",
    ]
    assert "**ann** is **#3**" in seen.text
    unplaced = await yard.slash(yard.dan, "leaderboard", board="sales")
    assert ("dan" in unplaced.text, unplaced.png != seen.png) == (False, True)
    told = await yard.tap(yard.dan, unplaced, "My place")
    assert (told.private, "You have no place here yet" in told.text) == (True, True)


async def test_provisional_players_are_listed_after_settled_ones(yard):
    for _ in range(5):
        await win(yard, yard.ann, yard.bob)
    for _ in range(3):
        await win(yard, yard.cat, yard.dan)
    listed = await standings(yard, yard.eve)
    assert [line[:6] for line in listed] == ["1. ann", "2. bob", "3. cat", "4. dan"]
    bob, cat = (int(line.split()[3].strip(",")) for line in listed[1:3])
    assert cat > bob
    assert "#3" in (await yard.slash(yard.cat, "profile")).text.split("Season Sales")[1]
    assert (await standings(yard, yard.eve, period="week"))[1].startswith("2. cat")


async def test_on_the_crowns_board_held_crowns_count_and_equals_share_a_place(yard):
    await win(yard, yard.cat, yard.ann, stake=40)
    await yard.start("blockade", yard.cat, yard.dan, stake=30)
    assert await standings(yard, yard.bob, "crowns") == [
        "1. cat: 1,040 crowns",
        "2. bob (you): 1,000 crowns",
        "2. dan: 1,000 crowns",
        "4. ann: 960 crowns",
    ]


async def test_with_no_board_named_it_shows_the_likeliest_and_buttons_lead_to_the_rest(yard):
    async def title(member):
        return (await yard.slash(member, "leaderboard")).description.partition(".")[0]

    assert await title(yard.ann) == "Crowns, All time"
    await win(yard, yard.cat, yard.dan)
    assert await title(yard.ann) == "Season Sales, All time"
    await open_blockade(yard)
    await resign(yard, yard.bob)
    assert [await title(yard.ann), await title(yard.cat)] == [
        "Blockade, All time",
        "Season Sales, All time",
    ]
    seen = await yard.slash(yard.ann, "leaderboard")
    await yard.restart()
    turned = await yard.tap(yard.ann, seen, "This week", "Crowns")
    assert (turned.id, turned.description[:17]) == (seen.id, "Crowns, This week")
    assert turned.labels == ["My place", "Blockade", "Season Sales", "All time"]


async def test_this_week_counts_what_games_have_added_since_monday(yard):
    await win(yard, yard.ann, yard.bob, stake=50)
    await yard.wait(4 * DAY - 1)  # the clock starts on a Thursday
    last_second = await yard.slash(yard.cat, "leaderboard", board="sales", period="week")
    assert lines_of(last_second)[0] == "1. ann: rating +79, 1 win, 0 losses"
    assert last_second.deadline == 4 * DAY
    await yard.wait(1)
    assert await standings(yard, yard.ann, period="week") == []
    await win(yard, yard.bob, yard.ann, stake=20)
    await win(yard, yard.cat, yard.dan)
    await yard.slash(yard.ann, "crowns daily")
    await yard.slash(yard.cat, "crowns give", member=yard.ann, amount=500)
    assert (await standings(yard, yard.dan, period="week"))[:2] == [
        "1. bob: rating +91, 1 win, 0 losses",
        "2. cat: rating +79, 1 win, 0 losses",
    ]
    assert await standings(yard, yard.dan, "crowns", period="week") == [
        "1. bob: +20 crowns, 1 win, 0 losses",
        "2. ann: −20 crowns, 0 wins, 1 loss",
    ]


async def crowd(yard):
    """Ann is last of 26, and places 9 to 12 are tied across the end of the first page."""
    await yard.slash(yard.eve, "admin grant", member=yard.ann, amount=-1)
    for number in range(25):
        amount = 92 if number in range(8, 12) else 100 - number
        await yard.slash(yard.eve, "admin grant", member=yard.member(f"m{number}"), amount=amount)
    return await yard.slash(yard.ann, "leaderboard", board="crowns")


async def test_pages_hold_everyone_once_and_each_shows_the_askers_place(yard):
    first = await crowd(yard)
    pages = [first, *[await yard.tap(yard.ann, first, "More") for _ in range(2)]]
    assert all(lines_of(page)[-1] == "26. ann (you): 999 crowns" for page in pages)
    assert all("is **#26**" in page.text and "26 members" in page.text for page in pages)
    listed = [line for page in pages for line in lines_of(page)[:10]]
    places = [*range(1, 9), 9, 9, 9, 9, *range(13, 27)]
    assert [int(line.partition(".")[0]) for line in listed] == places
    assert len(set(listed)) == 26
    assert [page.labels[:-3] for page in pages] == [
        ["More", "My place"],
        ["Top", "Back", "More", "My place"],
        ["Top", "Back"],
    ]
    assert (await yard.tap(yard.ann, first, "Back")).png == pages[1].png
    assert (await yard.tap(yard.ann, first, "Top")).png == first.png
    own = lines_of(await yard.tap(yard.ann, first, "My place"))
    assert [line[:2] for line in own] == ["21", "22", "23", "24", "25", "26"]


async def test_someone_elses_press_gets_a_private_copy_with_their_own_place(yard):
    first = await crowd(yard)
    copy = await yard.tap(yard.bob, first, "More")
    assert (copy.private, yard.now(first)) == (True, first)
    assert lines_of(copy)[-1] == "26. bob (you): 1,000 crowns"
    assert (await yard.tap(yard.bob, copy, "More")).id == copy.id


async def test_a_page_that_has_emptied_gives_way_to_the_first(yard):
    first = await crowd(yard)
    await yard.wait(90 * DAY)
    await yard.slash(yard.eve, "admin grant", member=yard.ann, amount=500)
    assert lines_of(await yard.tap(yard.ann, first, "More")) == ["1. ann (you): 1,499 crowns"]


async def test_a_page_of_the_longest_names_is_described_whole(yard):
    for number in range(10):
        loser = yard.member(f"l{number}", nick=f"{number}".ljust(32, "Ж"))
        await win(yard, yard.member(f"w{number}", nick=f"{number}".ljust(32, "W")), loser)
    described = await standings(yard, loser)
    assert (len(described), described[-1][-6:]) == (11, "1 loss")


async def test_a_button_with_a_mangled_argument_is_refused(yard):
    seen = await yard.slash(yard.ann, "leaderboard")
    mangled = [
        "board:chess/all/1/",
        "board:crowns",
        f"board:crowns/all/1/{10**19 - 1}_1",
        "history:²",
    ]
    for argument in mangled:
        (answer,) = await yard.together((yard.ann, seen, f"cy1:0:0:0:{argument}"))
        assert "I don't know that button" in answer.text


async def test_a_profile_has_ratings_records_streaks_crowns_and_the_score_against_the_asker(yard):
    await win(yard, yard.ann, yard.bob, stake=10)
    await win(yard, yard.ann, yard.cat, stake=70)
    await win(yard, yard.bob, yard.ann, stake=5)
    await win(yard, yard.ann, yard.bob, stake=20)
    await yard.start("blockade", stake=1)
    seen = await yard.slash(yard.bob, "profile", member=yard.ann)
    assert not seen.private
    assert seen.text.replace("**", "").splitlines() == [
        "ann",
        "👑 1,095 crowns (30 held for games) · #1",
        "Blockade · no finished game yet",
        "Season Sales · rating 1620 (provisional) · #1",
        "- 3 wins, 1 loss",
        "- Winning streak: 1 now, 2 at best",
        "- Biggest win: 70 crowns, in game 2",
        "- Head to head: ann 2 – 1 bob",
        "",
        "-# Provisional: fewer than 5 games so far.",
    ]
    assert "Head to head" not in (await yard.slash(yard.ann, "profile")).text


async def test_a_newcomers_profile_stores_nothing_about_them(yard):
    text = (await yard.slash(yard.ann, "profile", member=yard.bob)).text
    assert ("👑 **0 crowns" in text, text.count("no finished game")) == (True, 2)
    assert yard.bob.id not in (await yard.balances())[yard.guild.id]


async def test_a_heading_is_not_folded_into_the_list_above_it(yard):
    await open_blockade(yard)
    await resign(yard, yard.bob)
    text = (await yard.slash(yard.ann, "profile")).text
    assert "\n- " in text.partition("\n\n**Season Sales**")[0]
    assert "\n\n**Season Sales**" in text


async def test_a_starting_balance_shows_everywhere_or_nowhere(yard):
    async def shown():
        balance = await yard.slash(yard.ann, "crowns balance", member=yard.bob)
        profile = await yard.slash(yard.ann, "profile", member=yard.bob)
        listed = str(await standings(yard, yard.ann, "crowns"))
        return {"1,000" in balance.text, "1,000" in profile.text, "bob: 1,000" in listed}

    assert await shown() == {False}
    await yard.start("blockade")
    assert await shown() == {True}


async def test_places_are_counted_in_the_index_alone(yard):
    """Reading each row as well takes twenty times as long."""
    await win(yard, yard.ann, yard.bob)
    asked = []
    await yard.core.db.read(lambda sql: sql.set_trace_callback(asked.append))
    await yard.slash(yard.ann, "leaderboard")
    counts = [each for each in asked if each.startswith("SELECT count(*) FROM standings")]
    plans = {query(yard.path, f"EXPLAIN QUERY PLAN {each}")[0][-1] for each in counts}
    assert plans
    assert all("COVERING INDEX" in plan for plan in plans), plans
