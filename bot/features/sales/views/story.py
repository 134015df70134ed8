"""Telling what happened in the shop."""

from bot.core.i18n import agreeing, listed, say
from bot.core.words import COMPASS, lines, sentences, squares, things
from bot.features.boards.views.match_view import MatchView
from bot.features.boards.views.presenter import Namer
from bot.games.sales import Sales
from bot.games.sales.floor import Dash
from bot.games.sales.morra import Reveal


def news(view: Sales, match: MatchView) -> tuple[Dash, ...]:
    """The moves to show. A computer answers too fast for a person to see their own roll first."""
    shown = view.dashes
    for earlier in reversed(
        view.lap[:-1] if shown and not (view.shop.morra or match.is_replay) else ()
    ):
        if shown[0].seat not in match.computers or earlier.seat == shown[-1].seat:
            break
        shown = (earlier, *shown)
    return shown


def tell(view: Sales, match: MatchView, name: Namer) -> str:
    if view.last_laid:
        # One for each seat, since a scattered thing follows a player's own at once.
        laid = list(view.floor.things.items())[-len(view.seats) :]
        return sentences(
            *(say("{name} laid a thing on {at}.", name=name(s), at=at) for at, s in laid)
        )
    dashes = (_dash(view, dash, name(dash.seat)) for dash in news(view, match))
    reveal = _reveal(view.reveal, view.shop.quick, name) if view.reveal else ""
    untouched = view.opening_order(match.wager) and not (view.reveal or view.dashes or view.outcome)
    opening = say("This game is for crowns, so I laid everyone's things at random.")
    boxed_in = (_boxed_in(view, match, s, name(s)) for s in view.seats if view.boxed_in(s))
    return lines(opening if untouched else "", reveal, *dashes, sentences(*boxed_in))


def _boxed_in(view: Sales, match: MatchView, seat: int, name: str) -> str:
    if seat in match.ordered:
        return say("{name} cannot move, so I throw their hands.", name=name)
    if view.shop.morra and seat in match.people and match.viewer in (None, seat):
        return say("{name} cannot move, and may tap **Throw at random**.", name=name)
    return say("{name} cannot move.", name=name)


def _reveal(reveal: Reveal, quick: bool, name: Namer) -> str:
    hands = (
        say("{name} showed {n} and guessed {guess}.", name=name(s), n=h.fingers, guess=h.guess)
        for s, h in reveal.hands.items()
    )
    best = listed(name(seat) for seat in reveal.best)
    if not reveal.best:
        verdict = say("The total was {total}: nobody guessed it.", total=reveal.total)
    elif quick:
        verdict = agreeing(
            "The total was {total}: {names} came closest.",
            len(reveal.best),
            total=reveal.total,
            names=best,
        )
    else:
        verdict = agreeing(
            "The total was {total}: {names} guessed it!",
            len(reveal.best),
            total=reveal.total,
            names=best,
        )
    still = (
        say("{name} showed 0 fingers, so does not move.", name=name(seat))
        for seat in reveal.best
        if not reveal.hands[seat].fingers
    )
    return sentences(say("Round {round}:", round=reveal.round), *hands, verdict, *still)


def _dash(view: Sales, dash: Dash, name: str) -> str:
    data = {
        "name": name,
        "way": say(COMPASS[dash.heading]),
        "steps": dash.steps,
        "start": dash.path[0],
        "end": dash.path[-1],
        "wall": dash.bounce,
    }
    if view.shop.morra:
        far = squares(dash.steps)
        setting_off = say("{name} went {way} from {start} for {far}.", far=far, **data)
    else:
        setting_off = say("{name} rolled {steps} and went {way} from {start}.", **data)
    if dash.left_by:
        end = say("They left the shop at {end}.", **data)
    elif dash.bounce:
        end = say("They bounced off the wall at {wall} and stopped on {end}.", **data)
    elif len(dash.path) <= dash.steps:
        end = say("They were blocked, and stopped on {end}.", **data)
    else:
        end = say("They stopped on {end}.", **data)
    if not dash.collected:
        return sentences(setting_off, end)
    taken = say(
        "They collected {things}, from {squares}.",
        things=things(len(dash.collected)),
        squares=listed(square for square, _ in dash.collected),
    )
    return sentences(setting_off, *((taken, end) if dash.left_by else (end, taken)))
