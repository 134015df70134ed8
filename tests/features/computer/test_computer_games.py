"""Starting, playing and finishing games against the computer."""

import pytest

from bot.core.db.errors import Unavailable
from bot.features.matches import service
from bot.features.matches.service import Matches
from bot.features.matches.store.writing import THROWING_SECONDS, save_progress
from bot.features.standings.store.ratings import rerate_all
from bot.features.turns.service import Turns
from bot.games import Direction, Hand, replay
from tests.support.moves import resign, tap_on, win
from tests.support.solo import hold_thoughts, meanwhile, questions, solo, take_turns
from tests.support.sql import query
from tests.support.standings import standings

QUICK_RACE = {"size": "10x7"}


def seated(yard, record):
    names = {yard.computer.id: "computer", yard.ann.id: "ann", yard.bob.id: "bob"}
    return [names[int(each)] for each in record["players"]]


async def profile(yard, member):
    return (await yard.slash(member, "profile")).text.splitlines()[2:]


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("blockade", {"level": "easy", **QUICK_RACE}),
        ("blockade", {"level": "hard", "bandages": True, "clock": "1 minute", **QUICK_RACE}),
        ("sales", {"level": "hard"}),
        ("sales", {"level": "normal", "moves": "quick-morra", "return_home": True}),
        ("sales", {"level": "hard", "moves": "morra", "trail": True, "one_leg": True}),
        ("sales", {"level": "easy", "trail": True, "side": 9, "players": 3}),
    ],
    ids=str,
)
async def test_naming_the_bot_starts_a_whole_game_at_once(yard, game, options):
    board = await solo(yard, game, **options)
    assert (board.private, bool(board.png), yard.public()) == (False, True, [board])
    assert f"({options['level']})" in board.text
    record = await take_turns(yard, yard.ann, tapping=3)
    assert seated(yard, record) == ["ann", *["computer"] * (options.get("players", 2) - 1)]
    assert (record["level"], record["stake"]) == (options["level"], 0)
    assert record["outcome"] == replay(record).outcome.to_json()
    assert record["outcome"]["reason"] in ("goal", "race", "exit", "stuck", "limit")
    assert "do not change your rating" in yard.board().text
    assert await yard.balances() == {yard.guild.id: {yard.ann.id: 1000}}
    assert not any(yard.computer.id in seen.pinged for seen in yard.messages())


@pytest.mark.parametrize("title", ["Blockade", "Season Sales"])
async def test_help_starts_either_game_against_easy(yard, title):
    board = await yard.tap(yard.ann, await yard.slash(yard.ann, "help"), f"computer: {title}")
    assert board.text.startswith(f"**{title}, game 1** (easy)")
    assert not board.private


async def test_a_first_game_is_explained_until_the_first_move(yard):
    board = await solo(yard, "blockade")
    assert "Be first to reach your flag" in board.text
    assert "Be first to reach your flag" not in (await tap_on(yard, board, "1 e")).text


async def test_the_person_starts_blockade_however_experienced(yard):
    for _ in range(2):
        await tap_on(yard, await solo(yard, "blockade"), "1 e", "1 a1")
        await resign(yard, yard.ann)
    assert [seated(yard, record) for record in await yard.records()] == [["ann", "computer"]] * 2


async def test_the_computer_may_have_the_first_seat_and_then_begins(yard):
    yard.dice.sample = lambda population, k: list(population)[::-1]
    board = yard.now(await solo(yard, "sales"))
    assert [action[0] for action in await yard.actions()] == ["1"]
    assert "**Computer** laid a thing" in board.text
    assert yard.public() == [board]


async def test_one_s_own_open_challenge_turns_into_a_game_without_its_stake(yard):
    challenge = await yard.slash(yard.ann, "blockade", stake=10, level="hard", size="12x9")
    assert "the computer (hard) instead, for no crowns" in challenge.text
    assert "Only **ann**" in (await yard.tap(yard.bob, challenge, "Play the computer")).text
    await yard.tap(yard.ann, challenge, "Play the computer")
    (record,) = await yard.records()
    assert (record["level"], record["stake"], record["options"]["long"]) == ("hard", 0, 12)
    assert "Nobody pays crowns" in yard.now(challenge).text
    assert await yard.crowns(yard.ann) == [1000]


