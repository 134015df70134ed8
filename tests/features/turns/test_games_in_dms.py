"""A game of morra from its first hand to its rematch, without leaving the DM."""

import pytest

from bot.games import new_game
from tests.support.moves import resign, start_lobby, start_morra, tap_out, type_out
from tests.support.sql import query

BOXING_ANN_IN = ["1 b1", "2 d8", "1 a2", "2 e5", "1 c7", "2 c6", "1 g4", "2 d4"]


async def finished(yard, **options):
    await start_morra(yard, **options)
    await resign(yard, yard.bob)
    return yard.dm(yard.ann)


@pytest.mark.parametrize("how", ["tapped", "typed"])
async def test_it_can_be_resigned_there_after_a_question(yard, how):
    board = await start_morra(yard, stake=10)
    if how == "tapped":
        question = await yard.tap(yard.ann, yard.dm(yard.ann), "Resign")
    else:
        question = await yard.type_dm(yard.ann, "Resign!")
    assert ("**10 crowns**" in question.text, await yard.outcome()) == (True, None)
    await yard.tap(yard.ann, question, "Resign")
    assert "**bob** wins" in yard.now(board).text
    assert await yard.crowns(yard.ann, yard.bob) == [990, 1010]


async def test_the_last_board_links_to_the_channel_and_starts_a_rematch_there(yard):
    last = await finished(yard, stake=10)
    assert f"(https://discord.com/channels/{yard.guild.id}/{yard.channel.id})" in last.text
    note = await yard.tap(yard.ann, last, "Rematch")
    challenge = yard.public()[-1]
    assert (challenge.pinged, f"/{challenge.id}" in note.text) == ([yard.bob.id], True)
    await yard.tap(yard.bob, yard.dm(yard.bob), "Rematch")
    assert "game 2" in yard.board().text
    assert yard.messages(yard.bob.user.dm_channel)[-1].png
    assert (await yard.audit()).held == 20


async def test_a_rematch_from_a_dm_keeps_the_nickname(yard):
    zoe = yard.member("zoe_the_user", nick="Zoë")
    await start_morra(yard, players=(zoe, yard.bob))
    await resign(yard, yard.bob)
    await yard.tap(zoe, yard.dm(zoe), "Rematch")
    await yard.tap(yard.bob, yard.public()[-1], "Accept")
    assert "Zoë" in yard.board().description


@pytest.mark.parametrize(
    ("since", "words"),
    [("left", "from here"), ("timed out", "from here"), ("listed", "games start only in")],
)
async def test_a_rematch_from_a_dm_keeps_to_the_servers_rules(yard, since, words):
    last = await finished(yard)
    if since == "left":
        yard.guild.remove_member(yard.ann)
    elif since == "timed out":
        until = {"timed_out_until": "2030-01-01T00:00:00+00:00"}
        yard.env.backend.edit_member(yard.guild.id, yard.ann.id, until)
    else:
        await yard.slash(yard.eve, "admin settings", add_channel=yard.threadless)
    assert words in (await yard.tap(yard.ann, last, "Rematch")).text
    assert query(yard.path, "SELECT count(*) FROM matches") == [(1,)]


async def test_after_a_typed_move_the_board_is_the_last_thing_there(yard):
    await start_morra(yard)
    for member, text in [(yard.ann, "3 7"), (yard.bob, "4 5"), (yard.ann, "east")]:
        await yard.type_dm(member, text)
        assert yard.messages(member.user.dm_channel)[-1] == yard.dm(member)
    await resign(yard, yard.bob)
    for member in (yard.ann, yard.bob):
        assert "**ann** wins" in yard.messages(member.user.dm_channel)[-1].text


@pytest.mark.parametrize("text", ["2 5", "hello"])
async def test_the_result_comes_after_a_refusal_too(yard, text):
    await start_morra(yard)
    await yard.type_dm(yard.ann, "3 7")
    await yard.type_dm(yard.ann, text)
    await resign(yard, yard.bob)
    assert "**ann** wins" in yard.messages(yard.ann.user.dm_channel)[-1].text


async def test_a_game_whose_first_board_is_refused_is_shown_as_over_there(yard):
    challenge = await yard.slash(yard.ann, "sales", moves="morra", clock="1 day")
    thread = f"/channels/{challenge.id}/messages"
    yard.env.inject_error("POST", thread, status=403, code=50013, times=None)
    await yard.tap(yard.bob, challenge, "Join")
    assert all("Nobody wins" in yard.dm(each).text for each in (yard.ann, yard.bob))


async def boxed_in(yard):
    board = await yard.start("sales", moves="morra", trail=True)
    await type_out(yard, *BOXING_ANN_IN)
    return yard.now(board)


async def test_a_player_who_is_boxed_in_can_have_their_hands_thrown(yard):
    board = await boxed_in(yard)
    assert "**ann** cannot move, and may tap **Throw at random**" in board.text
    assert "Throw at random" not in yard.dm(yard.bob).labels
    assert (
        "only for a player who cannot move" in (await yard.tap(yard.bob, board, "at random")).text
    )

    await yard.tap(yard.ann, yard.dm(yard.ann), "Throw at random")
    await yard.restart()
    for next_round in (2, 3, 4):
        await tap_out(yard, ["2 0/0"], yard.dm)
        assert f"Round {next_round}: waiting for {yard.bob.mention} to" in yard.now(board).text

    await yard.tap(yard.ann, yard.dm(yard.ann), "Cancel throwing")
    await tap_out(yard, ["2 0/0"], yard.dm)
    assert "Round 5: how many fingers" in yard.dm(yard.ann).text


async def test_a_second_delivery_of_a_hand_is_not_thrown_in_the_round_that_the_bot_began(yard):
    await boxed_in(yard)
    await yard.tap(yard.ann, yard.dm(yard.ann), "Throw at random")
    guesses = await yard.tap(yard.bob, yard.dm(yard.bob), "0 fingers")
    await yard.together(*[(yard.bob, guesses, "0 total")] * 2)
    assert (await yard.actions()).count("2 0/0") == 1


async def ann_wins_a_move_and_cat_resigns(yard):
    for member, hand in [(yard.ann, "3 6"), (yard.bob, "2 9"), (yard.cat, "1 9")]:
        await yard.slash(member, "move", move=hand)
    await resign(yard, yard.cat)


async def test_a_move_that_was_won_stands_when_another_player_resigns(yard):
    await start_lobby(yard, 3, moves="morra", stake=1)
    await ann_wins_a_move_and_cat_resigns(yard)
    await yard.restart()
    await yard.tap(yard.ann, yard.dm(yard.ann), "East")
    (record,) = await yard.records()
    assert (record["rules"], record["actions"][-2:]) == (2, ["3 resign", "1 e"])


async def test_a_game_that_began_under_rules_1_keeps_them_and_its_rematch_does_not(yard):
    assert new_game("sales", {}).record()["rules"] == 2
    await start_lobby(yard, 3, moves="morra", stake=1)
    query(yard.path, "UPDATE matches SET rules = 1")
    await yard.restart()
    await ann_wins_a_move_and_cat_resigns(yard)
    assert "how many fingers" in yard.dm(yard.ann).text
    await resign(yard, yard.bob)
    over = yard.board()
    for member in (yard.ann, yard.bob, yard.cat):
        await yard.tap(member, over, "Rematch")
    assert [record["rules"] for record in await yard.records()] == [1, 2]
