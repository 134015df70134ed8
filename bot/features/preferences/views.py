"""The answer to `/preferences`."""

from datetime import datetime
from zoneinfo import ZoneInfo

from bot.core.i18n import OPTION, listed, phrase, say, translated
from bot.core.words import lines, small
from bot.features.languages.settings import AUTO, language_name
from bot.features.preferences.model import Notify, Preferences

NOTIFY = {
    Notify.CHANNEL: phrase("in the game's channel"),
    Notify.DM: phrase("by DM"),
    Notify.OFF: phrase("nowhere"),
}


def preferences(chosen: Preferences, before: Preferences | None, now: int) -> str:
    """`before` is given if they have just been changed."""
    shifted = before and before.sleep and before.sleep != chosen.sleep
    where = NOTIFY[chosen.notify] if chosen.notify else _BY_DEFAULT
    return lines(
        say("**Saved.** These hold in every server.")
        if before
        else say("**Your preferences.** They hold in every server."),
        say("- Language: **{name}** (`language`)", name=language_name(chosen.language or AUTO)),
        say("- I tell you of your turn: **{where}** (`notify`)", where=say(where)),
        say("- Time zone: {zone} (`time_zone`)", zone=_zone(chosen, now)),
        say("- Sleep: {hours} (`sleep_from`, `sleep_until`)", hours=_hours(chosen)),
        say(_DM_REFUSED) if chosen.dm_refused else "",
        say("⚠️ Your clocks still run.") if chosen.notify is Notify.OFF else "",
        say("⚠️ Games that are running keep your old hours of sleep.") if shifted else "",
        _missing(chosen),
        small(
            say(
                "On a clock of an hour or more, your time stops while you sleep, and I do not "
                "ping you. In a tournament, that is only on a clock of a day or more."
            )
        ),
    )


_BY_DEFAULT = phrase("in the game's channel, or by DM for a morra hand")
_DM_REFUSED = phrase(
    "⚠️ Discord refused my DM, so I use the channel. Allow DMs from the server, then set `notify` "
    "again."
)


def _zone(chosen: Preferences, now: int) -> str:
    if not chosen.time_zone:
        return say("not set")
    there = datetime.fromtimestamp(now, ZoneInfo(chosen.time_zone))
    return say("`{zone}`, where it is {time}", zone=chosen.time_zone, time=there.strftime("%H:%M"))


def _hours(chosen: Preferences) -> str:
    if chosen.sleep_from == chosen.sleep_until:
        return say("none")
    start, end = (
        "?" if hour is None else f"{hour:02}:00" for hour in (chosen.sleep_from, chosen.sleep_until)
    )
    return say("**{start} to {end}**", start=start, end=end)


def _missing(chosen: Preferences) -> str:
    needed = ("time_zone", "sleep_from", "sleep_until")
    missing = [f"`{translated(name, OPTION)}`" for name in needed if getattr(chosen, name) is None]
    if not missing or chosen.sleep_from == chosen.sleep_until:
        return ""
    return say("⚠️ Your sleep does not count yet. Also set {options}.", options=listed(missing))


REFUSALS = {
    "unknown_zone": phrase(
        "I don't know that time zone, so nothing changed. Type your capital, such as `Paris`, "
        "or your continent, and pick from the list."
    ),
    "sleep_too_long": phrase(
        "From {start}:00 to {end}:00 is {hours} hours, and sleep can be {most} at most. Nothing "
        "changed. Give both `sleep_from` and `sleep_until`, such as 23 and 7."
    ),
}
