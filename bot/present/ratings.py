"""What the end of a game did to its players' ratings."""

from bot.club.ratings import SETTLED_AFTER, RatingChange
from bot.games import Position
from bot.present.presenter import Presenter
from bot.present.words import lines, say, sentences, signed, small

REVERSED = say("⚠️ An admin has reversed this game: it counts for no crowns and no rating.")


def rating_changes(words: Presenter[Position]) -> str:
    ratings = words.table.ratings
    if words.table.is_reversed:
        return REVERSED
    if not ratings:
        return ""
    changes = (_change(words.name(seat), change) for seat, change in enumerate(ratings, 1))
    notes = sentences(_provisional(ratings), _repeated(ratings))
    return lines(
        say("Ratings: {changes}", changes=" · ".join(changes)), small(notes) if notes else ""
    )


def _change(name: str, change: RatingChange) -> str:
    mark = "?" if change.after.provisional else ""
    return f"{name} {change.before} → {change.after.points}{mark} ({signed(change.gain)})"


def _provisional(ratings: tuple[RatingChange, ...]) -> str:
    if not any(change.after.provisional for change in ratings):
        return ""
    return say("? means provisional: under {games} games.", games=SETTLED_AFTER)


def _repeated(ratings: tuple[RatingChange, ...]) -> str:
    if (repeat := max(change.repeat for change in ratings)) == 1:
        return ""
    if len(ratings) > 2:
        return say("Meeting a player again in a day moves ratings less.")
    return say(
        "Repeat games in a day move ratings less: this one counts 1/{repeat}.", repeat=repeat
    )
