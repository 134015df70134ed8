"""A practice's board."""

from bot.core.i18n import phrase, say
from bot.core.screen import Button, Press, Rows, Screen, Tone
from bot.core.words import LEVELS, MARKS, around, lines, small
from bot.features.boards.model import Verb
from bot.features.boards.views.board import picture, presenter, result
from bot.features.boards.views.private import private_press, private_rows, private_view
from bot.features.members.model import Person
from bot.features.practice.model import Practice

TRY_FROM_HERE = "tryfrom"
"""On a review. Its argument is how many actions to keep, a slash, and the seat to play."""
PRACTICE, AGAIN = "practice", "again"


def board_press(practice: Practice) -> Press:
    return Press.anywhere(PRACTICE, f"{practice.id}/{practice.version}")


def practice_screen(practice: Practice, person: Person, pick: str = "", note: str = "") -> Screen:
    match, press = private_view(practice.game, practice.seat, person), board_press(practice)
    words, is_begun = presenter(match, pick), len(practice.game.actions) > practice.inherited
    heading = say(
        "**Practice: {title}** · {mark} you, against the computer ({level})",
        title=say(words.title),
        mark=MARKS[practice.seat],
        level=say(LEVELS[practice.level]),
    )
    again = Button(say("Back to the start"), private_press(press, AGAIN), Tone.QUIET, is_begun)
    if outcome := match.view.outcome:
        now = result(words, outcome)
        rows: Rows = ((again,),)
    else:
        hint = Button(say("Hint"), private_press(press, Verb.HINT), Tone.QUIET)
        now = lines(f"▶ {words.ask()}", words.warning())
        rows = private_rows(words, press, (Verb.PICK, Verb.UNDO, Verb.ORDER), [hint, again])
    footer = small(say("This counts for nothing, and has no clock."))
    text = around(heading, words.story() if is_begun else "", lines(now, note, footer))
    return Screen(text, picture(match, pick), rows)


REFUSALS = {
    "practice_is_gone": phrase(
        "I keep only your newest practice. Tap **Try from here** in a `/review` to start another."
    ),
    "practice_has_moved_on": phrase("That tap was for an earlier position, so it made no move."),
    "practice_needs_a_server": phrase("Use `/review` in the game's server to play on from there."),
}
