"""The answer to Hint."""

from collections.abc import Sequence
from dataclasses import replace

from bot.games.actions import Move
from bot.present.boards import description, presenter
from bot.present.computer import hinted
from bot.present.notes import typed
from bot.present.screen import Picture, Screen
from bot.present.table import Table
from bot.present.words import lines, say, small


def hint_screen(table: Table, seat: int, moves: Sequence[Move]) -> Screen:
    words = presenter(table, markdown=False)
    advice = words.advice(moves)
    scene = replace(hinted(words.hint_scene(seat, moves), seat, moves), caption=advice.caption)
    how = say("To play it, tap the board's buttons or type `/move {move}`.", move=typed(moves))
    return Screen(
        lines(f"💡 {advice.sentence}", small(how)),
        Picture(scene, description(words, advice.sentence)),
    )
