"""A thumb that taps twice, and a board that must stay in sight on a phone."""

import pytest

from tests.support.moves import LAID, open_blockade, start_morra, tap_on
from tests.support.solo import solo, take_turns


@pytest.fixture
async def yard(yard):
    yard.rate_limits = True
    await yard.restart()
    return yard


def rows(seen):
    return [[button["label"] for button in row["components"]] for row in seen.payload["components"]]


def place_of(seen, label):
    """Rows count from the bottom, since a chat grows upward."""
    (place,) = [(up, row.index(label)) for up, row in enumerate(rows(seen)[::-1]) if label in row]
    return place


async def aimed(yard, member, seen, *labels):
    """Taps with time to read between them."""
    for label in labels:
        await yard.wait(0.6)
        answer = await yard.tap(member, seen, label)
    return answer


async def typed(yard, *actions):
    for action in actions:
        await yard.wait(0.6)
        await yard.slash((yard.ann, yard.bob)[int(action[0]) - 1], "move", move=action[2:])


@pytest.mark.parametrize("gap", [0.15, 0.4])
async def test_a_second_tap_on_fingers_throws_no_hand(yard, gap):
    await start_morra(yard, stake=5)
    dm = yard.dm(yard.ann)
    await yard.tap(yard.ann, dm, "4 fingers")
    for _ in range(2):
        await yard.wait(gap)
        await yard.tap(yard.ann, dm, "8 total")
    assert "8 total" in yard.now(dm).labels
    await aimed(yard, yard.ann, dm, "7 total")
    await yard.type_dm(yard.bob, "0 0")
    assert (await yard.actions())[8:] == ["1 4/7", "2 0/0"]


@pytest.mark.parametrize(("game", "before"), [("blockade", ["1 e"]), ("sales", [])])
async def test_a_second_tap_on_a_column_puts_nothing_down(yard, game, before):
    board = await yard.start(game, stake=5)
    await typed(yard, *before)
    await aimed(yard, yard.ann, board, "f")
    await yard.wait(0.4)
    await yard.tap(yard.ann, board, "f2")
    assert await yard.actions() == before
    await aimed(yard, yard.ann, board, "f3")
    assert await yard.actions() == [*before, "1 f3"]


async def test_a_second_tap_does_nothing_on_a_board_that_the_first_brought_down(yard):
    board = await yard.start("blockade", stake=5)
    await aimed(yard, yard.ann, board, "East", "a")
    await yard.chat(5)
    await aimed(yard, yard.ann, board, "a1")
    assert yard.board().id != board.id
    await yard.wait(0.3)
    await yard.tap(yard.ann, yard.board(), "Call it off")
    assert "offers to stop" not in yard.board().text


@pytest.mark.parametrize("before", [[], ["1 w", "1 a1"]], ids=["level", "behind"])
async def test_a_second_tap_on_call_it_off_meets_only_the_way_back(yard, before):
    board = await solo(yard, "blockade", level="easy")
    await typed(yard, *before)
    question = await yard.tap(yard.ann, board, "Call it off")
    assert rows(question) == [["Resign" if before else "Call it off"], ["Back to the game"]]


async def test_the_other_player_need_not_wait(yard):
    board = await yard.start("blockade")
    await aimed(yard, yard.ann, board, "East", "a", "a1")
    await yard.tap(yard.bob, board, "West")
    assert await yard.actions() == ["1 e", "1 a1", "2 w"]


async def test_with_rate_limits_off_every_tap_counts(yard):
    yard.rate_limits = False
    await yard.restart()
    await open_blockade(yard, stake=5)
    assert len(await yard.actions()) == 4


async def test_the_foot_down_keeps_its_own_place_through_a_game(yard):
    board = await yard.start("sales", one_leg=True)
    seen = [board, await aimed(yard, yard.ann, board, "c")]
    for member in (yard.ann, yard.bob):
        await aimed(yard, member, board, "Scatter the rest")
        seen.append(yard.now(board))
    assert "Scatter the rest" not in seen[-1].labels
    await yard.wait(300)
    seen.append(yard.now(board))
    assert {place_of(each, "Put my foot down") for each in seen} == {(0, 0)}


@pytest.mark.parametrize("stake", [0, 5])
async def test_the_foot_down_asks_first_in_a_rated_game(yard, stake):
    board = await yard.start("sales", one_leg=True, stake=stake)
    await typed(yard, *LAID)
    question = await yard.tap(yard.ann, board, "Put my foot down")
    assert (question.private, await yard.outcome()) == (True, None)
    assert rows(question)[-1] == ["Back to the game"], "it comes where the thumb was"
    await yard.tap(yard.ann, question, "Resign")
    assert (await yard.actions())[-1] == "1 resign"


@pytest.mark.parametrize("game", ["blockade", "sales"])
async def test_the_directions_are_two_abreast_so_that_none_wraps_alone(yard, game):
    board = await yard.start(game)
    await typed(yard, *(LAID if game == "sales" else []))
    assert rows(yard.now(board))[:2] == [["↑ North", "↓ South"], ["← West", "→ East"]]


async def test_after_every_typed_move_the_board_is_the_last_message_to_the_win(yard):
    yard.rate_limits = False
    await yard.restart()
    await solo(yard, "blockade", size="10x7", level="easy")
    while not await yard.outcome():
        await take_turns(yard, yard.ann, most=1)
        assert yard.messages()[-1] == yard.board()
    assert "wins" in yard.board().text
    assert len([each for each in yard.public() if each.png]) == 1


@pytest.mark.parametrize("move", ["xyz", "f5"])
async def test_refused_moves_do_not_pile_up_over_the_board(yard, move):
    board = await yard.start("blockade")
    await typed(yard, *[f"1 {move}"] * 4)
    assert yard.board().id == board.id
    await typed(yard, f"1 {move}")
    assert yard.messages()[-1] == yard.board()


async def test_the_first_tap_after_a_hint_brings_the_board_down(yard):
    board = await solo(yard, "blockade")
    hint = await yard.tap(yard.ann, board, "Hint")
    assert yard.messages()[-1].id == hint.id
    for label in ("East", "a", "a1"):
        await aimed(yard, yard.ann, board, label)
        assert yard.messages()[-1] == yard.board()
    assert (await yard.actions())[:2] == ["1 e", "1 a1"]


async def test_an_onlookers_private_notes_do_not_move_the_board(yard):
    yard.rate_limits = False
    await yard.restart()
    board = await yard.start("blockade")
    await yard.tap(yard.cat, board, "Rules")
    assert (await tap_on(yard, board, "1 e", "1 a1")).id == board.id
