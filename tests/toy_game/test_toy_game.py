"""A game is one `GameSpec`: this one is hosted with no other file knowing of it."""

import json

import pytest

from renderers.palette import CHALK
from tests.support.features import listing
from tests.support.solo import solo
from tests.support.standings import standings, statement
from tests.support.yard import open_yard
from tests.toy_game.scene import ROW, SQUARE


@pytest.fixture
async def yard(tmp_path):
    with listing("tests.toy_game"):
        async with open_yard(tmp_path / "yard.db") as opened:
            yield opened


def stone(image):
    pixels = image.convert("RGB")
    return [n for n in range(13) if pixels.getpixel((SQUARE * n + 30, ROW)) == CHALK]


async def test_it_is_challenged_played_drawn_paid_rated_and_replayed(yard):
    challenge = await yard.slash(yard.ann, "hopscotch", opponent=yard.bob, length=4, stake=5)
    assert "to **Hopscotch** (4 squares)" in challenge.text
    board = await yard.tap(yard.bob, challenge, "Accept")
    assert (board.offered, stone(board.image)) == (["↑ North", "→ East"], [0])

    assert stone((await yard.tap(yard.ann, board, "North")).image) == [1]
    assert "Hop north or east" in (await yard.slash(yard.bob, "move", move="south")).text
    await yard.restart()
    await yard.slash(yard.bob, "move", move="east")
    end = await yard.tap(yard.ann, board, "North")
    assert ("**ann** wins!" in end.text, stone(end.image)) == (True, [4])
    assert await yard.crowns(yard.ann, yard.bob) == [1005, 995]
    assert (await statement(yard, yard.ann))[0].endswith("Won in Hopscotch, game 1 against bob")

    assert await standings(yard, yard.cat, "hopscotch") == [
        "1. ann: rating 1579 (provisional), 1 win, 0 losses",
        "2. bob: rating 1421 (provisional), 0 wins, 1 loss",
    ]
    assert "**Hopscotch** · rating" in (await yard.slash(yard.ann, "profile")).text

    replay = await yard.tap(yard.ann, end, "Replay")
    frames, seen = replay.image, []
    for frame in range(frames.n_frames):
        frames.seek(frame)
        seen += stone(frames)
    assert seen == [0, 1, 3, 4]
    assert json.loads(replay.files["hopscotch-1.json"])["actions"] == ["1 n", "2 e", "1 n"]


async def test_the_computer_plays_it_and_gives_hints(yard):
    board = await solo(yard, "hopscotch", length=5)
    assert "I would hop e" in (await yard.tap(yard.ann, board, "Hint")).text
    await yard.tap(yard.ann, board, "North", "North")
    assert await yard.actions() == ["1 n", "2 n", "1 n", "2 e"]
    assert (await yard.outcome())["winners"] == [2]


async def test_help_and_the_rules_know_it(yard):
    challenge = await yard.tap(yard.ann, await yard.slash(yard.ann, "help"), "Play Hopscotch")
    assert "(7 squares)" in challenge.text
    page = await yard.tap(yard.ann, await yard.slash(yard.ann, "rules"), "Hopscotch")
    assert (page.text.splitlines()[0], stone(page.image)) == ("**Hopscotch: Basics**", [2])


async def test_its_clock_runs_out_like_any_other(yard):
    await yard.start("hopscotch", stake=5)
    await yard.wait(600)
    assert await yard.outcome() == {"winners": [2], "reason": "timeout"}
