"""Looking up what members read in their language's catalogue, at the moment it is shown.

`make messages` finds a template only where it is a literal, and the first thing given to `say`,
`plural`, `agreeing` or `phrase`. A language is a catalogue's name; a locale is what Discord gives.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache, reduce
from gettext import GNUTranslations
from io import BytesIO
from pathlib import Path
from typing import Literal, cast

from babel import Locale
from babel.lists import format_list
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.numbers import format_decimal

ENGLISH = "en-GB"
"""Locales have Discord's names. This one puts no comma before a list's "and"."""
LOCALES = Path(__file__).parents[1] / "locales"
BORROWED = {"en-US": ENGLISH, "es-419": "es-ES"}
"""Locales that read another's catalogue, unless they get their own."""
COMMAND, OPTION = "command name", "option name"
"""Contexts in a catalogue, since a name must be one word in lower case."""

current_locale = ContextVar("current_locale", default=ENGLISH)


@cache
def languages() -> Mapping[str, str]:
    """By each locale that has one, in order."""
    own = {path.stem: path.stem for path in LOCALES.glob("*.po")}
    return dict(sorted(({k: v for k, v in BORROWED.items() if v in own} | own).items()))


def language_for(locale: str | None) -> str:
    return languages().get(locale or "", ENGLISH)


@contextmanager
def in_locale(name: str) -> Iterator[None]:
    """A locale that has no catalogue gets English."""
    token = current_locale.set(language_for(name))
    try:
        yield
    finally:
        current_locale.reset(token)


@cache
def _catalogue(name: str) -> tuple[GNUTranslations, Locale]:
    write_mo(compiled := BytesIO(), read_po(BytesIO((LOCALES / f"{name}.po").read_bytes())))
    return GNUTranslations(BytesIO(compiled.getvalue())), Locale.parse(name, sep="-")


def phrase(template: str) -> str:
    """Mark a template for the catalogue, where it is written now and given to `say` later."""
    return template


def say(template: str, **data: object) -> str:
    """Fill a whole sentence. Someone's text goes in as data, never as part of the template."""
    # Under the empty template, gettext keeps the catalogue's header.
    return template and _filled(_catalogue(current_locale.get())[0].gettext(template), data)


def plural(one: str, many: str, count: int, **data: object) -> str:
    """Like `say`, in the form that suits `count`, which is also a field."""
    template = _catalogue(current_locale.get())[0].ngettext(one, many, count)
    return _filled(template, {"count": count, **data})


def agreeing(template: str, count: int, **data: object) -> str:
    """For a sentence about so many people, which is the same in English however many they are."""
    return plural(template, template, count, **data)


def translated(text: str, context: str | None = None) -> str:
    """For a part of a slash command, which has no fields."""
    catalogue = _catalogue(current_locale.get())[0]
    return catalogue.pgettext(context, text) if context else catalogue.gettext(text)


def _filled(template: str, data: dict[str, object]) -> str:
    """A field such as `{stake:,}` has its digits grouped as the locale does."""
    if ":,}" in template:
        data |= {k: number(cast(int, v)) for k, v in data.items() if f"{{{k}:,}}" in template}
        template = template.replace(":,}", "}")
    return template.format_map(data)


def number(value: int) -> str:
    return _number(value, current_locale.get())


@lru_cache(maxsize=1024)
def _number(value: int, locale: str) -> str:
    return format_decimal(value, locale=_catalogue(locale)[1])


def listed(items: Iterable[object], style: Literal["standard", "or", "unit"] = "standard") -> str:
    """The "unit" style has only commas. Babel's has spaces or an "and" in most languages."""
    shown = [str(item) for item in items] or [say("none")]
    if style == "unit":
        return reduce(lambda first, then: say("{first}, {then}", first=first, then=then), shown)
    return format_list(shown, style, _catalogue(current_locale.get())[1])


def either(items: Iterable[object]) -> str:
    return listed(items, "or")
