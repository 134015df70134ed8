"""A slash command that was typed out whole. Discord's client reads those; simcord's posts them."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from bot.core.i18n import either

Entry = Mapping[str, Any]
"""A command, or one of its options, as simcord's catalogue has it."""
Words = Mapping[str, object]
"""What may be typed for an option, and the value that each stands for."""

_BOOLEANS = {"on": True, "off": False, "true": True, "false": False, "yes": True, "no": False}
_LARGEST_INTEGER = 2**53 - 1  # Discord's


class Refused(Exception):
    """Its text tells the member why, and what to type."""


def find_command(line: str, catalogue: Sequence[Entry]) -> tuple[Entry, str]:
    """The command, and the text after its name."""
    for command in catalogue:
        name = r"\s+".join(command["path"])
        if found := re.fullmatch(rf"/\s*{name}(\s.*)?", line, re.I | re.S):
            return command, found[1] or ""
    first = "".join(line[1:].lower().split()[:1])
    if group := [" ".join(each["path"][1:]) for each in catalogue if each["path"][0] == first]:
        raise Refused(f"After /{first}, type {either(dict.fromkeys(group))}.")
    raise Refused(f"There is no command /{first:.32}. Type only / to see the list.")


def as_action(command: Entry, text: str, mentions: Mapping[str, Words]) -> dict[str, Any]:
    """`text` is such as ` Bob 5` or ` moves:morra`. `mentions` has words by type of option."""
    options = {option["name"]: option for option in command["options"]}
    if text.strip() and not options:
        raise Refused(f"/{command['invocation']} has no options. Send it alone.")
    words = {name: _words(option, mentions) for name, option in options.items()}
    values = {}
    for name, typed in _split(text, words).items():
        values[name] = _value(options[name], typed, words[name])
        if values[name] is not None:
            continue
        if unknown := re.search(r"(?<!\S)([a-z_-]{1,32}):", typed, re.I):
            raise Refused(f"There is no option “{unknown[1]}”. Use {either(options)}.")
        raise Refused(f"“{name}” must be {_wanted(options[name], words[name])}.")
    for name, option in options.items():
        if option["required"] and name not in values:
            raise Refused(f"“{name}” is missing. Add {_wanted(option, words[name])}.")
    return {
        "kind": "run_command",
        "command_id": command["commandId"],
        "path": command["path"],
        "schema_fingerprint": command["schemaFingerprint"],
        "options": values,
    }


def _words(option: Entry, mentions: Mapping[str, Words]) -> Words:
    """Empty if the option takes any text or number."""
    if option["type"] == "boolean":
        return _BOOLEANS
    choices = [(each["name"], str(each["value"])) for each in option["choices"]]
    return mentions.get(option["type"]) or dict(choices) | {value: value for _, value in choices}


def _split(text: str, words: Mapping[str, Words]) -> dict[str, str]:
    """What comes before any `name:` fills the other options in order. The last takes the rest."""
    rest, *named = re.split(rf" ({'|'.join(words)}) ?:", re.sub(r"\s+", " ", text), flags=re.I)
    by_name: dict[str, str] = {}
    for name, typed in zip(map(str.lower, named[::2]), named[1::2], strict=True):
        if name in by_name:
            raise Refused(f"“{name}” is there twice. Remove one.")
        by_name[name] = typed.strip()
    in_order = {}
    unnamed, rest = [name for name in words if name not in by_name], rest.strip()
    for name in unnamed:
        known = map(re.escape, sorted(words[name], key=len, reverse=True))
        pattern = ".+" if name == unnamed[-1] else "|".join([*known, r"\S+"])
        if found := re.match(f"(@?(?:{pattern}))(?: |$)", rest, re.I):
            in_order[name], rest = found[1], rest[found.end() :]
    if rest:
        raise Refused(f"“{rest:.32}” belongs to no option. Remove it.")
    return in_order | by_name


def _value(option: Entry, typed: str, words: Words) -> object:
    """`None` if the option cannot take it."""
    if words:
        return next((words[word] for word in words if _plain(word) == _plain(typed)), None)
    least, most = _limits(option)
    if option["type"] == "integer":
        fits = re.fullmatch(r"[+-]?\d{1,20}", typed) and least <= int(typed) <= most
        return str(int(typed)) if fits else None
    return typed if least <= len(typed) <= most else None


def _plain(word: str) -> str:
    return word.lstrip("@#").casefold()


def _limits(option: Entry) -> tuple[int, int]:
    """Of a number, or of a text's length."""
    if option["type"] != "integer":
        return option["minLength"] or 1, option["maxLength"] or _LARGEST_INTEGER
    least, most = option["minValue"], option["maxValue"]
    return -_LARGEST_INTEGER if least is None else least, _LARGEST_INTEGER if most is None else most


def _wanted(option: Entry, words: Words) -> str:
    if words:
        first_word_for: dict[object, str] = {}
        for word, value in words.items():
            first_word_for.setdefault(value, word.partition(":")[0])  # without its explanation
        return either(first_word_for.values())
    least, most = _limits(option)
    if option["type"] != "integer":
        return f"text of {least} to {most} characters" if most < _LARGEST_INTEGER else "some text"
    if most < _LARGEST_INTEGER:
        return f"a whole number from {least} to {most}"
    return f"a whole number, {least} or more" if least > -_LARGEST_INTEGER else "a whole number"
