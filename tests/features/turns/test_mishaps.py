"""What goes wrong in other bots while playing: one test or more for each kind."""

import pytest

from bot.features.matches.store.writing import THROWING_SECONDS
from tests.support.moves import LAID, start_morra, tap_on, type_out


async def test_a_button_pressed_twice_makes_one_move(yard):
    board = await tap_on(yard, await yard.start("sales"), *LAID)
    answers = await yard.together((yard.ann, board, "East"), (yard.ann, board, "East"))
    assert [action.split()[0] for action in (await yard.actions())[8:]] == ["1", "roll"]
    (note,) = [answer for answer in answers if answer.private]
    assert "made no move" in note.text
    assert note.png == yard.board().png != board.png


async def test_two_different_presses_together_make_one_move(yard):
    board = await yard.start("blockade")
    await yard.together((yard.ann, board, "East"), (yard.ann, board, "North"))
    assert await yard.actions() in (["1 e"], ["1 n"])


async def test_of_two_members_who_join_together_one_gets_the_seat(yard):
    challenge = await yard.slash(yard.ann, "blockade", stake=10)
    answers = await yard.together((yard.bob, challenge, "Join"), (yard.cat, challenge, "Join"))
    assert sorted(await yard.crowns(yard.bob, yard.cat)) == [700, 1000]
    assert len(await yard.records()) == 1
    (note,) = [answer for answer in answers if answer.private]
    assert "already started" in note.text


async def test_accept_pressed_twice_holds_the_crowns_once(yard):
    challenge = await yard.slash(yard.ann, "blockade", opponent=yard.bob, stake=10)
    await yard.together((yard.bob, challenge, "Accept"), (yard.bob, challenge, "Accept"))
    assert await yard.crowns(yard.ann, yard.bob) == [700, 700]
    assert len([message for message in yard.public() if message.png]) == 1


@pytest.mark.parametrize("who", ["bob", "cat"])
@pytest.mark.parametrize(
    ("before", "label"),
    [([], "West"), (["East"], "f"), (["East", "f"], "f5"), (["East", "f"], "Back")],
)
async def test_a_bystander_or_the_wrong_player_is_told_privately_whose_turn_it_is(
    yard, who, before, label
):
    board = await yard.start("blockade")
    for each in before:
        await yard.tap(yard.ann, board, each)
    channel, actions = yard.public(), await yard.actions()
    note = await yard.tap(getattr(yard, who), board, label)
    assert note.private
    assert "**ann**'s turn" in note.text
    assert (yard.public(), await yard.actions()) == (channel, actions)


async def test_a_bystander_gets_no_prompt_to_throw_on(yard):
    note = await yard.tap(yard.cat, await start_morra(yard), "Throw here")
    assert (note.private, note.labels) == (True, [])
    assert "waiting for **ann** and **bob**" in note.text


async def test_a_button_on_an_old_board_makes_no_move(yard):
    first = await yard.start("blockade")
    await tap_on(yard, first, "1 e", "1 a1", "2 w", "2 b1")
    (note,) = await yard.together((yard.ann, first, "East"))
    assert note.private
    assert len(await yard.actions()) == 4


async def test_a_board_left_behind_by_a_newer_one_makes_no_move(yard):
    old = await yard.start("blockade")
    yard.env.inject_error("DELETE", "/channels/*", status=500)
    await yard.slash(yard.ann, "board")
    assert "old board" in (await yard.tap(yard.ann, old, "East")).text
    assert old.id not in [message.id for message in yard.public()]
    assert await yard.actions() == []


@pytest.mark.parametrize(
    ("move", "rule"),
    [
        ("w b4", "A bagball on b4 would leave you no route to your flag."),
        ("w a3", "There is already a bagball on a3."),
        ("w z9", "There is no z9: the board runs from a1 to j7."),
        ("f5", "A turn starts with a step"),
        ("3/7", "A turn starts with a step"),
        ("hello", "I can't read that move."),
    ],
)
async def test_an_illegal_move_gets_the_rule_and_the_turn_stays(yard, move, rule):
    board = await yard.start("blockade", size="10x7")
    await type_out(yard, "1 w", "1 a3", "2 w", "2 a5")
    before = yard.now(board)
    note = await yard.slash(yard.ann, "move", move=move)
    assert note.private
    assert rule in note.text
    assert yard.now(board) == before
    assert "**ann**'s turn" in (await yard.tap(yard.bob, board, "North")).text


@pytest.mark.parametrize(
    ("typed", "actions"),
    [
        (["e", "F5"], ["1 e", "1 f5"]),
        (["e", " f5 "], ["1 e", "1 f5"]),
        (["e", "5f"], ["1 e", "1 f5"]),
        (["north"], ["1 n"]),
        (["up"], ["1 n"]),
        (["E f5"], ["1 e", "1 f5"]),
    ],
)
async def test_a_move_is_understood_however_it_is_typed(yard, typed, actions):
    await yard.start("blockade")
    for move in typed:
        await yard.slash(yard.ann, "move", move=move)
    assert await yard.actions() == actions


@pytest.mark.parametrize("text", ["3 7", "3/7", "3,7"])
async def test_a_hand_typed_into_the_dm_counts_and_is_repeated_back(yard, text):
    await start_morra(yard)
    assert "You threw 3 fingers and guessed 7" in (await yard.type_dm(yard.ann, text)).text
    await yard.type_dm(yard.bob, "0 0")
    assert (await yard.actions())[8:] == ["1 3/7", "2 0/0"]


