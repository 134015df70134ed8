"""`/preferences`."""

from collections.abc import Iterator
from typing import Any

import discord
from discord.app_commands import Choice, Range

from bot.core.discord.cogs import MOST_SUGGESTIONS, Cog, Command, command_with
from bot.core.discord.replies import Reply
from bot.core.i18n import in_locale, phrase
from bot.core.options import Option
from bot.features.languages.settings import AUTO, LANGUAGE
from bot.features.preferences import store, views
from bot.features.preferences.model import Notify, zone_named, zones_matching

_NOTIFY = phrase("Where I tell you that it is your turn.")
_ZONE = phrase("Type your capital or your continent in English, and pick from the list.")
_SLEEP = phrase(
    "The hour when you go to sleep, 0 to 23. Clocks of an hour or more then stop for you."
)
_WAKE = phrase("The hour when you wake, 0 to 23. The same hour means no sleep.")
_LANGUAGE = phrase("Of what only you see, and of your pings. Automatic: the same as your Discord.")


class PreferencesCog(Cog):
    def built_commands(self) -> Iterator[Command]:
        async def suggest(_: discord.Interaction, begun: str) -> list[Choice[str]]:
            zones = zones_matching(begun)[:MOST_SUGGESTIONS]
            return [Choice(name=zone, value=zone) for zone in zones]

        built = command_with(
            "preferences",
            phrase("See or change your language, where I tell you of a turn, and when you sleep."),
            self._preferences,
            Option("notify", str, _NOTIFY, choices={each.value: each.value for each in Notify}),
            Option("time_zone", Range[str, 1, 100], _ZONE),
            Option("sleep_from", int, _SLEEP, range=(0, 23)),
            Option("sleep_until", int, _WAKE, range=(0, 23)),
            Option("language", str, _LANGUAGE, choices=LANGUAGE.options()[0].choices),
        )
        built.autocomplete("time_zone")(suggest)
        yield built

    async def _preferences(self, reply: Reply, **options: Any) -> None:
        given = {name: value for name, value in options.items() if value is not None}
        if "notify" in given:
            given["notify"] = Notify(given["notify"])
        if "time_zone" in given:
            given["time_zone"] = zone_named(given["time_zone"])
        if given.get("language") == AUTO:
            given["language"] = None
        chosen, before = await self.db.read(store.preferences_of, reply.user_id), None
        if given:
            before = chosen
            chosen = await self.db.write(store.change_preferences, reply.user_id, given)
        with in_locale(chosen.language or reply.interaction.locale.value):
            await reply.note(views.preferences(chosen, before, self.clock()))
