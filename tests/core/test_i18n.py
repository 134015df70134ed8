"""Members' words go through the catalogue. In a made-up locale, none is left in Latin letters."""

import ast
import re
import subprocess
import sys
from functools import cache
from string import ascii_letters

import pytest
from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import write_po

from bot.core import i18n
from bot.core.i18n import either, in_locale, listed, plural, say
from bot.core.refusals import SENTENCES
from bot.core.screen import Picture
from bot.core.words import COMPASS, crowns, signed
from bot.features.boards.views.board import board
from bot.features.boards.views.game_spec import GAMES
from bot.features.boards.views.match_view import MatchView
from bot.features.boards.views.screens import view_of
from bot.features.help.views import rules_screen
from bot.features.matches.service import Matches
from bot.features.replays import views
from bot.features.replays.views import replay_screen
from bot.games import Direction
from tests.support.coach import THROWN_RACE, WALKED_OUT, losing_turn, rolls_in, todays_puzzle
from tests.support.command_line import ROOT
from tests.support.moves import LAID, type_out
from tests.support.random_play import BLOCKADE, SALES, random_game

MADE_UP = "ru"
"""It borrows the lists, the numbers and the three plural forms of Russian."""
KEYWORDS = {"say": None, "phrase": None, "plural": (1, 2)}
_LETTERS = "абцдефгхийклмнопщрстувшжыз"
_CIPHER = str.maketrans(ascii_letters, _LETTERS + _LETTERS.upper())
_KEPT = re.compile(r"(<t:\{\w+\}:R>|\{\w+(?::,)?\}|`.*?`)")
_NO_WORDS = re.compile(
    r"`.*?`|<t:\d+:R>|https://\S+|\b(?:ann|bob|cat|dan|eve|The Yard|Salick Kaysen|[a-p]\d*)\b"
)


def made_up(text):
    parts = _KEPT.split(text)
    parts[::2] = [part.translate(_CIPHER) for part in parts[::2]]
    return "".join(parts)


@cache
def extracted():
    return {message for _, _, message, *_ in extract_from_dir(ROOT / "bot", keywords=KEYWORDS)}


@pytest.fixture(scope="module")
def locales(tmp_path_factory):
    catalogue, folder = Catalog(MADE_UP, fuzzy=False), tmp_path_factory.mktemp("locales")
    for message in extracted():
        if isinstance(message, str):
            catalogue.add(message, made_up(message))
        else:
            one, many = map(made_up, message[:2])
            catalogue.add(message[:2], (one, f"{many}²", many))
    with (folder / f"{MADE_UP}.po").open("wb") as file:
        write_po(file, catalogue)
    english = f"{i18n.ENGLISH}.po"
    (folder / english).write_bytes((i18n.LOCALES / english).read_bytes())
    return folder


@pytest.fixture
def abroad(locales, monkeypatch):
    """Ask for it before `yard`, whose tasks then inherit the locale."""
    monkeypatch.setattr(i18n, "LOCALES", locales)
    with in_locale(MADE_UP):
        yield
    i18n._catalogue.cache_clear()
    i18n._number.cache_clear()


@pytest.fixture
def shown(monkeypatch):
    """A list that fills with every picture's scene and description."""
    seen, check = [], Picture.__post_init__
    monkeypatch.setattr(Picture, "__post_init__", lambda self: seen.append(self) or check(self))
    return seen


def strings(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, tuple | list):
        for each in value:
            yield from strings(each)
    elif hasattr(value, "__dataclass_fields__"):
        yield from strings(list(vars(value).values()))


def in_english(*shown):
    """The texts that have a Latin word. What is typed back, names and squares do not count."""
    texts = set(strings(shown)) - {"n", "s", "e", "w"}  # an arrow's heading
    return sorted(text for text in texts if re.search("[A-Za-z]", _NO_WORDS.sub("", text)))


def read(screen):
    return screen.text, screen.picture, [button.label for row in screen.rows for button in row]


def sent(yard):
    """Every text, label, description and thread's name that the bot gave Discord."""

    def within(value):
        if isinstance(value, dict):
            yield from (value.get(key) for key in ("content", "label", "description"))
            value = list(value.values())
        if isinstance(value, list):
            for each in value:
                yield from within(each)

    asked = [each for each in yard.env.http_requests if not each.path.endswith("/commands")]
    threads = [each.json["name"] for each in asked if each.path.endswith("/threads")]
    return [*within([each.json for each in asked]), *threads]


async def tap(yard, member, seen, *labels):
    return await yard.tap(member, seen, *map(made_up, labels))


async def start(yard, game, **options):
    challenge = await yard.slash(yard.ann, game, opponent=yard.bob, **options)
    return await tap(yard, yard.bob, challenge, "Accept")


def assert_no_english(yard, shown, *expected):
    texts = [text for text in sent(yard) if text]
    assert not in_english(texts, shown)
    for words in expected:
        assert any(made_up(words) in text for text in texts), words


