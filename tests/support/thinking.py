"""The computer with a clock that counts its looks, so that no result is a matter of speed."""

from itertools import count
from random import Random

from bot.computer.budget import SearchBudget
from bot.features.boards.views.game_spec import choose
from bot.games import Action
from bot.games.levels import Level

EASY, NORMAL, HARD = Level


def budget(looks, seed=0):
    return SearchBudget(Random(seed), looks, count().__next__)


def chosen(position, level=HARD, looks=2000, seed=0):
    """For the first waiting seat."""
    seat = position.waiting[0]
    return choose(position.view(seat), seat, level, budget(looks, seed))


def computer(level, looks):
    return lambda view, seat, dice: choose(view, seat, level, budget(looks, dice.random()))


def played_out(position, players, seed=0):
    """`players` are by seat. Yields each position."""
    dice = Random(seed)
    while not position.outcome:
        if roll := position.chance(dice):
            position = position.play(roll)
        else:
            seat = position.waiting[0]
            for move in players[seat - 1](position.view(seat), seat, dice):
                position = position.play(Action(seat, move))
        yield position


def wins(start, player, rival, games):
    """With the seats alternated."""
    won = 0
    for seed in range(games):
        seat = seed % 2 + 1
        *_, end = played_out(start, (player, rival) if seat == 1 else (rival, player), seed)
        won += end.outcome.winners == (seat,)
    return won
