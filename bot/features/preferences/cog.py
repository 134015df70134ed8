"""`/preferences`."""

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.core.discord.cogs import MOST_SUGGESTIONS, Cog, command
from bot.core.discord.replies import Reply
from bot.core.i18n import phrase
from bot.features.preferences import store, views
from bot.features.preferences.model import Notify, zone_named, zones_matching

Hour = Range[int, 0, 23]


class PreferencesCog(Cog):
    @app_commands.choices(notify=[Choice(name=each.value, value=each.value) for each in Notify])
    @command(
        "preferences",
        phrase("See or change where I tell you of a turn, and when you sleep."),
        notify=phrase("Where I tell you that it is your turn."),
        time_zone=phrase("Type your capital or your continent, and pick from the list."),
        sleep_from=phrase(
            "The hour when you go to sleep, 0 to 23. Clocks of an hour or more then stop for you."
        ),
        sleep_until=phrase("The hour when you wake, 0 to 23. The same hour means no sleep."),
    )
    async def preferences(
        self,
        reply: Reply,
        notify: str | None = None,
        time_zone: Range[str, 1, 100] | None = None,
        sleep_from: Hour | None = None,
        sleep_until: Hour | None = None,
    ) -> None:
        options = {
            "notify": notify and Notify(notify),
            "time_zone": time_zone and zone_named(time_zone),
            "sleep_from": sleep_from,
            "sleep_until": sleep_until,
        }
        chosen, before = await self.db.read(store.preferences_of, reply.user_id), None
        if given := {name: value for name, value in options.items() if value is not None}:
            before = chosen
            chosen = await self.db.write(store.change_preferences, reply.user_id, given)
        await reply.note(views.preferences(chosen, before, self.clock()))

    @preferences.autocomplete("time_zone")
    async def _suggest(self, _: discord.Interaction, begun: str) -> list[Choice[str]]:
        return [Choice(name=zone, value=zone) for zone in zones_matching(begun)[:MOST_SUGGESTIONS]]