async def test_a_join_and_the_computer_at_once_start_one_game(yard):
    challenge = await yard.slash(yard.ann, "blockade", stake=10)
    await yard.together((yard.bob, challenge, "Join"), (yard.ann, challenge, "Play the computer"))
    (record,) = await yard.records()
    assert record["stake"] == (0 if "computer" in seated(yard, record) else 10)


async def test_a_level_leaves_a_game_between_people_rated(yard):
    challenge = await yard.slash(yard.ann, "sales", opponent=yard.bob, level="hard", stake=5)
    assert "Play the computer" not in challenge.labels
    board = await yard.tap(yard.bob, challenge, "Accept")
    assert "Hint" not in board.labels
    for player in (yard.ann, yard.bob):
        await yard.tap(player, board, "Scatter")
    await resign(yard, yard.bob)
    assert "level" not in (await yard.records())[0]
    assert len(await standings(yard, yard.ann, "sales")) == 2


async def test_a_stake_against_the_computer_is_refused(yard):
    note = await solo(yard, "blockade", stake=5)
    assert note.private
    assert "Leave `stake` out" in note.text
    assert not yard.public()


async def test_the_computer_plays_many_in_one_channel_and_each_person_one(yard):
    await yard.without_threads()
    boards = [await solo(yard, "blockade", member) for member in (yard.ann, yard.bob)]
    for member, board in zip((yard.ann, yard.bob), boards, strict=True):
        await tap_on(yard, board, "1 e", "1 a1", players=[member])
    assert [len(record["actions"]) for record in await yard.records()] == [4, 4]
    assert "already in a game" in (await solo(yard, "sales")).text


async def test_two_starts_at_once_leave_one_game_and_no_stray_challenge(yard):
    await yard.at_once(*[(yard.ann, "blockade", {"opponent": yard.computer})] * 2)
    await yard.restart()
    assert [bool(seen.png) for seen in yard.public()] == [True]
    assert query(yard.path, "SELECT count(*) FROM matches WHERE status = 'open'") == [(0,)]


async def test_a_slow_game_gets_its_thread_and_so_does_its_rematch(yard):
    await solo(yard, "blockade", clock="1 day")
    (thread,) = yard.channel.threads
    await tap_on(yard, yard.board(thread), "1 e", "1 a1")
    await resign(yard, yard.ann, thread)
    note = await yard.tap(yard.ann, yard.board(thread), "Rematch")
    second = yard.channel.threads[-1]
    assert f"/{second.id}/{yard.board(second).id}" in note.text
    assert not any(seen.labels for seen in yard.public())


async def test_a_lobby_fills_its_empty_seats_and_its_rematch_asks_only_the_people(yard):
    lobby = await yard.slash(yard.ann, "sales", players=4, trail=True, stake=20)
    await yard.tap(yard.bob, lobby, "Join")
    assert "Only **ann**" in (await yard.tap(yard.bob, lobby, "Fill with computers")).text
    await yard.tap(yard.ann, lobby, "Fill with computers")
    assert "**Computer A**" in yard.board().text
    assert "Hint" not in yard.board().labels
    record = await take_turns(yard, yard.ann, yard.bob)
    assert seated(yard, record) == ["ann", "bob", "computer", "computer"]
    assert await yard.crowns(yard.ann, yard.bob) == [1000, 1000]
    last = yard.board()
    assert await standings(yard, yard.ann, "sales") == []

    challenge = await yard.tap(yard.ann, last, "Rematch")
    assert (challenge.offered, challenge.pinged) == (["Accept", "Decline", "Cancel"], [yard.bob.id])
    assert "is for **bob**, not" in (await yard.tap(yard.cat, challenge, "Accept")).text
    await yard.tap(yard.bob, challenge, "Accept")
    assert seated(yard, (await yard.records())[-1]) == ["bob", "computer", "computer", "ann"]


