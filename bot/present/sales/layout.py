"""Where everything in the shop is, as a description and as a diagram."""

from itertools import groupby

from bot.games import Square
from bot.games.sales import Sales
from bot.present.presenter import Namer, text_grid
from bot.present.words import lines, listed, say, sentences, things


def described(view: Sales, name: Namer) -> str:
    floor = view.floor
    laid = (
        say(
            "Things laid by {name}: {squares}.",
            name=name(seat),
            squares=listed(sorted(at for at, owner in floor.things.items() if owner == seat)),
        )
        for seat in view.seats
    )
    return sentences(
        say("The shop runs from a1 at the top left to {last}.", last=view.shop.grid.last),
        *(_shopper(view, seat, name(seat)) for seat in view.seats),
        *laid,
        say("Trail: {runs}.", runs=_runs(sorted(floor.trail))) if floor.trail else "",
    )


def _shopper(view: Sales, seat: int, name: str) -> str:
    token, held = view.floor.tokens[seat - 1], things(view.floor.collected[seat - 1])
    if token is None:
        template = "{name} has gone, with {held}."
    elif view.floor.exit_open(seat):
        template = "{name} is on {token} with {held}; their exit is {exit}."
    else:
        template = "{name} is on {token} with {held}; their exit, {exit}, is still shut."
    return say(template, name=name, token=token, held=held, exit=view.shop.exit(seat))


def _runs(squares: list[Square]) -> str:
    """Neighbours down a column as ranges, since a trail can outgrow a description."""
    grouped = groupby(enumerate(squares), lambda pair: (pair[1].column, pair[1].row - pair[0]))
    runs = ([square for _, square in run] for _, run in grouped)
    return ", ".join(f"{run[0]}-{run[-1].row + 1}" if run[1:] else str(run[0]) for run in runs)


def diagram(view: Sales, name: Namer) -> str:
    floor = view.floor
    marks = dict.fromkeys(view.shop.starts, "+") | dict.fromkeys(floor.trail, "#")
    marks |= {square: "ABCD"[owner - 1] for square, owner in floor.things.items()}
    return lines(
        text_grid(view.shop.grid, marks, floor.tokens),
        say("Digits are tokens, A to D are the things of seats 1 to 4, + is an exit, # is trail."),
        *(_shopper(view, seat, name(seat)) for seat in view.seats),
    )
