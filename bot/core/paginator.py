"""A list that is read a page at a time."""

from collections.abc import Sequence

from bot.core.i18n import say
from bot.core.screen import Button, Press, Screen, Tone, Verb, in_rows
from bot.core.words import lines, small


def paged(text: Sequence[str], index: int, count: int, verb: Verb, whose: str = "") -> Screen:
    """A button's argument is the index of its page, and then `whose`."""
    turns = {say("Back"): index - 1, say("More"): index + 1}
    buttons = (
        Button(label, Press.anywhere(verb, f"{to}{whose}"), Tone.QUIET)
        for label, to in turns.items()
        if to in range(count)
    )
    footer = small(say("Page {page} of {pages}", page=index + 1, pages=count)) if count > 1 else ""
    return Screen(lines(*text, footer), rows=in_rows(buttons))
