"""A list that is read a page at a time. `pages`, in a cog, handles its buttons."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from bot.core.i18n import say
from bot.core.screen import Button, Press, Screen, Tone, in_rows
from bot.core.words import lines, small

T = TypeVar("T")


@dataclass(frozen=True)
class Page(Generic[T]):
    items: tuple[T, ...]
    index: int
    count: int


def page_of(wanted: int, total: int, length: int, fetch: Callable[[int], Iterable[T]]) -> Page[T]:
    """The nearest page that there is. `fetch` is given how many items to skip."""
    count = max(1, -(-total // length))
    index = min(wanted, count - 1)
    return Page(tuple(fetch(index * length))[:length], index, count)


def paged(text: Sequence[str], page: Page[T], verb: str, of: object = None) -> Screen:
    """With Back and More. They carry `of`, for a list that is not the same for all who ask."""
    index, count = page.index, page.count
    buttons = (
        Button(label, Press.anywhere(verb, f"{to}/{of}" if of else to), Tone.QUIET)
        for label, to in ((say("Back"), index - 1), (say("More"), index + 1))
        if to in range(count)
    )
    footer = small(say("Page {page} of {pages}", page=index + 1, pages=count)) if count > 1 else ""
    return Screen(lines(*text, footer), rows=in_rows(buttons))
