"""Each catalogue is whole and up to date, and Discord would take it."""

import asyncio
import re
from copy import deepcopy
from gettext import c2py
from string import Formatter

import pytest

from bot.core.discord.translating import add_translations, texts_in
from bot.core.i18n import in_locale, languages
from bot.features.turns.model import directions
from bot.games import Direction
from bot.locales.update import slash_commands, template
from tests.support.catalogues import TRANSLATED, catalogue, forms

pytestmark = pytest.mark.parametrize("language", TRANSLATED)


@pytest.fixture(scope="module")
def commands():
    return asyncio.run(slash_commands())


@pytest.fixture(scope="module")
def english(commands):
    return {(each.id, each.context) for each in template(commands) if each.id}


def messages(language):
    return [each for each in catalogue(language) if each.id]


def test_no_message_is_missing_stale_or_fuzzy(language, english):
    own, count = messages(language), catalogue(language).num_plurals
    assert {(each.id, each.context) for each in own} == english, "run `make messages`"
    assert not catalogue(language).obsolete
    assert [each.id for each in own if each.fuzzy or not all(forms(each.string))] == []
    assert [each.id for each in own if each.pluralizable and len(each.string) != count] == []


def fields(text):
    return {(name, spec) for _, name, spec, _ in Formatter().parse(text) if name is not None}


def markup(text):
    """What must come through: commands, times, links, bold, code and the lines of a list."""
    return (
        set(re.findall(r"`/[a-z]+(?: [a-z]+\b(?!:))*|<[t#]\S*?>|\]\(\{\w+\}\)", text)),
        (text.count("**"), text.count("`")),
        re.findall(r"^(?:- |\d\. |-# )", text, re.MULTILINE),
    )


@pytest.mark.parametrize("parts", [fields, markup])
def test_each_has_the_fields_and_markup_of_its_english(language, parts):
    """A form that also serves 2 or 21 needs the fields of the English plural."""
    form = c2py(catalogue(language).plural_expr)
    one_is_just_one = [n for n in range(1, 200) if form(n) == 0] == [1]
    differing = [
        (each.id, text)
        for each in messages(language)
        for index, text in enumerate(forms(each.string))
        if parts(text) != parts(forms(each.id)[-1])
        and not (one_is_just_one and index == 0 and parts(text) == parts(forms(each.id)[0]))
    ]
    assert differing == []


def test_its_commands_are_within_discords_limits(language, commands):
    add_translations(commands := deepcopy(commands))
    for part, field, context in texts_in(commands):
        text = part[f"{field}_localizations"][language]
        assert len(text) <= 100, text
        assert not context or (re.fullmatch(r"[-_\w]{1,32}", text) and text == text.lower()), text
    for command in commands:
        length = sum(
            max(map(len, [part[field], *part[f"{field}_localizations"].values()]))
            + len(str(part.get("value", "")))
            for part, field, _ in texts_in([command])
        )
        assert length <= 8000, command["name"]
    parts = [part for part, _, context in texts_in(commands) if context]
    for siblings in (commands, *(p.get(k, ()) for p in parts for k in ("options", "choices"))):
        # Nor may one take another's English name.
        names = [
            n for each in siblings for n in {each["name"], each["name_localizations"][language]}
        ]
        assert len(set(names)) == len(names), names
        assert len(siblings) <= 25 or siblings is commands
    assert len(languages()) < 25, "more than the `language` option can list"


def test_no_word_for_a_direction_is_taken_from_english(language):
    with in_locale(language):
        words = directions()
    assert [str(words.get(str(way), way)) for way in Direction] == list(map(str, Direction))
    assert set(words.values()) == set(Direction)
    assert "" not in words
