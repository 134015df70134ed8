"""What admins can set about where games start, and how."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from bot.core.calendar import DAY, HOUR, MINUTE
from bot.core.i18n import listed, phrase, plural, say
from bot.core.options import ChannelId, Option
from bot.core.refusals import NotAllowed
from bot.core.words import period
from bot.features.matches.model.countdown import SLOW_CLOCK
from bot.features.servers.model import ServerSettings, Setting


class TimeControl(NamedTuple):
    seconds: int
    increment: int = 0
    """If each turn adds time, the `seconds` are for the whole game."""


CLOCKS = {
    "1 minute": TimeControl(MINUTE),
    "5 minutes": TimeControl(5 * MINUTE),
    "1 hour": TimeControl(HOUR),
    "1 day": TimeControl(DAY),
    "3 days": TimeControl(3 * DAY),
    "5 min + 5 s": TimeControl(5 * MINUTE, 5),
    "15 min + 10 s": TimeControl(15 * MINUTE, 10),
}
CLOCK_OPTION = Option(
    "clock",
    str,
    phrase(
        "For each turn or, with a +, for the whole game. Default: 5 minutes, or the server's own."
    ),
    choices={each: each for each in CLOCKS},
)
MOST_CHANNELS = 25
_CHANNELS_IN_THE_LOG = 3
_THREADS = {
    "never": phrase("never"),
    "slow": phrase("slow games"),
    "busy": phrase("slow games, and in a busy channel"),
    "always": phrase("always"),
}


class _Channels(Setting[list[int]]):
    """A list, which takes three options."""

    def options(self) -> list[Option]:
        anywhere = phrase("Empty the list, so that games start anywhere.")
        return [
            Option("add_channel", ChannelId, self.description),
            Option("remove_channel", ChannelId, phrase("Take a channel off the list.")),
            Option("any_channel", bool, anywhere, False),
        ]

    def edited(self, old: list[int], given: Mapping[str, Any]) -> list[int]:
        if (removed := given.get("remove_channel")) and removed not in old:
            raise NotAllowed("channel_not_listed", channel_id=removed)
        both = dict.fromkeys([*([] if given.get("any_channel") else old), given.get("add_channel")])
        kept = [each for each in both if each and each != removed]
        if len(kept) > MOST_CHANNELS:
            raise NotAllowed("too_many_channels", most=MOST_CHANNELS)
        return kept

    def in_the_log(self, value: list[int]) -> str:
        if (count := len(value)) > _CHANNELS_IN_THE_LOG:
            return plural("{count} channel", "{count} channels", count)
        return self.shown(value)


DEFAULT_CLOCK = Setting[int | str](
    "default_clock",
    5 * MINUTE,
    phrase("Default clock"),
    phrase("The clock of a challenge that names none."),
    # One for each turn is stored as its seconds, and one for the whole game as its name.
    choices={name: name if each.increment else each.seconds for name, each in CLOCKS.items()},
    shown=lambda stored: stored if isinstance(stored, str) else period(stored),
)
THREADS = Setting(
    "threads",
    "busy",
    phrase("Threads"),
    phrase("Which games get a thread. Slow: a day or more a turn. Busy: two games are running."),
    choices={each: each for each in _THREADS},
    shown=lambda which: say(_THREADS[which]),
)
CHANNELS = _Channels(
    "channels",
    [],
    phrase("Games start in"),
    phrase("List a channel. Once any is listed, games start only in those."),
    shown=lambda ids: listed(f"<#{each}>" for each in ids) if ids else say("any channel"),
)


def default_clock(settings: ServerSettings) -> TimeControl:
    stored = settings[DEFAULT_CLOCK]
    return CLOCKS[stored] if isinstance(stored, str) else TimeControl(stored)


def wants_thread(settings: ServerSettings, clock: int) -> bool:
    """However quiet the channel is. A slow game would keep its players out of it for weeks."""
    return settings[THREADS] == "always" or (settings[THREADS] != "never" and clock >= SLOW_CLOCK)


def check_channel(settings: ServerSettings, place: Collection[int]) -> None:
    """`place` is a channel, and its parent too if it is a thread."""
    if (allowed := settings[CHANNELS]) and set(allowed).isdisjoint(place):
        raise NotAllowed("not_in_this_channel", channels=allowed)
