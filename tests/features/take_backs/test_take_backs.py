"""Take back, Allow and Refuse."""

import json

import pytest

from bot.features.matches.service import Matches, MatchWriter
from tests.support.moves import (
    LAID,
    open_blockade,
    resign,
    start_lobby,
    start_morra,
    tap_on,
    type_out,
)
from tests.support.solo import hold_thoughts, solo, take_turns

OPENING = ["1 e", "1 a1", "2 w", "2 b1"]


async def take_back(yard, board, asker, *others):
    await yard.tap(asker, board, "Take back")
    for other in others:
        await yard.tap(other, board, "Allow")
    return yard.now(board)


@pytest.mark.parametrize("since", [[], ["2 w"], ["2 w", "2 d1"]])
async def test_it_returns_to_the_start_of_the_askers_last_turn_once_allowed(yard, chalkyard, since):
    board = await tap_on(yard, await open_blockade(yard), "1 e", "1 c1", *since)
    before = await yard.actions()
    asked = await take_back(yard, board, yard.ann)
    assert "**ann** asks to take back" in asked.text
    assert "Only another player" in (await yard.tap(yard.ann, board, "Allow")).text
    assert "not playing" in (await yard.tap(yard.cat, board, "Allow")).text
    await yard.restart()
    assert await yard.actions() == before

    await yard.together(*[(yard.bob, asked, "Allow")] * 2)
    assert await yard.actions() == OPENING
    await tap_on(yard, board, "1 n", "1 k1")
    (record,) = await yard.records()
    assert record["actions"] == [*OPENING, "1 n", "1 k1"]
    (path := yard.path.with_name("record.json")).write_text(json.dumps(record))
    assert json.loads(chalkyard("replay", str(path), "--json").stdout)["waiting"] == [2]


async def test_in_the_middle_of_ones_turn_it_only_undoes_the_step(yard):
    board = await tap_on(yard, await open_blockade(yard), "1 e")
    await take_back(yard, board, yard.ann)
    assert await yard.actions() == OPENING


async def test_a_request_lapses_at_the_next_move_and_leaves_the_others_buttons_good(yard):
    board = await open_blockade(yard)
    asked = await take_back(yard, board, yard.bob)
    await yard.together((yard.ann, board, "East"))
    assert "Allow" not in yard.now(board).labels
    await take_back(yard, board, yard.bob)
    assert "has ended" in (await yard.together((yard.ann, asked, "Allow")))[0].text
    assert await yard.actions() == [*OPENING, "1 e"]


async def test_a_refused_one_cannot_be_repeated_in_that_turn(yard):
    board = await open_blockade(yard)
    await take_back(yard, board, yard.bob)
    await yard.tap(yard.ann, board, "Refuse")
    assert "was refused" in yard.now(board).text
    await yard.restart()
    await tap_on(yard, board, "1 e")
    assert "can't ask again" in (await yard.tap(yard.bob, board, "Take back")).text
    await tap_on(yard, board, "1 c1")
    assert "Allow" in (await take_back(yard, board, yard.bob)).labels


async def test_asking_pings_nobody_posts_nothing_and_stops_no_clock(yard):
    board = await open_blockade(yard)
    await yard.wait(100)
    before = [each.id for each in yard.messages()]
    asked = await take_back(yard, board, yard.ann)
    assert ([each.id for each in yard.messages()], asked.deadline) == (before, 300)
    await yard.tap(yard.bob, board, "Allow")
    assert (await yard.actions(), yard.now(board).deadline) == ([], 300)


@pytest.mark.parametrize(("thought", "left"), [(100, 200), (290, 75)])
async def test_the_turn_comes_back_with_the_time_that_it_had_left_or_a_quarter(yard, thought, left):
    board = await open_blockade(yard)
    await yard.wait(thought)
    await tap_on(yard, board, "1 e", "1 c1")
    await yard.wait(20)
    assert (await take_back(yard, board, yard.ann, yard.bob)).deadline == thought + 20 + left


async def test_a_turn_that_comes_back_with_a_few_seconds_still_runs_out(yard):
    board = await open_blockade(yard, clock="1 minute")
    await yard.wait(40)
    await tap_on(yard, board, "1 e", "1 c1")
    assert "**ann** took a turn back" in (await take_back(yard, board, yard.ann, yard.bob)).text
    await yard.wait(80)
    assert (await yard.actions())[-1] == "1 timeout"


async def test_a_request_is_in_games_and_ends_with_the_askers_time(yard):
    board = await open_blockade(yard)
    await take_back(yard, board, yard.ann)
    assert "asks to take back" in (await yard.slash(yard.bob, "games")).text
    await yard.wait(300)
    assert "Allow" not in yard.now(board).labels
    assert "has run out" in (await yard.tap(yard.ann, board, "Take back")).text


async def test_on_a_clock_for_the_whole_game_the_added_seconds_go_and_the_spent_stay_spent(yard):
    board = await open_blockade(yard, clock="5 min + 5 s")
    for _ in range(3):
        await yard.wait(10)
        await tap_on(yard, board, "1 e", "1 c1", "2 w")
        await yard.wait(2)
        board = await take_back(yard, board, yard.ann, yard.bob)
    assert "**ann** 4:35 · **bob** 4:59" in board.text


