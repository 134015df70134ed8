"""Where a player is told of a turn, and a slow game's second ping."""

import pytest

from tests.support.moves import open_blockade, start_morra, tap_on

HOUR = 3600


async def slow_games(yard, *opponents):
    """In each it is ann's turn. Returns their threads."""
    for opponent in opponents:
        await yard.start("blockade", yard.ann, opponent, clock="1 day")
    return yard.channel.threads


def lists(yard):
    return [each for each in yard.dms(yard.ann) if each.text.startswith("⏳")]


async def test_a_slow_game_pings_again_when_a_quarter_is_left_and_both_go_with_the_move(yard):
    (thread,) = await slow_games(yard, yard.bob)
    await yard.wait(9 * HOUR)
    await yard.restart()
    await yard.wait(9 * HOUR - 1)
    assert len(yard.pings(yard.ann, thread)) == 1
    await yard.wait(2 * HOUR)
    await yard.restart()
    _, reminder = yard.pings(yard.ann, thread)
    assert "still waiting for you" in reminder.text
    await tap_on(yard, yard.board(thread), "1 e", "1 a1")
    assert yard.pings(yard.ann, thread) == []


async def test_the_quarter_is_of_waking_time(yard):
    await yard.slash(yard.ann, "preferences", time_zone="UTC", sleep_from=20, sleep_until=4)
    await yard.wait(4 * HOUR)
    (thread,) = await slow_games(yard, yard.bob)
    await yard.wait(26 * HOUR - 1)
    assert len(yard.pings(yard.ann, thread)) == 1
    await yard.wait(1)
    assert [each.deadline for each in yard.pings(yard.ann, thread)] == [36 * HOUR] * 2


async def test_an_hours_clock_pings_once(yard):
    await open_blockade(yard, clock="1 hour")
    await yard.wait(HOUR - 1)
    assert len(yard.pings(yard.ann)) == 1


async def test_by_dm_several_slow_games_get_one_reminder_that_lists_them(yard):
    await yard.slash(yard.ann, "preferences", notify="dm")
    await slow_games(yard, yard.bob, yard.cat)
    await yard.wait(2 * HOUR)
    threads = await slow_games(yard, yard.dan)
    await yard.start("blockade", yard.bob, yard.ann, clock="3 days")  # not her turn
    await yard.wait(17 * HOUR)
    await yard.restart()
    await yard.wait(4 * HOUR)
    (reminder,) = lists(yard)
    assert "3 games are waiting" in reminder.text
    for line, thread in zip(reminder.text.splitlines()[1:], threads, strict=True):
        assert f"/{thread.id}/{yard.board(thread).id})" in line
        assert yard.pings(yard.ann, thread) == []


async def test_the_next_days_turn_is_reminded_of_again(yard):
    await yard.slash(yard.ann, "preferences", notify="dm")
    (thread,) = await slow_games(yard, yard.bob)
    await yard.wait(18 * HOUR)
    await tap_on(yard, yard.board(thread), "1 e", "1 a1", "2 w", "2 b1")
    await yard.wait(18 * HOUR)
    assert len(lists(yard)) == 2
    assert len([r for r in yard.env.http_requests if r.path == "/users/@me/channels"]) == 1


async def test_a_ping_by_dm_names_the_place_links_to_the_board_and_goes_with_the_move(yard):
    await yard.slash(yard.ann, "preferences", notify="dm")
    board = await open_blockade(yard)
    await yard.wait(60)
    (ping,) = yard.dms(yard.ann)
    assert ("on The Yard" in ping.text, f"/{board.id})" in ping.text) == (True, True)
    assert yard.pings(yard.ann) == []
    await yard.restart()
    await tap_on(yard, board, "1 e", "1 c1")
    assert yard.dms(yard.ann) == []


async def test_a_refused_dm_falls_back_to_the_channel_and_is_not_tried_again(yard):
    await yard.slash(yard.ann, "preferences", notify="dm")
    dms = f"/channels/{yard.ann.user.dm_channel.id}/messages"
    yard.env.inject_error("POST", dms, status=403, code=50007, times=None)
    (thread,) = await slow_games(yard, yard.bob)
    await yard.wait(18 * HOUR)
    assert len(yard.pings(yard.ann, thread)) == 2
    assert len([request for request in yard.env.http_requests if request.path == dms]) == 1
    assert "refused my DM" in (await yard.slash(yard.ann, "preferences")).text
    assert "refused" not in (await yard.slash(yard.ann, "preferences", notify="dm")).text


@pytest.mark.parametrize(("notify", "in_channel"), [("channel", 1), ("off", 0)])
async def test_a_hand_is_called_for_where_its_player_has_chosen(yard, notify, in_channel):
    await yard.slash(yard.ann, "preferences", notify=notify)
    await start_morra(yard)
    await yard.wait(60)
    assert (len(yard.pings(yard.ann)), len(yard.dms(yard.ann))) == (in_channel, 1)


async def test_with_pings_off_the_clock_still_runs_and_the_loss_is_still_told(yard):
    await yard.slash(yard.ann, "preferences", notify="off")
    await open_blockade(yard, yard.threadless, clock="1 day")
    await yard.wait(48 * HOUR)
    (told,) = yard.pings(yard.ann, yard.threadless)
    assert "You ran out of time" in told.text
