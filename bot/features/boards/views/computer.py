"""What is said only in games against the computer."""

from dataclasses import replace

from bot.core.i18n import phrase, plural, say
from bot.core.screen import Button
from bot.core.words import LEVELS, lines, small
from bot.features.boards.model import Verb
from bot.features.boards.views.presenter import Presenter
from bot.games import Outcome, Position
from bot.games.levels import Level

Words = Presenter[Position]


def thinking(words: Words) -> str:
    count, names = len(words.view.waiting), words.names(words.view.waiting)
    return plural("{names} is thinking…", "{names} are thinking…", count, names=names)


def introduction(words: Words) -> str:
    """A game that starts at once has had no challenge to explain it."""
    match = words.match
    is_new = any(not made for made in match.newcomers.values())
    if is_new and match.is_solo:
        return lines(words.how_to_play(), small(say("For help, tap **Hint**.")))
    return words.how_to_play() if is_new and match.tournament else ""


def hint_buttons(words: Words) -> list[Button]:
    if len(words.match.people_in) > 1:
        return []
    return [replace(words.aside(say("Hint"), Verb.HINT), enabled=not words.match.is_thinking)]


def next_level(words: Words, outcome: Outcome) -> list[Button]:
    """The one above after a win, the one below after a loss, and both after a void game."""
    match, levels = words.match, list(Level)
    if not match.is_solo or not match.level:
        return []
    won, place = match.people[0] in outcome.winners, levels.index(match.level)
    below = [] if won else levels[:place][-1:]
    above = levels[place + 1 :][:1] if won or outcome.void else []
    return [
        words.button(say(label, level=say(LEVELS[level])), Verb.REMATCH, level)
        for label, offered in ((phrase("Down to {level}"), below), (phrase("Up to {level}"), above))
        for level in offered
    ]


def unrated(words: Words, outcome: Outcome) -> str:
    if not words.match.computers or outcome.void or words.match.is_reversed:
        return ""
    return small(say("Games against the computer do not change your rating."))
