"""Each way that a game can end: what is stored, what the board says, and who is paid."""

from itertools import chain

import pytest

from bot.games.actions import parse_move
from tests.support.cases import record_of
from tests.support.hosted import host
from tests.support.moves import LAID, resign, tap_out

PERIOD = 300
"""The default clock, in seconds."""
AGREED = "Nobody wins: the players agreed to stop. Nobody pays."
TWO_TURNS = ("1 e", "1 a1", "2 w", "2 b1")


async def check_end(game, *, outcome, words, gains):
    assert (await game.record())["outcome"] == outcome
    for sentence in words:
        assert sentence in game.board.text
    assert "Call it off" not in game.board.labels
    assert await game.gains() == gains
    assert (await game.yard.audit()).held == 0


def ended(reason, *winners, **margin):
    return {"winners": list(winners), "reason": reason, **margin}


async def blockade(yard):
    """On the pitch that the rules' cases use."""
    return await host(yard, "blockade", size="10x7", stake=3, cap=300)


async def sales(yard, **options):
    return await host(yard, "sales", stake=5, **options)


async def claimed_by_bob(game):
    await game.yard.env.advance_time(PERIOD)
    (label,) = {"Claim win", "Claim and go on", "End the game"} & set(game.board.labels)
    await game.press(game.yard.bob, label)


async def claimed_by_the_bot(game):
    await game.yard.env.advance_time(2 * PERIOD - 1)
    assert (await game.record())["outcome"] is None
    await game.yard.env.advance_time(1)


async def called_off(game):
    for player in game.players:
        assert (await game.record())["outcome"] is None
        await game.press(player, "Call it off")


async def ann_resigns(game):
    await resign(game.yard, game.yard.ann)


either_claim = pytest.mark.parametrize("claim", [claimed_by_bob, claimed_by_the_bot])
ann_drops_out = pytest.mark.parametrize(
    ("drop_out", "reason", "said"),
    [
        (ann_resigns, "resign", "**ann** resigned."),
        (claimed_by_bob, "timeout", "**ann** ran out of time."),
        (claimed_by_the_bot, "timeout", "**ann** ran out of time."),
    ],
    ids=["resigned", "claimed_by_bob", "claimed_by_the_bot"],
)


@pytest.mark.parametrize(
    ("case", "winner", "margin", "words", "gains"),
    [
        (
            "A loser 1 tile from the goal",
            2,
            1,
            ["**bob** wins!", "**bob** reached the flag while **ann** was 1 tile away."],
            [-3, 3],
        ),
        (
            "Stepping toward an opponent who stands on your goal",
            1,
            5,
            ["**ann** wins!", "**bob** pays **ann** 5 tiles × 3 = 15 crowns."],
            [15, -15],
        ),
        (
            "A jump onto the goal",
            1,
            12,
            ["**ann** wins!", "**ann** reached the flag while **bob** was 12 tiles away."],
            [36, -36],
        ),
    ],
    ids=["by_a_step", "onto_the_opponent", "by_a_jump"],
)
async def test_blockade_ends_at_the_goal(yard, case, winner, margin, words, gains):
    game, actions = await blockade(yard), record_of(case)["actions"]
    await game.type(*actions[:-1])
    await game.tap(actions[-1])
    await check_end(game, outcome=ended("goal", winner, margin=margin), words=words, gains=gains)


async def test_blockade_ends_at_the_goal_when_both_run_for_it(yard):
    game = await blockade(yard)
    # Dropping all 30 bagballs goes past the buttons. It leaves ann 6 tiles to go, and bob 4.
    await game.skip_through(*record_of("At a third repetition the shorter")["actions"][:60])
    for player in game.players:
        await game.press(player, "Run for it")
    assert "the other token is in your way" in game.board.text
    await game.tap("1 e")
    await game.press(yard.ann, "Run for it")
    await check_end(
        game,
        outcome=ended("goal", 2, margin=1),
        words=["**bob** wins!", "**ann** pays **bob** 1 tile × 3 = 3 crowns."],
        gains=[-3, 3],
    )


async def test_blockade_ends_in_a_race_at_the_third_repetition(yard):
    game = await blockade(yard)
    actions = record_of("At a third repetition the shorter")["actions"]
    await game.skip_through(*actions[:60])  # the turns with a bagball go past the buttons
    await game.tap(*actions[60:])
    await check_end(
        game,
        outcome=ended("race", 2, margin=2),
        words=[
            "**bob** wins!",
            "The same position came three times, so the shorter route wins.",
            "**bob** was 2 tiles ahead.",
        ],
        gains=[-6, 6],
    )


