"""The pitch as a scene."""

from bot.core.i18n import phrase, say
from bot.core.words import COMPASS
from bot.features.blockade.views import ending, layout
from bot.features.boards.views.match_view import MatchView
from bot.games.blockade.rules import Blockade, Turn, other
from bot.games.squares import column_name
from renderers import Arrow, BlockadeScene, Card, Choice, Piece, named


def pitch_scene(
    view: Blockade,
    match: MatchView,
    cards: tuple[Card, ...],
    badge: tuple[str, str] | None,
    choice: Choice | None,
) -> BlockadeScene:
    outcome = view.outcome
    stepping = view.waiting and not view.bagball_due
    stepped = [Piece(turn.seat, turn.source) for turn in view.recent if turn.step]
    losers = [other(seat) for seat in outcome.winners] if outcome else []
    ways = [Piece(seat, tile) for seat in view.seats for tile in view.ways[seat - 1]]
    return BlockadeScene(
        cards=cards,
        tokens=tuple(Piece(seat, token) for seat, token in enumerate(view.tokens, 1)),
        caption=ending.caption(outcome, match)
        if outcome and outcome.winners
        else _caption(view, choice),
        badge=badge,
        arrows=tuple(
            Arrow(
                seat=view.mover,
                cell=tile,
                heading=direction.value,
                final=tile == view.pitch.goal(view.mover),
            )
            for direction, tile in (view.steps.items() if stepping else ())
        ),
        choice=choice,
        note=ending.as_a_sum(view, outcome, match.wager)
        if outcome and outcome.winners
        else _note(view, choice),
        columns=view.pitch.grid.columns,
        rows=view.pitch.grid.rows,
        bandages_in_play=view.pitch.bandages,
        starts=view.pitch.starts,
        bagballs=tuple(Piece(seat, tile) for tile, seat in view.bagballs.items()),
        stepped_from=stepped[-1] if stepped else None,
        last_bagball=None if outcome else view.last_bagball,
        route=tuple(piece for piece in ways if piece.seat in losers),
        ways=tuple(piece for piece in ways if piece.seat not in losers),
    )


def _caption(view: Blockade, choice: Choice | None) -> str:
    name = named(view.mover)
    if choice is None:
        return say("{name}, step toward your flag", name=name)
    if choice.column is None:
        return say("{name}, drop a bagball", name=name)
    return say("{name}, drop it in column {column}", name=name, column=column_name(choice.column))


def _note(view: Blockade, choice: Choice | None) -> str:
    if not view.recent:
        return say("The first to reach their own flag wins")
    turn = view.recent[-1]
    if choice and layout.ruled_out(view, choice):
        return say("{step} · no bagball may go on a ×", step=_step(view, turn))
    if turn.bagball is None:
        return _step(view, turn)
    return say("{step} · bagball on {tile}", step=_step(view, turn), tile=turn.bagball)


def _step(view: Blockade, turn: Turn) -> str:
    if turn.step is None:
        return say("{name} could not step", name=named(turn.seat))
    template = (
        phrase("{name} jumped {way}") if view.jumped(turn) else phrase("{name} stepped {way}")
    )
    return say(template, name=named(turn.seat), way=say(COMPASS[turn.step]))
