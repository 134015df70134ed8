"""A whole game through the bot for every pair of values of every two options."""

from itertools import combinations, product
from random import Random

import pytest
from allpairspy import AllPairs

from bot.games import replay
from tests.support.hosted import host
from tests.support.moves import tap_out
from tests.support.purposeful import short_race, short_spree

pytestmark = pytest.mark.slow

SECONDS = {
    "5 min + 5 s": 300,
    "15 min + 10 s": 900,
    "1 minute": 60,
    "5 minutes": 300,
    "1 hour": 3600,
    "1 day": 86400,
    "3 days": 259200,
}
NAMES = ("ann", "bob", "cat", "dan")
YES_NO = (True, False)
DEFAULT_CAP = 30

# AllPairs fills the places that are left over with an option's last value, so that is the quickest
# to play, or for `stake` the one that tests most.
BLOCKADE = {
    "size": [f"{a}x{b}" for a, b in product((10, 12, 14, 16), (7, 9, 11)) if a > b],
    "clock": list(SECONDS),
    "cap": (1, 300, None),  # `None` leaves it out
    "bandages": YES_NO,
    "stake": (0, 3),
    "named": YES_NO,
}
SALES = {
    "side": range(8, 17),
    "clock": list(SECONDS),
    "players": (4, 3, 2),
    "moves": ("morra", "quick-morra", "dice"),
    "trail": YES_NO,
    "return_home": YES_NO,
    "one_leg": YES_NO,
    "stake": (0, 7),
    "named": YES_NO,
}


def covering(options):
    rows = AllPairs([list(values) for values in options.values()])
    return [dict(zip(options, row, strict=True)) for row in rows]


BLOCKADE_GAMES, SALES_GAMES = covering(BLOCKADE), covering(SALES)


def label(asked):
    words = (name if value is True else f"{name}:{value}" for name, value in asked.items() if value)
    return ",".join(words).replace(" ", "-")


@pytest.mark.parametrize(
    ("options", "games"),
    [(BLOCKADE, BLOCKADE_GAMES), (SALES, SALES_GAMES)],
    ids=["blockade", "sales"],
)
def test_the_games_cover_every_pair(options, games):
    for one, other in combinations(options, 2):
        played = {(asked[one], asked[other]) for asked in games}
        assert played == set(product(options[one], options[other])), (one, other)


@pytest.mark.parametrize(("command", "options"), [("blockade", BLOCKADE), ("sales", SALES)])
async def test_no_option_or_choice_of_a_command_is_left_out(yard, command, options):
    # The level has no bearing on a game between people. `test_computer_games.py` plays each.
    offered = [p for p in yard.env.bot.tree.get_command(command).parameters if p.name != "level"]
    assert {"named" if each.name == "opponent" else each.name for each in offered} == set(options)
    for each in offered:
        if each.choices:
            assert {choice.value for choice in each.choices} == set(options[each.name])


@pytest.mark.parametrize("asked", BLOCKADE_GAMES, ids=label)
async def test_a_whole_game_of_blockade(yard, asked):
    stake, cap = asked["stake"], asked["cap"] or DEFAULT_CAP
    game = await started(yard, "blockade", asked, held=stake * cap)

    actions = short_race(replay(await game.record()).position, Random(label(asked)))
    first_turn, turns, last_step = actions[:2], actions[2:-1], actions[-1]
    await game.tap(*first_turn)
    for step, bagball in zip(turns[::2], turns[1::2], strict=True):
        player = game.players[int(step[0]) - 1]
        await yard.slash(player, "move", game.channel, move=f"{step[2:]} {bagball[2:]}")
    await game.tap(last_step)

    record = await finished(game, asked)
    long, short = map(int, asked["size"].split("x"))
    assert record["options"] == {"long": long, "short": short, "bandages": asked["bandages"]}
    assert (record["cap"], record["actions"]) == (cap, actions)
    outcome = record["outcome"]
    assert outcome["reason"] == "goal"
    paid = stake * min(outcome["margin"], cap)
    assert await game.gains() == [paid if s in outcome["winners"] else -paid for s in (1, 2)]


@pytest.mark.parametrize("asked", SALES_GAMES, ids=label)
async def test_a_whole_game_of_season_sales(yard, asked):
    stake, seats, dice = asked["stake"], range(1, asked["players"] + 1), Random(label(asked))
    game = await started(yard, "sales", asked, held=stake)
    if not stake or len(seats) == 2:  # or else the bot has laid the things
        await game.type("1 d4")
        # Bob, whose turn it is, goes last, so that the board changes only once.
        for player in (*game.players[2:], yard.ann, yard.bob):
            await game.press(player, "Scatter the rest")

    laid = await game.record()
    assert len(laid["actions"]) == len(seats) * (asked["side"] // 2)
    actions = short_spree(replay(laid).position, dice)
    if asked["moves"] == "dice":
        await game.tap(*actions[:-2])
        await game.type(*actions[-2:])
    else:
        for hand in actions[: len(seats)]:
            await dice.choice(WAYS_TO_THROW)(game, game.players[int(hand[0]) - 1], hand)
        await game.type(*actions[len(seats) : -1])
        await game.tap(actions[-1])

    record = await finished(game, asked)
    options = {name: asked[name] for name in ("side", "players", "moves", "trail", "one_leg")}
    assert record["options"] == {**options, "return_home": asked["return_home"] or len(seats) > 2}
    assert record["actions"] == laid["actions"] + actions
    assert record["outcome"]["reason"] == "exit"
    winners = record["outcome"]["winners"]
    share, odd = divmod(stake * len(seats), len(winners))
    taken = dict.fromkeys(winners, share) | {min(winners): share + odd}
    assert await game.gains() == [taken.get(seat, 0) - stake for seat in seats]


async def tap_in_the_dm(game, player, hand):
    await tap_out(game.yard, [hand], game.yard.dm, game.players)


async def tap_on_a_prompt(game, player, hand):
    prompt = await game.press(player, "Throw here")
    await tap_out(game.yard, [hand], lambda _: prompt, game.players)


async def type_in_the_dm(game, player, hand):
    await game.yard.type_dm(player, hand[2:])


WAYS_TO_THROW = (tap_in_the_dm, tap_on_a_prompt, type_in_the_dm)


async def started(yard, command, asked, held):
    """The game, once the options that no record shows are seen to have taken effect."""
    game = await host(yard, command, **{k: v for k, v in asked.items() if v is not None})
    seconds = SECONDS[asked["clock"]]
    told = (
        f"{seconds // 60} minutes for the whole"
        if "+" in asked["clock"]
        else f"turn has {asked['clock']}."
    )
    assert told in game.challenge.text
    assert f"ime runs out <t:{game.now() + seconds}:R>" in game.board.text
    assert len(yard.channel.threads) == (seconds >= SECONDS["1 day"])
    assert (yard.bob.id in game.challenge.pinged) == asked["named"]
    assert ("Put my foot down" in game.board.labels) == asked.get("one_leg", False)
    assert await game.gains() == [-held] * len(game.players)
    return game


async def finished(game, asked):
    """The record, once what holds at the end of either game is checked."""
    record = await game.record()
    assert record["players"] == [str(player.id) for player in game.players]
    assert record["stake"] == asked["stake"]
    assert replay(record).outcome.to_json() == record["outcome"]
    (verdict,) = [line for line in game.board.text.splitlines() if line.startswith("🏆")]
    crowned = [seat for seat, name in enumerate(NAMES, 1) if f"**{name}**" in verdict]
    assert crowned == record["outcome"]["winners"]
    assert (await game.yard.audit()).held == 0
    return record
