"""Keep open, and the check that nobody has gone before a game starts."""

import pytest

from tests.support.standings import DAY

HOUR = 3600


async def kept(yard, game="blockade", hours=3, **options):
    """Ann's challenge, some hours after she kept it open."""
    challenge = await yard.slash(yard.ann, game, **options)
    await yard.tap(yard.ann, challenge, "Keep open")
    await yard.wait(hours * HOUR)
    return yard.now(challenge)


async def check(yard, **options):
    await yard.tap(yard.bob, await kept(yard, **options), "Join")
    return yard.public()[-1]


async def test_keep_open_is_the_challengers_and_holds_it_for_12_hours(yard):
    challenge = await yard.slash(yard.ann, "blockade")
    assert "Only **ann**" in (await yard.tap(yard.bob, challenge, "Keep open")).text
    await yard.wait(100)
    await yard.tap(yard.ann, challenge, "Keep open")
    assert yard.now(challenge).deadline == 100 + 12 * HOUR
    await yard.wait(HOUR)
    await yard.together((yard.ann, challenge, "Keep open"))
    await yard.restart()
    await yard.wait(11 * HOUR - 1)
    assert yard.now(challenge).labels == ["Join", "Play the computer", "Cancel"]
    await yard.wait(HOUR)
    assert "It expired" in yard.now(challenge).text


async def test_the_challenger_is_pinged_and_nothing_starts_or_is_held_until_both_are_here(yard):
    called = await check(yard, stake=5)
    assert [each.id for each in yard.public()] == [called.id]
    assert (called.pinged, called.labels) == ([yard.ann.id], ["I'm here", "Leave", "Cancel"])
    assert "you are not in it" in (await yard.tap(yard.cat, called, "I'm here")).text
    await yard.restart()
    await yard.tap(yard.ann, called, "I'm here")
    assert "waiting for the others" in (await yard.tap(yard.ann, called, "I'm here")).text
    await yard.wait(200)
    await yard.restart()
    assert (await yard.records(), await yard.crowns(yard.ann, yard.bob)) == ([], [1000, 1000])
    assert [each.id for each in yard.public()] == [called.id]

    board = await yard.tap(yard.bob, called, "I'm here")
    assert (board.pinged, board.deadline) == ([yard.ann.id], 3 * HOUR + 200 + 300)
    assert await yard.crowns(yard.ann, yard.bob) == [850, 850]
    assert yard.now(called).labels == []


@pytest.mark.parametrize(
    ("options", "hours", "asks"),
    [
        ({}, 0, False),
        ({"clock": "15 min + 10 s"}, 0.1, True),
        ({"clock": "1 hour"}, 3, False),
        ({"clock": "1 hour", "stake": 1}, 3, True),
    ],
)
async def test_it_is_for_a_quiet_challenger_and_a_short_clock_or_a_stake(
    yard, options, hours, asks
):
    assert ("I'm here" in (await check(yard, hours=hours, **options)).labels) == asks
    assert bool(await yard.records()) != asks


@pytest.mark.parametrize(("stake", "asks"), [(0, False), (5, True)])
async def test_without_keep_open_a_wager_asks_too(yard, stake, asks):
    challenge = await yard.slash(yard.ann, "sales", stake=stake)
    await yard.wait(14 * 60)
    assert ("I'm here" in (await yard.tap(yard.bob, challenge, "Join")).labels) == asks


async def test_a_slow_wager_accepted_hours_later_waits_a_period_for_its_challenger(yard):
    challenge = await yard.slash(yard.ann, "blockade", opponent=yard.bob, stake=1, clock="1 day")
    await yard.wait(20 * HOUR)
    called = await yard.tap(yard.bob, challenge, "Accept")
    await yard.tap(yard.bob, called, "I'm here")
    await yard.wait(DAY - HOUR)
    assert "Waiting for you" in (await yard.slash(yard.ann, "games")).text
    await yard.tap(yard.ann, called, "I'm here")
    (thread,) = yard.channel.threads
    assert (thread.id, bool(yard.board(thread))) == (called.id, True)


async def test_if_the_challenger_stays_away_it_closes_and_the_other_may_play_the_computer(yard):
    called = await check(yard, stake=5)
    await yard.tap(yard.bob, called, "I'm here")
    await yard.wait(150)
    await yard.restart()
    await yard.wait(180)
    assert f"<@{yard.ann.id}> did not tap" in yard.now(called).text
    assert (await yard.records(), await yard.crowns(yard.ann, yard.bob)) == ([], [1000, 1000])
    assert "is closed" in (await yard.together((yard.ann, called, "I'm here")))[0].text
    for member in (yard.bob, yard.ann):
        assert (await yard.tap(member, called, "Play the computer")).png


