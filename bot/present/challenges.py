"""A challenge as a message."""

from bot.present.boards import presenter
from bot.present.screen import Button, Screen, Tone, Verb
from bot.present.table import Player, Table
from bot.present.words import lines, say, small

_CLOSED = {
    "declined": "{invited} declined. No crowns were held.",
    "cancelled": "{challenger} cancelled it. No crowns were held.",
}


def challenge(table: Table, challenger: Player, invited: Player | None, status: str) -> Screen:
    words = presenter(table)
    data = {
        "challenger": challenger.mention,
        "invited": invited.mention if invited else "",
        "title": words.title,
        "variant": words.variant(),
        "number": table.number,
    }
    if invited:
        heading = say("{challenger} challenges {invited} to **{title}** ({variant}).", **data)
    else:
        heading = say("{challenger} challenges anyone to **{title}** ({variant}).", **data)
    if status in _CLOSED:
        return Screen(lines(heading, say(_CLOSED[status], **data)))
    stakes = words.stakes() if table.wager.stake else say("No crowns are at stake.")
    if status != "open":
        # The terms stay in sight, for whoever doubts them later.
        taken = small(say("Accepted: this is game {number}.", **data))
        return Screen(lines(heading, words.how_to_play(), stakes, taken))
    buttons = [Button(say("Accept") if invited else say("Join"), table.press(Verb.ACCEPT), Tone.GO)]
    if invited:
        buttons.append(Button(say("Decline"), table.press(Verb.DECLINE), Tone.QUIET))
    buttons.append(Button(say("Cancel"), table.press(Verb.CANCEL), Tone.QUIET))
    return Screen(lines(heading, words.how_to_play(), stakes), rows=(tuple(buttons),))
