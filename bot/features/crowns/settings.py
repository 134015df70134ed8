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
    name="starting_balance",
    default=1000,
    label=phrase("Starting balance"),
    description=phrase("The crowns that a newcomer gets, once."),
    range=(0, HIGHEST_AMOUNT),
    shown=crowns,
)
DAILY_AMOUNT = Setting(
    name="daily_amount",
    default=100,
    label=phrase("Daily amount"),
    description=phrase("The crowns that /crowns daily pays. 0 switches it off."),
    range=(0, HIGHEST_AMOUNT),
    shown=crowns,
)
HIGHEST_STAKE = Setting(
    name="highest_stake",
    default=1000,
    label=phrase("Highest stake"),
    description=phrase(
        "The highest stake. In Blockade a stake is paid for each tile, up to the cap."
    ),
    range=(1, HIGHEST_AMOUNT),
    shown=crowns,
)
WAGERS = Setting(
    name="wagers",
    default=True,
    label=phrase("Wagers"),
    description=phrase("Whether games may have a stake."),
)
GIFTS = Setting(
    name="gifts",
    default=True,
    label=phrase("Gifts"),
    description=phrase("Whether members may give each other crowns."),
)
LEAST_ACCOUNT_AGE = Setting(
    name="least_account_age",
    default=0,
    label=phrase("Least account age"),
    description=phrase("How many days old a Discord account must be to get free crowns."),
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
