"""The slash commands, as Discord takes them, with their words in every language."""

from collections.abc import Iterable, Iterator
from typing import Any

from bot.core.i18n import COMMAND, ENGLISH, OPTION, in_locale, languages, translated

Part = dict[str, Any]
"""A command, a subcommand, an option or a choice."""

_COMMAND_TYPES = (1, 2)
"""A command or a subcommand, and a group of those."""


def texts_in(parts: Iterable[Part]) -> Iterator[tuple[Part, str, str | None]]:
    """Each part with a field of it that members read, and that field's context in a catalogue."""
    for part in parts:
        if "value" in part:
            yield part, "name", None
            continue
        yield part, "name", COMMAND if part["type"] in _COMMAND_TYPES else OPTION
        yield part, "description", None
        yield from texts_in([*part.get("options", ()), *part.get("choices", ())])


def add_translations(commands: Iterable[Part]) -> None:
    texts = list(texts_in(commands))
    for locale in (each for each, language in languages().items() if language != ENGLISH):
        with in_locale(locale):
            for part, field, context in texts:
                by_locale = part.setdefault(f"{field}_localizations", {})
                by_locale[locale] = translated(part[field], context)
