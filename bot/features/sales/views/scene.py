"""The shop as a scene."""

from bot.core.i18n import phrase, say
from bot.core.words import COMPASS
from bot.features.boards.views.match_view import MatchView
from bot.features.sales.views import ending, layout, story
from bot.games import Ending
from bot.games.sales import Sales
from bot.games.sales.floor import Dash as Move
from bot.games.sales.morra import Reveal
from bot.games.sales.rules import Due
from bot.games.squares import column_name
from renderers import Arrow, Card, Choice, Dash, Die, Exit, Piece, SalesScene, ShownHand, named

_CAPTIONS = {
    Due.THING: phrase("{name}, lay a thing"),
    Due.HANDS: phrase("Round {round}: throw your hands"),
    Due.DIRECTION: phrase("{name}, choose a direction"),
    Due.ROLL: phrase("{name} rolls the die"),
}
# A digit would be taken for a seat.
_IN_WORDS = {2: phrase("two"), 3: phrase("three"), 4: phrase("four")}


def shop_scene(
    view: Sales,
    match: MatchView,
    cards: tuple[Card, ...],
    badge: tuple[str, str] | None,
    choice: Choice | None,
) -> SalesScene:
    floor, outcome = view.floor, view.outcome
    # A throw stays on show only while the note is about it.
    thrown = not match.drop_outs and (not outcome or outcome.reason == "exit")
    rolled = view.dashes[-1] if thrown and view.dashes and not view.shop.morra else None
    return SalesScene(
        cards=cards,
        tokens=tuple(Piece(seat, at) for seat, at in enumerate(floor.tokens, 1) if at),
        caption=ending.caption(outcome, match) if outcome else _caption(view, choice),
        badge=badge,
        motto=say("on one leg") if view.shop.one_leg and not outcome else "",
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
            for dash in story.news(view, match)
        ),
        die=Die(seat=rolled.seat, pips=rolled.steps) if rolled else None,
        hands=_hands(view.reveal) if thrown and view.reveal else (),
        note=_note(view, match),
    )


def _caption(view: Sales, choice: Choice | None) -> str:
    name = named(view.mover)
    if choice and choice.column is not None:
        return say(
            "{name}, lay it in column {column}", name=name, column=column_name(choice.column)
        )
    if view.due is Due.DIRECTION and view.reveal:
        far = view.reveal.hands[view.mover].fingers
        return say("{name}, move {far}: which way?", name=name, far=far)
    return say(_CAPTIONS[view.due], name=name, round=view.round)


def _note(view: Sales, match: MatchView) -> str:
    if match.drop_outs and (seat := match.drop_outs[-1].seat):
        resigned = match.drop_outs[-1].move is Ending.RESIGN
        return say(
            phrase("{name} resigned") if resigned else phrase("{name} ran out of time"),
            name=named(seat),
        )
    if view.outcome and view.outcome.reason != "exit":
        return (
            say("Nobody can move") if view.outcome.reason == "stuck" else say("The shop has closed")
        )
    if view.outcome and ending.tie_broken(view, view.outcome):
        return say("A tie, so {name} wins for leaving", name=named(view.mover))
    if view.reveal:
        return _round(view, view.reveal)
    if view.dashes:
        return _roll(view.dashes[-1])
    if at := view.last_laid:
        return say("{name} laid a thing on {at}", name=named(view.floor.things[at]), at=at)
    if view.due is Due.THING:
        return say("Lay your things where they are hard to reach")
    return say("Collect the things that are not in your own colour")


def _round(view: Sales, reveal: Reveal) -> str:
    best = reveal.best
    exact = all(reveal.hands[seat].guess == reveal.total for seat in best)
    if view.outcome:
        what, who = phrase("{name} left the shop"), view.mover
    elif len(best) == 1 and not reveal.hands[best[0]].fingers:
        what, who = phrase("{name} guessed it, with 0 fingers"), best[0]
    elif len(best) == 1:
        what, who = phrase("{name} guessed it") if exact else phrase("{name} was closest"), best[0]
    elif best:
        what, who = phrase("{count} guessed it") if exact else phrase("{count} were closest"), 0
    else:
        what, who = phrase("nobody guessed it"), 0
    verdict = say(what, name=named(who), count=say(_IN_WORDS.get(len(best), "")))
    return say(
        "Round {round}: total {total} · {verdict}",
        round=reveal.round,
        total=reveal.total,
        verdict=verdict,
    )


def _roll(dash: Move) -> str:
    parts = [
        say(
            "{name} rolled {steps} {way}",
            name=named(dash.seat),
            steps=dash.steps,
            way=say(COMPASS[dash.heading]),
        ),
        say("bounced") if dash.bounce else "",
        say("blocked") if len(dash.path) <= dash.steps and not dash.left_by else "",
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
        Arrow(
            seat=seat,
            cell=cell if view.shop.grid.holds(cell) else token,
            heading=d.value,
            final=view.floor.leaves(seat, token, d),
        )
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
