"""The shop as a scene."""

from bot.games import Ending
from bot.games.sales import Sales
from bot.games.sales.floor import Dash as Move
from bot.games.sales.morra import Reveal
from bot.games.sales.rules import Due
from bot.games.squares import column_name
from bot.present.sales import ending, layout
from bot.present.table import Table
from bot.present.words import COMPASS, say, squares
from renderers import Arrow, Card, Choice, Dash, Die, Exit, Piece, SalesScene, ShownHand, named

_CAPTIONS = {
    Due.THING: "{name}, lay a thing",
    Due.HANDS: "Round {round}: throw your hands",
    Due.DIRECTION: "{name}, choose a direction",
    Due.ROLL: "{name} rolls the die",
}


def shop_scene(
    view: Sales,
    table: Table,
    cards: tuple[Card, ...],
    badge: tuple[str, str] | None,
    choice: Choice | None,
) -> SalesScene:
    floor = view.floor
    rolled = view.dashes[-1] if view.dashes and not (view.shop.morra or table.drop_outs) else None
    return SalesScene(
        cards=cards,
        tokens=tuple(Piece(seat, at) for seat, at in enumerate(floor.tokens, 1) if at),
        caption=ending.caption(view.outcome, table) if view.outcome else _caption(view, choice),
        badge=badge,
        motto=say("on one leg") if view.shop.one_leg else "",
        arrows=_arrows(view),
        choice=choice,
        side=view.shop.side,
        exits=tuple(
            Exit(seat=seat, cell=view.shop.exit(seat), open=layout.is_open(view, seat))
            for seat in view.still_in
        ),
        things=tuple(Piece(seat, at) for at, seat in floor.things.items()),
        last_thing=view.last_laid,
        trail=tuple(Piece(seat, at) for at, seat in floor.trail.items()),
        dashes=tuple(
            Dash(
                seat=dash.seat,
                path=dash.path,
                bounce=dash.bounce,
                collected=tuple(Piece(owner, at) for at, owner in dash.collected),
                left_by=dash.left_by.value if dash.left_by else None,
            )
            for dash in view.dashes
        ),
        die=Die(seat=rolled.seat, pips=rolled.steps) if rolled else None,
        hands=_hands(view.reveal) if view.reveal else (),
        note=_note(view, table),
    )


def _caption(view: Sales, choice: Choice | None) -> str:
    name = named(view.mover)
    if choice and choice.column is not None:
        return say(
            "{name}, lay it in column {column}", name=name, column=column_name(choice.column)
        )
    if view.due is Due.DIRECTION and view.reveal:
        far = squares(view.reveal.hands[view.mover].fingers)
        return say("{name}, move {far}: which way?", name=name, far=far)
    return say(_CAPTIONS[view.due], name=name, round=view.round)


def _note(view: Sales, table: Table) -> str:
    if view.outcome and view.outcome.void:
        return ""
    if table.drop_outs and (seat := table.drop_outs[-1].seat):
        resigned = table.drop_outs[-1].move is Ending.RESIGN
        return say("{name} resigned" if resigned else "{name} ran out of time", name=named(seat))
    if view.outcome and view.outcome.reason != "exit":
        return say("Nobody can move" if view.outcome.reason == "stuck" else "The shop has closed")
    if view.reveal:
        return _round(view, view.reveal)
    if view.dashes:
        return _roll(view.dashes[-1])
    if at := view.last_laid:
        return say("{name} laid a thing on {at}", name=named(view.floor.things[at]), at=at)
    if view.due is Due.THING:
        return say("Lay your things where they are hard to reach")
    return say("Collect the tags that are not in your own colour")


def _round(view: Sales, reveal: Reveal) -> str:
    if view.outcome:
        template = "Round {round}: total {total} · {name} left the shop"
    elif reveal.best:
        template = "Round {round}: total {total}"
    else:
        template = "Round {round}: total {total} · nobody guessed it"
    return say(template, round=reveal.round, total=reveal.total, name=named(view.mover))


def _roll(dash: Move) -> str:
    parts = [
        say(
            "{name} rolled {steps} {way}",
            name=named(dash.seat),
            steps=dash.steps,
            way=COMPASS[dash.heading],
        ),
        say("bounced") if dash.bounce else "",
        say("stopped short") if len(dash.path) <= dash.steps and not dash.left_by else "",
        say("took {count}", count=len(dash.collected)) if dash.collected else "",
        say("left the shop") if dash.left_by else "",
    ]
    return " · ".join(part for part in parts if part)


def _arrows(view: Sales) -> tuple[Arrow, ...]:
    if view.outcome or view.due not in (Due.DIRECTION, Due.ROLL):
        return ()
    seat, token = view.mover, view.floor.token(view.mover)
    ahead = {d: token.toward(d) for d in view.floor.directions(seat) if view.heading in (None, d)}
    return tuple(
        Arrow(seat=seat, cell=cell if view.shop.grid.holds(cell) else token, heading=d.value)
        for d, cell in ahead.items()
    )


def _hands(reveal: Reveal) -> tuple[ShownHand, ...]:
    return tuple(
        ShownHand(
            seat=seat,
            fingers=hand.fingers,
            label=say("guessed {guess}", guess=hand.guess),
            moves=seat in reveal.best,
        )
        for seat, hand in reveal.hands.items()
    )
