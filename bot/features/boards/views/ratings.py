"""What the end of a game did to its players' ratings."""

from bot.core.i18n import phrase, plural, say
from bot.core.words import lines, sentences, signed, small
from bot.features.boards.views.presenter import Presenter
from bot.features.standings.model import RatingChange
from bot.games import Position

REVERSED = phrase("⚠️ An admin has reversed this game: it counts for no crowns and no rating.")


def rating_changes(words: Presenter[Position]) -> str:
    ratings = words.match.ratings
    if words.match.is_reversed:
        return say(REVERSED)
    if not ratings:
        return ""
    changes = (_change(words.name(seat), change) for seat, change in enumerate(ratings, 1))
    return lines(say("Ratings: {changes}", changes=" · ".join(changes)), _repeated(ratings))


def _change(name: str, change: RatingChange) -> str:
    template = phrase("{name} {points} ({gain})")
    if change.after.provisional:
        template = phrase("{name} {points} ({gain}), provisional")
    return say(template, name=name, points=change.after.points, gain=signed(change.gain))


def _repeated(ratings: tuple[RatingChange, ...]) -> str:
    if (repeat := max(change.repeat for change in ratings)) == 1:
        return ""
    if any(change.after_deletion for change in ratings):
        why = say("A player deleted their data today, and their earlier games count as repeats.")
    elif len(ratings) > 2:
        why = say("Some of these players have already met today.")
    else:
        why = plural(
            "These two have played this game {count} time today.",
            "These two have played this game {count} times today.",
            repeat,
        )
    if len(ratings) > 2:
        return small(sentences(why, say("So ratings move less.")))
    return small(sentences(why, say("So it counts 1/{repeat} for ratings.", repeat=repeat)))
