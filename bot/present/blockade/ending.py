"""Why a game of Blockade ended as it did, so that the loser can check the sum."""

from bot.games import Outcome
from bot.games.blockade.rules import TURN_LIMIT, Blockade, other
from bot.games.position import Wager
from bot.present.presenter import Namer
from bot.present.words import bagballs, crowns, say, sentences, tiles

_HOW = {
    "goal": "{winner} reached the flag while {loser} was {margin} away.",
    "resign": "{loser} resigned.",
    "timeout": "{loser} ran out of time.",
}


def how(view: Blockade, outcome: Outcome, name: Namer) -> str:
    (winner,) = outcome.winners
    if outcome.reason in _HOW:
        names = {"winner": name(winner), "loser": name(other(winner))}
        return say(_HOW[outcome.reason], margin=tiles(outcome.margin or 0), **names)
    if view.turns < TURN_LIMIT:
        return say("The same position came up three times, so the routes decide.")
    return say("After {limit} turns the routes decide.", limit=TURN_LIMIT)


def margin(view: Blockade, outcome: Outcome, wager: Wager, name: Namer) -> str:
    """How the margin was counted, and whether the cap cut it."""
    (winner,), count = outcome.winners, outcome.margin or 0
    held, gap = view.balls_left[winner - 1], view.route(other(winner)) - view.route(winner)
    if outcome.reason == "goal":
        template = ""
    elif outcome.reason == "race" and winner == view.mover:
        template = "The margin is {margin}: a lead of {gap}, plus 1 as {winner} was about to move."
    elif outcome.reason == "race":
        template = "The margin is {margin}, which is {winner}'s lead."
    elif held:
        template = "The margin is {margin}: {route} to go, plus 2 for each of {winner}'s {held}."
    else:
        template = "The margin is {margin}: 1 for giving up, plus {gap} for being behind."
    counted = say(
        template,
        margin=tiles(count),
        winner=name(winner),
        route=view.route(other(winner)),
        held=bagballs(held),
        gap=max(gap, 0),
    )
    if wager.stake and wager.cap and count > wager.cap:
        return sentences(counted, say("The cap is {cap}.", cap=tiles(wager.cap)))
    return counted


def payment(paid: int, wager: Wager) -> str:
    if not paid:
        return ""
    count = tiles(paid // wager.stake)
    return say("{tiles} × {stake:,} = {paid}", tiles=count, stake=wager.stake, paid=crowns(paid))
