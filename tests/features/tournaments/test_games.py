"""How a tournament's game differs from any other."""

import pytest

from tests.support.cases import record_of
from tests.support.moves import LAID, resign, tap_on, type_out
from tests.support.sql import query
from tests.support.standings import DAY, ratings_on
from tests.support.tournaments import begin, crowd, post

HOUR = 3600


async def duel(yard, **options):
    """Ann has the first seat against bob. Returns the tournament and their thread."""
    held = await begin(yard, 2, format="knockout", **options)
    return held, held.thread(held.games[0])


def ids(*members):
    return [str(each.id) for each in members]


async def test_games_start_unasked_in_threads_that_are_reused_and_ping_once_a_round(yard):
    held = await begin(yard, 6, rounds=3)
    await yard.wait(170)
    await held.play_out()
    rounds = held.record["rounds"]
    threads = {pairing["channel"] for each in rounds for pairing in each}
    assert (len(rounds), len(threads)) == (3, 3)
    pinged = [
        (user, request.path.split("/")[2])
        for request in yard.env.http_requests
        if request.method == "POST" and request.json
        for user in request.json.get("allowed_mentions", {}).get("users", ())
    ]
    due = [(int(user), p["channel"]) for each in rounds for p in each for user in p["players"]]
    assert sorted(pinged) == sorted(due)
    assert not any(seen.pinged for seen in yard.messages())


async def test_its_games_are_rated_and_exported_with_their_round(yard):
    held, thread = await duel(yard)
    await held.lose(yard.bob)
    assert ratings_on(yard.board(thread))[0] == "ann 1579 (+79)"
    assert yard.board(thread).labels == ["Review", "Replay", "Rules"]
    assert f"The standings are in <#{yard.channel.id}>" in yard.board(thread).text
    await yard.start("sales")
    own, other = await yard.records()
    assert (own["tournament"], own["round"], "tournament" in other) == (1, 1, False)


@pytest.mark.parametrize("game", ["blockade", "sales"])
@pytest.mark.parametrize("clock", ["1 minute", "5 minutes", "15 min + 10 s"])
async def test_with_no_first_move_in_3_minutes_a_player_loses_and_is_withdrawn(yard, game, clock):
    held, thread = await duel(yard, game=game, clock=clock)
    await yard.wait(175)
    assert (held.state, len(yard.public(thread))) == ("running", 1)
    await yard.wait(5)
    assert (held.round[0]["winners"], held.round[0]["forfeit"]) == (ids(yard.bob), True)
    assert (await yard.outcome())["reason"] == "void"
    assert "**bob** wins by forfeit. The game is not rated." in yard.board(thread).text
    assert "you are withdrawn" in yard.pings(yard.ann, thread)[0].text
    assert query(yard.path, "SELECT withdrawn FROM tournament_players") == [("absent",), (None,)]


async def test_the_others_wait_once_for_someone_who_never_turns_up(yard):
    held = await begin(yard, 5)
    await held.lose(yard.dan)
    await yard.wait(180)
    await held.play_out()
    later = [pairing["players"] for each in held.record["rounds"][1:] for pairing in each]
    assert later
    assert not any(str(yard.ann.id) in each for each in later)


async def test_the_second_seats_3_minutes_begin_with_its_turn(yard):
    held, thread = await duel(yard)
    await yard.wait(170)
    await type_out(yard, "1 e", "1 a1", channel=thread)
    await yard.wait(175)
    assert held.state == "running"
    await yard.wait(5)
    assert held.round[0]["winners"] == ids(yard.ann)


async def test_a_first_step_starts_the_real_clock_and_undoing_it_gains_no_time(yard):
    held, thread = await duel(yard)
    await yard.wait(170)
    await yard.tap(yard.ann, yard.board(thread), "East")
    await yard.wait(200)
    await yard.tap(yard.ann, yard.board(thread), "Undo step", "East", "Undo step")
    assert yard.board(thread).deadline == 170 + 300
    await yard.wait(100)
    assert held.round[0]["winners"] == ids(yard.bob)
    assert query(yard.path, "SELECT withdrawn FROM tournament_players") == [(None,), (None,)]


async def test_waiting_for_a_first_move_takes_nothing_from_a_whole_games_time(yard):
    _, thread = await duel(yard, clock="5 min + 5 s", game="sales")
    await yard.wait(170)
    await type_out(yard, LAID[0], channel=thread)
    await yard.wait(170)
    await type_out(yard, LAID[1], channel=thread)
    assert "**ann** 5:05 · **bob** 5:05" in yard.board(thread).text


async def test_one_who_resigns_at_once_forfeits_and_stays_in(yard):
    held = await begin(yard)
    thread = held.thread(held.pairing_of(yard.ann))
    assert "by forfeit" in (await yard.slash(yard.ann, "resign", thread)).text
    await resign(yard, yard.ann, thread)
    assert (held.pairing_of(yard.ann)["forfeit"], (await yard.outcome(0))["reason"]) == (
        True,
        "void",
    )
    assert query(yard.path, "SELECT count(*) FROM ratings") == [(0,)]
    await held.play_round()
    assert (len(held.record["rounds"]), held.pairing_of(yard.ann)["winners"]) == (2, None)


