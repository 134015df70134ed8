"""The players that the computer's Blockade is measured against. They share none of its code."""

from collections.abc import Iterator
from random import Random

from bot.games import Action, Direction, Square
from bot.games.actions import Move
from bot.games.blockade import Blockade
from bot.games.blockade.rules import other

WIN = 1000


def greedy(view: Blockade, seat: int, dice: Random) -> tuple[Move, ...]:
    """A step along a shortest route, then the bagball that most adds to its lead."""
    if not view.bagball_due:
        return (_onward(view, seat, dice),)
    return (max(_shuffled(view, seat, dice), key=lambda tile: _lead_after(view, seat, tile)),)


def runner(view: Blockade, seat: int, dice: Random) -> tuple[Move, ...]:
    """A first-timer: it heads for its flag, and drops each bagball on the other's dots."""
    if not view.bagball_due:
        return (_onward(view, seat, dice),)
    theirs, own = view.ways[other(seat) - 1], view.ways[seat - 1]
    return (min(_shuffled(view, seat, dice), key=lambda tile: (tile not in theirs, tile in own)),)


def waller(view: Blockade, seat: int, dice: Random) -> tuple[Move, ...]:
    """As greedy, but of equal tiles it takes one just ahead of the other, and beside bagballs."""
    if not view.bagball_due:
        return (_onward(view, seat, dice),)
    theirs = view.ways[other(seat) - 1]

    def merit(tile: Square) -> tuple[int, bool, bool, int]:
        around = (Square(tile.column + c, tile.row + r) for c in (-1, 0, 1) for r in (-1, 0, 1))
        joins = any(each in view.bagballs for each in around)
        ahead = -theirs.index(tile) if tile in theirs else 0
        return _lead_after(view, seat, tile), tile in theirs, joins, ahead

    return (max(_shuffled(view, seat, dice), key=merit),)


def two_ply(view: Blockade, seat: int, dice: Random) -> tuple[Move, ...]:
    """Every step and every tile, each against the reply that most cuts its lead."""
    best, choice = -WIN - 1, tuple[Move, ...]()
    for moves, after in _turns(view, seat, dice):
        worst = WIN
        for lead in _leads_after_replies(after, seat):
            if (worst := min(worst, lead)) <= best:
                break
        if worst > best:
            best, choice = worst, moves
    return choice


def _turns(view: Blockade, seat: int, dice: Random) -> Iterator[tuple[tuple[Move, ...], Blockade]]:
    steps = sorted(_steps(view, dice), key=lambda step: _route_from(view, seat, view.steps[step]))
    for step in [()] if view.bagball_due else [(step,) for step in steps]:
        stepped = view.play(Action(seat, step[0])) if step else view
        if stepped.outcome or stepped.turn != view.turn:
            yield step, stepped
            continue
        for tile in _shuffled(stepped, seat, dice):
            yield (*step, tile), stepped.play(Action(seat, tile))


def _leads_after_replies(view: Blockade, seat: int) -> Iterator[int]:
    if view.outcome:
        yield WIN if seat in view.outcome.winners else -WIN
        return
    rival, pitch = other(seat), view.pitch
    clear, token, goal = pitch.open_tiles(view.bagballs), view.tokens[seat - 1], pitch.goal(seat)
    landings = {_route_from(view, rival, at): at for at in view.steps.values()}
    for route, at in sorted(landings.items()) or [(view.route(rival), view.tokens[rival - 1])]:
        yield route - view.route(seat) if route else -WIN
        # Only a bagball on one of its shortest routes can lengthen that.
        for tile in view.ways[seat - 1] if view.balls_left[rival - 1] else ():
            if tile != at and tile not in pitch.starts:
                left = clear & ~pitch.bit(tile)
                if len(own := pitch.route(token, goal, left)) > view.route(seat) and (
                    theirs := pitch.route(at, pitch.goal(rival), left)
                ):
                    yield len(theirs) - len(own)


def _onward(view: Blockade, seat: int, dice: Random) -> Direction:
    return min(_steps(view, dice), key=lambda step: _route_from(view, seat, view.steps[step]))


def _steps(view: Blockade, dice: Random) -> list[Direction]:
    return dice.sample(list(view.steps), len(view.steps))


def _route_from(view: Blockade, seat: int, tile: Square) -> int:
    pitch = view.pitch
    return len(pitch.route(tile, pitch.goal(seat), pitch.open_tiles(view.bagballs)))


def _lead_after(view: Blockade, seat: int, tile: Square) -> int:
    pitch, clear = view.pitch, view.pitch.open_tiles([*view.bagballs, tile])
    own, theirs = (
        len(pitch.route(view.tokens[each - 1], pitch.goal(each), clear))
        if tile in view.ways[each - 1]
        else view.route(each)
        for each in (seat, other(seat))
    )
    return theirs - own


def _shuffled(view: Blockade, seat: int, dice: Random) -> list[Square]:
    """So that ties fall at random."""
    tiles = [tile for tile in view.legal(seat) if isinstance(tile, Square)]
    dice.shuffle(tiles)
    return tiles
