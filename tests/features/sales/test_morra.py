import logging
import re
from random import Random

import pytest

from bot.features.matches.store.writing import THROWING_SECONDS
from tests.support.moves import LAID, resign, start_morra, tap_out, type_out
from tests.support.yard import open_yard

# Nobody guesses right; then ann runs east, south, and out with a step to spare.
ROUNDS = [
    *("1 2/2", "2 1/1"),
    *("2 0/0", "1 5/5", "1 e"),
    *("1 2/3", "2 1/3", "1 e", "2 w"),
    *("1 5/5", "2 0/1", "1 s"),
    *("1 3/3", "2 0/1", "1 s"),
]


async def test_a_whole_game_can_be_played_without_leaving_the_dm(yard):
    board = await yard.start("sales", moves="morra", stake=10)
    await tap_out(yard, [*LAID, *ROUNDS], yard.dm)
    assert await yard.actions() == [*LAID, *ROUNDS]
    for seen in (yard.now(board), *yard.dms(yard.ann), *yard.dms(yard.bob)):
        assert "**ann** wins" in seen.text
        assert seen.png
        assert seen.offered == ["Rematch"]
    assert len(yard.dms(yard.ann)) == len(yard.dms(yard.bob)) == 1
    assert await yard.crowns(yard.ann, yard.bob) == [1010, 990]


async def test_a_whole_game_can_be_played_in_the_channel_on_one_prompt_each(yard):
    board = await start_morra(yard)
    prompts = {
        player: await yard.tap(player, board, "Throw here") for player in (yard.ann, yard.bob)
    }
    assert all(prompt.private for prompt in prompts.values())
    await tap_out(yard, ROUNDS, prompts.get)
    assert "**ann** wins" in yard.now(board).text
    assert "**ann** wins" in yard.now(prompts[yard.bob]).text


async def test_tapping_at_random_ends_a_game_of_quick_morra(yard):
    await start_morra(yard, moves="quick-morra", trail=True)
    fingers = Random(5)
    while "Rematch" not in yard.dm(yard.ann).labels:
        player = fingers.choice([each for each in (yard.ann, yard.bob) if yard.dm(each).offered])
        await yard.tap(player, yard.dm(player), fingers.choice(yard.dm(player).offered))
    assert (await yard.records())[0]["outcome"]["reason"] in ("exit", "stuck")


async def test_a_hand_is_fingers_and_then_only_the_possible_guesses(yard):
    await start_morra(yard)
    dm = yard.dm(yard.ann)
    assert [label.split()[0] for label in dm.offered] == list("012345")
    guesses = await yard.tap(yard.ann, dm, "3 fingers")
    assert [label.split()[0] for label in guesses.offered] == [*"345678", "Back"]
    assert (await yard.tap(yard.ann, dm, "Back")).labels == dm.labels


async def test_the_channel_shows_who_has_thrown_and_then_the_reveal(yard):
    board = await start_morra(yard)
    own = await yard.tap(yard.ann, yard.dm(yard.ann), "3 fingers", "7 total")
    assert "You threw 3 fingers and guessed 7" in own.text
    await yard.wait(THROWING_SECONDS)
    assert "**ann** has thrown" in yard.now(board).text

    await yard.tap(yard.bob, yard.dm(yard.bob), "4 fingers", "5 total")
    reveal = "**ann** showed 3 and guessed 7. **bob** showed 4 and guessed 5. The total was 7"
    for seen in (yard.now(board), yard.dm(yard.ann), yard.dm(yard.bob)):
        assert reveal in seen.text
    assert "→ East" in yard.dm(yard.ann).labels
    assert "→ East" in yard.now(board).labels
    assert yard.dm(yard.bob).offered == []


@pytest.mark.parametrize("on_prompt", [False, True])
async def test_the_other_hand_coming_in_does_not_disturb_a_half_thrown_one(yard, on_prompt):
    board = await start_morra(yard)
    own = await yard.tap(yard.bob, board, "Throw here") if on_prompt else yard.dm(yard.bob)
    guesses = await yard.tap(yard.bob, own, "4 fingers")
    await yard.type_dm(yard.ann, "3 7")
    assert yard.now(own).labels == guesses.labels
    await yard.tap(yard.bob, own, "5 total")
    assert (await yard.actions())[8:] == ["1 3/7", "2 4/5"]


