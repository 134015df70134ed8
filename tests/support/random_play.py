"""Seeded random games of every kind."""

from itertools import product
from random import Random

from bot.games import Action, Ending, new_game
from bot.games.blockade.pitch import SIZES
from bot.games.sales.shop import MOVES

BLOCKADE = [
    ("blockade", {"long": long, "short": short, "bandages": index % 2 == 1})
    for index, (long, short) in enumerate(SIZES)
]
SALES = [
    (
        "sales",
        {
            "side": 8 + i % 9,
            "players": players,
            "moves": moves,
            "trail": trail,
            "return_home": home,
            "one_leg": i % 2 == 0,
        },
    )
    for i, ((players, home), moves, trail) in enumerate(
        product(((2, False), (2, True), (3, True), (4, True)), MOVES, (False, True))
    )
]
SET_UPS = BLOCKADE + SALES


def set_up_id(set_up):
    game, options = set_up
    return "-".join([game, *(k if v is True else str(v) for k, v in options.items() if v)])


def random_game(set_up, seed, drop_outs=0.0):
    """Yields the game at its start and after each action."""
    dice, game = Random(seed), new_game(*set_up)
    yield game
    while not game.outcome:
        position = game.position
        if dice.random() < drop_outs:
            action = Action(
                dice.choice(position.still_in), dice.choice([Ending.RESIGN, Ending.TIMEOUT])
            )
        elif not (action := position.chance(dice)):
            seat = dice.choice(position.waiting)
            action = Action(seat, dice.choice(position.legal(seat)))
        game = game.play(action)
        yield game
