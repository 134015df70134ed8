"""How long a turn and a challenge last."""

from bot.core.calendar import MINUTE
from bot.features.matches.model.stored import Countdown, Stage

NUDGE_AFTER = MINUTE
SHORTEST_CHALLENGE = 15 * MINUTE


def for_turn(clock: int, now: int) -> Countdown:
    return Countdown(Stage.FRESH, now, now + clock, now + min(NUDGE_AFTER, clock // 2))


def for_challenge(clock: int, now: int) -> Countdown:
    expiry = now + max(clock, SHORTEST_CHALLENGE)
    return Countdown(Stage.FRESH, now, expiry, expiry)
