"""The answer to `/replay`: the animation and the record."""

import json
from collections.abc import Mapping

from bot.core.i18n import say
from bot.core.screen import File, Screen
from bot.core.words import lines, sentences, small
from bot.features.boards.views.board import description, heading, presenter, result
from bot.features.boards.views.match_view import MatchView
from bot.features.boards.views.ratings import REVERSED
from bot.features.replays.views.frames import animation
from bot.games import Game


def replay_screen(game: Game, match: MatchView, record: Mapping[str, object]) -> Screen:
    """It takes seconds, and draws: keep it away from the boards that players are waiting for."""
    words, outcome = presenter(match), match.view.outcome
    gif, skipped = animation(game, match)
    notes = sentences(
        say("It is a long game, so some moves are skipped.") if skipped else "",
        say("The second file has the moves as text."),
    )
    text = lines(
        say("Replay of {heading}", heading=heading(words)),
        result(words, outcome) if outcome else say("The game is still running."),
        say(REVERSED) if match.is_reversed else "",
        small(notes),
    )
    name = f"{match.view.game}-{match.number}"
    told = description(presenter(match, markdown=False), say("An animated replay."))
    files = (
        File(f"{name}.gif", gif, told),
        File(f"{name}.json", f"{json.dumps(record)}\n".encode()),
    )
    return Screen(text, files=files)
