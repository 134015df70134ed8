"""Why one turn is better than another, and why a hint is what it is."""

from collections.abc import Iterator

from bot.core.i18n import say
from bot.core.words import COMPASS, sentences, tiles
from bot.features.blockade.model import TurnFacts, best_block
from bot.features.boards.views.presenter import Namer
from bot.games.blockade.rules import other

_NOT_YET = 0.5
"""What a block that has yet to be played counts for, against one that has been."""


def why_better(better: TurnFacts, played: TurnFacts, name: Namer) -> str:
    """The difference that is worth the most tiles."""
    if better.winner == better.seat:
        return say("The better turn wins at once.")
    if played.winner == other(better.seat):
        return say("The turn played ends the game while {name} is behind.", name=name(better.seat))
    gap, sentence = max(_differences(better, played, name), key=lambda each: each[0])
    return sentence if gap > 0 else ""


def _differences(better: TurnFacts, played: TurnFacts, name: Namer) -> Iterator[tuple[float, str]]:
    names = {"name": name(better.seat), "rival": name(other(better.seat))}
    # The same tile does other things after another step, and the step is then the reason.
    if better.tile and played.tile and better.tile != played.tile:
        yield from _of_the_bagballs(better, played, name)
    if better.step and played.step:
        told = say(
            "Going {better} leaves {name} {short} to go. Going {played} leaves {long}.",
            better=say(COMPASS[better.step]),
            played=say(COMPASS[played.step]),
            short=tiles(better.to_go),
            long=tiles(played.to_go),
            **names,
        )
        yield played.to_go - better.to_go, told
    if played.reply_gains > 1:
        told = say("The turn played lets {rival} jump over {name}.", **names)
        yield played.reply_gains - max(1, better.reply_gains), told
    elif better.reply_gains < 1:
        told = say("After the better turn, no step brings {rival} nearer to the flag.", **names)
        yield played.reply_gains - better.reply_gains, told
    threat, least = played.threat, better.threat.longer
    told = sentences(
        say(
            "After the turn played, {rival} can drop a bagball on {tile} and make {name}'s route "
            "{count} longer.",
            count=tiles(threat.longer),
            tile=threat.tile,
            **names,
        ),
        say("After the better turn, the best block adds {count}.", count=tiles(least))
        if least
        else say("After the better turn, no block gains anything."),
    )
    yield _NOT_YET * (threat.longer - least), told
    follow_up = better.follow_up
    told = say(
        "The better turn prepares a bagball on {tile}, to make {rival}'s route {count} longer.",
        tile=follow_up.tile,
        count=tiles(follow_up.longer),
        **names,
    )
    yield _NOT_YET * (follow_up.longer - played.follow_up.longer), told


def _of_the_bagballs(
    better: TurnFacts, played: TurnFacts, name: Namer
) -> Iterator[tuple[float, str]]:
    seat, rival = better.seat, other(better.seat)
    for whose, more, less in ((rival, better, played), (seat, played, better)):
        most, least = more.lengthens(whose), less.lengthens(whose)
        words = {"name": name(whose), "count": tiles(most), "tile": more.tile}
        told = sentences(
            say("{tile} makes {name}'s route {count} longer.", **words)
            if whose == rival
            else say("{tile} makes {name}'s own route {count} longer.", **words),
            say("{tile} makes that route {count} longer.", tile=less.tile, count=tiles(least))
            if least
            else say("{tile} adds nothing to that route.", tile=less.tile),
        )
        yield most - least, told


def why_hinted(turn: TurnFacts, name: Namer) -> str:
    if turn.winner == turn.seat:
        return say("That wins.")
    after, rival = turn.after, other(turn.seat)
    routes = say(
        "After this turn you have {own} to go, and {rival} has {theirs}.",
        own=tiles(after.route(turn.seat)),
        rival=name(rival),
        theirs=tiles(after.route(rival)),
    )
    return sentences(_purpose(turn, name), routes, _threat(turn, name))


def _purpose(turn: TurnFacts, name: Namer) -> str:
    rival = other(turn.seat)
    words = {"tile": turn.tile, "rival": name(rival)}
    if longer := turn.lengthens(rival):
        return say("{tile} makes {rival}'s route {count} longer.", count=tiles(longer), **words)
    danger = best_block(turn.before, rival)
    if danger.longer > turn.threat.longer:
        return say(
            "It guards against a bagball on {tile}, which would make your route {count} longer.",
            tile=danger.tile,
            count=tiles(danger.longer),
        )
    if turn.tile and turn.follow_up.longer:
        return say(
            "It prepares a bagball on {tile}, to make {rival}'s route {count} longer.",
            tile=turn.follow_up.tile,
            rival=name(rival),
            count=tiles(turn.follow_up.longer),
        )
    if turn.reply_gains < 1 and not turn.after.outcome:
        return say("Then no step brings {rival} nearer to the flag.", **words)
    return say("It keeps to a shortest route.") if turn.to_go < turn.before.route(turn.seat) else ""


def _threat(turn: TurnFacts, name: Namer) -> str:
    rival = other(turn.seat)
    if turn.after.outcome:
        return ""
    if turn.reply_gains == turn.after.route(rival):
        return say("{rival} can reach the flag with the next step.", rival=name(rival))
    if turn.threat.tile:
        return say(
            "{rival} threatens {tile}, which would make your route {count} longer.",
            rival=name(rival),
            tile=turn.threat.tile,
            count=tiles(turn.threat.longer),
        )
    if turn.reply_gains > 1:
        return say("{rival} threatens to jump over you.", rival=name(rival))
    if turn.after.balls_left[rival - 1]:
        return say("I see no threat in {rival}'s next turn.", rival=name(rival))
    return ""
