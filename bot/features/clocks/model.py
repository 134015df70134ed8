"""The steps of a turn that nobody takes: a nudge, a reminder, the deadline and the claim."""

from dataclasses import replace
from typing import NamedTuple

from bot.features.matches.model.countdown import SLOW_CLOCK, Countdown, Stage
from bot.features.matches.model.match import Match
from bot.features.matches.model.stored import CHANNEL, PingKind
from bot.features.matches.model.timing import fresh_countdown

CLAIM_AGAIN_AFTER = 60
LEAST_SECONDS = 15


class Step(NamedTuple):
    countdown: Countdown
    pings: tuple[tuple[PingKind, int], ...] = ()
    overdue: bool = False
    """The bot is now to claim for the others."""


def next_step(match: Match, countdown: Countdown, now: int) -> Step:
    terms, sleep, deadline = match.stored.terms, countdown.sleep, countdown.deadline

    def until(stage: Stage, wake_at: int) -> Countdown:
        return replace(countdown, stage=stage, since=now, wake_at=wake_at)

    def to_the_waiting(kind: PingKind) -> tuple[tuple[PingKind, int], ...]:
        return tuple((kind, seat) for seat in match.game.position.waiting)

    if countdown.stage is Stage.LATE or (match.stored.has_hard_deadline and now >= deadline):
        # The claim waits on Discord. If the bot dies meanwhile, this comes round again.
        return Step(until(Stage.LATE, now + CLAIM_AGAIN_AFTER), overdue=True)
    is_slow = terms.clock >= SLOW_CLOCK
    if countdown.stage is Stage.FRESH and now < deadline:
        to_reminder = countdown.seconds_left(now) - terms.clock // 4
        wake_at = sleep.after(now, to_reminder) if is_slow and to_reminder > 0 else deadline
        return Step(until(Stage.NUDGED, wake_at), to_the_waiting(PingKind.NUDGE))
    if now < deadline:
        reminders = to_the_waiting(PingKind.REMINDER) if is_slow else ()
        return Step(until(Stage.NUDGED, deadline), reminders)
    return Step(until(Stage.LATE, sleep.after(deadline, terms.clock)), ((PingKind.LATE, CHANNEL),))


def restarted(match: Match, now: int) -> Countdown:
    """For a turn that could not be played. Time for the whole game goes on from when it was set."""
    if (countdown := match.stored.countdown) and match.stored.terms.increment:
        return Countdown.for_turn(max(countdown.deadline - countdown.since, LEAST_SECONDS), now)
    return fresh_countdown(match, now)