async def test_a_lobby_keeps_its_stake_and_its_seats_if_filling_it_fails(yard):
    lobby = await yard.slash(yard.ann, "sales", players=4, stake=20)
    await yard.tap(yard.bob, lobby, "Join")
    await yard.start("blockade", yard.bob, yard.cat)
    assert "seat is free again" in (await yard.tap(yard.ann, lobby, "Fill")).text
    assert "1 of 4 seats" in yard.now(lobby).text
    assert "**20 crowns**" in yard.now(lobby).text


async def test_computers_do_not_play_on_when_the_last_person_has_gone(yard):
    await yard.tap(yard.ann, await solo(yard, "sales", players=4), "Scatter")
    await take_turns(yard, yard.ann, most=4)
    assert "others would go on" not in (await yard.slash(yard.ann, "resign")).text
    await resign(yard, yard.ann)
    record = (await yard.records())[0]
    held = replay(record).position.floor.collected[1:]
    (winner,) = record["outcome"]["winners"]
    assert held[winner - 2] == max(held) > min(held)
    assert "**ann** resigned. Only computers were left" in yard.board().text


async def test_the_profile_keeps_the_record_against_each_level_and_no_rating(yard):
    await win(yard, yard.ann, yard.bob)
    rated = await standings(yard, yard.ann, "sales")
    for level in ("hard", "easy", "easy", "normal"):
        await yard.tap(yard.ann, await solo(yard, "sales", level=level), "Scatter")
        await resign(yard, yard.ann)
    await solo(yard, "blockade")
    await resign(yard, yard.ann)  # so early that it is void
    assert "ratings" not in (await yard.slash(yard.eve, "admin void", game=5)).text
    assert await standings(yard, yard.ann, "sales") == rated
    assert [line for line in await profile(yard, yard.ann) if "computer" in line] == [
        "- Against the computer, easy: 0 wins, 2 losses",
        "- Against the computer, hard: 0 wins, 1 loss",
    ]
    assert not any("computer" in line for line in await profile(yard, yard.bob))
    await yard.core.db.write(rerate_all)
    assert await standings(yard, yard.ann, "sales") == rated


async def test_the_end_offers_the_next_level_up_or_down(yard):
    board = await solo(yard, "blockade", **QUICK_RACE)
    await tap_on(yard, board, "1 e", "1 a1")
    await resign(yard, yard.ann)
    assert yard.now(board).offered == ["Rematch", "Down to easy"]
    assert "not playing" in (await yard.tap(yard.bob, board, "Down")).text
    board = await yard.tap(yard.ann, board, "Down")
    assert "(easy)" in board.text
    yard.dice.seed(2)
    assert (await take_turns(yard, yard.ann))["outcome"]["winners"] == [1]
    assert "- Against the computer, easy: 1 win, 0 losses" in await profile(yard, yard.ann)
    assert "(normal)" in (await yard.tap(yard.ann, yard.board(), "Up to normal")).text
    await resign(yard, yard.ann)  # so early that it is void
    assert yard.board().offered == ["Rematch", "Down to easy", "Up to hard"]


async def test_the_board_tells_the_person_s_own_move_before_the_computer_s_answer(yard):
    board = await solo(yard, "sales")
    await yard.tap(yard.ann, board, "Scatter")
    for _ in range(2):
        told = (await tap_on(yard, board, "1 s", "roll 1")).text.splitlines()[1:4]
        assert [line.split()[0] for line in told] == ["**ann**", "**Computer**", "▶"]
    board = await tap_on(
        yard, await solo(yard, "blockade", yard.bob), "1 e", "1 a1", players=[yard.bob]
    )
    assert "**bob** stepped east to d5 and dropped a bagball on a1. **Computer** st" in board.text


