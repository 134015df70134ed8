"""Why one move is better than another, and what the others threaten."""

from collections.abc import Iterator

from bot.core.i18n import phrase, plural, say
from bot.core.words import COMPASS, fingers, sentences, squares
from bot.features.boards.views.presenter import Namer
from bot.features.sales.model import (
    DashFacts,
    dashes_of,
    lengths_of,
    next_dash,
    turns_from_a_rival,
)
from bot.games import Direction, Hand, Square
from bot.games.actions import Move
from bot.games.sales import Sales
from bot.games.sales.rules import Due

_WITH_THE_DIE = {
    "winning": phrase(
        "Rolls that leave and win: {most} of 6 going {more}, and {least} going {less}."
    ),
    "losing": phrase(
        "Rolls that leave and lose: {most} of 6 going {more}, and {least} going {less}."
    ),
    "collecting": phrase(
        "Rolls that collect a thing: {most} of 6 going {more}, and {least} going {less}."
    ),
    "boxed_in": phrase(
        "Rolls that end with no way to move: {most} of 6 going {more}, and {least} going {less}."
    ),
    "lined_up": phrase(
        "Rolls that end in line with a thing: {most} of 6 going {more}, and {least} going {less}."
    ),
}
"""The weightiest first."""
_WITH_FINGERS = {
    "winning": phrase("Going {more} leaves and wins, and going {less} does not."),
    "losing": phrase("Going {more} leaves and loses, and going {less} does not."),
    "collecting": phrase("Going {more} collects a thing, and going {less} does not."),
    "boxed_in": phrase("Going {more} ends with no way to move, and going {less} does not."),
    "lined_up": phrase("Going {more} ends in line with a thing, and going {less} does not."),
}
_BAD = ("losing", "boxed_in")


def why_better(view: Sales, seat: int, better: Move, played: Move) -> str:
    match better, played:
        case Direction(), Direction():
            return next(_differences(next_dash(view, better), next_dash(view, played)), "")
        case Square(), Square():
            return _of_the_lays(view, seat, better, played)
        case Hand(), Hand():
            return _of_the_hands(view, seat, better, played)
    return ""


def _differences(better: DashFacts, played: DashFacts) -> Iterator[str]:
    with_the_die = not better.view.shop.morra
    for fact, template in (_WITH_THE_DIE if with_the_die else _WITH_FINGERS).items():
        more, less = (played, better) if fact in _BAD else (better, played)
        most, least = len(getattr(more, fact)), len(getattr(less, fact))
        if fact == "lined_up" and better.may_leave:
            yield from _toward_the_exit(better, played)
        if most > least:
            ways = {"more": say(COMPASS[more.heading]), "less": say(COMPASS[less.heading])}
            yield say(template, most=most, least=least, **ways)


def _of_the_lays(view: Sales, seat: int, better: Square, played: Square) -> str:
    far, near = (round(turns_from_a_rival(view, seat, at)) for at in (better, played))
    told = plural(
        "The opponent needs about {count} turn to collect it on {better}, and {near} on {played}.",
        "The opponent needs about {count} turns to collect it on {better}, and {near} on {played}.",
        far,
        better=better,
        played=played,
        near=near,
    )
    # A record does not say who chose the square.
    scattered = say("If **Scatter the rest** laid it, that was bad luck.")
    return sentences(told if far > near else "", scattered)


def _toward_the_exit(better: DashFacts, played: DashFacts) -> Iterator[str]:
    if better.turns_from_the_exit < played.turns_from_the_exit:
        told = say(
            "Going {better} is a quicker way out than going {played}.",
            better=say(COMPASS[better.heading]),
            played=say(COMPASS[played.heading]),
        )
        yield sentences(_why_leave(better), told)


def _why_leave(dash: DashFacts) -> str:
    scores = [dash.view.score(seat) for seat in dash.view.still_in]
    if scores.count(max(scores)) > 1:
        return say("Leaving now would win, since a tie goes to whoever leaves.")
    return say("Leaving now would win.")


def _of_the_hands(view: Sales, seat: int, better: Hand, played: Hand) -> str:
    if (gain := _gain(view, seat, better.fingers)) > _gain(view, seat, played.fingers):
        short = say("A round won with {fingers} falls short.", fingers=fingers(played.fingers))
        return sentences(_prospect(gain, better), short)
    if better.fingers and not played.fingers:
        return say("A round won with 0 fingers moves nowhere.")
    return say("Over all the hands that the opponent might throw, the better one gains more.")


def _gain(view: Sales, seat: int, count: int) -> int:
    """What a round won with so many fingers could bring: 2 for the game, and 1 for a thing."""
    dashes = dashes_of(view, seat, [count])
    return max((2 if each.winning else len(each.collecting) for each in dashes), default=0)


def _prospect(gain: int, hand: Hand) -> str:
    template = (
        "",
        phrase("A round won with {fingers} could collect a thing."),
        phrase("A round won with {fingers} could leave the shop and win."),
    )[gain]
    return say(template, fingers=fingers(hand.fingers))


def why_hinted(view: Sales, seat: int, move: Move) -> str:
    """For a direction, where it neither collects nor leaves."""
    if isinstance(move, Hand):
        return _prospect(_gain(view, seat, move.fingers), move)
    if isinstance(move, Square):
        turns = round(turns_from_a_rival(view, seat, move))
        return plural(
            "An opponent would need about {count} turn to collect it.",
            "An opponent would need about {count} turns to collect it.",
            turns,
        )
    dash = next_dash(view, move)
    if dash.collecting or dash.leaving:
        return ""
    ways = dashes_of(view, seat, dash.lengths)
    if dash.may_leave and all(dash.turns_from_the_exit <= way.turns_from_the_exit for way in ways):
        return sentences(_why_leave(dash), say("That is the quickest way out."))
    if not dash.lined_up:
        return say("It collects nothing yet, but gives the best chances for later turns.")
    if view.reveal:
        return say("It is in line with a thing.")
    return say("It ends in line with a thing on {n} of the 6 rolls.", n=len(dash.lined_up))


def threat(view: Sales, seat: int, name: Namer) -> str:
    """The worst that another's next move can do, and with the shortest move."""
    if view.due is Due.THING:
        return ""
    others = (each for each in view.still_in if each != seat)
    dashes = [dash for each in others for dash in dashes_of(view, each, lengths_of(view))]
    if wins := [(dash.winning[0], dash.seat) for dash in dashes if dash.winning]:
        template, found = phrase("{name} threatens to leave and win, by moving {least}."), wins
    else:
        template = phrase("{name} threatens to collect a thing, by moving {least}.")
        found = [(dash.collecting[0], dash.seat) for dash in dashes if dash.collecting]
    if not found:
        return say("Nobody else can collect a thing or win with their next move.")
    length, rival = min(found)
    return say(template, name=name(rival), least=squares(length))
