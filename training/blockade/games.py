"""The start of a game of self-play, and a budget that is the same on every machine."""

from itertools import count
from random import Random

from bot.computer.budget import SearchBudget
from bot.computer.judging import Moves
from bot.games import Action
from bot.games.blockade import Blockade
from bot.games.blockade.pitch import SIZES


def start(dice: Random) -> Blockade:
    """Half are on the default pitch, and the rest on any."""
    if dice.random() < 0.5:
        return Blockade.start({})
    long, short = dice.choice(SIZES)
    return Blockade.start({"long": long, "short": short, "bandages": dice.random() < 0.3})


def counted(dice: Random, positions: int) -> SearchBudget:
    return SearchBudget(dice, positions, count().__next__)


def after(view: Blockade, moves: Moves) -> Blockade:
    for move in moves:
        view = view.play(Action(view.mover, move))
    return view


def after_random_turn(view: Blockade, dice: Random) -> Blockade:
    turn = view.turn
    while view.turn == turn and not view.outcome:
        view = after(view, (dice.choice(view.legal(view.mover)),))
    return view