async def test_in_the_lay_out_it_goes_back_but_never_past_a_roll(yard):
    board = await yard.start("sales")
    assert "Take back" not in board.labels
    await type_out(yard, *LAID)
    await take_back(yard, yard.board(), yard.ann, yard.bob)
    assert await yard.actions() == LAID[:6]
    await type_out(yard, *LAID[6:])
    old = yard.board()
    rolled = await tap_on(yard, old, "1 e", "roll 1")
    assert "Take back" not in rolled.labels
    forged = rolled.custom_id("Call it off").replace(":off:", ":takeback:")
    for member in (yard.ann, yard.bob):
        assert "no turn that can" in (await yard.together((member, rolled, forged)))[0].text


async def test_a_hand_that_is_in_ends_it_and_is_not_lost(yard):
    board = await start_morra(yard)
    asked = await take_back(yard, board, yard.bob)
    assert "Allow" in yard.dm(yard.ann).labels
    assert "Allow" not in yard.dm(yard.bob).labels
    await yard.type_dm(yard.bob, "3 7")
    assert "Take back" not in yard.now(board).labels
    assert "has ended" in (await yard.together((yard.ann, asked, "Allow")))[0].text
    await yard.type_dm(yard.ann, "1 1")
    assert (await yard.actions())[8:] == ["2 3/7", "1 1/1"]


async def test_with_three_players_both_others_must_allow_it(yard):
    await start_lobby(yard, 3)
    await type_out(yard, "1 c3", "2 d2")
    board = await take_back(yard, yard.board(), yard.ann, yard.bob)
    assert "**cat**: tap **Allow**" in board.text
    assert len(await yard.actions()) == 2
    await yard.tap(yard.cat, board, "Allow")
    assert await yard.actions() == []


async def test_things_that_the_bot_must_lay_are_never_taken_back(yard):
    assert "Take back" not in (await start_lobby(yard, 3, stake=1)).labels
    assert "no turn that can" in (await yard.slash(yard.cat, "move", move="undo")).text


async def test_it_cancels_the_askers_standing_order_and_any_offer_to_stop(yard):
    board = await yard.start("sales")
    await yard.tap(yard.ann, board, "Scatter the rest")
    await yard.tap(yard.ann, board, "Call it off")
    board = await take_back(yard, board, yard.ann, yard.bob)
    assert (await yard.actions(), "offers to stop" in board.text) == ([], False)


@pytest.mark.parametrize("thinking", [False, True])
async def test_against_the_computer_it_is_instant(yard, thinking):
    board = await tap_on(yard, await solo(yard, "blockade"), "1 e", "1 a1")
    before = await yard.actions()
    if thinking:
        hold_thoughts(yard)
    await take_turns(yard, yard.ann, most=2, tapping=2)
    assert len(await yard.actions()) == (6 if thinking else 8)
    await take_back(yard, board, yard.ann)
    assert await yard.actions() == before


async def test_the_fullest_board_holds_every_button(yard):
    board = await open_blockade(yard, size="16x11", bandages=True)
    await tap_on(yard, board, "1 e")
    await yard.wait(300)
    await take_back(yard, board, yard.bob)
    assert {"r", "Claim win", "Give time", "Undo step", "Allow"} < {*yard.board().labels}


async def test_profile_keeps_apart_the_wins_with_no_take_back_and_no_hint(yard):
    for assisted in (True, False, False):
        board = await open_blockade(yard)
        if assisted:
            await take_back(yard, board, yard.bob, yard.ann)
            await tap_on(yard, board, "2 w", "2 b1")
        await resign(yard, yard.bob)
    assert "3 wins, 0 losses · 2 wins unassisted" in (await yard.slash(yard.ann, "profile")).text
    assert "nassisted" not in (await yard.slash(yard.bob, "profile")).text


@pytest.mark.parametrize(
    ("label", "told"),
    [("Hint", " · 0 wins unassisted"), ("Take back", " · 0 wins unassisted"), ("Rules", "")],
)
async def test_a_win_over_the_computer_after_a_hint_or_a_take_back_is_assisted(yard, label, told):
    board = await tap_on(yard, await solo(yard, "blockade", level="easy"), "1 e", "1 a1")
    await yard.tap(yard.ann, board, label)
    await yard.restart()
    await yard.slash(yard.ann, "move", move="e b1")
    await yard.as_the_bot(the_computer_resigns(yard))
    lines = (await yard.slash(yard.ann, "profile")).text.splitlines()
    assert f"- Against the computer, easy: 1 win, 0 losses{told}" in lines


async def the_computer_resigns(yard):
    match = await yard.core.get(Matches).get(1)
    await yard.core.get(MatchWriter).save(match, match.game.play("2 resign"))


@pytest.mark.parametrize(
    ("played", "typed", "told"),
    [
        ([], "undo", "no turn that can be taken back"),
        (["1 e"], "Undo!", "tap **Undo step**"),
        (["1 e", "1 a1"], "undo", "To ask for your last turn back, tap **Take back**"),
        (OPENING, "take back", "tap **Take back**"),
    ],
)
async def test_typing_undo_points_to_the_right_button(yard, played, typed, told):
    await tap_on(yard, await yard.start("blockade"), *played)
    note = await yard.slash(yard.ann, "move", move=typed)
    assert (told in note.text, "Go to the board" in note.text, note.private) == (True, True, True)
    assert await yard.actions() == played
