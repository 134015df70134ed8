"""The answers to `/privacy`."""

import gzip
import json
from collections.abc import Mapping, Sequence

from bot.core.i18n import listed, phrase, plural, say
from bot.core.screen import Button, File, Press, Screen, Tone
from bot.core.words import crowns, lines, small
from bot.features.privacy.model import Deletion

DELETE, KEEP = "erase", "keep"
LARGEST_FILE = 8_000_000
_GAMES_NAMED = 10

KEPT = phrase("Nothing was deleted.")
TOO_LATE = phrase("It is too late to cancel: that data has been deleted.")
DELETED = phrase(
    "Your data in this server is deleted. I store your id and name again if you play here, or if "
    "someone challenges you or sends you crowns."
)


def export(data: Mapping[str, object]) -> Screen:
    file = File("chalkyard-data.json", json.dumps(data, ensure_ascii=False, indent=1).encode())
    if len(file.content) > LARGEST_FILE:
        file = File(f"{file.name}.gz", gzip.compress(file.content))
    text = say("Here is all that I store about you in this server, except hands not yet shown.")
    return Screen(text, files=(file,))


def confirm_deleting(deletion: Deletion, note: str = "") -> Screen:
    text = lines(
        note,
        say("**Delete your data in this server?** It cannot be undone."),
        say("- Your id, name and ratings go. You leave your open challenges."),
        say("- You lose your {crowns}.", crowns=crowns(deletion.wealth)),
        say("- Your games and transfers stay, without your name."),
        say(
            "- I take your name out of the reasons that admins typed. I cannot find an old name, "
            "another spelling or a description of you."
        ),
        say("- I wait for the end of {games}.", games=_games(deletion.games))
        if deletion.games
        else "",
        small(
            say(
                "Messages already posted stay. I keep a code made from your id, so that you get "
                "no second starting balance. `/privacy export` gives you a copy first."
            )
        ),
    )
    delete = Press.anywhere(DELETE, deletion.digest)
    buttons = _keep(say("Cancel"), deletion), Button(say("Delete my data"), delete, Tone.DANGER)
    return Screen(text, rows=(buttons,))


def waiting_to_delete(deletion: Deletion) -> Screen:
    if deletion.games:
        when = say(
            "I will delete your data after the end of {games}.", games=_games(deletion.games)
        )
    else:
        when = say("I will delete your data when your last game's result is posted.")
    text = lines(when, say("Until then you can keep playing, but not start a new game."))
    return Screen(text, rows=((_keep(say("Cancel the deletion"), deletion),),))


def _keep(label: str, deletion: Deletion) -> Button:
    return Button(label, Press.anywhere(KEEP, deletion.member_id), Tone.QUIET)


def _games(numbers: Sequence[int]) -> str:
    if len(numbers) > _GAMES_NAMED:
        return plural("your {count} running game", "your {count} running games", len(numbers))
    return listed(say("game {number}", number=number) for number in numbers)
