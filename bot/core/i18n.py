"""Looking up what members read in their language's catalogue, at the moment it is shown.

`make messages` finds a template only where it is a literal, and the first thing given to `say`,
`plural` or `phrase`.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache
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

current_locale = ContextVar("current_locale", default=ENGLISH)


@contextmanager
def in_locale(name: str) -> Iterator[None]:
    """A locale that has no catalogue gets English."""
    token = current_locale.set(name)
    try:
        yield
    finally:
        current_locale.reset(token)


@cache
def _catalogue(name: str) -> tuple[GNUTranslations, Locale]:
    if not (path := LOCALES / f"{name}.po").exists():
        return _catalogue(ENGLISH)
    write_mo(compiled := BytesIO(), read_po(BytesIO(path.read_bytes())))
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
    """The "unit" style has only commas in English."""
    shown = [str(item) for item in items] or [say("none")]
    return format_list(shown, style, _catalogue(current_locale.get())[1])


def either(items: Iterable[object]) -> str:
    return listed(items, "or")