async def test_two_hands_that_arrive_together_both_count(yard):
    await start_morra(yard)
    ann = await yard.tap(yard.ann, yard.dm(yard.ann), "3 fingers")
    bob = await yard.tap(yard.bob, yard.dm(yard.bob), "4 fingers")
    await yard.together((yard.ann, ann, "8 total"), (yard.bob, bob, "5 total"))
    assert sorted((await yard.actions())[8:]) == ["1 3/8", "2 4/5"]
    assert "Round 2: how many" in yard.dm(yard.ann).text
    assert "Round 2: how many" in yard.dm(yard.bob).text


async def test_a_hand_cannot_be_changed_or_carried_into_the_next_round(yard):
    await start_morra(yard)
    guesses = await yard.tap(yard.ann, yard.dm(yard.ann), "3 fingers")
    await yard.together((yard.ann, guesses, "8 total"), (yard.ann, guesses, "4 total"))
    assert "already thrown" in yard.dm(yard.ann).text
    await yard.type_dm(yard.bob, "0 0")
    await yard.together((yard.ann, guesses, "8 total"))
    assert "made no move" in yard.dm(yard.ann).text
    assert yard.board().text.count("has thrown") == 0
    assert (await yard.actions())[8:] == ["1 3/8", "2 0/0"]


async def test_a_prompt_opened_before_a_restart_still_takes_a_hand(yard):
    board = await start_morra(yard)
    prompt = await yard.tap(yard.ann, board, "Throw here")
    await yard.tap(yard.ann, prompt, "3 fingers")
    await yard.restart()
    await yard.tap(yard.ann, prompt, "8 total")
    await yard.type_dm(yard.bob, "0 0")
    assert "Round 2: how many" in yard.now(prompt).text


async def test_a_hand_typed_in_the_channel_is_answered_privately(yard):
    await start_morra(yard)
    for text, words in [("3/9", "the total is 3 to 8"), ("3/7", "3 fingers and guessed 7")]:
        answer = await yard.slash(yard.ann, "move", move=text)
        assert answer.private
        assert words in answer.text


async def test_a_whole_game_can_be_typed_into_the_dm(yard):
    board = await yard.start("sales", moves="morra")
    for action in [*LAID, *ROUNDS]:
        await yard.type_dm(yard.ann if action[0] == "1" else yard.bob, action[2:])
    assert "**ann** wins" in yard.now(board).text


async def test_a_hand_typed_when_none_is_due_says_what_is_and_links_to_the_dms_board(yard):
    await start_morra(yard)
    await type_out(yard, "1 3/7", "2 4/5")
    for player, words in [(yard.ann, "A direction is due"), (yard.bob, "It is **ann**'s turn")]:
        answer = await yard.type_dm(player, "3 7")
        assert words in answer.text
        assert f"/@me/{answer.channel_id}/{yard.dm(player).id})" in answer.text


async def seen_by_others(path, hand, caplog):
    """All that anyone but ann is sent, or can export, when she throws and bob then gives up."""
    caplog.clear()
    async with open_yard(path) as yard:
        board = await start_morra(yard, stake=5)
        prompt = await yard.tap(yard.bob, board, "Throw here")
        await yard.tap(yard.ann, yard.dm(yard.ann), *hand)
        await yard.slash(yard.bob, "board")
        seen = [*yard.messages(), yard.dm(yard.bob), yard.now(prompt), await yard.records()]
        await resign(yard, yard.bob)
        seen += [*yard.messages(), yard.dm(yard.bob), await yard.records()]
    return seen, [re.sub(r"0x\w+", "", record.getMessage()) for record in caplog.records]


async def test_nobody_else_nor_the_log_can_tell_one_hidden_hand_from_another(tmp_path, caplog):
    caplog.set_level(logging.DEBUG)
    one = await seen_by_others(tmp_path / "1.db", ("0 fingers", "2 total"), caplog)
    other = await seen_by_others(tmp_path / "2.db", ("5 fingers", "9 total"), caplog)
    assert one == other