async def test_other_text_in_the_dm_gets_a_line_of_help(yard):
    assert "not thrown" in (await yard.type_dm(yard.ann, "3 7")).text
    await start_morra(yard)
    for text, words in [
        ("hello", "like `3 7`"),
        ("east", "such as 3/7"),
        ("9 9", "0 to 5 fingers"),
    ]:
        answer = await yard.type_dm(yard.ann, text)
        assert words in answer.text
        assert "\n" not in answer.text
    assert "has thrown" not in yard.board().text


async def test_with_games_in_two_servers_each_dm_is_for_its_own_and_a_typed_hand_asks_which(yard):
    park = yard.env.create_guild("The Park", shard_id=0)
    lawn = park.create_text_channel("lawn")
    here = await start_morra(yard)
    there = await start_morra(yard, lawn, [park.add_member(m.user) for m in (yard.ann, yard.cat)])
    first, second = yard.dms(yard.ann)
    assert "game 1" in first.text
    assert "The Yard" in first.text
    assert "game 2" in second.text
    assert "The Park" in second.text

    which = await yard.type_dm(yard.ann, "3 7")
    assert which.labels == ["Game 1", "Game 2"]
    assert "3 fingers and guessed 7" in (await yard.tap(yard.ann, which, "Game 2")).text
    await yard.wait(THROWING_SECONDS)
    assert "has thrown" in yard.now(there).text
    assert "has thrown" not in yard.now(here).text

    await yard.tap(yard.ann, first, "1 finger", "1 total")
    await yard.type_dm(yard.bob, "2 2")
    await yard.type_dm(yard.cat, "0 0")
    assert (await yard.actions(0))[8:] == ["1 1/1", "2 2/2"]
    assert (await yard.actions(1))[8:] == ["1 3/7", "2 0/0"]


@pytest.mark.parametrize(
    ("path", "status", "code"),
    [
        ("/channels/{dm}/messages", 403, 50007),
        ("/channels/{dm}/messages", 403, 50278),
        ("/channels/{dm}/messages", 500, 0),
        ("/users/@me/channels", 400, 40003),
        ("/users/@me/channels", 403, 50007),
    ],
)
async def test_a_player_whose_dms_are_refused_throws_in_the_channel(yard, path, status, code):
    path = path.format(dm=yard.bob.user.dm_channel.id)
    yard.env.inject_error("POST", path, status=status, code=code, times=None)
    board = await start_morra(yard)
    assert yard.dms(yard.bob) == []
    await yard.tap(yard.bob, await yard.tap(yard.bob, board, "Throw here"), "4 fingers", "7 total")
    await yard.slash(yard.ann, "move", move="3 5")
    await yard.tap(yard.bob, board, "West")
    assert (await yard.actions())[8:] == ["2 4/7", "1 3/5", "2 w"]
    if status == 403:
        tries = [request for request in yard.env.http_requests if request.path == path]
        assert len(tries) <= 2, "at most one for each player"


async def test_two_games_in_one_channel_do_not_touch(yard):
    one = await yard.start("blockade")
    two = await yard.start("blockade", yard.cat, yard.dan)
    await yard.together((yard.ann, one, "East"), (yard.cat, two, "North"))
    await yard.slash(yard.cat, "move", move="a1")
    assert "not playing" in (await yard.tap(yard.ann, two, "West")).text
    assert [await yard.actions(0), await yard.actions(1)] == [["1 e"], ["1 n", "1 a1"]]


async def test_a_challenge_to_oneself_or_a_bot_is_refused_privately(yard):
    robot = yard.guild.add_member(yard.env.create_user("robot", bot=True))
    for opponent, why in [(yard.ann, "yourself"), (robot, "Other bots can't")]:
        for game in ("blockade", "sales"):
            note = await yard.slash(yard.ann, game, opponent=opponent)
            assert note.private
            assert why in note.text
    assert yard.public() == []


async def test_a_game_goes_on_after_days(yard):
    board = await start_morra(yard, yard.threadless, clock="3 days")
    await yard.tap(yard.bob, board, "Throw here")
    for wait in (16 * 60, 2 * 24 * 3600):
        await yard.env.advance_time(wait)
        await yard.slash(yard.ann, "move", yard.threadless, move="1 1")
        await yard.tap(yard.bob, yard.dm(yard.bob), "1 finger", "1 total")
    assert "Round 3" in yard.now(board).text
    assert "Round 3" in yard.dm(yard.ann).text


async def test_after_a_restart_the_posted_buttons_still_work(yard):
    challenge = await yard.slash(yard.ann, "blockade", opponent=yard.bob, stake=10)
    await yard.restart()
    board = await yard.tap(yard.bob, challenge, "Accept")
    for label in ("North", "Undo", "East", "f", "f5"):
        await yard.restart()
        await yard.tap(yard.ann, board, label)
    assert await yard.actions() == ["1 e", "1 f5"]


async def test_labels_are_short_and_mean_the_same_wherever_they_fall(yard):
    board = await yard.start("blockade")
    seen = [board, await yard.tap(yard.ann, board, "East"), await yard.tap(yard.ann, board, "f")]
    await start_morra(yard, players=(yard.cat, yard.dan))
    seen += [yard.dm(yard.cat), await yard.tap(yard.cat, yard.dm(yard.cat), "3 fingers")]
    meanings = {}
    for message in seen:
        for button in message.buttons:
            assert 0 < len(button["label"].strip()) <= 11, "a spacer, or too long for a phone"
            verb_and_argument = button["custom_id"].split(":", 4)[4]
            if button["label"] != "Rules":  # which opens the pages of its own game
                assert meanings.setdefault(button["label"], verb_and_argument) == verb_and_argument
