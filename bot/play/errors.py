"""What `play` raises."""

from bot.club.crowns import MOST_CROWNS
from bot.games import Refusal
from bot.games.position import Wager
from bot.store.errors import Full, Leaving, Short, Unfit


class NotAllowed(Refusal):
    """Refused for who is asking, or for the state of the match or the ledger."""


class Damaged(Exception):
    """A stored game cannot be replayed. The message is a sentence for the operator."""


def no_room(full: Full, name: str) -> NotAllowed:
    return NotAllowed("no_room", name=name, most=MOST_CROWNS, room=full.room)


def leaving(unfit: Leaving, asker: int | None) -> NotAllowed:
    if unfit.member.user_id is None:
        return NotAllowed("other_has_left")
    if unfit.member.user_id == asker:
        return NotAllowed("you_are_leaving")
    return NotAllowed("other_is_leaving", name=unfit.member.name)


def explained(unfit: Unfit, asker: int | None, wager: Wager) -> NotAllowed:
    """Why a member cannot take a seat, for the user who asked."""
    name = unfit.member.name
    if isinstance(unfit, Leaving):
        return leaving(unfit, asker)
    if not isinstance(unfit, Short):
        if unfit.member.user_id == asker:
            return NotAllowed("you_are_busy")
        return NotAllowed("other_is_busy", name=name)
    if wager.cap is None:
        return NotAllowed("cannot_cover", name=name, stake=wager.stake, spendable=unfit.spendable)
    return NotAllowed(
        "cannot_cover_cap",
        name=name,
        stake=wager.stake,
        cap=wager.cap,
        hold=wager.hold,
        spendable=unfit.spendable,
        fits=unfit.spendable // wager.cap,
    )
