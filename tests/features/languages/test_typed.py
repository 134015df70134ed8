import pytest

from bot.core.i18n import in_locale
from bot.features.turns.model import directions, moves_in, suggestions
from bot.games import new_game
from tests.support.catalogues import TRANSLATED
from tests.support.moves import start_morra, type_out


def read(locale, text):
    with in_locale(locale):
        return " ".join(map(str, moves_in(text)))


@pytest.mark.parametrize(
    ("locale", "typed"),
    [
        ("en-GB", {"o": "", "ost": "", "up": "n"}),
        ("de", {"o": "e", "O f5": "e f5", "Süden": "s", "sud": "s", "links": "w", "o5": "o5"}),
        ("es-419", {"o": "w", "Este, f5": "e f5", "arriba": "n", "¿norte?": "", "ost": ""}),
        ("pt-BR", {"o": "w", "l": "e", "Leste l5": "e l5", "l5": "l5", "sul": "s"}),
        ("fr", {"o": "w", "Ouest!": "w", "est f5": "e f5", "droite": "e"}),
        ("tr", {"DOĞU": "e", "BATI": "w", "guney": "s", "k": "n", "b b5": "w b5", "d4": "d4"}),
        ("ru", {"Восток": "e", "в": "e", "С": "n", "з В5": "w b5", "с5": "c5", "юг?": ""}),
        ("ja", {"北": "n", "東ｆ５": "e f5", "西、f5。": "w f5", "みなみ": "s", "上": "n"}),
    ],
)
def test_the_readers_own_words(locale, typed):
    assert {text: read(locale, text) for text in typed} == typed


@pytest.mark.parametrize("locale", TRANSLATED)
def test_english_means_the_same_to_everyone(locale):
    typed = ["n", "s", "e", "w", "West", "left", "e f5", "3/7", *(f"{c}5" for c in "abdgklo")]
    assert [read(locale, each) for each in typed] == [read("en-GB", each) for each in typed]


@pytest.mark.parametrize("locale", TRANSLATED)
def test_every_word_goes_before_every_column_and_is_its_own_first_suggestion(locale):
    view = new_game("blockade").view()
    with in_locale(locale):
        for word, way in directions().items():
            assert suggestions(view, 1, word)[0] == (way,), word
            for column in "abcdefghijklmnop":
                assert read(locale, f"{word} {column}5") == f"{way} {column}5"


async def test_in_one_game_o_is_east_for_one_and_west_for_the_other(yard):
    yard.locales |= {yard.ann.id: "de", yard.bob.id: "es-ES"}
    challenge = await yard.slash(yard.ann, "blockade", opponent=yard.bob)
    await yard.tap(yard.bob, challenge, challenge.labels[0])
    (suggested,) = await yard.ann.autocomplete(yard.channel, "move", "move", "Ost f5")
    assert (suggested["value"], read("de", suggested["name"])) == ("e f5", "e f5")
    assert (await yard.suggestions(yard.ann, "rech"))[:2] == ["e", "e a1"]
    await yard.slash(yard.ann, "move", move="o f5")
    await yard.slash(yard.bob, "move", move="o h5")
    assert await yard.actions() == ["1 e", "1 f5", "2 w", "2 h5"]


async def test_a_dm_is_read_in_the_language_last_seen(yard):
    await start_morra(yard)
    yard.locales[yard.ann.id] = "ru"
    await type_out(yard, "1 3/5", "2 2/2")
    await yard.restart()
    await yard.type_dm(yard.ann, "Восток")
    assert (await yard.actions())[-1] == "1 e"
    assert (await yard.type_dm(yard.ann, "Сдаюсь")).buttons
