import pytest

from bot.games import replay
from tests.support.cases import record_of
from tests.support.moves import resign, tap_on, type_out
from tests.support.yard import EVERY_BOARD

# On the default pitch ann runs straight, while bob dawdles and ends 5 tiles short.
STEPS = zip("eeeeeeeee", "nwwwwwns", strict=False)
TILES = iter(f"{column}{row}" for row in (1, 9) for column in "abcdefgh")
WHOLE_GAME = [
    *(
        a
        for one, two in STEPS
        for a in (f"1 {one}", f"1 {next(TILES)}", f"2 {two}", f"2 {next(TILES)}")
    ),
    "1 e",
]


async def test_a_whole_game_by_tapping_pays_the_margin_times_the_stake(yard):
    challenge = await yard.slash(yard.ann, "blockade", opponent=yard.bob, stake=10)
    assert "can lose at most **300 crowns**" in challenge.text
    assert (await yard.audit()).held == 0

    board = await yard.tap(yard.bob, challenge, "Accept")
    assert board.image.format == "PNG"
    assert await yard.crowns(yard.ann, yard.bob) == [700, 700]

    end = await tap_on(yard, board, *WHOLE_GAME)
    assert "game 1" in end.text
    assert "**ann** wins" in end.text
    assert "**bob** pays **ann** 5 tiles × 10 = 50 crowns" in end.text
    assert end.labels == ["Rematch", "Winner stays on", "Review", "Replay", "Rules"]
    assert [message.id for message in yard.public()] == [challenge.id, board.id]
    assert await yard.crowns(yard.ann, yard.bob) == [1050, 950]
    assert (await yard.audit()).held == 0
    assert await yard.actions() == WHOLE_GAME


async def test_a_whole_game_by_typing(yard):
    board = await yard.start("blockade", stake=10)
    turns = [
        f"{step} {ball[2:]}" for step, ball in zip(WHOLE_GAME[::2], WHOLE_GAME[1::2], strict=False)
    ]
    for turn in [*turns, "1 e n9"]:
        answer = await yard.slash(yard.ann if turn[0] == "1" else yard.bob, "move", move=turn[2:])
        assert answer.private
    assert "5 tiles × 10 = 50 crowns" in yard.now(board).text
    assert await yard.actions() == WHOLE_GAME


async def test_a_game_goes_on_by_steps_alone_to_a_race(yard):
    record = record_of("At a third repetition the shorter route wins")
    board = await yard.start("blockade", size="10x7", stake=3)
    end = await tap_on(yard, board, *record["actions"])
    assert "The same position came three times" in end.text
    assert "**ann** pays **bob** 2 tiles × 3 = 6 crowns" in end.text


async def test_each_tap_is_one_request_that_carries_a_new_picture(yard):
    board = await yard.start("blockade")
    pictures, before = {board.png}, len(yard.env.http_requests)
    for label in ("East", "f", "f5"):
        pictures.add((await yard.tap(yard.ann, board, label)).png)
    assert len(pictures) == 4
    assert len(yard.env.http_requests) - before == 3


async def test_buttons_keep_their_places_with_the_illegal_ones_disabled(yard):
    board = await yard.start("blockade")
    first_steps = board.labels
    columns = await yard.tap(yard.ann, board, "East")
    assert columns.labels == [*"abcdefghijklmn", "Undo step", *EVERY_BOARD, "Take back"]
    rows = await yard.tap(yard.ann, board, "k")
    asides = ["Undo step", "Back", *EVERY_BOARD, "Take back"]
    assert rows.labels == [*(f"k{row}" for row in range(1, 10)), *asides]
    assert set(rows.labels) - set(rows.enabled) == {"k4", "k5", "k6"}
    assert (await yard.tap(yard.ann, board, "Back")).png == columns.png

    blocked = await tap_on(yard, board, "1 a1", "2 n", "2 e5")
    assert blocked.labels == [*first_steps, "Take back"]
    assert set(blocked.labels) - set(blocked.enabled) == {"→ East"}


async def test_a_column_with_no_free_tile_is_disabled(yard):
    board = await yard.start("blockade", size="10x7")
    steps = ["1 n", "2 n", "1 s", "2 s", "1 n", "2 n", "1 s"]
    await type_out(
        yard, *(a for row, s in enumerate(steps, 1) for a in (s, f"{s[0]} a{row}")), "2 s"
    )
    assert set(yard.now(board).labels) - set(yard.now(board).enabled) == {"a"}


async def test_a_step_is_stored_at_once_and_can_be_taken_back_until_its_bagball(yard):
    board = await yard.start("blockade")
    await yard.tap(yard.ann, board, "North")
    assert await yard.actions() == ["1 n"]
    assert "not your turn" in (await yard.tap(yard.bob, board, "Undo")).text

    undone = await yard.tap(yard.ann, board, "f", "Undo")
    assert await yard.actions() == []
    assert (undone.text, undone.png) == (board.text, board.png)
    (old,) = await yard.together((yard.ann, board, "East"))
    assert "made no move" in old.text

    assert "Undo step" not in (await tap_on(yard, board, "1 e", "1 f5")).labels


