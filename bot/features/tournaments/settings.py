"""What admins can set about tournaments."""

from bot.core.i18n import phrase, say
from bot.features.servers.model import Setting

_WHO = {"anyone": phrase("anyone"), "admins": phrase("admins")}

ORGANISERS = Setting(
    "tournaments",
    "anyone",
    phrase("Tournaments are made by"),
    phrase("Who may make a tournament."),
    choices={each: each for each in _WHO},
    shown=lambda who: say(_WHO[who]),
)
