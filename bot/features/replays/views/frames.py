"""Which moments of a game a replay shows, and for how long."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.features.boards.views.board import presenter
from bot.features.boards.views.match_view import MatchView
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
