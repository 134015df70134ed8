"""Season Sales for three and four."""

import pytest

from bot.games import replay
from tests.support.moves import resign, start_lobby, tap_on


def ids(*members):
    return [str(member.id) for member in members]


async def test_the_game_starts_when_the_last_seat_is_taken_and_only_then_holds_crowns(yard):
    lobby = await yard.slash(yard.ann, "sales", players=4, stake=10)
    assert lobby.labels == ["Join", "Fill with computers", "Keep open", "Cancel"]
    assert "takes all 40 crowns" in lobby.text
    await yard.tap(yard.bob, lobby, "Join")
    await yard.restart()
    three = await yard.tap(yard.cat, lobby, "Join")
    assert "3 of 4 seats" in three.text
    assert three.labels == [
        "Join",
        "Start with 3",
        "Fill with computers",
        "Keep open",
        "Leave",
        "Cancel",
    ]
    assert "already have a seat" in (await yard.tap(yard.cat, lobby, "Join")).text
    assert (await yard.audit()).held == 0

    board = await yard.tap(yard.dan, lobby, "Join")
    assert sorted(board.pinged) == [yard.ann.id, yard.bob.id, yard.cat.id]
    assert (await yard.audit()).held == 40
    assert (await yard.records())[0]["options"]["return_home"] is True


async def test_members_who_join_together_fill_the_seats_and_no_more(yard):
    lobby = await yard.slash(yard.ann, "sales", players=3, stake=10)
    await yard.together(*((member, lobby, "Join") for member in (yard.bob, yard.cat, yard.dan)))
    assert sorted(await yard.crowns(yard.bob, yard.cat, yard.dan)) == [990, 990, 1000]
    assert len([message for message in yard.public() if message.png]) == 1
    assert yard.now(lobby).labels == []


async def test_leaving_frees_the_seat(yard):
    lobby = await yard.slash(yard.ann, "sales", players=3)
    joined = await yard.tap(yard.bob, lobby, "Join")
    assert "not in it" in (await yard.tap(yard.cat, lobby, "Leave")).text
    await yard.together((yard.bob, joined, "Leave"), (yard.bob, joined, "Leave"))
    assert yard.now(lobby).text == lobby.text
    await yard.tap(yard.cat, lobby, "Join")
    await yard.tap(yard.dan, lobby, "Join")
    assert (await yard.records())[0]["players"] == ids(yard.ann, yard.cat, yard.dan)


async def test_when_the_challenger_leaves_the_next_takes_over_and_only_they_can_cancel(yard):
    lobby = await yard.slash(yard.ann, "sales", players=4)
    for member in (yard.bob, yard.cat):
        await yard.tap(member, lobby, "Join")
    assert (await yard.tap(yard.ann, lobby, "Leave")).text.startswith(yard.bob.mention)
    assert "1 of 4" in (await yard.tap(yard.cat, lobby, "Cancel")).text
    assert "cancelled" in (await yard.tap(yard.bob, lobby, "Cancel")).text


@pytest.mark.parametrize(
    ("joiners", "asked", "home"), [(2, False, True), (1, False, False), (1, True, True)]
)
async def test_the_challenger_can_start_short_handed(yard, joiners, asked, home):
    lobby = await yard.slash(yard.ann, "sales", players=4, stake=10, return_home=asked)
    for member in (yard.bob, yard.cat)[:joiners]:
        await yard.tap(member, lobby, "Join")
    assert "Only **ann**" in (await yard.tap(yard.bob, lobby, "Start")).text
    assert (await yard.tap(yard.ann, lobby, "Start")).png
    (record,) = await yard.records()
    assert (record["options"]["players"], record["options"]["return_home"]) == (joiners + 1, home)
    assert f"takes all {10 * (joiners + 1)} crowns" in yard.now(lobby).text
    assert (await yard.audit()).held == 10 * (joiners + 1)


async def test_nobody_starts_alone(yard):
    lobby = await yard.slash(yard.ann, "sales", players=3)
    joined = await yard.tap(yard.bob, lobby, "Join")
    await yard.tap(yard.bob, lobby, "Leave")
    assert "until someone else" in (await yard.together((yard.ann, joined, "Start")))[0].text


async def test_a_named_opponents_seat_is_kept_until_they_decline(yard):
    lobby = await yard.slash(yard.ann, "sales", players=3, opponent=yard.bob)
    assert lobby.labels == ["Accept", "Join", "Fill with computers", "Decline", "Cancel"]
    assert lobby.pinged == [yard.bob.id]
    await yard.tap(yard.cat, lobby, "Join")
    assert "is for **bob**" in (await yard.together((yard.dan, lobby, "Join")))[0].text
    await yard.tap(yard.bob, lobby, "Decline")
    await yard.tap(yard.dan, lobby, "Join")
    assert (await yard.records())[0]["players"] == ids(yard.ann, yard.cat, yard.dan)


async def test_who_is_busy_or_cannot_cover_the_stake_is_told_on_joining(yard):
    await yard.start("sales", yard.bob, yard.dan, yard.guild.create_text_channel("p"), stake=950)
    await yard.start("blockade", yard.cat, yard.dan)
    lobby = await yard.slash(yard.ann, "sales", players=4, stake=100)
    note = await yard.tap(yard.bob, lobby, "Join")
    assert "you have 50 to spend. The largest stake that fits is 50" in note.text
    assert "You are already" in (await yard.tap(yard.cat, lobby, "Join")).text
    assert yard.now(lobby) == lobby


