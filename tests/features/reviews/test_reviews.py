import asyncio
import re
import threading

import discord
import pytest

from bot.core.workers import WorkerPool
from bot.features.computer.service import Computer
from bot.features.reviews.service import PARTS, Reviewer
from tests.support.coach import LUCKY, THROWN_RACE, WALKED_OUT, play_through, rolls_in
from tests.support.moves import open_blockade, resign, start_lobby, start_morra, tap_on, type_out
from tests.support.pools import DIES
from tests.support.solo import solo, take_turns
from tests.support.sql import query


async def finished(yard, channel=None, **options):
    board = await open_blockade(yard, channel, **options)
    await resign(yard, yard.bob, channel)
    return yard.now(board)


async def mistakes(yard, member, review):
    pages = []
    while "Next mistake" in yard.now(review).enabled:
        await yard.tap(member, review, "Next mistake")
        pages.append(yard.now(review))
    return pages


@pytest.fixture
def jobs(monkeypatch):
    """A list that fills with the parts of reviews that are made."""
    made, run = [], WorkerPool.run

    async def noted(pool, function, *arguments, **options):
        made.extend(arguments[-2:-1] if function.__name__ == "review" else [])
        return await run(pool, function, *arguments, **options)

    monkeypatch.setattr(WorkerPool, "run", noted)
    return made


async def test_it_finds_the_turn_that_threw_a_won_race_away(yard):
    board = await play_through(yard, "blockade", THROWN_RACE)
    public = yard.public()
    chart = await yard.tap(yard.cat, board, "Review")
    assert (chart.private, chart.image.width) == (True, 800)
    assert "in turn 49 decided it. **bob**'s chance went from 0% to 100%." in chart.text
    assert "A mistake by ann in turn 49 decided it." in chart.description
    assert [line.split(" accuracy")[0][2:] for line in chart.text.splitlines()[1:3]] == [
        "**ann**:",
        "**bob**:",
    ]
    assert "luck" not in chart.text

    *earlier, last = await mistakes(yard, yard.cat, chart)
    assert last.text.splitlines()[:4] == [
        "🟡 Turn 49: a blunder by **ann**",
        "❌ Played: **north** · chance of winning: 0%",
        "✅ Better: **south** · chance of winning: 100%",
        "The better turn wins at once.",
    ]
    assert "Played: north · Better: south" in last.description
    assert "wins!" not in last.description
    assert len({each.png for each in (chart, *earlier, last)}) == len(earlier) + 2
    await yard.tap(yard.cat, chart, *["Back"] * (len(earlier) + 1))
    assert (yard.now(chart).text, yard.now(chart).png) == (chart.text, chart.png)
    assert yard.public() == public


async def test_try_from_here_gives_the_mistakes_seat_and_position(yard):
    review = await yard.tap(yard.bob, await play_through(yard, "blockade", THROWN_RACE), "Review")
    await mistakes(yard, yard.bob, review)
    practice = await yard.tap(yard.bob, review, "Try from here")
    await yard.tap(yard.bob, practice, "South")
    assert "**bob** wins!" in yard.now(practice).text
    assert (await yard.outcome())["winners"] == [2]


async def test_in_the_shop_a_choice_is_marked_and_a_roll_is_luck(yard):
    chart = await yard.tap(yard.ann, await play_through(yard, "sales", WALKED_OUT), "Review")
    assert "🎲 In all, luck added" in chart.text
    *_, last = await mistakes(yard, yard.ann, chart)
    assert "Turn 17: a blunder by **ann**" in last.text
    assert "❌ Played: **south** · chance of winning: 0%\n✅ Better: **west**" in last.text


async def test_a_roll_that_decided_it_can_be_seen(yard):
    chart = await yard.tap(yard.ann, await play_through(yard, "sales", LUCKY), "Review")
    (turn,) = re.findall(r"The roll in turn (\d+) decided it.", chart.text)
    await yard.tap(yard.ann, chart, f"See turn {turn}")
    assert f"rolled {rolls_in(LUCKY)[int(turn) - 9]}" in yard.now(chart).text
    assert yard.now(chart).description.startswith(f"After turn {turn}, which decided it.")


async def test_giving_up_is_not_put_down_to_the_last_turn(yard):
    board = await tap_on(yard, await yard.start("blockade"), "1 w", "1 a1", "2 w", "2 f5")
    await resign(yard, yard.bob)
    chart = await yard.tap(yard.ann, board, "Review")
    assert "**bob** resigned, and that decided it." in chart.text
    assert (chart.description.count("%,"), "See turn" in str(chart.labels)) == (3, False)


async def test_a_hand_that_was_never_shown_leaves_no_trace(yard):
    pages = []
    for unshown in ([], ["1 4/9"]):
        await start_morra(yard)
        await type_out(yard, "1 0/5", "2 1/2", *unshown)
        await resign(yard, yard.bob)
        pages.append(await yard.slash(yard.bob, "review"))
    first, second = query(yard.path, "SELECT review FROM reviews")
    assert (first, pages[0].png) == (second, pages[1].png)
    assert "0/5" in first[0]


async def test_it_shows_its_progress_and_is_kept_for_the_next_asker(yard, jobs):
    board = await finished(yard)
    asked = await yard.together((yard.ann, board, "Review"), (yard.bob, board, "Review"))
    sent = [str(each.json) for each in yard.env.http_requests]
    assert all(any(f"game 1: {share}%" in each for each in sent) for share in (0, 25, 50, 75))
    await yard.restart()
    asked.append(await yard.slash(yard.cat, "review", game=1))
    assert len({yard.now(each).png for each in asked} - {None}) == 1
    assert jobs == list(range(PARTS))


