"""The answer to `/replay`: the animation and the record."""

import json
from collections.abc import Mapping

from bot.games import Game
from bot.present.boards import description, heading, presenter, result
from bot.present.ratings import REVERSED
from bot.present.reel import animation
from bot.present.screen import File, Screen
from bot.present.table import Table
from bot.present.words import lines, say, sentences, small

_OPENING = say("An animated replay.")
NOT_SENT = say("I could not send the replay. Please ask again in a moment.")


def replay_screen(game: Game, table: Table, record: Mapping[str, object]) -> Screen:
    """It takes seconds, and draws: keep it away from the boards that players are waiting for."""
    words, outcome = presenter(table), table.view.outcome
    gif, skipped = animation(game, table)
    notes = sentences(
        say("It is a long game, so some moves are skipped.") if skipped else "",
        say("The second file has the moves as text."),
    )
    text = lines(
        say("Replay of {heading}", heading=heading(words)),
        result(words, outcome) if outcome else say("The game is still running."),
        REVERSED if table.is_reversed else "",
        small(notes),
    )
    name = f"{table.view.game}-{table.number}"
    told = description(presenter(table, markdown=False), _OPENING)
    files = (
        File(f"{name}.gif", gif, told),
        File(f"{name}.json", f"{json.dumps(record)}\n".encode()),
    )
    return Screen(text, files=files)
