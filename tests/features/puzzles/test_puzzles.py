import json
import re

import pytest

from bot.core.calendar import DAY, HOUR
from bot.games import parse_action
from tests.support.coach import losing_turn, play_turn, solve, todays_puzzle
from tests.support.moves import taps
from tests.support.sql import query


async def opened(yard, member=None):
    return await yard.slash(member or yard.ann, "puzzle")


async def streak(yard, member):
    profile = (await yard.slash(yard.dan, "profile", member=member)).text
    return next(iter(re.findall(r"streak: (\d+) days? now, (\d+) at best", profile)), None)


async def test_everyone_has_the_same_one_in_private_until_midnight(yard):
    boards = [await opened(yard), await yard.in_the_park(yard.ann, "puzzle")]
    await yard.wait(DAY - 60)
    boards.append(await opened(yard))
    assert {(each.private, each.png) for each in boards} == {(True, boards[0].png)}
    bobs = await opened(yard, yard.bob)
    assert bobs.description == boards[0].description.replace("ann", "bob")
    await yard.wait(60)
    later = await opened(yard)
    assert ("2026-01-02" in later.text, later.png != boards[0].png) == (True, True)
    assert (yard.public(), query(yard.path, "SELECT * FROM members")) == ([], [])


@pytest.mark.slow
async def test_each_winning_turn_of_a_week_is_accepted_and_no_crown_is_paid(yard):
    await yard.slash(yard.ann, "crowns balance")
    for _ in range(7):
        for solution in todays_puzzle(yard)["solutions"]:
            assert "Solved!" in (await solve(yard, yard.ann, await opened(yard), solution)).text
        await yard.wait(DAY)
    assert (await streak(yard, yard.ann), await yard.crowns(yard.ann)) == (("7", "7"), [1000])
    assert await yard.records() == []


async def test_a_wrong_try_is_played_out_to_its_loss_and_can_be_undone(yard):
    board = await opened(yard)
    lost = await play_turn(yard, yard.ann, board, losing_turn(todays_puzzle(yard)))
    assert ("loses. If both play" in lost.text, "**Computer** " in lost.text) == (True, True)
    await yard.tap(yard.ann, board, "Next turn")
    assert ("wins" in yard.now(board).description, yard.now(board).png == lost.png) == (
        False,
        False,
    )
    await yard.tap(yard.ann, board, "To the end")
    assert "Computer wins" in yard.now(board).description
    await yard.restart()
    await yard.tap(yard.ann, board, "Undo and try again")
    assert yard.now(board).png == board.png
    assert "2026-01-01 ❌✅ streak 1`" in (await solve(yard, yard.ann, board)).text


async def test_a_thumb_that_bounces_makes_one_try(yard):
    yard.rate_limits = True
    await yard.restart()
    board, (step, tile) = await opened(yard), losing_turn(todays_puzzle(yard))
    for label in (*taps(parse_action(step).move), tile[2]):
        await yard.tap(yard.ann, board, label)
        await yard.wait(1)
    await yard.together(*[(yard.ann, yard.now(board), tile[2:])] * 2)
    assert query(yard.path, "SELECT wrong FROM puzzle_days") == [(1,)]


async def test_a_step_can_be_undone_and_is_no_wrong_try(yard):
    board = await opened(yard)
    await play_turn(yard, yard.ann, board, losing_turn(todays_puzzle(yard))[:1])
    await yard.tap(yard.ann, board, "Undo step")
    assert yard.now(board).png == board.png
    assert "2026-01-01 ✅ streak 1`" in (await solve(yard, yard.ann, board)).text


async def test_a_streak_grows_once_a_day_and_a_missed_day_ends_it(yard):
    streaks = [await streak(yard, yard.ann)]
    for days in (0, 1, 2):
        await yard.wait(days * DAY)
        streaks.append(await streak(yard, yard.ann))
        await solve(yard, yard.ann, await opened(yard))
    await solve(yard, yard.ann, await opened(yard))
    streaks.append(await streak(yard, yard.ann))
    assert streaks == [None, None, ("1", "1"), ("0", "2"), ("1", "2")]


async def test_what_is_shared_names_no_move_and_pings_nobody(yard):
    member = yard.member("@everyone")
    solved = await solve(yard, member, await opened(yard, member))
    await yard.tap(member, solved, "Share in this channel")
    (shared,) = yard.public()
    assert "Chalkyard puzzle 2026-01-01 ✅ streak 1" in shared.text
    assert not re.search(r"\b([a-p]\d+|north|south|east|west)\b", shared.text)
    assert (shared.png, shared.pinged) == (None, [])
    (refused,) = await yard.together((yard.bob, solved, "Share in this channel"))
    assert (refused.private, "no result of yours" in refused.text) == (True, True)


async def test_after_seeing_the_answer_a_solve_does_not_count(yard):
    board, puzzle = await opened(yard), todays_puzzle(yard)
    await play_turn(yard, yard.ann, board, losing_turn(puzzle))
    await yard.tap(yard.ann, board, "see the answer")
    assert puzzle["solutions"][0][-1].split()[1] in yard.now(board).text
    await yard.tap(yard.ann, board, "Back to the puzzle")
    end = await solve(yard, yard.ann, board)
    assert ("does not count" in end.text, end.labels) == (True, [])
    assert await streak(yard, yard.ann) is None


@pytest.mark.parametrize(("late", "counted"), [(HOUR - 60, ("1", "1")), (HOUR + 60, None)])
async def test_one_that_is_open_at_midnight_counts_for_an_hour(yard, late, counted):
    board, puzzle = await opened(yard), todays_puzzle(yard)
    await yard.wait(DAY + late)
    end = await solve(yard, yard.ann, board, puzzle["solutions"][0])
    assert ("Its day is over" in end.text, await streak(yard, yard.ann)) == (not counted, counted)


async def test_a_button_for_a_later_day_or_an_illegal_move_does_nothing(yard):
    board = await opened(yard)
    step = board.custom_id(board.offered[0])
    day = re.search(r":(\d+)/", step)[1]
    forged = step.replace(f":{day}/", f":{int(day) + 1}/"), step[:-1] + "z99", step + "|"
    answers = await yard.together(*((yard.ann, board, each) for each in forged))
    assert [(each.private, each.png) for each in answers] == [(True, None)] * 3
    assert (yard.now(board), query(yard.path, "SELECT * FROM puzzle_days")) == (board, [])


async def test_results_are_exported_and_deleted_with_their_member(yard):
    await solve(yard, yard.ann, await opened(yard))
    exported = json.loads((await yard.slash(yard.ann, "privacy export")).png)
    assert exported["puzzles"] == [{"day": "2026-01-01", "wrong": 0, "ending": "solved"}]
    await yard.tap(yard.ann, await yard.slash(yard.ann, "privacy delete"), "Delete my data")
    assert query(yard.path, "SELECT * FROM puzzle_days") == []
