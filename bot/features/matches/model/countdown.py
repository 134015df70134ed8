"""The time for a turn, or for answering a challenge."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum

from bot.core.calendar import DAY, HOUR, MINUTE
from bot.features.preferences.model import NO_SLEEP, Sleep

NUDGE_AFTER = MINUTE
SHORTEST_CHALLENGE = 15 * MINUTE
FIRST_MOVE_SECONDS = 3 * MINUTE
"""In a tournament whose clock is under an hour. They are not taken from a whole game's time."""
KEPT_OPEN = 12 * HOUR
SLOW_CLOCK = DAY
"""From here on a game is slow: it gets a thread, and its player a reminder."""


class Stage(StrEnum):
    FRESH = "fresh"
    NUDGED = "nudged"
    LATE = "late"
    READY_CHECK = "ready_check"
    """Of a challenge, which keeps its deadline. The check ends at `wake_at`."""


@dataclass(frozen=True)
class Countdown:
    stage: Stage
    since: int
    """When its times were last set. Only downtime after that is given back."""
    deadline: int
    """Where each player has their own, the first."""
    wake_at: int
    """When the bot must next look at the match."""
    sleep: Sleep = NO_SLEEP
    """The hours in which it stands still."""

    @classmethod
    def for_turn(cls, seconds: int, now: int, sleeps: Iterable[Sleep] = ()) -> "Countdown":
        """Players who are waited for together share the latest of their deadlines."""
        sleep = max(sleeps, key=lambda each: each.after(now, seconds), default=NO_SLEEP)
        nudge_at = now + min(NUDGE_AFTER, max(seconds, MINUTE) // 2, seconds)
        return cls(Stage.FRESH, now, sleep.after(now, seconds), nudge_at, sleep)

    @classmethod
    def for_challenge(cls, clock: int, now: int) -> "Countdown":
        return cls.until(now + max(clock, SHORTEST_CHALLENGE), now)

    @classmethod
    def until(cls, expiry: int, now: int) -> "Countdown":
        return cls(Stage.FRESH, now, expiry, expiry)

    def seconds_left(self, now: int) -> int:
        return max(0, self.sleep.awake_between(now, self.deadline))

    def resumed(self, stopped_at: int, now: int, sleep: Sleep) -> "Countdown":
        """It goes on from where it stood, and from now on it stands still for that `sleep`."""

        def put_off(moment: int) -> int:
            return sleep.after(now, self.sleep.awake_between(stopped_at, moment))

        # A nudge falls due whatever the hour. Its ping waits for the sleeper.
        is_nudge = self.stage is Stage.FRESH
        wake_at = self.wake_at + now - stopped_at if is_nudge else put_off(self.wake_at)
        return replace(
            self, since=now, deadline=put_off(self.deadline), wake_at=wake_at, sleep=sleep
        )
