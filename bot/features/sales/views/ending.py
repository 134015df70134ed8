"""How a game of Season Sales was counted, and who took the pot."""

from collections.abc import Sequence

from bot.core.i18n import listed, phrase, say
from bot.core.words import crowns, sentences
from bot.features.boards.views.match_view import MatchView
from bot.features.boards.views.presenter import Namer
from bot.games import Outcome
from bot.games.position import Wager
from bot.games.sales import Sales
from renderers import named

WARNED = 10

_COUNTED = {
    "exit": phrase("{leaver} left the shop. Things collected: {scores}."),
    "stuck": phrase("Nobody could move. Things collected: {scores}."),
    "limit": phrase("The shop closed. Things collected: {scores}."),
}


def closing_time(view: Sales) -> str:
    if view.limit - view.played > WARNED:
        return ""
    if view.shop.morra:
        template = phrase(
            "⚠️ This is round {now} of {limit}. Then whoever has the most things wins."
        )
    else:
        template = phrase("⚠️ This is move {now} of {limit}. Then whoever has the most things wins.")
    return say(template, now=view.played + 1, limit=view.limit)


def counted(view: Sales, outcome: Outcome, name: Namer) -> str:
    if outcome.reason not in _COUNTED:
        return ""
    counts = {seat: view.floor.collected[seat - 1] for seat in view.still_in}
    scores = (say("{name} has {count}", name=name(seat), count=n) for seat, n in counts.items())
    return sentences(
        say(_COUNTED[outcome.reason], leaver=name(view.mover), scores=listed(scores)),
        say("In a tie, the player who left wins.") if tie_broken(view, outcome) else "",
    )


def tie_broken(view: Sales, outcome: Outcome) -> bool:
    counts = [view.floor.collected[seat - 1] for seat in view.still_in]
    return counts.count(max(counts)) > len(outcome.winners)


def shares(winnings: Sequence[int], wager: Wager, name: Namer) -> str:
    taken = {seat: wager.hold + won for seat, won in enumerate(winnings, 1)}
    return sentences(
        *(
            say("{name} takes {share} from the pot.", name=name(seat), share=crowns(share))
            for seat, share in taken.items()
            if share
        )
    )


def caption(outcome: Outcome, match: MatchView) -> str:
    pot = match.wager.hold * len(match.players)
    if outcome.winners[2:]:
        template = (
            phrase("{count} players share {pot}")
            if pot
            else phrase("{count} players share the win")
        )
    elif outcome.winners[1:]:
        template = phrase("{names} share {pot}") if pot else phrase("{names} share the win")
    else:
        template = phrase("{names} wins the pot of {pot}") if pot else phrase("{names} wins")
    names = listed(map(named, outcome.winners))
    return say(template, names=names, count=len(outcome.winners), pot=crowns(pot))
