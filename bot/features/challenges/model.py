"""Why a member may not be in a game, and when its players must first say that they are there."""

from collections.abc import Sequence

from bot.core.calendar import HOUR, MINUTE
from bot.core.refusals import NotAllowed
from bot.features.crowns.model import InsufficientCrowns
from bot.features.matches.model.countdown import SHORTEST_CHALLENGE
from bot.features.matches.model.stored import Entrant, Terms
from bot.features.members.model import CannotJoin, Leaving
from bot.games.position import Wager

BUSY_CHANNEL = 2
"""With so many games running in it."""
READY_SECONDS = 5 * MINUTE
"""For answering a ready check, on a clock under an hour."""
AWAY_AFTER = 5 * MINUTE


class Busy(CannotJoin):
    """The member is in another game in the channel."""


def explained(cannot: CannotJoin, asker: int | None, wager: Wager) -> NotAllowed:
    """Why a member cannot take a seat, for the user who asked."""
    name, own = cannot.member.name, cannot.member.user_id == asker
    if isinstance(cannot, Leaving):
        return cannot.refusal(asker)
    if not isinstance(cannot, InsufficientCrowns):
        return NotAllowed("you_are_busy") if own else NotAllowed("other_is_busy", name=name)
    hold, spendable, fits = wager.hold, cannot.spendable, cannot.spendable // (wager.cap or 1)
    if own:
        return NotAllowed("you_cannot_cover", hold=hold, spendable=spendable, fits=fits)
    return NotAllowed("other_cannot_cover", name=name, hold=hold, spendable=spendable, fits=fits)


def needs_ready_check(terms: Terms, entrants: Sequence[Entrant], now: int, *, kept: bool) -> bool:
    """If someone may have gone, and would lose time or have crowns held without knowing."""
    # An ordinary game for nothing is void until its players have moved, so it may start unasked.
    quiet_after = AWAY_AFTER if kept or terms.stake else SHORTEST_CHALLENGE
    seen = (each.seen_at for each in entrants if each.joined and each.seen_at is not None)
    return (terms.clock < HOUR or terms.stake > 0) and now - min(seen, default=now) > quiet_after


def ready_seconds(terms: Terms) -> int:
    return terms.clock if terms.clock >= HOUR else READY_SECONDS
