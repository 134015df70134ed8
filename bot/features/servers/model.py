"""What a server's admins can set."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from bot.core.calendar import DAY, HOUR, MINUTE
from bot.features.members.model import Person

CLOCKS = (MINUTE, 5 * MINUTE, HOUR, DAY, 3 * DAY)
SLOW_CLOCK = DAY
"""From here on a game gets a thread, or it would keep its players out of a channel for weeks."""
HIGHEST_AMOUNT = 1_000_000
"""For the starting balance, the daily amount and the highest stake."""
HIGHEST_AGE = 3650
MOST_CHANNELS = 25


class Threads(StrEnum):
    NEVER = "never"
    SLOW = "slow"
    ALWAYS = "always"


@dataclass(frozen=True)
class ServerSettings:
    """The names are stored, so they never change."""

    starting_balance: int = 1000
    daily_amount: int = 100
    highest_stake: int = 1000
    wagers: bool = True
    gifts: bool = True
    least_account_age: int = 0
    """In days."""
    default_clock: int = 5 * MINUTE
    threads: str = Threads.SLOW
    channels: tuple[int, ...] = ()
    """Where games may start. Empty for anywhere."""

    def wants_thread(self, clock: int) -> bool:
        slow = self.threads == Threads.SLOW and clock >= SLOW_CLOCK
        return slow or self.threads == Threads.ALWAYS

    def too_new_until(self, person: Person, now: int) -> int | None:
        """When their account will be old enough for free crowns, if it is not yet."""
        of_age = person.registered_at + self.least_account_age * DAY
        return of_age if self.least_account_age and of_age > now else None


def known_settings(stored: Mapping[str, Any]) -> dict[str, Any]:
    """Without any name or value that this release does not know, as a later one may store."""
    defaults = vars(ServerSettings())
    values = {name: tuple(v) if isinstance(v, list) else v for name, v in stored.items()}
    return {
        name: value
        for name, value in values.items()
        if (value in list(Threads) if name == "threads" else name in defaults)
        and isinstance(defaults[name], type(value))
    }
