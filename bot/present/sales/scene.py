"""The shop as a scene."""

from bot.games.sales import Sales
from bot.games.sales.morra import Reveal
from bot.games.sales.rules import Due
from bot.games.squares import column_name
from bot.present.sales import story
from bot.present.words import listed, say
from renderers import Arrow, Card, Choice, Dash, Die, Exit, Piece, SalesScene, ShownHand

_CAPTIONS = {
    Due.THING: "Player {seat} lays a thing",
    Due.HANDS: "Round {round}: throw your hands",
    Due.DIRECTION: "Player {seat} chooses a direction",
    Due.ROLL: "Player {seat} rolls the die",
}


def shop_scene(
    view: Sales, cards: tuple[Card, ...], badge: tuple[str, str] | None, choice: Choice | None
) -> SalesScene:
    floor = view.floor
    rolled = view.dashes[-1] if view.dashes and not view.shop.morra else None
    return SalesScene(
        cards=cards,
        tokens=tuple(Piece(seat, at) for seat, at in enumerate(floor.tokens, 1) if at),
        caption=_caption(view, choice),
        badge=badge,
        arrows=_arrows(view),
        choice=choice,
        side=view.shop.side,
        exits=tuple(
            Exit(seat=seat, cell=view.shop.exit(seat), open=floor.exit_open(seat))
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
        note=story.note(view),
    )


def _caption(view: Sales, choice: Choice | None) -> str:
    if view.outcome and view.outcome.void:
        return say("Void: nobody wins")
    if view.outcome:
        winners = view.outcome.winners
        template = "Players {seats} share the win" if winners[1:] else "Player {seats} wins"
        return say(template, seats=listed(winners))
    if choice and choice.column is not None:
        return say("Lay a thing in column {column}", column=column_name(choice.column))
    return say(_CAPTIONS[view.due], seat=view.mover, round=view.round)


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
