"""Why a game of Blockade ended as it did, so that the loser can check the sum."""

from bot.core.i18n import phrase, say
from bot.core.words import bagballs, crowns, tiles
from bot.features.boards.views.match_view import MatchView
from bot.features.boards.views.presenter import Namer
from bot.games import Outcome
from bot.games.blockade.rules import TURN_LIMIT, Blockade, other
from bot.games.position import Wager
from renderers import named

_HOW = {
    "goal": phrase("{winner} reached the flag while {loser} was {margin} away."),
    "resign": phrase("{loser} resigned."),
    "timeout": phrase("{loser} ran out of time."),
}
_IN_WORDS = {
    "goal": "",
    "race_to_move": phrase(
        "The {margin} are a lead of {gap}, plus 1 because {winner} was next to move."
    ),
    "race": phrase("{winner} was {margin} ahead."),
    "bagballs": phrase("The {margin} are {behind} to go, plus 2 for each of {winner}'s {held}."),
    "behind": phrase("The {margin} are 1 for not finishing, plus {gap} for being behind."),
    "not_behind": phrase("Not finishing costs {margin}."),
}
_AS_A_SUM = {
    "goal": phrase("{loser} had {margin} to go"),
    "race_to_move": phrase("Shorter route wins: {behind} − {ahead} + 1 = {margin}"),
    "race": phrase("Shorter route wins: {behind} − {ahead} = {margin}"),
    "bagballs": phrase("{gave_up}: {behind} + 2 × {held} = {margin}"),
    "behind": phrase("{gave_up}: {behind} − {ahead} + 1 = {margin}"),
    "not_behind": phrase("{gave_up}: {margin}"),
}


def how(view: Blockade, outcome: Outcome, name: Namer) -> str:
    (winner,) = outcome.winners
    if outcome.reason in _HOW:
        names = {"winner": name(winner), "loser": name(other(winner))}
        return say(_HOW[outcome.reason], margin=tiles(outcome.margin or 0), **names)
    if view.turns < TURN_LIMIT:
        return say("The same position came three times, so the shorter route wins.")
    return say("After {limit} turns, the shorter route wins.", limit=TURN_LIMIT)


def _how_counted(view: Blockade, outcome: Outcome) -> tuple[str, dict[str, object]]:
    """Which rule gave the margin, and the figures that went into it."""
    (winner,) = outcome.winners
    held, behind, ahead = view.balls_left[winner - 1], view.route(other(winner)), view.route(winner)
    if outcome.reason == "goal":
        rule = "goal"
    elif outcome.reason == "race":
        rule = "race_to_move" if winner == view.mover else "race"
    else:
        rule = "bagballs" if held else "behind" if behind > ahead else "not_behind"
    return rule, {
        "margin": tiles(outcome.margin or 0),
        "behind": behind,
        "ahead": ahead,
        "gap": max(behind - ahead, 0),
        "held": bagballs(held),
    }


def margin(view: Blockade, outcome: Outcome, wager: Wager, name: Namer) -> str:
    """How the tiles that are paid for were counted."""
    if cap := _cap_that_cut(outcome, wager):
        if outcome.reason in ("resign", "timeout"):
            return say("Not finishing costs {cap}, the most in this game.", cap=tiles(cap))
        return say("This game pays for {cap} at most.", cap=tiles(cap))
    rule, figures = _how_counted(view, outcome)
    if rule == "race_to_move" and not figures["gap"]:
        return say("The routes were equal, and {name} was next.", name=name(outcome.winners[0]))
    return say(_IN_WORDS[rule], winner=name(outcome.winners[0]), **figures)


def payment(match: MatchView) -> str:
    paid, stake = max(match.winnings, default=0), match.wager.stake
    if not paid:
        return ""
    count = tiles(paid // stake)
    return say("{tiles} × {stake:,} = {paid}", tiles=count, stake=stake, paid=crowns(paid))


def caption(outcome: Outcome, match: MatchView) -> str:
    name = named(outcome.winners[0])
    if paid := payment(match):
        return say("{name} wins {sum}", name=name, sum=paid)
    return say("{name} wins by {margin}", name=name, margin=tiles(outcome.margin or 0))


def as_a_sum(view: Blockade, outcome: Outcome, wager: Wager) -> str:
    """The margin as a sum, for the picture, where the loser's route can be counted."""
    if _cap_that_cut(outcome, wager):
        return margin(view, outcome, wager, named).rstrip(".。")
    rule, figures = _how_counted(view, outcome)
    loser, resigned = named(other(outcome.winners[0])), outcome.reason == "resign"
    gave_up = say(phrase("{name} resigned") if resigned else phrase("{name} timed out"), name=loser)
    return say(_AS_A_SUM[rule], loser=loser, gave_up=gave_up, **figures)


def _cap_that_cut(outcome: Outcome, wager: Wager) -> int | None:
    return wager.cap if wager.stake and wager.cap and (outcome.margin or 0) > wager.cap else None
