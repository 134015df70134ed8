"""What admins can set about seasons."""

from bot.core.i18n import phrase, say
from bot.features.servers.model import Setting

_LENGTHS = {"off": phrase("off"), "monthly": phrase("monthly"), "quarterly": phrase("quarterly")}

SEASON = Setting(
    "season",
    "off",
    phrase("Automatic seasons"),
    phrase("Whether a season ends by itself with each month or quarter, in UTC. Crowns stay."),
    choices={each: each for each in _LENGTHS},
    shown=lambda length: say(_LENGTHS[length]),
)
