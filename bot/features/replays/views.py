"""The answer to `/replay`: which moments of a game it shows, for how long, and its record."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from bot.core.i18n import phrase, say
from bot.core.screen import File, Screen
from bot.core.words import lines, sentences, small
from bot.features.boards.views.board import description, heading, presenter, result
from bot.features.boards.views.match_view import MatchView
from bot.features.boards.views.ratings import REVERSED
from bot.games import Game
from bot.games.game import replay_steps
from renderers import Scene, animate

MOST_FRAMES = 200
MOST_BYTES = 8_000_000
"""Discord takes 10 MiB."""

_OPENING_MS, _CLOSING_MS = 1200, 5000
_LONGEST_MS = 90_000
"""A longer game is sped up."""
_BRIEFEST_MS = 350
"""Keeps a lit box below three flashes a second."""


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


@dataclass(frozen=True)
class Frames:
    frames: Sequence[tuple[Scene, int]]
    """Each with the milliseconds that it stays."""
    skipped: int
    """The moves that there were no frames for."""


def animation(game: Game, match: MatchView) -> tuple[bytes, int]:
    """The GIF, and how many moves it skips."""
    most = MOST_FRAMES
    while True:
        shown = chosen_frames(game, match, most)
        gif = animate(shown.frames)
        if len(gif) < MOST_BYTES:
            return gif, shown.skipped
        # No game that we have found needs this, but a game's size is not known until it is drawn.
        most = len(shown.frames) * 3 // 4


def chosen_frames(game: Game, match: MatchView, most: int = MOST_FRAMES) -> Frames:
    """`match` shows the game as it is now. Only the public record is played."""
    moments = [
        replace(match, view=step.view(), drop_outs=step.drop_outs, is_replay=True)
        for step in replay_steps(game.record())
    ]
    if moments[-1].view.outcome:
        moments[-1] = match
    inner = [moment for moment in moments[1:-1] if presenter(moment).pause()]
    moments = [moments[0], *inner, *moments[1:][-1:]]
    kept = _thinned([presenter(moment).importance() for moment in moments], most)

    pauses = [presenter(moments[place]).pause() for place in kept]
    pace = min(1, _LONGEST_MS / max(1, sum(pauses)))
    stays = [max(_BRIEFEST_MS, int(round(pause * pace, -1))) for pause in pauses]
    stays[0], stays[-1] = _OPENING_MS, _CLOSING_MS
    scenes = (_scene(moments[place], place / max(1, len(moments) - 1)) for place in kept)
    return Frames(list(zip(scenes, stays, strict=True)), len(moments) - len(kept))


def _thinned(importances: Sequence[int], most: int) -> list[int]:
    """The places of the moments to keep: both ends, then the most important, evenly spread."""
    last = len(importances) - 1
    kept = {0, last}
    for level in sorted(set(importances), reverse=True):
        places = [place for place in range(1, last) if importances[place] == level]
        room = min(len(places), most - len(kept))
        kept |= {places[each * len(places) // room] for each in range(room)}
    return sorted(kept)


def _scene(moment: MatchView, progress: float) -> Scene:
    """The board without what it asks of a player. The end is just as the channel saw it."""
    words = presenter(moment, markdown=False)
    scene = words.scene()
    if moment.view.outcome:
        return scene
    cards = tuple(replace(card, active=False) for card in scene.cards)
    return replace(
        scene, cards=cards, caption=words.stage(), arrows=(), choice=None, progress=progress
    )


REFUSALS = {
    "no_game_yet": phrase(
        "You have played no game in this server yet. Put a game's number in `game`, or "
        "start one with `/help`."
    ),
    "nothing_to_replay": phrase("Game {number} has not started, so there is nothing to show."),
    "game_out_of_sight": phrase(
        "Game {number} is in a channel that you can't see. Ask one of its players for the replay."
    ),
    "too_many_replays": phrase("You can ask for {limit} replays a minute. Try again <t:{at}:R>."),
    "too_busy_to_replay": phrase("I am too busy to make that replay now. Try again in a minute."),
    "no_such_number": phrase(
        "This server has no game {number}. A game's number is shown above its board."
    ),
}
