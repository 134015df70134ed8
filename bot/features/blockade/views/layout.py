"""Where everything on the pitch is, in words."""

from itertools import groupby, pairwise

from bot.core.i18n import either, listed, phrase, say
from bot.core.words import COMPASS, bagballs, in_runs, sentences, tiles
from bot.features.boards.views.presenter import Namer
from bot.games import Direction, Square
from bot.games.blockade.rules import Blockade
from renderers import Choice

_HEADINGS: dict[tuple[int, int], Direction] = {Square(0, 0).toward(d): d for d in Direction}


def described(view: Blockade, name: Namer, choice: Choice | None) -> str:
    players = (
        say(
            "{name} is on {token}, {route} from their flag on {goal}, with {left}.",
            name=name(seat),
            token=view.tokens[seat - 1],
            route=tiles(view.route(seat)),
            goal=view.pitch.goal(seat),
            left=bagballs(view.balls_left[seat - 1]),
        )
        for seat in view.seats
    )
    return sentences(
        say("The pitch runs from a1 at the top left to {last}.", last=view.pitch.grid.last),
        *players,
        say("Bagballs: {tiles}.", tiles=listed(sorted(view.bagballs))),
        _free_tiles(view, choice) if choice else _steps(view),
    )


def _steps(view: Blockade) -> str:
    def told(step: Direction, tile: Square) -> str:
        if tile == view.pitch.goal(view.mover):
            template = phrase("{way} to {tile} and win")
        elif tile != view.tokens[view.mover - 1].toward(step):
            template = phrase("{way} to {tile} with a jump")
        else:
            template = phrase("{way} to {tile}")
        return say(template, way=say(COMPASS[step]), tile=tile)

    ways = (told(step, tile) for step, tile in view.steps.items())
    return say("Possible steps: {ways}.", ways=either(ways)) if view.waiting else ""


def ruled_out(view: Blockade, choice: Choice) -> set[Square]:
    """The empty tiles where the bagball may not go."""
    taken = (*view.tokens, *view.bagballs, *view.pitch.starts)
    return set(view.pitch.grid.squares()).difference(choice.cells, taken)


def _free_tiles(view: Blockade, choice: Choice) -> str:
    if barred := ruled_out(view, choice):
        return say("It may go on any empty tile but {tiles}.", tiles=in_runs(barred))
    return say("It may go on any empty tile.")


def routes(view: Blockade, name: Namer) -> list[str]:
    """The mover's first."""
    seats = sorted(view.seats, key=lambda seat: seat != view.mover)
    return [
        say("A shortest route for {name}: {legs}.", name=name(seat), legs=_legs(view, seat))
        for seat in seats
        if view.route(seat)
    ]


def _legs(view: Blockade, seat: int) -> str:
    walk = pairwise((view.tokens[seat - 1], *view.ways[seat - 1]))
    steps = (_HEADINGS[to.column - at.column, to.row - at.row] for at, to in walk)
    legs = ((way, len(list(run))) for way, run in groupby(steps))
    return listed((say("{steps} {way}", steps=n, way=say(COMPASS[way])) for way, n in legs), "unit")
