"""The answer to Hint."""

from collections.abc import Sequence
from dataclasses import replace

from bot.core.i18n import phrase, say
from bot.core.screen import Picture, Screen
from bot.core.words import lines, small
from bot.features.boards.views.board import description, presenter
from bot.features.boards.views.match_view import MatchView
from bot.features.turns.views import typed
from bot.games import Direction, Square
from bot.games.actions import Move
from renderers import Piece, Scene


def hint_screen(match: MatchView, seat: int, moves: Sequence[Move]) -> Screen:
    words = presenter(match, markdown=False)
    advice = words.advice(moves)
    scene = replace(_hinted(words.hint_scene(seat, moves), seat, moves), caption=advice.caption)
    how = say("To play it, tap the board's buttons or type `/move {move}`.", move=typed(moves))
    return Screen(
        lines(f"💡 {advice.sentence}", small(how)),
        Picture(scene, description(words, advice.sentence)),
    )


def _hinted(scene: Scene, seat: int, moves: Sequence[Move]) -> Scene:
    """With the suggested step as its only arrow, and the suggested square ringed."""
    headings = [move.value for move in moves if isinstance(move, Direction)]
    arrows = tuple(arrow for arrow in scene.arrows if arrow.heading in headings)
    squares = (Piece(seat, move) for move in moves if isinstance(move, Square))
    return replace(
        scene,
        arrows=tuple(replace(arrow, ringed=True) for arrow in arrows),
        choice=None,
        target=next(squares, None),
        note=say("Only a hint: nothing has been played"),
    )


REFUSALS = {
    "no_hints": phrase("There are hints only when all your opponents are computers."),
    "too_soon_for_a_hint": phrase("It is not your turn. Ask again when the computer has moved."),
    "hint_overtaken": phrase("The game changed while I was thinking. Tap **Hint** again."),
    "too_many_hints": phrase("You can ask for {limit} hints a minute. Try again <t:{at}:R>."),
}
