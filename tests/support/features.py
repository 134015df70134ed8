"""Listing one more feature for the length of a test, as a line in `bot.app` would."""

from contextlib import ExitStack, contextmanager
from unittest.mock import patch

from bot import app
from bot.core.refusals import SENTENCES
from bot.core.words import TITLES
from bot.features.boards.views.game_spec import GAMES
from bot.features.servers.model import SETTINGS
from bot.games.game import RULES


@contextmanager
def listing(feature):
    rules = list(RULES)
    with ExitStack() as undo:
        undo.enter_context(patch.object(app, "FEATURES", [*app.FEATURES, feature]))
        for gathered in (GAMES, TITLES, SETTINGS, SENTENCES):
            undo.enter_context(patch.dict(gathered))
        undo.callback(RULES.__setitem__, slice(None), rules)
        yield
