"""A slash command's option as a plain value, for a command that is put together at start-up."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from inspect import Parameter
from typing import Any

REQUIRED = Parameter.empty
"""As an option's `default`."""


class ChannelId(int):
    """As an option's `kind`: a channel that can hold a game, or whose threads can."""


@dataclass(frozen=True)
class Option:
    name: str
    kind: Any
    """`int`, `bool`, `str`, `ChannelId`, or anything that discord.py takes as an annotation."""
    description: str
    """At most 100 characters."""
    default: object = None
    range: tuple[int, int | None] | None = None
    choices: Mapping[str, str] = field(default_factory=dict)
    """Each value's label."""
