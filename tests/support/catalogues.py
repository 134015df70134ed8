"""The languages, and telling whether a text is in one."""

import re
import unicodedata
from dataclasses import is_dataclass
from functools import cache

from babel.messages.pofile import read_po

from bot.core.i18n import ENGLISH, LOCALES, either, in_locale, languages, listed

TRANSLATED = sorted({*languages().values()} - {ENGLISH})
WIDEST_LABEL, WIDEST_ROW = 34, 48
"""In letters. English takes up to 31 and 41."""
NO_WORDS = re.compile(
    r"`.*?`|<t:\S+>|https://\S+|\{.*?\}"
    r"|\b(?:ann|bob|cat|dan|eve|The Yard|Salick Kaysen|Chalkyard|Discord|[a-rA-C]\d*)\b",
    re.ASCII,
)
"""What is typed back, fields, names and squares."""


@cache
def catalogue(language):
    with (LOCALES / f"{language}.po").open("rb") as file:
        return read_po(file)


def forms(text):
    return (text,) if isinstance(text, str) else tuple(text)


def words_in(text):
    """Those in Latin letters."""
    return set(re.findall(r"\b[a-z]{2,}\b", NO_WORDS.sub(" ", text).lower()))


@cache
def _own_words(language):
    return {
        word for m in catalogue(language) for s in forms(m.string) if m.id for word in words_in(s)
    }


def strangers(text, language):
    """The words in Latin letters that the language's catalogue does not have."""
    return words_in(text) - _own_words(language) - _joining_words(language)


def _joining_words(language):
    with in_locale(language):
        return words_in(listed("123") + either("12"))


def width(text):
    """In Latin letters."""
    return sum(1 + (unicodedata.east_asian_width(each) in "WF") for each in text)


def strings(value):
    """All those within it, such as a scene's."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, tuple | list):
        for each in value:
            yield from strings(each)
    elif is_dataclass(value):
        yield from strings(list(vars(value).values()))


def check_it_fits(screen):
    """Discord's limits, and a phone's width."""
    assert len(screen.text) <= 2000, screen.text
    assert not (screen.picture and screen.picture.description.endswith("…")), screen.picture
    for row in screen.rows:
        labels = [button.label for button in row]
        assert sum(map(width, labels)) <= WIDEST_ROW, labels
        assert max(map(width, labels)) <= WIDEST_LABEL, labels
        assert len(set(labels)) == len(labels), labels
