"""Rematch, and Winner stays on."""

from tests.support.moves import open_blockade, resign, start_lobby, type_out


async def bob_wins(yard, **options):
    board = await open_blockade(yard, **options)
    await resign(yard, yard.ann)
    return yard.now(board)


def terms(record):
    return {key: record.get(key) for key in ("game", "options", "stake", "cap")}


async def test_a_rematch_has_the_same_terms_and_everyone_agrees_again(yard):
    end = await bob_wins(yard, stake=2, cap=7, size="10x7", bandages=True, clock="1 hour")
    assert "not playing" in (await yard.tap(yard.cat, end, "Rematch")).text
    await yard.restart()
    challenge = await yard.tap(yard.ann, end, "Rematch")
    assert (challenge.pinged, challenge.labels) == ([yard.bob.id], ["Accept", "Decline", "Cancel"])
    assert "already there" in (await yard.tap(yard.ann, end, "Rematch")).text
    assert "is for **bob**" in (await yard.tap(yard.cat, challenge, "Accept")).text
    assert (await yard.audit()).held == 0

    assert (await yard.tap(yard.bob, challenge, "Accept")).deadline == 3600
    first, second = await yard.records()
    assert terms(first) == terms(second)
    assert yard.now(end) == end
    assert "there: **Blockade, game 2**" in (await yard.tap(yard.bob, end, "Rematch")).text


async def test_both_tapping_rematch_together_start_one_game(yard):
    end = await bob_wins(yard, stake=1)
    await yard.together((yard.ann, end, "Rematch"), (yard.bob, end, "Rematch"))
    assert (len(await yard.records()), (await yard.audit()).held) == (2, 60)
    assert [bool(m.png) for m in yard.public() if m.buttons] == [True, True]
    assert yard.now(end) == end


async def test_a_declined_rematch_can_be_asked_for_again(yard):
    end = await bob_wins(yard)
    await yard.tap(yard.bob, await yard.tap(yard.ann, end, "Rematch"), "Decline")
    assert "Accept" in (await yard.tap(yard.bob, end, "Rematch")).labels


async def test_a_rematch_that_the_loser_cannot_cover_is_refused_with_the_numbers(yard):
    note = await yard.tap(yard.bob, await bob_wins(yard, stake=30), "Rematch")
    assert "**ann** has 100 to spend. The largest stake that fits is 3" in note.text


async def test_in_season_sales_the_seats_move_round_by_one_whoever_asks(yard):
    board = await start_lobby(yard, 3, stake=1, trail=True, side=9)
    for asker, *others in [(yard.cat, yard.ann, yard.bob), (yard.ann, yard.cat, yard.bob)]:
        await resign(yard, yard.ann)
        await resign(yard, yard.bob)
        challenge = await yard.tap(asker, board, "Rematch")
        assert sorted(challenge.pinged) == sorted(each.id for each in others)
        assert "Start" not in " ".join((await yard.tap(others[0], challenge, "Accept")).labels)
        board = await yard.tap(others[1], challenge, "Accept")
    first, second, third = await yard.records()
    ann, bob, cat = first["players"]
    assert (second["players"], third["players"]) == ([bob, cat, ann], [cat, ann, bob])
    assert terms(first) == terms(third)


async def test_one_refusal_ends_a_rematch_of_three(yard):
    board = await start_lobby(yard, 3)
    await resign(yard, yard.ann)
    closed = await yard.tap(yard.cat, await yard.tap(yard.ann, board, "Rematch"), "Decline")
    assert f"{yard.cat.mention} declined" in closed.text


async def test_the_winner_stays_on_for_anyone(yard):
    end = await bob_wins(yard, stake=2, size="12x7")
    assert "for the winner" in (await yard.tap(yard.ann, end, "Winner stays on")).text
    challenge = await yard.tap(yard.bob, end, "Winner stays on")
    assert (challenge.labels, challenge.pinged) == (
        ["Join", "Play the computer", "Keep open", "Cancel"],
        [],
    )
    await yard.tap(yard.cat, challenge, "Join")
    first, second = await yard.records()
    assert terms(first) == terms(second)
    assert second["players"] == [str(yard.cat.id), str(yard.bob.id)]


async def test_on_equal_experience_the_newcomer_starts_but_not_with_more(yard):
    end = await bob_wins(yard)
    board = await yard.tap(yard.ann, await yard.tap(yard.bob, end, "Winner stays on"), "Join")
    assert (await yard.records())[-1]["players"] == [str(yard.ann.id), str(yard.bob.id)]
    await resign(yard, yard.ann)
    assert yard.now(board).labels == ["Rematch", "Review", "Replay", "Rules"], (
        "a void game has no winner"
    )

    end = await yard.start("blockade", yard.cat, yard.ann)
    await type_out(yard, "1 e", "1 a1", "2 w", "2 b1", players=(yard.cat, yard.ann))
    await resign(yard, yard.ann)
    await yard.tap(yard.ann, await yard.tap(yard.cat, end, "Winner stays on"), "Join")
    assert (await yard.records())[-1]["players"] == [str(yard.cat.id), str(yard.ann.id)]