async def test_halves_can_be_typed_and_tapped_in_one_turn(yard):
    board = await yard.start("blockade")
    await yard.slash(yard.ann, "move", move="e")
    await tap_on(yard, board, "1 f5", "2 w")
    await yard.slash(yard.bob, "move", move="g5")
    assert await yard.actions() == ["1 e", "1 f5", "2 w", "2 g5"]


async def test_a_typed_turn_with_a_bad_bagball_makes_no_step_either(yard):
    await yard.start("blockade")
    answer = await yard.slash(yard.ann, "move", move="e b5")
    assert "next to a flag. Nothing was played" in answer.text
    assert await yard.actions() == []


async def test_autocomplete_offers_only_what_can_be_played(yard):
    assert await yard.suggestions(yard.ann, "") == []
    await yard.start("blockade")
    assert await yard.suggestions(yard.ann, "") == ["n", "s", "e", "w"]
    assert await yard.suggestions(yard.bob, "") == []
    many = await yard.suggestions(yard.ann, "e ")
    assert len(many) == 25
    for move in many:
        assert replay(
            {"game": "blockade", "actions": [f"1 {half}" for half in move.split()]}
        ).actions


async def test_the_largest_pitch_can_be_tapped_to_its_far_corner(yard):
    board = await yard.start("blockade", size="16x11", bandages=True)
    await tap_on(yard, board, "1 e", "1 r13")
    assert await yard.actions() == ["1 e", "1 r13"]


async def test_seat_1_goes_to_the_player_with_fewer_finished_games(yard):
    await tap_on(yard, await yard.start("blockade"), "1 e", "1 a1", "2 w", "2 b1")
    await resign(yard, yard.bob)
    await yard.start("blockade", yard.cat, yard.dan)
    await resign(yard, yard.cat)  # void, so no experience
    await yard.start("blockade", yard.ann, yard.cat)
    assert (await yard.records())[-1]["players"] == [str(yard.cat.id), str(yard.ann.id)]


@pytest.mark.parametrize(("stake", "cap", "paid"), [(10, 30, 300), (3, 300, 108), (10, 1, 10)])
async def test_resigning_shows_its_cost_and_then_charges_it(yard, stake, cap, paid):
    board = await yard.start("blockade", stake=stake, cap=cap)
    await tap_on(yard, board, "1 e", "1 a1", "2 w", "2 b1")
    ask = await yard.slash(yard.ann, "resign")
    assert ask.private
    assert f"pay **{paid} crowns**" in ask.text
    assert [label for label in ask.labels if "resign" in label.lower()] == ["Resign"]
    assert (await yard.records())[0]["outcome"] is None

    await yard.tap(yard.ann, ask, "Resign")
    assert await yard.crowns(yard.ann, yard.bob) == [1000 - paid, 1000 + paid]
    assert f"× {stake} = {paid} crowns" in yard.now(board).text


async def test_a_resignation_that_has_become_dearer_is_asked_again(yard):
    board = await tap_on(yard, await yard.start("blockade", stake=10), "1 e", "1 a1")
    ask = await yard.slash(yard.ann, "resign")
    assert "nobody would win or pay" in ask.text
    await tap_on(yard, board, "2 w", "2 b1")
    again = await yard.tap(yard.ann, ask, "Resign")
    assert "pay **300 crowns**" in again.text
    assert "goes on" in (await yard.tap(yard.ann, again, "Back")).text
    assert (await yard.records())[0]["outcome"] is None


async def test_every_question_about_resigning_ends_with_what_really_happened(yard):
    await tap_on(yard, await yard.start("blockade", stake=10), "1 e", "1 a1", "2 w", "2 b1")
    one, other = [await yard.slash(yard.ann, "resign") for _ in range(2)]
    assert "pay **300 crowns**. Not finishing costs 30 tiles, the most" in one.text
    await yard.together((yard.ann, one, "Resign"), (yard.ann, one, "Resign"))
    await yard.tap(yard.ann, other, "Back")
    for question in (one, other):
        assert "**ann** pays **bob** 30 tiles × 10 = 300 crowns" in yard.now(question).text
    assert await yard.crowns(yard.ann, yard.bob) == [700, 1300]


async def test_an_early_resignation_is_void_and_the_stakes_go_back(yard):
    board = await yard.start("blockade", stake=10)
    await resign(yard, yard.bob)
    assert (
        "**bob** resigned. Nobody wins: the game ended before both had moved"
        in yard.now(board).text
    )
    assert await yard.crowns(yard.ann, yard.bob) == [1000, 1000]