async def test_what_cannot_be_reviewed_is_refused_with_the_reason(yard, jobs):
    await open_blockade(yard, yard.threadless)
    await start_lobby(yard, 3)
    for member in (yard.ann, yard.bob, yard.cat):
        await yard.tap(member, yard.board(), "Scatter")
    for member in (yard.bob, yard.cat):
        await resign(yard, member)
    assert "Review" not in yard.board().labels
    await play_through(yard, "blockade", THROWN_RACE[:3])
    await resign(yard, yard.bob)
    answers = {
        "played no game": await yard.slash(yard.dan, "review"),
        "still being played": await yard.slash(yard.ann, "review", game=1),
        "only games for two": await yard.slash(yard.ann, "review", game=2),
        "before both had moved": await yard.tap(yard.ann, yard.board(), "Review"),
        "no game 4": await yard.slash(yard.ann, "review", game=4),
        "no game 3.": await yard.in_the_park(yard.ann, "review", game=3),
    }
    assert [why for why, seen in answers.items() if not (why in seen.text and seen.private)] == []
    assert not jobs


async def test_a_game_in_a_hidden_channel_stays_with_those_who_may_see_it(yard):
    club = yard.guild.create_role("club")
    sight = {yard.guild.default_role: False, club: True}
    overwrites = {role: discord.PermissionOverwrite(view_channel=ok) for role, ok in sight.items()}
    den = yard.guild.create_text_channel("den", overwrites=overwrites)
    players = [yard.member(name, roles=[club]) for name in ("fay", "gus", "hal")]
    backend = yard.env.backend
    backend.guilds[yard.guild.id].members[backend.bot_user.id].role_ids += [club.id]
    await yard.start("blockade", *players[:2], den)
    await type_out(yard, *THROWN_RACE[:4], channel=den, players=players)
    await resign(yard, players[0], den)
    assert (await yard.slash(players[2], "review", game=1)).png
    assert "a channel that you can't see" in (await yard.slash(yard.cat, "review", game=1)).text


async def test_a_tap_and_the_computers_move_go_on_while_it_is_being_made(yard, monkeypatch):
    done = await finished(yard)
    live = await solo(yard, "blockade", yard.cat, yard.threadless, level="hard")
    await yard.tap(yard.cat, live, "East", "a")
    answered, run, order = threading.Event(), WorkerPool.run, []

    async def only_afterwards(pool, *job, **options):
        if pool is yard.core.get(Reviewer).jobs.pool:
            order.append(await asyncio.to_thread(answered.wait, 20))
        return await run(pool, *job, **options)

    def watch(kind, payload):
        if "**Computer** stepped" in payload.get("content", ""):
            answered.set()
        emit(kind, payload)

    assert yard.core.get(Reviewer).jobs.pool is not yard.core.get(Computer).thinking.pool
    monkeypatch.setattr(WorkerPool, "run", only_afterwards)
    emit, yard.env.backend.emit = yard.env.backend.emit, watch
    review, _ = await yard.together((yard.ann, done, "Review"), (yard.cat, yard.now(live), "a1"))
    assert (order, bool(yard.now(review).png)) == ([True] * PARTS, True)


async def test_one_that_is_cut_off_keeps_nothing_and_can_be_asked_again(yard, monkeypatch):
    board, run, own = await finished(yard), WorkerPool.run, WorkerPool()

    async def dying_halfway(pool, *job, seconds):
        return await run(*((own, *DIES) if job[-2] == 2 else (pool, *job)), seconds=seconds)

    with monkeypatch.context() as patch:
        patch.setattr(WorkerPool, "run", dying_halfway)
        assert "again" in (await yard.tap(yard.ann, board, "Review")).text
    own.close()
    yard.logged_errors.clear()
    assert query(yard.path, "SELECT * FROM reviews") == []
    await yard.restart()
    assert (await yard.tap(yard.ann, board, "Review")).png


async def test_a_kept_review_follows_a_deletion(yard):
    await finished(yard)
    before = await yard.slash(yard.ann, "review")
    await yard.tap(yard.bob, await yard.slash(yard.bob, "privacy delete"), "Delete")
    after = await yard.slash(yard.ann, "review")
    assert ["bob" in each.text + each.description for each in (before, after)] == [True, False]
    assert "bob" not in str(query(yard.path, "SELECT * FROM reviews"))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("blockade", {"size": "10x7"}),
        ("sales", {"trail": True}),
        ("sales", {"moves": "morra", "return_home": True}),
        ("sales", {"moves": "quick-morra", "trail": True}),
    ],
)
async def test_every_page_of_a_game_against_the_computer_can_be_seen_and_tried(yard, game, options):
    await solo(yard, game, level="easy", **options)
    await take_turns(yard, yard.ann)
    review = await yard.slash(yard.ann, "review")
    assert "decided it" in review.text or len((await yard.outcome())["winners"]) == 2
    while True:
        assert "Hint" in (await yard.tap(yard.ann, review, "Try from here")).labels
        if "Next mistake" not in yard.now(review).enabled:
            break
        await yard.tap(yard.ann, review, "Next mistake")
        page = yard.now(review).text
        if found := re.search(r"· Round (\d+) · mistake", page):
            assert "moves" in options
            assert 2 * int(found[1]) - 1 <= int(re.search(r"Turn (\d+):", page)[1])
        else:
            assert "moves" not in options or re.search(r"Played: \*\*\D+\d+\*\*", page)
