"""A user's own choices, which hold in every server."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from enum import StrEnum
from functools import cache
from itertools import count
from unicodedata import combining, normalize
from zoneinfo import ZoneInfo, available_timezones

from bot.core.calendar import HOUR
from bot.core.refusals import NotAllowed

LONGEST_SLEEP = 10
"""In hours, also on the night when the clocks go back."""
SLEEP_CLOCK = HOUR
"""Sleep counts in games whose clock is at least this."""
SLEEP_SET = "sleep"
"""An event. Its subject is the user."""


class Notify(StrEnum):
    CHANNEL = "channel"
    DM = "dm"
    OFF = "off"


@dataclass(frozen=True)
class Sleep:
    """Each day from one hour to another, by a zone's own clocks. With equal hours it is false."""

    zone: str
    start: int
    end: int

    @classmethod
    def read(cls, stored: str | None) -> "Sleep":
        if not stored:
            return NO_SLEEP
        zone, start, end = stored.split()
        return cls(zone, int(start), int(end))

    @property
    def stored(self) -> str | None:
        return f"{self.zone} {self.start} {self.end}" if self else None

    @property
    def hours(self) -> int:
        return (self.end - self.start) % 24

    def __bool__(self) -> bool:
        return bool(self.hours)

    def wakes_at(self, now: int) -> int | None:
        """`None` if the sleeper is awake."""
        start, end = next(self._nights(now), (None, None))
        return end if start == now else None

    def after(self, now: int, seconds: int) -> int:
        """When so many seconds will have been spent awake."""
        for start, end in self._nights(now):
            if now + seconds <= start:
                break
            now, seconds = end, seconds - (start - now)
        return now + seconds

    def awake_between(self, now: int, then: int) -> int:
        """In seconds, which are negative if `then` has passed."""
        awake = then - now
        for start, end in self._nights(now):
            if start >= then:
                break
            awake -= min(end, then) - start
        return awake

    def _nights(self, now: int) -> Iterator[tuple[int, int]]:
        """The start and end of each, without end. One that is under way starts now."""
        if not self:
            return
        zone = ZoneInfo(self.zone)
        today = datetime.combine(datetime.fromtimestamp(now, zone), time(self.start), zone)
        for day in count(-1):
            # Python adds to a local time as the wall clock does, whatever that skips or repeats.
            evening = today + timedelta(days=day)
            morning = evening + timedelta(hours=self.hours)
            start = int(evening.timestamp())
            end = min(int(morning.timestamp()), start + LONGEST_SLEEP * HOUR)
            if end > now:
                yield max(start, now), end


NO_SLEEP = Sleep("UTC", 0, 0)


@dataclass(frozen=True)
class Preferences:
    notify: Notify | None = None
    """By default in the channel, and by DM for a secret hand."""
    time_zone: str | None = None
    sleep_from: int | None = None
    sleep_until: int | None = None
    dm_channel_id: int | None = None
    dm_refused: bool = False
    reminded_at: int | None = None
    """When a DM last listed their slow games."""
    language: str | None = None
    """By default their Discord client's."""

    @property
    def sleep(self) -> Sleep:
        """None until all of it is given, since a game keeps the first that it learns of."""
        if not self.time_zone or self.sleep_from is None or self.sleep_until is None:
            return NO_SLEEP
        return Sleep(self.time_zone, self.sleep_from, self.sleep_until)

    def check(self) -> None:
        if self.sleep_from is None or self.sleep_until is None:
            return
        if (hours := (self.sleep_until - self.sleep_from) % 24) > LONGEST_SLEEP:
            raise NotAllowed(
                "sleep_too_long",
                start=self.sleep_from,
                end=self.sleep_until,
                hours=hours,
                most=LONGEST_SLEEP,
            )


def zone_named(typed: str) -> str:
    """By its IANA name or by its city alone, in any letter case."""
    wanted = _plain(typed)
    cities = [_zones()[name] for name in _places() if name.endswith(f"/{wanted}")]
    if zone := _zones().get(wanted) or next(iter(cities), None):
        return zone
    raise NotAllowed("unknown_zone")


def zones_matching(begun: str) -> list[str]:
    """Those whose city starts that way come first."""
    wanted = _plain(begun)
    found = [name for name in _places() if wanted in name]
    found.sort(key=lambda name: not name.rpartition("/")[2].startswith(wanted))
    return [_zones()[name] for name in found]


def _places() -> list[str]:
    """Not the names under Etc, where "GMT+2" is two hours behind, which nobody expects."""
    return [name for name in _zones() if not name.startswith("etc/")]


@cache
def _zones() -> dict[str, str]:
    return {_plain(name): name for name in sorted(available_timezones() - {"localtime", "Factory"})}


def _plain(name: str) -> str:
    unaccented = (each for each in normalize("NFKD", name) if not combining(each))
    return "_".join("".join(unaccented).casefold().split())