async def test_while_it_thinks_nobody_can_move_for_it_and_it_never_runs_out_of_time(yard):
    release = hold_thoughts(yard)
    board = await tap_on(yard, await solo(yard, "blockade"), "1 e", "1 a1")
    assert "**Computer** is thinking" in board.text
    assert board.enabled == ["Rules", "Call it off", "Take back"]
    assert "not your turn" in (await yard.slash(yard.ann, "move", move="w")).text
    await yard.wait(3600)
    assert (await yard.outcome(), yard.pings(yard.ann)) == (None, [])
    release()
    await yard.wait(60)
    assert len(await yard.actions()) == 4


async def test_a_restart_during_its_turn_resumes_it(yard):
    hold_thoughts(yard)
    board = await tap_on(yard, await solo(yard, "blockade"), "1 e", "1 a1")
    await yard.restart()
    assert len(await yard.actions()) == 4
    assert "your turn" in yard.now(board).text


async def test_a_person_who_walks_off_is_pinged_and_then_loses(yard):
    board = await tap_on(yard, await solo(yard, "blockade"), "1 e", "1 a1")
    await yard.wait(301)
    assert "lose the game" in yard.pings(yard.ann)[0].text
    assert "Claim win" not in yard.now(board).labels
    await yard.wait(300)
    assert (await yard.outcome())["reason"] == "timeout"
    assert [seen.pinged for seen in yard.public()[1:]] == [[yard.ann.id]]


async def test_one_who_walks_off_before_the_game_has_begun_is_told_that_it_will_be_void(yard):
    await solo(yard, "blockade")
    await yard.wait(301)
    assert "you lose nothing" in yard.pings(yard.ann)[0].text
    await yard.wait(300)
    assert (await yard.outcome())["reason"] == "void"


async def test_calling_off_asks_first_and_a_computer_that_is_not_ahead_agrees(yard):
    board = await solo(yard, "sales")
    await yard.tap(yard.ann, board, "Scatter")
    await yard.tap(yard.ann, await yard.tap(yard.ann, board, "Call it off"), "Back")
    assert await yard.outcome() is None
    await yard.tap(yard.ann, await yard.tap(yard.ann, board, "Call it off"), "Call it off")
    assert (await yard.outcome())["reason"] == "void"


async def test_calling_off_keeps_no_loss_off_the_record(yard):
    board = await solo(yard, "blockade", level="easy")
    early = await yard.tap(yard.ann, board, "Call it off")
    await tap_on(yard, board, "1 w", "1 a1")
    assert "now ahead" in (await yard.tap(yard.ann, early, "Call it off")).text
    question = await yard.tap(yard.ann, board, "Call it off")
    assert "will not agree to stop" in question.text
    await yard.tap(yard.ann, question, "Resign")
    assert (await yard.outcome())["winners"] == [2]


async def test_scatter_is_not_spoilt_by_the_computer_s_answer(yard):
    board = await solo(yard, "sales")
    await tap_on(yard, board, "1 c3")
    await yard.together((yard.ann, board, "Scatter"))
    assert len(await yard.actions()) == 8


async def test_a_turn_that_cannot_be_stored_is_tried_ever_more_slowly_and_then_made(
    yard, monkeypatch
):
    release = hold_thoughts(yard)
    await tap_on(yard, await solo(yard, "blockade", clock="1 hour"), "1 e", "1 a1")
    release()
    asked = questions(yard)

    def full(*_):
        tries.append(None)
        raise Unavailable("database or disk is full")

    tries = []
    monkeypatch.setattr(service, "save_progress", full)
    await yard.slash(yard.ann, "board")
    await yard.wait(55)
    assert len(asked) == 3, "at once, and after 10 and 30 s"
    await yard.wait(60)
    assert len(tries) < 12, "the scheduler, which fails too, must also pause"
    monkeypatch.setattr(service, "save_progress", save_progress)
    yard.logged_errors.clear()
    await yard.wait(600)
    assert len(await yard.actions()) == 4


