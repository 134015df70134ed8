"""Why a member may not be in a game."""

from bot.core.refusals import NotAllowed
from bot.features.crowns.model import InsufficientCrowns
from bot.features.members.model import CannotJoin, Leaving
from bot.games.position import Wager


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
