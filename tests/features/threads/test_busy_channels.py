"""`threads: busy`, and what follows a game in a thread."""

import pytest

from tests.support.moves import resign, tap_on
from tests.support.solo import solo

MINUTE = 60


def pairs(yard, count):
    return [(yard.member(f"host{n}"), yard.member(f"guest{n}")) for n in range(count)]


async def in_a_thread(yard, **options):
    """With a turn each played."""
    await yard.start("blockade", clock="1 day", **options)
    thread = yard.channel.threads[-1]
    await tap_on(yard, yard.board(thread), "1 e", "1 a1", "2 w", "2 b1")
    return thread


def is_archived(yard, thread):
    return yard.env.backend.get_channel(thread.id).thread_metadata.archived


async def test_a_game_that_starts_while_two_others_run_in_the_channel_gets_a_thread(yard):
    first, second, third, fourth, fifth = pairs(yard, 5)
    early = await yard.slash(third[0], "sales", opponent=third[1])
    await yard.start("blockade", *first)
    await yard.start("blockade", *second)
    assert yard.channel.threads == []
    await yard.restart()
    await yard.tap(third[1], early, "Accept")
    await solo(yard, "blockade", first[0])
    assert [each.name for each in yard.channel.threads] == [
        "Season Sales, game 1",
        "Blockade, game 4",
    ]
    assert (await yard.start("blockade", *fourth, yard.threadless)).png

    late = await yard.slash(fifth[0], "sales", opponent=fifth[1])
    await resign(yard, second[0])
    assert (await yard.tap(fifth[1], late, "Accept")).png, "games in threads do not count"


async def test_of_four_accepted_together_two_stay_in_the_channel(yard):
    waiting = [
        (guest, await yard.slash(host, "blockade", opponent=guest), "Accept")
        for host, guest in pairs(yard, 4)
    ]
    await yard.together(*waiting)
    assert len([each for each in yard.public() if each.png]) == len(yard.channel.threads) == 2


@pytest.mark.parametrize("threads", ["slow", "never"])
async def test_with_another_setting_a_busy_channel_gives_none(yard, threads):
    await yard.slash(yard.eve, "admin settings", threads=threads)
    assert all([(await yard.start("blockade", *pair)).png for pair in pairs(yard, 3)])


async def test_its_result_is_written_on_its_challenge_and_so_is_a_reversal(yard):
    thread = await in_a_thread(yard, stake=1)
    await resign(yard, yard.ann, thread)
    (challenge,) = [each for each in yard.public() if each.id == thread.id]
    for part in ("🏆 **bob** wins!", "**ann** pays **bob**", f"was played in {thread.mention}"):
        assert part in challenge.text
    await yard.slash(yard.eve, "admin void", game=1)
    assert "has reversed" in yard.now(challenge).text


async def test_a_result_that_discord_does_not_take_is_written_after_a_restart(yard):
    thread = await in_a_thread(yard)
    path = f"/channels/{yard.channel.id}/messages/{thread.id}"
    yard.env.inject_error("PATCH", path, status=503, times=1)
    await resign(yard, yard.ann, thread)
    assert "wins" not in yard.public()[0].text
    await yard.restart()
    assert "**bob** wins" in yard.public()[0].text


async def test_if_its_challenge_is_too_old_to_edit_the_result_is_posted(yard):
    thread = await in_a_thread(yard)
    path = f"/channels/{yard.channel.id}/messages/{thread.id}"
    yard.env.inject_error("PATCH", path, status=400, code=30046, times=None)
    await resign(yard, yard.ann, thread)
    await yard.wait(60 * MINUTE)
    assert [each.pinged for each in yard.public() if "**bob** wins" in each.text] == [[]]


async def test_the_thread_is_archived_half_an_hour_after_the_end(yard):
    thread = await in_a_thread(yard)
    await yard.wait(60 * MINUTE)
    await resign(yard, yard.ann, thread)
    await yard.wait(15 * MINUTE)
    await yard.restart()
    await yard.wait(14 * MINUTE)
    assert not is_archived(yard, thread)
    await yard.wait(MINUTE)
    assert is_archived(yard, thread)


async def test_but_not_while_another_game_is_played_in_it(yard):
    thread = await in_a_thread(yard)
    await resign(yard, yard.ann, thread)
    await yard.start("sales", yard.cat, yard.dan, thread, clock="1 day")
    await yard.wait(100 * MINUTE)
    assert not is_archived(yard, thread)
    await resign(yard, yard.cat, thread)
    await yard.wait(30 * MINUTE)
    assert is_archived(yard, thread)


async def test_what_discord_refuses_is_tried_once(yard):
    thread = await in_a_thread(yard)
    yard.env.inject_error("PATCH", f"/channels/{thread.id}", status=403, code=50013, times=None)
    await resign(yard, yard.ann, thread)
    await yard.wait(300 * MINUTE)
    tries = [
        r
        for r in yard.env.http_requests
        if (r.method, r.path) == ("PATCH", f"/channels/{thread.id}")
    ]
    assert len(tries) == 1


async def six_games(yard):
    """45 turns of Blockade, in rotation. Returns every message that the channel has had."""
    sent, tables = [], pairs(yard, 6)
    yard.env.backend.subscribers.append(lambda *event: sent.append(event))
    boards = []
    for pair in tables:
        answer = await yard.start("blockade", *pair)
        boards.append(answer if answer.png else yard.board(yard.channel.threads[-1]))
    turns = [(f"{n % 2 + 1} {'ew'[n % 2]}", f"{n % 2 + 1} {'abcdefgh'[n]}1") for n in range(8)]
    for turn in range(45):
        table = turn % 6
        await tap_on(yard, boards[table], *turns[turn // 6], players=tables[table])
    new = (payload for event, payload in sent if event == "MESSAGE_CREATE")
    return [each for each in new if int(each["channel_id"]) == yard.channel.id]


@pytest.mark.slow
@pytest.mark.parametrize(("threads", "messages", "boards"), [("slow", 57, 51), ("busy", 14, 4)])
async def test_what_six_games_put_into_one_channel(yard, threads, messages, boards):
    await yard.slash(yard.eve, "admin settings", threads=threads)
    sent = await six_games(yard)
    assert (len(sent), sum(bool(each["attachments"]) for each in sent)) == (messages, boards)
