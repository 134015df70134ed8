import discord
import pytest

from tests.support.moves import resign


async def test_a_challenge_pings_the_opponent_and_its_acceptance_the_challenger(yard):
    challenge = await yard.slash(yard.ann, "sales", opponent=yard.bob)
    assert (challenge.labels, challenge.pinged) == (["Accept", "Decline", "Cancel"], [yard.bob.id])
    board = await yard.tap(yard.bob, challenge, "Accept")
    assert board.pinged == [yard.ann.id]
    assert yard.now(challenge).labels == []


@pytest.mark.parametrize(
    ("who", "label", "words"), [("bob", "Decline", "declined"), ("ann", "Cancel", "cancelled")]
)
async def test_a_challenge_that_was_turned_down_cannot_be_accepted(yard, who, label, words):
    challenge = await yard.slash(yard.ann, "blockade", opponent=yard.bob, stake=10)
    closed = await yard.tap(getattr(yard, who), challenge, label)
    assert words in closed.text
    assert closed.labels == []
    (note,) = await yard.together((yard.bob, challenge, "Accept"))
    assert "closed" in note.text
    assert await yard.records() == []


async def test_accept_and_cancel_together_give_one_result(yard):
    challenge = await yard.slash(yard.ann, "blockade", opponent=yard.bob, stake=10)
    await yard.together((yard.bob, challenge, "Accept"), (yard.ann, challenge, "Cancel"))
    cancelled = "cancelled" in yard.now(challenge).text
    assert (await yard.audit()).held == (0 if cancelled else 600)


async def test_only_the_right_member_can_answer_a_challenge(yard):
    challenge = await yard.slash(yard.ann, "blockade", opponent=yard.bob)
    for member, label, why in [
        (yard.cat, "Accept", "is for **bob**"),
        (yard.cat, "Decline", "you are not in it"),
        (yard.cat, "Cancel", "you are not in it"),
        (yard.ann, "Accept", "your own challenge"),
    ]:
        note = await yard.tap(member, challenge, label)
        assert note.private
        assert why in note.text
    assert yard.now(challenge) == challenge


async def test_a_member_is_in_at_most_one_game_in_a_channel(yard):
    waiting = await yard.slash(yard.ann, "sales")
    await yard.slash(yard.dan, "sales", side=10)
    others = yard.public()[-1]
    await yard.start("blockade")
    assert "You are already" in (await yard.slash(yard.ann, "sales")).text
    assert "**bob** is already" in (await yard.slash(yard.cat, "sales", opponent=yard.bob)).text
    assert "**ann** is already" in (await yard.tap(yard.cat, waiting, "Join")).text
    assert "You are already" in (await yard.tap(yard.bob, others, "Join")).text

    assert (await yard.start("sales", channel=yard.guild.create_text_channel("porch"))).png
    await resign(yard, yard.ann)
    assert (await yard.tap(yard.cat, waiting, "Join")).png


async def test_two_of_ones_challenges_accepted_together_start_one_game(yard):
    one, two = [await yard.slash(yard.ann, "blockade", stake=1) for _ in range(2)]
    await yard.together((yard.bob, one, "Join"), (yard.cat, two, "Join"))
    assert len(await yard.records()) == 1


async def test_a_stake_that_cannot_be_covered_is_refused_with_the_numbers(yard):
    note = await yard.slash(yard.ann, "blockade", opponent=yard.bob, stake=34)
    assert note.private
    assert "needs 1,020 crowns" in note.text
    assert "have 1,000 to spend. The largest stake that fits is 33" in note.text
    assert "0 to 1,000" in (await yard.slash(yard.ann, "sales", stake=2**53 - 1)).text


async def test_crowns_held_elsewhere_since_the_challenge_stop_it_from_starting(yard):
    challenge = await yard.slash(yard.ann, "blockade", opponent=yard.bob, stake=20)
    porch = yard.guild.create_text_channel("porch")
    await yard.start("sales", yard.ann, yard.cat, porch, stake=500)
    assert "**ann** has 500 to spend" in (await yard.tap(yard.bob, challenge, "Accept")).text
    assert await yard.crowns(yard.ann, yard.bob) == [500, 1000]

    await resign(yard, yard.ann, porch)
    await yard.tap(yard.bob, challenge, "Accept")
    assert await yard.crowns(yard.ann, yard.bob) == [400, 400]


async def test_a_missing_permission_is_named_before_anything_is_held(yard):
    denied = {yard.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    shed = yard.guild.create_text_channel("shed", overwrites=denied)
    note = await yard.slash(yard.ann, "blockade", shed, opponent=yard.bob, stake=10)
    assert "**Attach Files**" in note.text
    assert yard.public(shed) == []


async def test_a_stream_of_challenges_is_held_back_for_a_minute(yard):
    yard.rate_limits = True
    await yard.restart()
    answers = [await yard.slash(yard.ann, "sales", opponent=yard.bob) for _ in range(7)]
    assert [answer.private for answer in answers] == [False] * 6 + [True]
    assert "6 challenges a minute" in answers[-1].text
    assert not (await yard.slash(yard.bob, "sales")).private
    await yard.env.advance_time(60)
    assert not (await yard.slash(yard.ann, "sales", opponent=yard.bob)).private


@pytest.mark.parametrize(
    ("nick", "shown"),
    [
        ("@everyone", "**@\u200beveryone**"),
        ("**b** _i_ `c` ||s||", r"**\*\*b\*\* \_i\_ \`c\` \|\|s\|\|**"),
        ("[x](http://a.example)", r"**\[x\](http\://a.example)**"),
        ("{name} '); DROP TABLE x;--", "**{name} '); DROP TABLE x;--**"),
        ("\u202eevil", "**evil**"),
    ],
)
async def test_a_nickname_stays_text(yard, nick, shown):
    odd = yard.member("odd", nick=nick)
    board = await yard.tap(odd, await yard.start("blockade", odd), "East")
    assert f"{shown} stepped east" in board.text
    assert (board.pinged, board.payload["mention_everyone"]) == ([], False)
    assert shown in (await yard.slash(odd, "leaderboard", board="crowns")).text
    assert shown in (await yard.slash(yard.bob, "profile", member=odd)).text
    assert shown in (await yard.slash(odd, "crowns give", member=yard.bob, amount=1)).text
    assert shown in (await yard.slash(yard.bob, "crowns history")).text
    await yard.slash(yard.eve, "admin grant", member=odd, amount=1, reason=nick)
    log = (await yard.slash(yard.eve, "admin log")).text
    assert (shown in log, f"“{shown[2:-2]}”" in log) == (True, True)
