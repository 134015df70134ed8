"""A button's id is `cy1:game:created:prompt:verb:argument`. Posted ones must keep working."""

import re

from bot.core.refusals import NotAllowed
from bot.core.screen import Press

_NUMBER = "([0-9]{1,15})"
_FORMAT = re.compile(f"cy1:{_NUMBER}:{_NUMBER}:{_NUMBER}:([^:]+):(.*)")


def encode(press: Press) -> str:
    assert ":" not in press.verb, "a verb may hold no colon"
    return f"cy1:{press.number}:{press.created_at}:{press.prompt}:{press.verb}:{press.argument}"


def decode(custom_id: str) -> Press:
    if not (found := _FORMAT.fullmatch(custom_id)):
        raise NotAllowed("unknown_button")
    return Press(int(found[1]), int(found[2]), int(found[3]), found[4], found[5])


def number_in(text: str, *, signed: bool = False) -> int:
    """A number in a button's argument."""
    if not re.fullmatch("-?" * signed + "[0-9]{1,19}", text) or abs(int(text)) >= 2**63:
        raise NotAllowed("unknown_button")
    return int(text)
