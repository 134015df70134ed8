"""The answers to `/privacy`."""

import gzip
import json
from collections.abc import Mapping, Sequence

from bot.present.screen import Button, File, Press, Screen, Tone, Verb
from bot.present.words import crowns, lines, listed, say, small

LARGEST_FILE = 8_000_000
_GAMES_NAMED = 10

WAITING = "waiting"
"""Tells the button that cancels a deletion from the one that declines it."""

KEPT = say("Nothing was deleted.")
NONE_WAITING = say("It is no longer waiting: it has been carried out, or was cancelled before.")
DELETED = say(
    "Your data in this server is deleted. If you play here again, or someone challenges you or "
    "sends you crowns, I will store your id and name anew."
)


def export(data: Mapping[str, object]) -> Screen:
    file = File("chalkyard-data.json", json.dumps(data, ensure_ascii=False, indent=1).encode())
    if len(file.content) > LARGEST_FILE:
        file = File(f"{file.name}.gz", gzip.compress(file.content))
    text = say("Here is all that I store about you in this server, less any hand not yet shown.")
    return Screen(text, files=(file,))


def confirm_deleting(wealth: int, games: Sequence[int]) -> Screen:
    text = lines(
        say("**Delete your data in this server?** It cannot be undone."),
        say("- Your id, name, ratings and standings go, and you leave your open challenges."),
        say(
            "- You lose your {crowns}, and get no second starting balance.",
            crowns=crowns(wealth),
        ),
        say("- Your games and transfers stay, under no name, so that others' histories are whole."),
        say("- It would wait for the end of {games}.", games=_games(games)) if games else "",
        small(
            say(
                "I keep a keyed hash of your id, to know if you come back. Messages already "
                "posted stay. `/privacy export` gives you a copy first."
            )
        ),
    )
    delete = Button(say("Delete my data"), Press.anywhere(Verb.DELETE_DATA), Tone.DANGER)
    return Screen(text, rows=((delete, _keep(say("Cancel"))),))


def waiting_to_delete(games: Sequence[int]) -> Screen:
    if games:
        when = say("I will delete your data after the end of {games}.", games=_games(games))
    else:
        when = say("I will delete your data as soon as your last game's result has been posted.")
    text = lines(when, say("Until then you can play on, but start nothing new."))
    return Screen(text, rows=((_keep(say("Cancel the deletion"), WAITING),),))


def _keep(label: str, argument: str = "") -> Button:
    return Button(label, Press.anywhere(Verb.KEEP_DATA, argument), Tone.QUIET)


def _games(numbers: Sequence[int]) -> str:
    if len(numbers) > _GAMES_NAMED:
        return say("your {count} running games", count=len(numbers))
    return listed(say("game {number}", number=number) for number in numbers)
