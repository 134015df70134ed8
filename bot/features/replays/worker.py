"""The process that makes one replay: a stored match on standard input, a screen on output.

In the bot's own process this would hold the interpreter's lock for seconds, and slow every game.
"""

import pickle
import sys

from bot.app import Match
from bot.features.boards.views.screens import view_of
from bot.features.privacy.views.export import exported
from bot.features.replays.views.message import replay_screen


def main() -> None:
    match = Match.replayed(pickle.load(sys.stdin.buffer))
    screen = replay_screen(match.game, view_of(match), exported(match))
    pickle.dump(screen, sys.stdout.buffer)