async def test_there_is_no_hint_take_back_or_calling_off(yard):
    held, thread = await duel(yard)
    await held.open(held.games[0])
    board = yard.board(thread)
    assert [label for label in board.labels if label.isascii()] == ["Rules"]
    stem = board.custom_id("East").removesuffix("move:e")
    for verb in ("hint", "takeback", "off", "offnow"):
        await yard.together(
            (yard.bob, board, f"{stem}{verb}:"), (yard.ann, board, f"{stem}{verb}:")
        )
    assert "no take-backs" in (await yard.slash(yard.bob, "move", thread, move="undo")).text
    assert (len(await yard.actions()), await yard.outcome()) == (4, None)
    assert query(yard.path, "SELECT assisted FROM matches") == [(0,)]


async def test_the_bot_claims_a_time_out_at_the_deadline(yard):
    held, thread = await duel(yard)
    await held.open(held.games[0])
    await yard.wait(295)
    assert "you lose the game" in yard.pings(yard.ann, thread)[0].text
    await yard.wait(5)
    assert (await yard.outcome())["reason"] == "timeout"
    assert (held.round[0]["winners"], "forfeit" in held.round[0]) == (ids(yard.bob), False)


@pytest.mark.parametrize(("clock", "runs_out"), [("1 hour", HOUR), ("1 day", DAY + 16 * HOUR)])
async def test_sleep_stops_only_clocks_of_a_day_or_more(yard, clock, runs_out):
    await yard.slash(yard.ann, "preferences", time_zone="UTC", sleep_from=0, sleep_until=8)
    held, thread = await duel(yard, clock=clock)
    assert yard.board(thread).deadline == runs_out
    await yard.wait(runs_out - 5)
    assert held.state == "running"
    await yard.wait(5)
    assert held.round[0]["winners"] == ids(yard.bob)


async def test_a_leagues_first_turn_is_told_by_dm_to_one_who_has_chosen_that(yard):
    await yard.slash(yard.ann, "preferences", notify="dm")
    _, thread = await duel(yard, clock="1 day")
    await yard.wait(120)
    assert ("is waiting for you" in yard.dms(yard.ann)[0].text, len(yard.public(thread))) == (
        True,
        1,
    )


async def test_with_a_days_clock_it_is_a_league_that_runs_for_weeks(yard):
    held = await begin(yard, 3, format="round-robin", clock="1 day")
    for _ in range(3):
        (pairing,) = held.games
        seats = await held.seats(pairing)
        for action in ("1 e a1", "2 w b1", "1 e c1", "2 w d1", "1 e e1", "2 w f1"):
            await yard.wait(23 * HOUR)
            await yard.slash(
                seats[int(action[0]) - 1], "move", held.thread(pairing), move=action[2:]
            )
        await yard.restart(down_for=2 * DAY)
        await resign(yard, max(seats, key=lambda each: each.id), held.thread(pairing))
    assert held.standings("place") == {"ann": 1, "bob": 2, "cat": 3}


async def test_if_both_players_are_gone_both_lose_and_their_next_opponent_goes_through(yard):
    held = await begin(yard, format="knockout", game="sales", moves="morra", entry=100)
    for pairing in (semi_finals := held.games):
        await type_out(yard, *LAID, channel=held.thread(pairing), players=await held.seats(pairing))
    assert "finger" in yard.dm(yard.ann).labels[0]
    await resign(yard, yard.cat, held.thread(semi_finals[1]))
    await yard.wait(300)
    assert [each["winners"] for each in held.record["rounds"][0]] == [[], ids(yard.bob)]
    assert [each["players"] for each in held.round] == [ids(yard.bob)]
    paid = {"bob": (1, 320), "cat": (3, 80), "ann": (4, 0), "dan": (4, 0)}
    assert held.standings("place", "paid") == paid


async def tie(yard, held, pairing):
    actions = record_of("With trail a start corner may be entered again")["actions"]
    await tap_on(
        yard, yard.board(held.thread(pairing)), *actions, players=await held.seats(pairing)
    )


async def with_trails(yard, count, format):
    """Which no option gives, but which is the short way to a tie."""
    held = await post(yard, crowd(yard, count), game="sales", format=format)
    query(yard.path, "UPDATE tournaments SET options = ?", '{"trail": true}')
    await yard.tap(yard.ann, held.message, "Start now")
    return held


async def test_a_tied_knockout_game_is_replayed_with_swapped_seats_and_then_goes_by_seed(yard):
    held = await with_trails(yard, 2, "knockout")
    first = held.games[0]
    await tie(yard, held, first)
    (second,) = held.games
    assert (second["channel"], await held.seats(second)) == (first["channel"], [yard.bob, yard.ann])
    await tie(yard, held, second)
    assert (held.round[0]["winners"], held.state) == (ids(yard.ann), "finished")


async def test_elsewhere_a_tie_is_half_a_point_each(yard):
    held = await with_trails(yard, 4, "swiss")
    await tie(yard, held, held.pairing_of(yard.ann))
    assert held.standings("points") == {"ann": 0.5, "cat": 0.5, "bob": 0, "dan": 0}
    assert "1. ann ½, 1. cat ½" in (await yard.slash(yard.ann, "tournament show")).description


async def test_a_thread_in_which_members_have_started_their_own_game_is_left_to_them(yard):
    held = await begin(yard, 3, format="round-robin", pause=30)
    thread = held.thread(held.games[0])
    await held.play_round()
    await yard.start("blockade", channel=thread)
    await yard.wait(30)
    assert held.games[0]["channel"] not in (None, str(thread.id))