async def test_blockade_ends_in_a_race_after_200_turns(yard):
    game, actions = await blockade(yard), record_of("After 200 turns")["actions"]
    await game.skip_through(*actions[:-2])  # only the last two turns are tapped
    await game.tap(*actions[-2:])
    await check_end(
        game,
        outcome=ended("race", 1, margin=3),
        words=[
            "**ann** wins!",
            "After 200 turns, the shorter route wins.",
            "The 3 tiles are a lead of 2, plus 1 because **ann** was next to move.",
        ],
        gains=[9, -9],
    )


@ann_drops_out
async def test_blockade_ends_in_a_forfeit(yard, drop_out, reason, said):
    game = await blockade(yard)
    await game.type(*TWO_TURNS)
    await drop_out(game)
    await check_end(
        game,
        outcome=ended(reason, 2, margin=4 + 2 * 14),
        words=["**bob** wins!", said, "**ann** pays **bob** 32 tiles × 3 = 96 crowns."],
        gains=[-96, 96],
    )


@ann_drops_out
async def test_blockade_is_void_after_an_early_drop_out(yard, drop_out, reason, said):
    game = await blockade(yard)
    await drop_out(game)
    assert (await game.record())["actions"] == [f"1 {reason}"]
    await check_end(
        game,
        outcome=ended("void", margin=0),
        words=[f"{said} Nobody wins: the game ended before both had moved. Nobody pays."],
        gains=[0, 0],
    )


async def test_blockade_is_void_when_called_off(yard):
    game = await blockade(yard)
    await game.type(*TWO_TURNS)
    await called_off(game)
    await check_end(
        game,
        outcome=ended("void", margin=0),
        words=[AGREED],
        gains=[0, 0],
    )


async def sales_played(yard, actions, **options):
    """Typed, but for the last move and its roll."""
    game = await sales(yard, **options)
    await game.type(*actions[:-2])
    await game.tap(*actions[-2:])
    return game


async def test_sales_ends_at_the_exit_and_the_leaver_wins(yard):
    record = record_of("With return_home a thing taken earlier")
    await check_end(
        await sales_played(yard, record["actions"], return_home=True),
        outcome=ended("exit", 1),
        words=[
            "**ann** wins!",
            "**ann** left the shop. Things collected: **ann** has 2 and **bob** has 0.",
            "**ann** takes 10 crowns from the pot.",
        ],
        gains=[5, -5],
    )


async def test_sales_ends_at_the_exit_and_the_leaver_loses(yard):
    await check_end(
        await sales_played(yard, record_of("One step to spare takes a token out")["actions"]),
        outcome=ended("exit", 2),
        words=[
            "**bob** wins!",
            "**ann** left the shop. Things collected: **ann** has 0 and **bob** has 1.",
            "**bob** takes 10 crowns from the pot.",
        ],
        gains=[-5, 5],
    )


async def test_sales_ends_at_the_exit_and_a_tie_goes_to_the_leaver(yard):
    await check_end(
        await sales_played(yard, record_of("A token that starts on its exit")["actions"]),
        outcome=ended("exit", 1),
        words=[
            "**ann** wins!",
            "**ann** has 0 and **bob** has 0. In a tie, the player who left wins.",
        ],
        gains=[5, -5],
    )


async def test_sales_ends_at_the_exit_with_a_shared_win_and_an_odd_crown(yard, monkeypatch):
    # With a stake the bot lays the things of three players, so its choices are set.
    anns, bobs, cats = "g8 f8 h2 h3", "b1 c1 h4 h5", "d1 e8 d8 e4"
    squares = iter(chain(*zip(anns.split(), bobs.split(), cats.split(), strict=True)))
    monkeypatch.setattr(yard.dice, "choice", lambda _: parse_move(next(squares)))
    game = await sales(yard, players=3)
    await game.tap("1 e", "roll 3", "2 w", "roll 4", "3 s", "roll 4", "1 w", "roll 4")
    await check_end(
        game,
        outcome=ended("exit", 2, 3),
        words=[
            "**bob** and **cat** share the win!",
            "**ann** has 3, **bob** has 4 and **cat** has 4.",
            "**bob** takes 8 crowns from the pot. **cat** takes 7 crowns from the pot.",
        ],
        gains=[-5, 3, 2],
    )


async def test_sales_ends_when_everyone_is_stuck(yard):
    record = record_of("With trail a start corner may be entered again")
    await check_end(
        await sales_played(yard, record["actions"], trail=True),
        outcome=ended("stuck", 1, 2),
        words=[
            "**ann** and **bob** share the win!",
            "Nobody could move. Things collected: **ann** has 0 and **bob** has 0.",
        ],
        gains=[0, 0],
    )


