"""Short games that the rules accept: random moves, and then resignations."""

from collections.abc import Iterator
from random import Random

from bot.games import Action, Ending, Game

FEWEST_ACTIONS, MOST_ACTIONS = 12, 36


def steps(game: Game, dice: Random) -> Iterator[Game]:
    """The game as it is given, and after each action up to its end."""
    length = dice.randint(FEWEST_ACTIONS, MOST_ACTIONS)
    yield game
    while not game.outcome:
        position = game.position
        if not (action := position.chance(dice)):
            seat = dice.choice(position.waiting)
            enough = len(game.actions) >= length
            action = Action(seat, Ending.RESIGN if enough else dice.choice(position.legal(seat)))
        game = game.play(action)
        yield game
