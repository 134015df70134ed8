"""What a server's admins can set. A feature declares each of its own in its `settings.py`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar, cast

from bot.core.i18n import say
from bot.core.options import Option

T = TypeVar("T")


def _on_or_off(value: object) -> str:
    return (say("on") if value else say("off")) if isinstance(value, bool) else str(value)


@dataclass(frozen=True)
class Setting(Generic[T]):
    """Its option in `/admin settings`, its checks and its line there all follow from this."""

    name: str
    """It is stored, so it never changes."""
    default: T
    label: str
    description: str
    range: tuple[int, int] | None = None
    choices: Mapping[str, T] = field(default_factory=dict)
    """By the option's value."""
    shown: Callable[[T], str] = _on_or_off

    def options(self) -> list[Option]:
        labels = {key: self.shown(value) for key, value in self.choices.items()}
        kind = str if labels else type(self.default)
        return [Option(self.name, kind, self.description, None, self.range, labels)]

    def edited(self, old: T, given: Mapping[str, Any]) -> T:
        """`given` has the options that the admin has filled in."""
        value = given.get(self.name, old)
        return self.choices.get(value, value)

    def accepts(self, value: object) -> bool:
        """Not a value that this release does not know, as a later one may store."""
        if self.choices:
            return value in self.choices.values()
        return isinstance(self.default, type(value))

    def in_the_log(self, value: T) -> str:
        return self.shown(value)


SETTINGS: dict[str, Setting[Any]] = {}
"""Those of all the features, by name. `bot.app` fills it."""


@dataclass(frozen=True)
class ServerSettings:
    """One server's: `settings[DAILY_AMOUNT]`."""

    changes: Sequence[Mapping[str, Any]] = ()
    """The newest first. The last has the defaults that were others when the server came."""

    def __getitem__(self, setting: Setting[T]) -> T:
        values = (each.get(setting.name) for each in self.changes)
        return cast(T, next((each for each in values if setting.accepts(each)), setting.default))
