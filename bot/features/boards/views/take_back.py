"""What a board says of taking a turn back. Nobody is pinged, so it is all said here."""

from bot.core.i18n import agreeing, say
from bot.core.screen import Button, Tone
from bot.features.boards.model import Verb
from bot.features.boards.views.presenter import Presenter
from bot.games import Position

Words = Presenter[Position]


def request_line(words: Words) -> str:
    match = words.match
    if match.asking_back:
        agreed = (match.asking_back, *match.allowing_back)
        return say(
            "↩️ {name} asks to take back their last turn. {others}: tap **Allow** or **Refuse**. "
            "The clock keeps running.",
            name=words.name(match.asking_back),
            others=words.names(tuple(seat for seat in match.people_in if seat not in agreed)),
        )
    if match.took_back:
        return agreeing(
            "↩️ {names} took a turn back.", len(match.took_back), names=words.names(match.took_back)
        )
    if match.refused_back:
        return say(
            "↩️ The take-back for {names} was refused.", names=words.names(match.refused_back)
        )
    return ""


def buttons(words: Words) -> list[Button]:
    match, asker = words.match, words.match.asking_back
    if not asker:
        offered = any(match.viewer in (None, seat) for seat in match.may_take_back)
        offered = offered and not match.is_choosing_in_secret
        return [words.aside(say("Take back"), Verb.TAKE_BACK)] if offered else []
    if match.viewer in (asker, *match.allowing_back):
        return []
    # Refuse comes where Take back was, since a late tap there must give nothing away.
    allow = Button(say("Allow"), match.press(Verb.ALLOW, asker), Tone.GO)
    return [words.aside(say("Refuse"), Verb.REFUSE, asker), allow]
