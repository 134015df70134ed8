"""Members' words go through the catalogue. `tests/locales` has each language's own tests."""

import ast
import subprocess
import sys
from functools import cache

from babel.messages.extract import extract_from_dir

from bot.core import i18n
from bot.core.i18n import either, in_locale, listed, plural, say
from bot.core.refusals import SENTENCES
from bot.core.words import crowns, signed
from bot.features.help.views import rules_screen
from bot.locales.update import KEYWORDS
from tests.support.catalogues import strangers, strings
from tests.support.command_line import ROOT


@cache
def extracted():
    return {message for _, _, message, *_ in extract_from_dir(ROOT / "bot", keywords=KEYWORDS)}


def test_english_is_back_afterwards_and_serves_an_unknown_locale():
    with in_locale("ru"):
        assert not rules_screen("sales").picture.scene.caption.isascii()
        for locale in (i18n.ENGLISH, "en-US", "tlh", "../locales/de"):
            with in_locale(locale):
                assert rules_screen("sales").picture.scene.caption.startswith("Each has laid")
                assert (listed("abc"), either("ab"), listed("")) == ("a, b and c", "a or b", "none")
                assert (crowns(1), crowns(1021)) == ("1 crown", "1,021 crowns")
    assert signed(-1500) == "−1,500"


def test_plurals_lists_and_numbers_are_the_locales():
    with in_locale("ru"):
        assert [crowns(21), crowns(3), crowns(1005)] == ["21 крона", "3 кроны", "1\xa0005 крон"]
        assert (listed("123"), either("12")) == ("1, 2 и 3", "1 или 2")
        assert listed("123", "unit") == "1, 2, 3"
    with in_locale("ja"):
        assert listed("123", "unit") == "1、2、3"


def test_what_the_catalogue_lacks_is_english():
    with in_locale("ru"):
        assert say("{a:,} yaks of {b}", a=1000, b=2000) == "1\xa0000 yaks of 2000"
        assert plural("{count} yak", "{count} yaks", 21) == "21 yaks"
        assert say("") == ""


def test_a_word_that_went_round_is_noticed():
    with in_locale("de"):
        assert strangers(say("Hint: go {way}", way="south"), "de") == {"south"}


@cache
def modules():
    return [ast.parse(path.read_text("utf-8")) for path in (ROOT / "bot").rglob("*.py")]


def test_the_extractor_finds_each_template_and_nothing_else():
    written = set()
    for node in (node for module in modules() for node in ast.walk(module)):
        if isinstance(node, ast.Call) and (name := getattr(node.func, "id", "")) in KEYWORDS:
            given = node.args[: 2 if name == "plural" else 1]
            assert not isinstance(given[0], ast.JoinedStr | ast.BinOp), ast.unparse(node)
            either_way = [getattr(given[0], branch, None) for branch in ("body", "orelse")]
            written |= {n.value for n in given + either_way if isinstance(n, ast.Constant)}
    assert set(strings(list(extracted()))) == written
    assert written >= set(SENTENCES.values())


def test_nothing_is_worded_at_import():
    """It would stay in one language. No catalogue can be looked up under a list, so it fails."""
    code = (
        "import bot.core.i18n, importlib, pathlib; bot.core.i18n.current_locale.set([])\n"
        "for path in pathlib.Path('bot/features').rglob('*.py'):\n"
        "    importlib.import_module('.'.join(path.with_suffix('').parts))"
    )
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True)
