"""The answer to Hint."""

from collections.abc import Sequence
from dataclasses import replace

from bot.core.i18n import say
from bot.core.screen import Picture, Screen
from bot.core.words import lines, small
from bot.features.boards.views.board import description, presenter
from bot.features.boards.views.computer import hinted
from bot.features.boards.views.match_view import MatchView
from bot.features.turns.views import typed
from bot.games.actions import Move


def hint_screen(match: MatchView, seat: int, moves: Sequence[Move]) -> Screen:
    words = presenter(match, markdown=False)
    advice = words.advice(moves)
    scene = replace(hinted(words.hint_scene(seat, moves), seat, moves), caption=advice.caption)
    how = say("To play it, tap the board's buttons or type `/move {move}`.", move=typed(moves))
    return Screen(
        lines(f"💡 {advice.sentence}", small(how)),
        Picture(scene, description(words, advice.sentence)),
    )