async def test_blockade_and_all_round_it(abroad, shown, yard):
    ann, bob, eve = yard.ann, yard.bob, yard.eve
    board = await start(yard, "blockade", stake=1, clock="5 minutes")
    await tap(yard, bob, board, "West")
    await tap(yard, ann, board, "East")
    await type_out(yard, "1 a1", "2 nonsense", "2 w", "2 a1", "2 b1")
    await yard.wait(310)
    await tap(yard, bob, board, "Give time", "Call it off")
    await tap(yard, ann, await yard.slash(ann, "resign"), "Resign")
    await tap(yard, ann, await yard.slash(ann, "help"), "More commands")
    await tap(yard, ann, await yard.slash(ann, "rules"), "Blockade")
    await tap(yard, ann, await yard.slash(ann, "leaderboard"), "Crowns", "This week")
    await yard.slash(ann, "profile", member=bob)
    await yard.slash(ann, "crowns give", member=bob, amount=2)
    await yard.slash(eve, "admin grant", member=bob, amount=1000, reason="ок")
    await yard.slash(eve, "admin settings", gifts=False)
    await yard.slash(eve, "admin void", game=1, reason="ок")
    await yard.slash(eve, "admin log")
    for command in ("crowns daily", "crowns balance", "crowns history", "privacy export"):
        await yard.slash(ann, command)
    await tap(yard, ann, await yard.slash(ann, "privacy delete"), "Delete my data")
    assert_no_english(
        yard, shown, "It is not your turn", "is waiting for you", "reversed game", "is deleted"
    )


async def test_season_sales_with_the_die_against_the_computer(abroad, shown, yard):
    board = await yard.slash(yard.ann, "sales", opponent=yard.computer)
    await tap(yard, yard.ann, board, "Hint", "Scatter", "Hint", "East", "Call it off")
    await yard.slash(yard.ann, "games")
    await yard.slash(yard.bob, "sales", players=3, trail=True, one_leg=True, clock="1 day")
    await tap(yard, yard.ann, await yard.slash(yard.ann, "resign"), "Resign")
    assert_no_english(yard, shown, "I would go", "rolled", "Down to", "seats")


async def test_morra_in_dms_and_its_replay(abroad, shown, yard, monkeypatch):
    ann, bob = yard.ann, yard.bob
    await yard.type_dm(ann, "?")
    await start(yard, "sales", moves="morra")
    await type_out(yard, *LAID)
    await tap(yard, ann, yard.dm(ann), "1 finger", "3 total")
    await yard.type_dm(bob, "2 4")
    await tap(yard, ann, yard.dm(ann), "East")
    await tap(yard, bob, await tap(yard, bob, yard.dm(bob), "Resign"), "Resign")
    # The process that makes replays cannot see the made-up catalogue.
    monkeypatch.setattr(views, "animate", lambda scenes: shown.append(scenes) or b"")
    match = await yard.core.get(Matches).get(1)
    replay = replay_screen(match.game, view_of(match), {})
    shown += [replay.text, replay.files[0].description]
    assert_no_english(yard, shown, "Here I only read", "You threw", "guessed it!", "resigned")


async def test_the_coach(abroad, shown, yard):
    ann = yard.ann
    for game, actions in (("blockade", THROWN_RACE[:8]), ("sales", WALKED_OUT[:-2])):
        await start(yard, game)
        yard.dice.rolls += rolls_in(actions)
        await type_out(yard, *(each for each in actions if "roll" not in each))
        await tap(yard, ann, await yard.slash(ann, "resign"), "Resign")
        review = await yard.slash(ann, "review")
        while made_up("Next mistake") in yard.now(review).enabled:
            await tap(yard, ann, review, "Next mistake")
        await tap(yard, ann, await tap(yard, ann, review, "Try from here"), "Hint", "Play it")
        lesson = await yard.slash(ann, "learn", game=game)
        await yard.tap(ann, lesson, lesson.enabled[0])
    puzzle = await yard.slash(ann, "puzzle")
    step, tile = losing_turn(todays_puzzle(yard))
    await tap(yard, ann, puzzle, COMPASS[Direction(step[2:])].title())
    await yard.tap(ann, puzzle, tile[2], tile[2:])
    await tap(yard, ann, puzzle, "Next turn", "see the answer")
    assert_no_english(yard, shown, "accuracy", "Better:", "If both play their best", "The answer")


def test_every_page_of_the_rules(abroad):
    pages = [f"{game}/{page.slug}" for game in GAMES for page in GAMES[game].chapter().pages]
    assert not in_english([read(rules_screen(address)) for address in ("", *pages)])


def test_the_boards_of_random_games(abroad):
    for set_up in (BLOCKADE[0], *SALES[::5]):
        games = list(random_game(set_up, seed=1, drop_outs=0.005))
        views = map(MatchView.nameless, games[:: -(len(games) // 20 + 1)])
        assert not in_english([read(board(view)) for view in views])


def test_english_is_back_afterwards_and_serves_an_unknown_locale(abroad):
    assert rules_screen("sales").picture.scene.caption.startswith(made_up("Each has laid"))
    for locale in (i18n.ENGLISH, "tlh"):
        with in_locale(locale):
            assert rules_screen("sales").picture.scene.caption.startswith("Each has laid")
            assert (listed("abc"), either("abc"), listed("")) == ("a, b and c", "a, b or c", "none")
            assert (crowns(1), crowns(1021), signed(-1500)) == ("1 crown", "1,021 crowns", "−1,500")


def test_plurals_lists_and_numbers_are_the_locales(abroad):
    counted = ["21 crown", "3 crowns²", "1\xa0005 crowns"]
    assert [crowns(21), crowns(3), crowns(1005)] == [made_up(each) for each in counted]
    assert (listed("123"), either("12")) == ("1, 2 и 3", "1 или 2")


def test_what_the_catalogue_lacks_is_english(abroad):
    assert say("{a:,} of {b}", a=1000, b=2000) == "1\xa0000 of 2000"
    assert plural("{count} yak", "{count} yaks", 21) == "21 yaks"
    assert say("") == ""


def test_a_word_that_went_round_is_noticed():
    assert in_english(made_up("Go {way}.").format(way="east"))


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
