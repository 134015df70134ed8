"""Why a game of Blockade ended as it did, so that the loser can check the sum."""

from bot.games import Outcome
from bot.games.blockade.rules import TURN_LIMIT, Blockade, other
from bot.games.position import Wager
from bot.present.presenter import Namer
from bot.present.table import Table
from bot.present.words import bagballs, crowns, say, sentences, tiles
from renderers import named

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
    if _capped(count, wager):
        return sentences(counted, say("The cap is {cap}.", cap=tiles(wager.cap or 0)))
    return counted


def payment(table: Table) -> str:
    paid, stake = max(table.winnings, default=0), table.wager.stake
    if not paid:
        return ""
    count = tiles(paid // stake)
    return say("{tiles} × {stake:,} = {paid}", tiles=count, stake=stake, paid=crowns(paid))


def caption(outcome: Outcome, table: Table) -> str:
    name = named(outcome.winners[0])
    if paid := payment(table):
        return say("{name} wins {sum}", name=name, sum=paid)
    return say("{name} wins by {margin}", name=name, margin=tiles(outcome.margin or 0))


def as_a_sum(view: Blockade, outcome: Outcome, wager: Wager) -> str:
    """The margin as a sum, for the picture, where the loser's route can be counted."""
    (winner,), margin = outcome.winners, outcome.margin or 0
    held, behind, ahead = view.balls_left[winner - 1], view.route(other(winner)), view.route(winner)
    if outcome.reason == "goal":
        template = "{loser} had {margin} to go"
    elif outcome.reason == "race" and winner == view.mover:
        template = "Routes decide: {behind} − {ahead} + 1 for the move = {margin}"
    elif outcome.reason == "race":
        template = "Routes decide: {behind} − {ahead} = {margin}"
    elif held:
        template = "{gave_up}: {behind} + 2 × {held} = {margin}"
    elif behind > ahead:
        template = "{gave_up}: {behind} − {ahead} + 1 = {margin}"
    else:
        template = "{gave_up}, level or ahead: {margin}"
    loser, resigned = named(other(winner)), outcome.reason == "resign"
    counted = say(
        template,
        loser=loser,
        gave_up=say("{name} resigned" if resigned else "{name} timed out", name=loser),
        margin=tiles(margin),
        behind=behind,
        ahead=ahead,
        held=bagballs(held),
    )
    if _capped(margin, wager):
        return say("{counted}, capped at {cap}", counted=counted, cap=wager.cap)
    return counted


def _capped(margin: int, wager: Wager) -> bool:
    return bool(wager.stake and wager.cap and margin > wager.cap)
