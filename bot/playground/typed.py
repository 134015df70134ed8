"""A slash command that was typed out whole. Discord's client reads those; simcord's posts them."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

Entry = Mapping[str, Any]
"""A command, or one of its options, as simcord's catalogue has it."""

_BOOLEANS = {"true": True, "yes": True, "false": False, "no": False}


def as_command(
    line: str, catalogue: Sequence[Entry], users: Mapping[str, int]
) -> dict[str, Any] | None:
    """The action for `/crowns give Bob 5` or `/sales moves:morra`. `None` if it fits no command."""
    for command in catalogue:
        if found := re.fullmatch(rf"/{command['invocation']}(\s.*)?", line.strip(), re.I | re.S):
            options = {option["name"]: option for option in command["options"]}
            if (given := _split(found[1] or "", list(options))) is None:
                return None
            return {
                "kind": "run_command",
                "command_id": command["commandId"],
                "path": command["path"],
                "schema_fingerprint": command["schemaFingerprint"],
                "options": {name: _value(options[name], text, users) for name, text in given},
            }
    return None


def _split(text: str, names: list[str]) -> list[tuple[str, str]] | None:
    """Words before any `name:` fill the options in order, and the last option takes the rest."""
    if not names:
        return None if text.strip() else []
    unnamed, *named = re.split(rf"\s({'|'.join(names)}):", text)
    words = unnamed.strip().split(maxsplit=len(names) - 1)
    by_name = zip(named[::2], map(str.strip, named[1::2]), strict=True)
    return [*zip(names, words, strict=False), *by_name]


def _value(option: Entry, text: str, users: Mapping[str, int]) -> object:
    """What cannot be made out is passed on as it is, for simcord to refuse."""
    if option["type"] == "user":
        return str(users.get(text.removeprefix("@").lower(), text))
    if option["type"] == "boolean":
        return _BOOLEANS.get(text.lower(), text)
    return text
