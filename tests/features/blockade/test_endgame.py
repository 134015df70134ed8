"""Once the bagballs are down: Run for it, and the warnings before a race is called."""

import pytest

from bot.games import replay
from tests.support.cases import record_of
from tests.support.hosted import host
from tests.support.moves import tap_on

# On 14 by 9 the bagballs go along the top and bottom, while the tokens pace and end as shown.
TILES = [f"{column}{row}" for row in (1, 9) for column in "abcdefghijklmn"] + ["a2", "n2"]
IN_ONE_ROW = ("ns" * 7 + "e", "ns" * 7 + "w")  # d5 and k5
ROWS_APART = ("ns" * 7 + "n", "ns" * 7 + "s")  # c4 and l6
PAST_EACH_OTHER = ("ns" * 5 + "e" * 5, "ns" * 5 + "w" * 5)  # i5 and g5


def all_bagballs(steps):
    tiles = iter(TILES)
    return [
        f"{seat} {move}"
        for pair in zip(*steps, strict=True)
        for seat, step in enumerate(pair, 1)
        for move in (step, next(tiles))
    ]


async def reach(yard, actions, **options):
    """Through the services, since sixty taps would only be slow. Returns the board."""
    game = await host(yard, "blockade", **options)
    await game.skip_through(*actions)
    return game.board


async def position(yard):
    return replay((await yard.records())[0]).position


async def test_it_is_offered_only_when_the_bagballs_are_gone(yard):
    board = await reach(yard, all_bagballs(ROWS_APART)[:-2])
    assert "Run for it" not in board.labels
    (note,) = await yard.together((yard.ann, board, board.custom_id("West")[:-6] + "order:run"))
    assert "only when no bagballs are left" in note.text
    shown = await tap_on(yard, board, *all_bagballs(ROWS_APART)[-2:])
    assert "Run for it" in shown.labels
    assert "Tip: No bagballs are left" in shown.text


async def test_a_runner_takes_one_step_of_a_shortest_route_each_turn(yard):
    board = await reach(yard, all_bagballs(ROWS_APART), stake=1)
    assert "I will move you to your flag" in (await yard.tap(yard.ann, board, "Run for it")).text
    assert "I am moving for **ann**" in yard.now(board).text
    for route, step in zip(range(9, 0, -1), "snsnsnsns", strict=True):
        assert ((await position(yard)).route(1), (await position(yard)).waiting) == (route, (2,))
        await yard.restart()
        await tap_on(yard, board, f"2 {step}")
    assert (await yard.outcome())["winners"] == [1]


async def test_when_both_run_the_race_is_played_out_at_once(yard):
    board = await reach(yard, all_bagballs(PAST_EACH_OTHER), stake=10)
    await yard.together((yard.ann, board, "Run for it"), (yard.bob, board, "Run for it"))
    assert await yard.outcome() == {"winners": [1], "reason": "goal", "margin": 2}
    assert (await yard.actions())[60:] == ["1 e", "2 w", "1 e", "2 w", "1 e"]
    assert "2 tiles × 10 = 20 crowns" in yard.now(board).text


async def test_control_comes_back_when_the_other_token_is_in_the_way(yard):
    board = await reach(yard, all_bagballs(IN_ONE_ROW))
    await yard.tap(yard.bob, board, "Run for it")
    await yard.tap(yard.ann, board, "Run for it")
    assert [str(token) for token in (await position(yard)).tokens] == ["g5", "h5"]
    held_up = yard.now(board)
    assert f"{yard.ann.mention}, your turn: the other token is in your way" in held_up.text
    assert "Run for it" not in held_up.labels
    await yard.wait(60)
    assert len(yard.pings(yard.ann)) == 1
    (note,) = await yard.together((yard.ann, board, "Run for it"))
    assert "take this step yourself" in note.text

    await tap_on(yard, board, "1 e")
    assert (await yard.actions())[-2:] == ["1 e", "2 w"], "she jumps, and he runs on"
    await yard.tap(yard.ann, board, "Run for it")
    assert (await yard.outcome())["winners"] == [1]


async def test_an_opponent_who_sits_on_the_flag_is_not_in_the_way(yard):
    board = await reach(yard, all_bagballs(("ns" * 4 + "e" * 7, "ns" * 7 + "n")))
    await yard.tap(yard.ann, board, "Run for it")
    await tap_on(yard, board, "2 s")
    assert (await yard.actions())[-3:] == ["1 e", "2 s", "1 e"]
    assert (await yard.outcome())["winners"] == [1]


async def test_a_run_can_be_cancelled_by_its_runner_alone(yard):
    board = await reach(yard, all_bagballs(ROWS_APART))
    await yard.tap(yard.ann, board, "Run for it")
    assert "nothing to cancel" in (await yard.tap(yard.bob, board, "Cancel run")).text
    await yard.tap(yard.ann, board, "Cancel run")
    await tap_on(yard, board, "2 w")
    assert (await position(yard)).waiting == (1,)


async def test_the_board_warns_before_a_third_repetition(yard):
    board = await reach(yard, all_bagballs(ROWS_APART))
    assert "⚠️" not in (await tap_on(yard, board, "1 n", "2 s", "1 s")).text
    assert "has come twice" in (await tap_on(yard, board, "2 n")).text
    last = await tap_on(yard, board, "1 n", "2 s", "1 s")
    assert (
        "A step north makes the same position a third time. That ends the game: **ann** would "
        "win by 1 tile."
    ) in last.text
    assert [b["label"] for b in last.buttons if b["style"] == 4] == ["↑ North"]
    await tap_on(yard, board, "2 n")
    assert await yard.outcome() == {"winners": [1], "reason": "race", "margin": 1}


@pytest.mark.parametrize(("left", "words"), [(20, "In 20 turns"), (1, "the last turn")])
async def test_the_board_warns_before_the_turn_limit(yard, left, words):
    board = await reach(yard, record_of("After 200 turns")["actions"][:-left], size="10x7")
    assert words in board.text
