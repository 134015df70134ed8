"""What each level does with a turn."""

from contextlib import suppress
from random import Random

from bot.computer.blockade.race import Race
from bot.computer.blockade.search import Search
from bot.computer.blockade.shortlist import Turn
from bot.computer.blockade.terrain import Terrain, bits
from bot.computer.blockade.weights import WEIGHTS, Weights
from bot.computer.budget import OutOfTime, SearchBudget
from bot.games import Action, Direction, Square
from bot.games.actions import Move
from bot.games.blockade import Blockade
from bot.games.blockade.rules import TURN_LIMIT, other
from bot.games.levels import Level

_SLIPS = {Level.EASY: 1.0, Level.NORMAL: 0.2, Level.HARD: 0.0}
"""How often a level drops its bagball without looking ahead."""
_TURNS_AHEAD = {Level.NORMAL: 1, Level.HARD: TURN_LIMIT}
_STEPS_AHEAD = {Level.EASY: 1, Level.NORMAL: 6, Level.HARD: TURN_LIMIT}
"""Once the bagballs are gone."""


def choose_in_blockade(
    view: Blockade, seat: int, level: Level, budget: SearchBudget, weights: Weights = WEIGHTS
) -> tuple[Move, ...]:
    return as_moves(view, _thought_out(view, seat, level, budget, weights), budget.dice)


def as_moves(view: Blockade, turn: Turn, dice: Random) -> tuple[Move, ...]:
    """Where the turn has no landing, or no tile, it does as `easy` does."""
    seat, (landing, tile) = view.mover, turn
    moves: list[Move] = []
    if not view.bagball_due:
        step = _step(view, seat, landing, dice)
        moves, view, number = [step], view.play(Action(seat, step)), view.turn
        if view.outcome or view.turn != number:
            return (step,)
    return *moves, view.pitch.tile(tile) if tile else _in_their_way(view, seat, dice)


def _thought_out(
    view: Blockade, seat: int, level: Level, budget: SearchBudget, weights: Weights
) -> Turn:
    """As bits, where to land and where to drop the bagball. Either is 0 if it has no opinion."""
    if not view.balls_left[seat - 1]:
        race = Race(view, budget)
        with suppress(OutOfTime):
            race.deepen(_STEPS_AHEAD[level])
        return race.best, 0
    if budget.dice.random() < _SLIPS[level]:
        return 0, 0
    search = Search(view, budget, weights)
    with suppress(OutOfTime):
        search.deepen(_TURNS_AHEAD[level])
    return search.best


def _step(view: Blockade, seat: int, landing: int, dice: Random) -> Direction:
    """To the landing, or else along a shortest route."""
    pitch, clear = view.pitch, view.pitch.open_tiles(view.bagballs)

    def still_to_go(step: Direction) -> int:
        tile = view.steps[step]
        return -1 if pitch.bit(tile) == landing else len(pitch.route(tile, pitch.goal(seat), clear))

    return min(dice.sample(list(view.steps), len(view.steps)), key=still_to_go)


def _in_their_way(view: Blockade, seat: int, dice: Random) -> Square:
    """Somewhere on the opponent's route that spares its own, with no thought for what it costs."""
    pitch, terrain = view.pitch, Terrain(view.pitch)
    clear, legal = pitch.open_tiles(view.bagballs), view.legal(seat)
    own, theirs = (
        terrain.way(clear, pitch.bit(view.tokens[each - 1]), each - 1)
        for each in (seat, other(seat))
    )
    free = sum(pitch.bit(tile) for tile in legal if isinstance(tile, Square))
    harmless = free & ~own[2]
    tiles = harmless & theirs[1] or harmless or free
    return pitch.tile(dice.choice(list(bits(tiles))))
