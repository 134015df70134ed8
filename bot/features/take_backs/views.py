"""Why a turn cannot be taken back."""

from bot.core.i18n import phrase

REFUSALS = {
    "too_late_to_take_back": phrase("Your time has run out, so you can't take back. Move now."),
    "take_back_refused": phrase("Your take-back was refused. You can't ask again in this turn."),
    "own_take_back": phrase("You have asked to take back. Only another player can answer."),
    "other_take_back": phrase("Another player has asked first. Tap **Allow** or **Refuse**."),
    "take_back_lapsed": phrase("That request to take back has ended, so nothing changed."),
}