async def test_a_member_who_joined_and_went_to_play_elsewhere_loses_the_seat(yard):
    lobby = await yard.slash(yard.ann, "sales", players=3, stake=10)
    await yard.tap(yard.bob, lobby, "Join")
    await yard.start("blockade", yard.bob, yard.member("eve"))
    assert "Their seat is free again" in (await yard.tap(yard.cat, lobby, "Join")).text
    assert yard.bob.mention not in yard.now(lobby).text
    assert (await yard.audit()).held == 0
    await yard.tap(yard.dan, lobby, "Join")
    assert (await yard.records())[0]["players"] == ids(yard.ann, yard.cat, yard.dan)


@pytest.mark.parametrize(
    ("players", "stake", "laid"), [(3, 5, 12), (4, 5, 16), (3, 0, 0), (2, 5, 0)]
)
async def test_with_a_stake_and_three_or_four_the_bot_lays_out_everything(
    yard, players, stake, laid
):
    board = await start_lobby(yard, players, stake=stake)
    assert len(await yard.actions()) == laid
    assert ("things at random" in board.text) == ("→ East" in board.labels) == bool(laid)


async def test_a_player_drops_out_and_is_free_while_the_others_go_on_for_the_whole_pot(yard):
    board = await start_lobby(yard, 3, stake=10)
    ask = await yard.slash(yard.ann, "resign")
    assert "pay **10 crowns**. The others would go on" in ask.text
    await yard.together((yard.ann, ask, "Resign"), (yard.ann, ask, "Resign"))
    assert "You are out" in yard.now(ask).text
    assert f"**ann** resigned. The others go on.\n▶ {yard.bob.mention}" in yard.now(board).text
    assert "You are out" in (await yard.tap(yard.ann, board, "Call it off")).text
    assert (await yard.start("blockade", yard.ann, yard.dan)).png

    await yard.tap(yard.bob, board, "West")
    await resign(yard, yard.cat)
    assert "**bob** wins!\n**cat** resigned.\n**bob** takes 30 crowns" in yard.now(board).text
    assert await yard.crowns(yard.ann, yard.bob, yard.cat) == [990, 1020, 990]


async def test_after_a_drop_out_a_hand_is_thrown_again_with_the_guesses_that_are_left(yard):
    await start_lobby(yard, 3, moves="morra", stake=1)
    old = await yard.tap(yard.bob, yard.dm(yard.bob), "2 fingers")
    assert "12 total" in old.labels
    await yard.type_dm(yard.ann, "5 15")
    await resign(yard, yard.cat)
    await yard.together((yard.bob, old, "7 total"))
    guesses = await yard.tap(yard.bob, yard.dm(yard.bob), "2 fingers")
    assert guesses.offered == [*(f"{n} total" for n in range(2, 8)), "Back"]
    await yard.type_dm(yard.ann, "1 1")
    assert yard.now(guesses).labels == guesses.labels
    await yard.tap(yard.bob, guesses, "7 total")
    assert (await yard.actions())[12:] == ["3 resign", "1 1/1", "2 2/7"]


async def test_every_corner_of_the_16_grid_can_be_tapped_with_every_other_button_showing(yard):
    board = await yard.start("sales", side=16, one_leg=True)
    await yard.wait(300)
    rows = await yard.tap(yard.ann, board, "p")
    assert len(rows.labels) == 16 + 7
    await yard.tap(yard.ann, board, "p1")
    await tap_on(yard, board, "2 a16", "1 p15", "2 a2")
    assert len(replay((await yard.records())[0]).actions) == 4


async def test_one_leg_is_said_everywhere_and_a_foot_down_resigns(yard):
    board = await yard.start("sales", one_leg=True, moves="morra")
    for member in (yard.ann, yard.bob):
        await yard.tap(member, board, "Scatter")
    for seen in (yard.public()[0], yard.now(board), yard.dm(yard.bob)):
        assert "on one leg" in seen.text
    assert "not playing" in (await yard.tap(yard.cat, board, "Put my foot down")).text
    await yard.tap(yard.bob, await yard.tap(yard.bob, yard.dm(yard.bob), "foot down"), "Resign")
    assert (await yard.actions())[-1] == "2 resign"
    assert "Put my foot down" not in (await yard.start("sales")).labels


async def test_a_foot_down_that_costs_crowns_is_asked_again(yard):
    board = await start_lobby(yard, 3, one_leg=True, stake=10)
    ask = await yard.tap(yard.bob, board, "Put my foot down")
    assert (ask.private, len(await yard.actions())) == (True, 12)
    await yard.tap(yard.bob, ask, "Resign")
    assert (await yard.actions())[-1] == "2 resign"


async def test_a_player_who_is_skipped_is_said_to_be_boxed_in(yard):
    board = await yard.start("sales", trail=True)
    laid = ["1 b1", "2 d1", "1 a2", "2 a4", "1 b7", "2 e5", "1 g4", "2 c6"]
    assert "**ann** cannot move" in (await tap_on(yard, board, *laid)).text
