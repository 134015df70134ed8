"""Why something cannot be done, and the way out."""

from bot.core.i18n import phrase

REFUSALS = {
    "nobody_is_late": phrase("Nobody is out of time any more, so the game goes on."),
    "you_are_late": phrase(
        "That button is for the others. Your time ran out, but you may still move."
    ),
    "time_was_given": phrase("With three or more players, time can be given only once in a turn."),
}
