"""The answer to Hint."""

from collections.abc import Sequence
from dataclasses import replace

from bot.core.i18n import phrase, say
from bot.core.screen import Button, Picture, Press, Screen, Tone
from bot.core.words import lines, small
from bot.features.boards.views.board import description, presenter
from bot.features.boards.views.marked import marked_scene
from bot.features.boards.views.match_view import MatchView
from bot.features.turns.views import typed
from bot.games.actions import Move


def hint_screen(
    match: MatchView, seat: int, moves: Sequence[Move], play: Press, *asides: Button
) -> Screen:
    words = presenter(match, markdown=False)
    advice, note = words.advice(moves), say("Only a hint: nothing has been played")
    scene = replace(marked_scene(words, seat, moves), caption=advice.caption, note=note)
    how = say("Tap **Play it**, or type `/move {move}`.", move=typed(moves))
    return Screen(
        lines(f"💡 {presenter(match).advice(moves).sentence}", small(how) if match.number else ""),
        Picture(scene, description(words, advice.sentence)),
        ((Button(say("Play it"), play, Tone.GO), *asides),),
    )


def hint_played(match: MatchView, moves: Sequence[Move]) -> str:
    return say("You played {turn}.", turn=presenter(match).turn_in_words(moves))


REFUSALS = {
    "no_hints": phrase("There are hints only when all your opponents are computers."),
    "too_soon_for_a_hint": phrase("It is not your turn. Ask again when the computer has moved."),
    "hint_overtaken": phrase("The game changed while I was thinking. Tap **Hint** again."),
    "old_hint": phrase("That hint is for an earlier position. Tap **Hint** for a new one."),
    "too_many_hints": phrase("You can ask for {limit} hints a minute. Try again <t:{at}:R>."),
}
