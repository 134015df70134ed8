"""Why something cannot be done, and the way out."""

from bot.core.i18n import phrase

REFUSALS = {
    "old_board": phrase("That is an old board, so it made no move. `/board` shows the new one."),
}