async def test_among_people_a_computer_s_move_does_not_end_an_offer_to_call_off(yard):
    lobby = await yard.slash(yard.ann, "sales", players=3)
    await yard.tap(yard.bob, lobby, "Join")
    await yard.tap(yard.ann, lobby, "Fill")
    await yard.slash(yard.ann, "move", move="c3")
    note = await yard.tap(yard.bob, yard.board(), "Call it off")
    assert "**ann** must tap" in note.text
    await yard.slash(yard.bob, "move", move="c4")
    await yard.tap(yard.ann, yard.board(), "Call it off")
    assert (await yard.actions())[-1] == "void"


async def test_a_move_thought_out_for_a_game_that_has_ended_is_dropped(yard):
    board = await tap_on(yard, await solo(yard, "blockade"), "1 e")
    meanwhile(yard, lambda: yard.core.get(Turns).resign(1, yard.ann.id, None))
    await tap_on(yard, board, "1 a1")
    assert await yard.actions() == ["1 e", "1 a1", "1 resign"]


async def about_to_throw(yard):
    """Round 1 of morra, with the computer in seat 1 and no hand in. Returns what lets it think."""
    yard.dice.sample = lambda population, k: list(population)[::-1]
    await solo(yard, "sales", moves="morra", level="hard")
    for square in ("b2", "b3", "c2"):
        await yard.slash(yard.ann, "move", move=square)
    release = hold_thoughts(yard)
    await yard.slash(yard.ann, "move", move="g7")
    return release


async def test_a_hand_that_is_in_is_not_shown_to_it(yard):
    release, asked = await about_to_throw(yard), questions(yard)
    await yard.slash(yard.ann, "move", move="3/7")
    release()
    await yard.slash(yard.ann, "board")
    assert asked[0].view.hands == {2: None}
    assert (await yard.actions())[8] == "2 3/7"


async def test_a_hand_thrown_while_it_thinks_does_not_make_it_think_again(yard):
    release, asked = await about_to_throw(yard), questions(yard)
    prompt = (await yard.core.get(Matches).get(1)).stored.prompt
    meanwhile(yard, lambda: yard.core.get(Turns).move(1, yard.ann.id, prompt, [Hand(3, 7)]))
    release()
    await yard.slash(yard.ann, "board")
    assert [each.view.hands for each in asked if not each.view.reveal] == [{}]
    assert "Round 1: **Computer** showed" in yard.board().text


async def test_its_own_hand_is_shown_to_nobody_and_it_is_sent_no_dm(yard):
    await yard.tap(yard.ann, await solo(yard, "sales", moves="morra"), "Scatter")
    hand = (await yard.core.get(Matches).get(1)).game.actions[-1].move
    assert isinstance(hand, Hand)
    await yard.wait(THROWING_SECONDS)
    assert "**Computer** has thrown" in yard.board().text
    assert len(await yard.actions()) == 8
    opened = [
        r.json["recipient_id"] for r in yard.env.http_requests if r.path.endswith("/channels")
    ]
    assert list(map(int, opened)) == [yard.ann.id]


async def test_a_run_for_it_goes_on_against_the_computer_to_the_end(yard):
    await solo(yard, "blockade", level="easy")
    while "Run for it" not in yard.board().labels:
        assert not (await take_turns(yard, yard.ann, most=1))["outcome"]
    before = len(await yard.actions())
    await yard.tap(yard.ann, yard.board(), "Run for it")
    steps = (await yard.actions())[before:]
    assert {step[0] for step in steps} == {"1", "2"}
    assert all(Direction(step[2:]) for step in steps)
    assert await yard.outcome() or "in your way" in yard.board().text


async def test_games_replay_and_privacy_know_the_computer(yard):
    await tap_on(yard, await solo(yard, "blockade"), "1 e", "1 a1")
    assert "and **Computer**" in (await yard.slash(yard.bob, "games")).text
    await resign(yard, yard.ann)
    assert "Computer" in (await yard.slash(yard.ann, "replay")).description
    await yard.tap(yard.ann, await yard.slash(yard.ann, "privacy delete"), "Delete")
    assert (await yard.records())[0]["players"] == [None, str(yard.computer.id)]
