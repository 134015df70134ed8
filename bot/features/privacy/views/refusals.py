"""Why something cannot be done, and the way out."""

from bot.core.i18n import phrase

REFUSALS = {
    "nothing_stored": phrase("I store no id, name or rating of yours in this server."),
    "data_changed": phrase(
        "Your data has changed since I asked, so I deleted nothing. Check again."
    ),
    "too_many_exports": phrase(
        "You can export your data {limit} times a minute. Try again <t:{at}:R>."
    ),
}
