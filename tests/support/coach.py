"""Games with a planted mistake, and the day's puzzle."""

import json
from itertools import cycle, takewhile

from bot.computer.blockade.exact import best_play
from bot.core.calendar import day_of
from bot.features.boards.views.private import PrivateTap
from bot.features.puzzles.model import FIRST_DAY, Try, shipped
from bot.games import Action, replay
from bot.games.actions import parse_moves
from tests.support.buttons import presses
from tests.support.moves import tap_on, type_out

_EDGES = iter([*(f"{column}{row}" for row in (1, 9) for column in "abcdefghijklmn"), "a2", "n2"])
_ON_THE_SPOT = zip(cycle(("1 n", "2 s", "1 s", "2 n")), _EDGES)
THROWN_RACE = [
    *(action for step, tile in _ON_THE_SPOT for action in (step, f"{step[0]} {tile}")),
    *["1 e", "2 w"] * 9,
    *["1 n", "2 n"],
]
"""Both waste every bagball. In turn 49 seat 1 turns away from the flag, and seat 2 wins."""

WALKED_OUT = [
    *("1 b1", "2 b8", "1 f8", "2 c8", "1 b2", "2 d8", "1 g8", "2 a7"),
    *("1 e", "roll 6", "2 w", "roll 2"),
    *("1 e", "roll 1", "2 n", "roll 1"),
    *("1 s", "roll 6", "2 n", "roll 1"),
    *("1 s", "roll 1", "2 n", "roll 1"),
    *("1 s", "roll 1"),
]
"""In turn 17 seat 1 leaves with nothing, where any roll to the west might have taken things."""

LUCKY = [
    *("1 b7", "2 b2", "1 c6", "2 c3", "1 d5", "2 d4", "1 b6", "2 c2"),
    *("1 e", "roll 6", "2 w", "roll 1"),
    *("1 e", "roll 1", "2 n", "roll 1"),
    *("1 s", "roll 6", "2 w", "roll 1"),
    *("1 s", "roll 2"),
]


def rolls_in(actions):
    return [int(each.split()[1]) for each in actions if each.startswith("roll")]


async def play_through(yard, game, actions):
    """Between ann and bob. Returns the last board."""
    board = await yard.start(game)
    yard.dice.rolls += rolls_in(actions)
    await type_out(yard, *(each for each in actions if "roll" not in each))
    return yard.now(board)


def todays_puzzle(yard):
    with yard.env._bot_scope():
        day = day_of(yard.core.clock())
    return json.loads(shipped()[(day - FIRST_DAY) % len(shipped())])


def turns_of(position, begun=()):
    """Every legal turn, as its actions."""
    seat = position.mover
    for move in position.legal(seat):
        after, turn = position.play(Action(seat, move)), (*begun, f"{seat} {move}")
        yield from turns_of(after, turn) if after.can_undo(seat) else [list(turn)]


def losing_turn(puzzle):
    return next(
        turn for turn in turns_of(replay(puzzle).position) if turn not in puzzle["solutions"]
    )


async def play_turn(yard, member, board, turn):
    return await tap_on(yard, board, *turn, players=(member, member))


async def solve(yard, member, board, first=None):
    """Today's, beginning with that solution. Returns the last screen."""
    await play_turn(yard, member, board, first or todays_puzzle(yard)["solutions"][0])
    while "keeps your win" in yard.now(board).text:
        state = PrivateTap.read(presses(yard.now(board))[0][1]).state
        day, _, moves = state.partition("/")
        tried = Try(int(day), parse_moves(moves))
        turn = takewhile(lambda each, seat=tried.seat: each.seat == seat, best_play(tried.position))
        await play_turn(yard, member, board, map(str, turn))
    return yard.now(board)