@pytest.mark.parametrize("leaves", [True, False])
async def test_if_the_other_goes_it_waits_again_until_its_12_hours_are_up(yard, leaves):
    called = await check(yard)
    await yard.tap(yard.ann, called, "I'm here")
    await (yard.tap(yard.bob, called, "Leave") if leaves else yard.wait(300))
    assert ("Join" in yard.now(called).labels, yard.now(called).deadline) == (True, 12 * HOUR)
    assert "call has ended" in (await yard.together((yard.bob, called, "I'm here")))[0].text
    await yard.wait(HOUR)
    again = await yard.tap(yard.cat, called, "Join")
    await yard.tap(yard.cat, again, "I'm here")
    assert (again.pinged, await yard.records()) == ([yard.ann.id], [])


async def test_joining_and_leaving_is_no_way_to_ping(yard):
    called = await check(yard)
    await yard.tap(yard.bob, called, "Leave")
    again = await yard.tap(yard.bob, called, "Join")
    assert (again.pinged, "did not ping" in again.text) == ([], True)


async def test_a_named_opponent_who_leaves_it_has_declined(yard):
    challenge = await yard.slash(yard.ann, "sales", opponent=yard.bob, stake=1, clock="1 hour")
    await yard.wait(1000)
    called = await yard.tap(yard.bob, challenge, "Accept")
    await yard.tap(yard.bob, called, "Leave")
    assert "declined" in yard.now(called).text


async def test_old_buttons_and_other_challenges_cannot_get_round_it(yard):
    challenge = await kept(yard)
    note = await yard.slash(yard.bob, "blockade")
    called = yard.public()[-1]
    assert ("Tap **I'm here**" in note.text, yard.ann.id in called.pinged) == (True, True)
    for member, label, why in [
        (yard.cat, "Join", "has its players"),
        (yard.bob, "Join", "every player has tapped"),
        (yard.ann, "Play the computer", "every player has tapped"),
    ]:
        assert why in (await yard.together((member, called, challenge.custom_id(label))))[0].text
    assert not (await yard.slash(yard.cat, "blockade")).private
    assert await yard.records() == []


async def test_crowns_spent_meanwhile_stop_it_and_none_is_held(yard):
    called = await check(yard, stake=30)
    await yard.tap(yard.ann, called, "I'm here")
    await yard.slash(yard.ann, "crowns give", member=yard.cat, amount=500)
    assert "**ann** has 500" in (await yard.tap(yard.bob, called, "I'm here")).text
    assert await yard.crowns(yard.ann, yard.bob) == [500, 1000]


@pytest.mark.parametrize(
    ("label", "seats", "told"),
    [("Start with 2", 2, "all 10 crowns"), ("Fill with computers", 4, "Nobody pays")],
)
async def test_a_lobby_is_not_started_on_someone_who_joined_long_ago(yard, label, seats, told):
    lobby = await kept(yard, "sales", hours=0, players=4, stake=5)
    await yard.tap(yard.bob, lobby, "Join")
    await yard.wait(HOUR)
    called = await yard.tap(yard.ann, lobby, label)
    assert (called.pinged, "anyone" in called.text) == ([yard.bob.id], False)
    assert told in called.text
    await yard.tap(yard.bob, called, "I'm here")
    assert len((await yard.records())[0]["players"]) == seats


async def test_a_lobby_goes_on_without_the_absent_and_without_its_computers(yard):
    lobby = await kept(yard, "sales", hours=0, players=4)
    await yard.tap(yard.bob, lobby, "Join")
    await yard.wait(HOUR)
    called = await yard.tap(yard.ann, lobby, "Fill with computers")
    await yard.wait(300)
    assert f"**1 of 4 seats** are taken: <@{yard.ann.id}>" in yard.now(called).text


async def test_time_when_the_bot_was_down_is_given_back_to_it(yard):
    called = await check(yard)
    await yard.restart(down_for=HOUR)
    await yard.wait(200)
    await yard.together(*((member, called, "I'm here") for member in (yard.ann, yard.bob)))
    assert len(await yard.records()) == 1


async def test_a_call_that_discord_does_not_take_is_sent_later_and_once(yard):
    await kept(yard)
    yard.env.inject_error("POST", f"/channels/{yard.channel.id}/messages", status=503, times=None)
    await yard.slash(yard.bob, "blockade")
    await yard.restart()
    await yard.wait(400)
    yard.env.backend.faults.clear()
    await yard.wait(60)
    (called,) = yard.public()
    assert (yard.ann.id in called.pinged, "I'm here" in called.labels) == (True, True)
