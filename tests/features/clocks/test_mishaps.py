"""What goes wrong in other bots while a game waits: one test or more for each kind."""

import pytest

from tests.support.moves import LAID, open_blockade, resign, start_morra, tap_on, type_out


def boards(yard, channel=None):
    return [message.id for message in yard.public(channel) if message.png]


@pytest.mark.parametrize("typed", [False, True])
async def test_a_buried_board_moves_to_the_bottom_at_the_next_change_of_turn(yard, typed):
    old = await yard.start("blockade")
    await yard.chat(5)
    await tap_on(yard, old, "1 e")
    await yard.tap(yard.ann, old, "f")
    assert boards(yard) == [old.id], "not in mid-turn"
    await (type_out(yard, "1 f5") if typed else yard.tap(yard.ann, old, "f5"))
    new = yard.public()[-1]
    assert boards(yard) == [new.id] != [old.id]
    assert ("bagball on f5" in new.text, new.pinged) == (True, [])
    await tap_on(yard, new, "2 w", "2 a1")
    assert boards(yard) == [new.id]


async def test_a_little_chat_or_chat_elsewhere_or_private_notes_leave_the_board_in_place(yard):
    board = await yard.start("blockade")
    await yard.chat(9, yard.guild.create_text_channel("porch"))
    await yard.chat(4)
    await yard.dan.delete(await yard.dan.send(yard.channel, "oops"))
    for _ in range(5):
        note = await yard.tap(yard.cat, board, "East")
        yard.env.backend.emit("MESSAGE_CREATE", {**note.payload, "guild_id": str(yard.guild.id)})
        await yard.settle()
    await tap_on(yard, board, "1 e", "1 f5")
    assert boards(yard) == [board.id]


async def test_a_buried_board_stays_and_works_where_the_bot_may_no_longer_post(yard):
    board = await yard.start("blockade")
    await yard.chat(5)
    yard.env.inject_error("POST", "/channels/*", status=403, code=50013, times=None)
    assert "bagball on f5" in (await tap_on(yard, board, "1 e", "1 f5")).text


async def test_a_result_comes_to_the_bottom_too(yard):
    await open_blockade(yard)
    await yard.chat(5)
    await resign(yard, yard.ann)
    assert "**bob** wins" in yard.public()[-1].text


async def test_a_dm_board_buried_by_typed_hands_moves_down_as_well(yard):
    await start_morra(yard)
    for _ in range(3):
        await yard.type_dm(yard.ann, "1 1")
        await yard.slash(yard.bob, "move", move="1 1")
    assert yard.dms(yard.ann)[-1] == yard.dm(yard.ann)
    assert "Round 4" in yard.dm(yard.ann).text


async def test_a_player_who_has_not_moved_within_a_short_while_is_pinged_once(yard):
    board = await open_blockade(yard, clock="1 hour")
    await yard.wait(59)
    assert yard.pings(yard.ann) == []
    await yard.wait(1)
    (ping,) = yard.pings(yard.ann)
    assert ping.pinged == [yard.ann.id]
    await yard.wait(7000)
    assert [each.id for each in yard.pings(yard.ann)] == [ping.id]

    await tap_on(yard, board, "1 e", "1 c1")
    await yard.wait(59)
    await tap_on(yard, board, "2 w", "2 d1")
    await yard.wait(59)
    assert yard.pings(yard.ann) == yard.pings(yard.bob) == []


async def test_the_others_can_give_a_slow_player_time_again_and_again(yard):
    board = await open_blockade(yard, clock="1 minute", stake=10)
    for _ in range(3):
        await yard.wait(100)
        await yard.tap(yard.bob, board, "Give time")
    await tap_on(yard, board, "1 e", "1 c1")
    assert (await yard.actions())[-1] == "1 c1"


@pytest.mark.parametrize("leaves_the_server", [False, True])
async def test_when_a_player_walks_off_the_clock_ends_the_game_and_frees_the_other(
    yard, leaves_the_server
):
    await tap_on(yard, await yard.start("sales", stake=10), *LAID)
    if leaves_the_server:
        yard.guild.remove_member(yard.ann)
    await yard.wait(600)
    assert await yard.crowns(yard.ann, yard.bob) == [990, 1010]
    assert (await yard.start("blockade", yard.bob, yard.cat)).png


async def test_a_slow_game_has_a_thread_and_keeps_nobody_out_of_the_channel(yard):
    await yard.start("blockade", clock="3 days")
    fast = await yard.start("sales")
    await yard.start("blockade", clock="1 day")
    one, other = yard.channel.threads
    assert boards(yard) == [fast.id]
    await type_out(yard, "1 c3")
    await type_out(yard, "1 e", channel=one)
    await type_out(yard, "1 n", channel=other)
    assert [r["actions"] for r in await yard.records()] == [["1 e"], ["1 c3"], ["1 n"]]
