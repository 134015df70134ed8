"""Every board and every page of the rules, at its longest, in each language."""

import pytest

from bot.core.i18n import in_locale
from bot.features.boards.model import Verb
from bot.features.boards.views.board import board
from bot.features.boards.views.game_spec import GAMES
from bot.features.help.views import rules_screen
from bot.games import replay
from tests.support.cases import CASES
from tests.support.catalogues import TRANSLATED, check_it_fits, strangers, strings
from tests.support.longest import fullest_shop, pressable, some_states, table
from tests.support.random_play import SET_UPS

pytestmark = pytest.mark.parametrize("language", TRANSLATED)


def test_every_page_of_the_rules(language):
    with in_locale(language):
        pages = [f"{game}/{page.slug}" for game in GAMES for page in GAMES[game].chapter().pages]
        for screen in map(rules_screen, ("", *pages)):
            check_it_fits(screen)


@pytest.fixture(scope="module")
def games():
    rare = [replay(case["record"]) for case in CASES if "illegal" not in case["answer"]]
    return [*rare, *(game for set_up in SET_UPS for game in some_states(set_up)[::2])]


@pytest.mark.slow
def test_every_kind_of_board(language, games):
    with in_locale(language):
        for game in games:
            seen = table(game, game.position.still_in[0] if game.position.has_secrets else None)
            first = board(seen)
            for screen in (first, *(board(seen, p) for p in pressable(first, Verb.PICK)[:1])):
                check_it_fits(screen)
                assert len(screen.text) <= 1800, "a note may be added"
                told = " ".join(strings([screen.text, screen.picture]))
                assert strangers(told, language) <= {"name"}


@pytest.mark.parametrize("rows", ["#.", "##.", "#.."])
def test_the_fullest_shop_is_described_whole(language, rows):
    with in_locale(language):
        check_it_fits(board(table(fullest_shop(rows))))