async def test_sales_ends_at_the_limit_of_200_moves_with_the_die(yard):
    game, actions = await sales(yard), record_of("With the die two players reach")["actions"]
    await game.skip_through(*actions[:-4])  # only the last two moves are tapped
    await game.tap(*actions[-4:])
    await check_end(
        game,
        outcome=ended("limit", 2),
        words=[
            "**bob** wins!",
            "The shop closed. Things collected: **ann** has 0 and **bob** has 1.",
        ],
        gains=[-5, 5],
    )


async def test_sales_ends_at_the_limit_of_300_rounds_of_morra(yard):
    game, actions = await sales(yard, moves="morra"), record_of("Morra reaches")["actions"]
    await game.skip_through(*actions[:-2])  # only the last round is tapped
    await tap_out(yard, actions[-2:], yard.dm)
    await check_end(
        game,
        outcome=ended("limit", 1, 2),
        words=["Round 300:", "**ann** and **bob** share the win!", "The shop closed"],
        gains=[0, 0],
    )


@ann_drops_out
async def test_sales_ends_when_one_of_two_drops_out(yard, drop_out, reason, said):
    game = await sales(yard)
    await game.type(*LAID, "1 e", "roll 3", "2 n", "roll 1")  # ann leads by a thing
    await drop_out(game)
    await check_end(
        game,
        outcome=ended(reason, 2),
        words=["**bob** wins!", said, "**bob** takes 10 crowns from the pot."],
        gains=[-5, 5],
    )


@either_claim
async def test_sales_ends_when_one_hand_of_two_is_late(yard, claim):
    game = await sales(yard, moves="morra")
    await game.type(*LAID, "2 3/7")
    await claim(game)
    await check_end(
        game,
        outcome=ended("timeout", 2),
        words=["**bob** wins!", "**ann** ran out of time."],
        gains=[-5, 5],
    )


@pytest.mark.parametrize("stake", [0, 5])
async def test_sales_ends_when_a_foot_is_put_down(yard, stake):
    game = await host(yard, "sales", one_leg=True, stake=stake)
    await game.type(*LAID)
    answer = await game.press(yard.bob, "Put my foot down")
    await yard.tap(yard.bob, answer, "Resign")
    await check_end(
        game,
        outcome=ended("resign", 1),
        words=["**ann** wins!", "**bob** resigned."],
        gains=[stake, -stake],
    )


async def test_sales_ends_with_the_last_of_three_standing(yard):
    game = await sales(yard, players=3)
    await claimed_by_bob(game)
    assert "**ann** ran out of time. The others go on." in game.board.text
    await resign(yard, yard.bob)
    await check_end(
        game,
        outcome=ended("resign", 3),
        words=[
            "**cat** wins!",
            "**ann** ran out of time.",
            "**bob** resigned.",
            "**cat** takes 15 crowns from the pot.",
        ],
        gains=[-5, -5, 10],
    )


async def test_sales_ends_with_the_last_of_four_standing(yard):
    game = await sales(yard, players=4, moves="quick-morra")
    await resign(yard, yard.cat)
    await game.type("2 3/7")
    await claimed_by_bob(game)
    await check_end(
        game,
        outcome=ended("timeout", 2),
        words=[
            "**bob** wins!",
            "**ann** and **dan** ran out of time.",
            "**bob** takes 20 crowns from the pot.",
        ],
        gains=[-5, 15, -5, -5],
    )


@pytest.mark.parametrize("players", [2, 4])
async def test_sales_is_void_when_called_off(yard, players):
    game = await sales(yard, players=players)
    await called_off(game)
    await check_end(
        game,
        outcome=ended("void"),
        words=[AGREED],
        gains=[0] * players,
    )


@ann_drops_out
async def test_sales_is_void_after_a_drop_out_in_set_up(yard, drop_out, reason, said):
    game = await sales(yard)
    await game.type(*LAID[:-2])
    await drop_out(game)
    assert (await game.record())["actions"][-1] == f"1 {reason}"
    await check_end(
        game,
        outcome=ended("void"),
        words=[f"{said} Nobody wins: the game ended before all the things were laid."],
        gains=[0, 0],
    )


async def test_sales_is_void_when_every_hand_is_late(yard):
    game = await sales(yard, moves="morra")
    await game.type(*LAID)
    await claimed_by_the_bot(game)
    await check_end(
        game, outcome=ended("void"), words=["Nobody wins: everyone ran out of time."], gains=[0, 0]
    )
