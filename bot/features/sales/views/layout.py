"""Where everything in the shop is, as a description and as a diagram."""

from bot.core.i18n import listed, phrase, say
from bot.core.words import COMPASS, clauses, in_runs, lines, sentences, things
from bot.features.boards.views.presenter import Namer, text_grid
from bot.games.sales import Sales
from bot.games.sales.floor import Dash, Floor
from bot.games.sales.rules import Due

_HIGHEST_ROLL = 6


def is_open(view: Sales, seat: int) -> bool:
    """While things are being laid, an exit is not open for want of any to take."""
    return view.floor.exit_open(seat) and not (view.shop.return_home and view.due is Due.THING)


def described(view: Sales, name: Namer) -> str:
    floor = view.floor

    def laid(seat: int) -> str:
        left = sorted(at for at, owner in floor.things.items() if owner == seat)
        return say("They laid {squares}.", squares=listed(left, "unit")) if left else ""

    return sentences(
        say("The shop runs from a1 at the top left to {last}.", last=view.shop.grid.last),
        *(sentences(_shopper(view, seat, name(seat)), laid(seat)) for seat in view.seats),
        _trail(floor) if floor.trail else "",
    )


def _trail(floor: Floor) -> str:
    bare = (square for square in floor.shop.grid.squares() if square not in floor.trail)
    return min(
        say("Trail: {runs}.", runs=in_runs(floor.trail)),
        say("Trail: all but {runs}.", runs=in_runs(bare)),
        key=len,
    )


def ways(view: Sales) -> str:
    """What lies each way that the mover may go, and how many squares off."""
    if view.due is not Due.DIRECTION or view.outcome:
        return ""
    steps = view.reveal.hands[view.mover].fingers if view.reveal else _HIGHEST_ROLL
    dashes = (view.floor.dash(view.mover, d, steps)[1] for d in view.floor.directions(view.mover))
    return say("Ways: {ways}.", ways=clauses(_way(dash) for dash in dashes))


def _way(dash: Dash) -> str:
    entered = len(dash.path) - 1
    met = [
        (step, say("collects on step {step}", step=step))
        for step in (dash.path.index(square, 1) for square, _ in dash.collected)
    ]
    if dash.bounce:
        met.append((dash.path.index(dash.bounce), say("bounces at {square}", square=dash.bounce)))
    if dash.left_by:
        met.append((entered, say("leaves on step {step}", step=entered + 1)))
    elif entered < dash.steps:
        met.append((entered, say("stops after step {step}", step=entered)))
    told = (
        listed((words for _, words in sorted(met, key=lambda each: each[0])), "unit") if met else ""
    )
    return say("{way} {meets}", way=say(COMPASS[dash.heading]), meets=told or say("is clear"))


def _shopper(view: Sales, seat: int, name: str) -> str:
    token, held = view.floor.tokens[seat - 1], things(view.floor.collected[seat - 1])
    if seat in view.dropped:
        template = phrase("{name} dropped out with {held}.")
    elif token is None:
        template = phrase("{name} has left with {held}.")
    elif is_open(view, seat):
        template = phrase("{name} is on {token} with {held}; their exit is {exit}.")
    else:
        template = phrase("{name} is on {token} with {held}; their exit, {exit}, is shut.")
    return say(template, name=name, token=token, held=held, exit=view.shop.exit(seat))


def diagram(view: Sales, name: Namer) -> str:
    floor = view.floor
    marks = dict.fromkeys(view.shop.starts, "+") | dict.fromkeys(floor.trail, "#")
    marks |= {square: "ABCD"[owner - 1] for square, owner in floor.things.items()}
    return lines(
        text_grid(view.shop.grid, marks, floor.tokens),
        say("Digits are tokens, A to D are the things of seats 1 to 4, + is an exit, # is trail."),
        *(_shopper(view, seat, name(seat)) for seat in view.seats),
    )
