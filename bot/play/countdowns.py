"""How long a turn and a challenge last."""

from bot.store.rows import Countdown, Stage

MINUTE, HOUR, DAY = 60, 3600, 86400
CLOCKS = (MINUTE, 5 * MINUTE, HOUR, DAY, 3 * DAY)
DEFAULT_CLOCK = 5 * MINUTE
SLOW_CLOCK = DAY
"""From here on a game gets a thread, or it would keep its players out of a channel for weeks."""
NUDGE_AFTER = MINUTE
SHORTEST_CHALLENGE = 15 * MINUTE


def for_turn(clock: int, now: int) -> Countdown:
    return Countdown(Stage.FRESH, now, now + clock, now + min(NUDGE_AFTER, clock // 2))


def for_challenge(clock: int, now: int) -> Countdown:
    expiry = now + max(clock, SHORTEST_CHALLENGE)
    return Countdown(Stage.FRESH, now, expiry, expiry)
