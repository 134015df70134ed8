"""What admins can set about crowns."""

from bot.core.calendar import DAY
from bot.core.i18n import phrase, say
from bot.core.refusals import NotAllowed
from bot.core.words import crowns, days
from bot.features.members.model import Person
from bot.features.servers.model import ServerSettings, Setting

HIGHEST_AMOUNT = 1_000_000

# The ledger's triggers know the first two defaults as well, so a change needs a migration.
STARTING_BALANCE = Setting(
    "starting_balance",
    1000,
    phrase("Starting balance"),
    phrase("The crowns that a newcomer gets, once."),
    range=(0, HIGHEST_AMOUNT),
    shown=crowns,
)
DAILY_AMOUNT = Setting(
    "daily_amount",
    100,
    phrase("Daily amount"),
    phrase("The crowns that /crowns daily pays. 0 switches it off."),
    range=(0, HIGHEST_AMOUNT),
    shown=crowns,
)
HIGHEST_STAKE = Setting(
    "highest_stake",
    1000,
    phrase("Highest stake"),
    phrase("The highest stake. In Blockade a stake is paid for each tile, up to the cap."),
    range=(1, HIGHEST_AMOUNT),
    shown=crowns,
)
WAGERS = Setting("wagers", True, phrase("Wagers"), phrase("Whether games may have a stake."))
GIFTS = Setting(
    "gifts", True, phrase("Gifts"), phrase("Whether members may give each other crowns.")
)
LEAST_ACCOUNT_AGE = Setting(
    "least_account_age",
    0,
    phrase("Least account age"),
    phrase("How many days old a Discord account must be to get free crowns."),
    range=(0, 3650),
    shown=lambda count: days(count) if count else say("none"),
)


def too_new_until(settings: ServerSettings, person: Person, now: int) -> int | None:
    """When their account will be old enough for free crowns, if it is not yet."""
    of_age = person.registered_at + settings[LEAST_ACCOUNT_AGE] * DAY
    return of_age if settings[LEAST_ACCOUNT_AGE] and of_age > now else None


def check_stake(settings: ServerSettings, stake: int) -> None:
    if stake and not settings[WAGERS]:
        raise NotAllowed("wagers_off")
    if not 0 <= stake <= settings[HIGHEST_STAKE]:
        raise NotAllowed("stake_out_of_range", high=settings[HIGHEST_STAKE])
