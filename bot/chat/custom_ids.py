"""A button's `custom_id`: `cy1:game:prompt:verb:argument`. Posted ones must keep working."""

import re

from bot.play import NotAllowed
from bot.present.screen import Press, Verb

_FORMAT = re.compile(rf"cy1:([0-9]{{1,15}}):([0-9]{{1,15}}):({'|'.join(Verb)}):(.*)")


def encode(press: Press) -> str:
    return f"cy1:{press.number}:{press.prompt}:{press.verb}:{press.argument}"


def decode(custom_id: str) -> Press:
    if not (found := _FORMAT.fullmatch(custom_id)):
        raise NotAllowed("unknown_button")
    return Press(int(found[1]), int(found[2]), Verb(found[3]), found[4])
