from random import Random, SystemRandom

import pytest

from bot.core.services import Core
from bot.features.matches.service import Matches
from bot.features.turns.service import Turns
from tests.support.cases import record_of
from tests.support.moves import LAID, resign, tap_on


async def test_a_whole_game_by_tapping_gives_the_pot_to_whoever_has_most(yard):
    record = record_of("One step to spare takes a token out")
    board = await yard.start("sales", stake=25)
    assert await yard.crowns(yard.ann, yard.bob) == [975, 975]
    end = await tap_on(yard, board, *record["actions"])
    assert await yard.actions() == record["actions"]
    assert "**bob** wins" in end.text
    assert "**ann** left the shop" in end.text
    assert "**bob** takes 50 crowns from the pot" in end.text
    assert await yard.crowns(yard.ann, yard.bob) == [975, 1025]
    assert yard.dms(yard.ann) == []


async def test_a_shared_win_gives_each_their_stake_back(yard):
    record = record_of("With trail a start corner may be entered again")
    end = await tap_on(yard, await yard.start("sales", stake=5, trail=True), *record["actions"])
    assert "**ann** and **bob** share the win" in end.text
    assert await yard.crowns(yard.ann, yard.bob) == [1000, 1000]


async def test_the_board_tells_the_roll_the_path_the_bounce_and_the_haul(yard):
    board = await yard.start("sales")
    moves = ["1 s", "roll 2", "2 n", "roll 1", "1 e", "roll 3", "2 n", "roll 1", "1 n", "roll 5"]
    shown = await tap_on(yard, board, *LAID, *moves)
    assert (
        "**ann** rolled 5 and went north from d3. They bounced off the wall at d1 and stopped "
        "on d4. They collected 1 thing, from d1."
    ) in shown.text
    assert "ann is on d4 with 1 thing" in shown.description


async def test_scattering_lays_a_players_things_each_when_its_turn_comes(yard):
    board = await yard.start("sales")
    await tap_on(yard, board, "1 c3", "2 d1")
    note = await yard.tap(yard.ann, board, "Scatter")
    assert note.private
    assert [action[0] for action in await yard.actions()] == list("121")

    await yard.restart()
    await yard.slash(yard.bob, "move", move=(await yard.suggestions(yard.bob, "h"))[0])
    assert [action[0] for action in await yard.actions()] == list("12121")

    ready = await yard.tap(yard.bob, board, "Scatter")
    assert [action[0] for action in await yard.actions()] == list("12121212")
    assert "→ East" in ready.labels


async def test_scattering_out_of_turn_leaves_the_other_players_choice_alone(yard):
    board = await yard.start("sales")
    rows = await yard.tap(yard.ann, board, "c")
    assert "at random" in (await yard.tap(yard.bob, board, "Scatter")).text
    assert yard.now(board).labels == rows.labels
    await yard.tap(yard.ann, board, "c3")
    assert [action[0] for action in await yard.actions()] == ["1", "2"]


async def test_both_can_scatter_at_once_but_not_from_an_old_board(yard):
    first = await yard.start("sales")
    board = await tap_on(yard, first, "1 c3", "2 d1")
    await yard.together((yard.ann, first, "Scatter"))
    assert len(await yard.actions()) == 2
    await yard.together((yard.ann, board, "Scatter"), (yard.bob, board, "Scatter"))
    assert "→ East" in yard.now(board).labels


async def test_a_refused_move_rolls_no_die(yard):
    await tap_on(yard, await yard.start("sales"), *LAID)
    yard.dice.rolls = [6]
    for move in ("e f5", "roll 6", "3/7"):
        await yard.slash(yard.ann, "move", move=move)
    assert (await yard.actions(), yard.dice.rolls) == (LAID, [6])


async def test_resigning_during_set_up_is_void_and_afterwards_costs_the_stake(yard):
    await yard.start("sales", stake=5)
    await resign(yard, yard.ann)
    assert await yard.crowns(yard.ann, yard.bob) == [1000, 1000]
    await tap_on(yard, await yard.start("sales", stake=5), *LAID)
    await resign(yard, yard.ann)
    assert await yard.crowns(yard.ann, yard.bob) == [995, 1005]


@pytest.mark.parametrize("options", [{"side": 16, "trail": True}, {"return_home": True}], ids=str)
async def test_tapping_at_random_ends_a_game(yard, options):
    board, fingers = await yard.start("sales", **options), Random(3)
    while "Rematch" not in (board := yard.now(board)).labels:
        turn = board.text.partition("▶")[2]
        player = yard.ann if yard.ann.mention in turn else yard.bob
        await yard.tap(player, board, fingers.choice(board.offered))
    assert (await yard.records())[0]["outcome"]["reason"] in ("exit", "stuck")


async def test_unless_a_test_sets_them_the_dice_are_the_systems(yard, monkeypatch):
    await tap_on(yard, await yard.start("sales"), *LAID)
    monkeypatch.setattr(SystemRandom, "randint", lambda self, low, high: 4)
    core = Core(yard.core.db, clock=lambda: 0)
    match = await core.get(Matches).get(1)
    await core.get(Turns).move(1, yard.ann.id, match.stored.prompt, match.view().legal(1)[:1])
    assert (await yard.actions())[-1] == "roll 4"
