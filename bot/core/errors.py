"""What `play` raises."""

from bot.core.db.errors import BalanceLimit, CannotJoin, InsufficientCrowns, Leaving
from bot.features.crowns.model import MOST_CROWNS
from bot.games import Refusal
from bot.games.position import Wager


class NotAllowed(Refusal):
    """Refused for who is asking, or for the state of the match or the ledger."""


class Damaged(Exception):
    """A stored game cannot be replayed. The message is a sentence for the operator."""


def no_room(full: BalanceLimit, name: str) -> NotAllowed:
    return NotAllowed("no_room", name=name, most=MOST_CROWNS, room=full.room)


def leaving(unfit: Leaving, asker: int | None) -> NotAllowed:
    if unfit.member.user_id is None:
        return NotAllowed("other_has_left")
    if unfit.member.user_id == asker:
        return NotAllowed("you_are_leaving")
    return NotAllowed("other_is_leaving", name=unfit.member.name)


def explained(unfit: CannotJoin, asker: int | None, wager: Wager) -> NotAllowed:
    """Why a member cannot take a seat, for the user who asked."""
    name = unfit.member.name
    if isinstance(unfit, Leaving):
        return leaving(unfit, asker)
    if not isinstance(unfit, InsufficientCrowns):
        if unfit.member.user_id == asker:
            return NotAllowed("you_are_busy")
        return NotAllowed("other_is_busy", name=name)
    hold, spendable, fits = wager.hold, unfit.spendable, unfit.spendable // (wager.cap or 1)
    if unfit.member.user_id == asker:
        return NotAllowed("you_cannot_cover", hold=hold, spendable=spendable, fits=fits)
    return NotAllowed("other_cannot_cover", name=name, hold=hold, spendable=spendable, fits=fits)
