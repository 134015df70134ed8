"""Moves as phones send them."""

import pytest

from tests.support.moves import LAID, start_morra, type_out


async def test_a_move_is_understood_with_what_a_phone_adds(yard):
    board = await yard.start("blockade")
    for text in ("n🙂", "“n”", "n!", "n。"):
        await yard.slash(yard.ann, "move", move=text)
        assert await yard.actions() == ["1 n"], text
        await yard.tap(yard.ann, board, "Undo step")
    await yard.slash(yard.ann, "move", move="n \N{CYRILLIC SMALL LETTER ES}3")
    assert await yard.actions() == ["1 n", "1 c3"]


async def test_a_hand_is_understood_with_what_a_phone_adds(yard):
    await start_morra(yard)
    for text in ("2 6🙂", "2、6", "2 - 6", "٢ ٦", "||2 6||"):
        await yard.type_dm(yard.ann, text)
        await yard.type_dm(yard.bob, "0 0")
    assert (await yard.actions())[8:] == ["1 2/6", "2 0/0"] * 5


@pytest.mark.parametrize(
    ("game", "options", "before", "example"),
    [
        ("blockade", {}, [], "`east`, or a step and a tile, like `east f5`"),
        ("blockade", {}, ["1 e"], "tile, like `f5`"),
        ("sales", {}, [], "square, like `c3`"),
        ("sales", {}, LAID, "direction, like `east`"),
        ("sales", {"moves": "morra"}, LAID, "like `3 7`"),
    ],
)
async def test_what_is_no_move_gets_an_example_of_the_one_that_is_due(
    yard, game, options, before, example
):
    await yard.start(game, **options)
    await type_out(yard, *before)
    for text in ("xyz", "n or s?"):
        told = (await yard.slash(yard.ann, "move", move=text)).text
        assert example in told
        assert ("3 7" in told, "3/7" in told) == (bool(options), False)
        assert "still your turn" in told
    assert await yard.actions() == before


async def test_a_bagball_that_never_fell_is_not_said_to_be_played(yard):
    await yard.start("blockade", size="10x7")
    for turn, column in enumerate("abcdefghij"):
        member, way = [(yard.ann, "east"), (yard.bob, "west")][turn % 2]
        told = await yard.slash(member, "move", move=f"{way} {column}1")
        if await yard.outcome():
            break
        assert f"You played `{way} {column}1`" in told.text
    assert (await yard.outcome())["reason"] == "goal"
    assert f"You played `{way}`" in told.text
