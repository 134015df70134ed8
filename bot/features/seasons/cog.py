"""Confirming a season's end, ending one on time, and posting the podiums."""

import logging

import discord

from bot.core.discord.cogs import Cog, button, command_with, on_event, on_timer
from bot.core.discord.custom_ids import number_in
from bot.core.discord.messages import FAILURES, Drawn, draw, log_failure, may_pass, nonce_of
from bot.core.discord.replies import Reply, Tap
from bot.core.events import TryAgain
from bot.core.i18n import in_locale, phrase, say
from bot.core.locks import Locks
from bot.core.options import Option
from bot.core.services import Core, needs
from bot.features.admin_log.cog import WHY, Why, admin_request
from bot.features.seasons import views
from bot.features.seasons.model import SEASON_DUE, SEASON_ENDED, Podium
from bot.features.seasons.service import Seasons, plan_end
from bot.features.seasons.store import podiums

log = logging.getLogger(__name__)


class SeasonsCog(Cog):
    _seasons = needs(Seasons)

    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self._posting = Locks()
        """By season, whose event may be heard twice at once."""

    def admin_commands(self) -> discord.app_commands.Group:
        """`/admin season`."""
        reset = phrase("Return everyone to the starting balance. It voids games that hold crowns.")
        end = command_with(
            "end",
            phrase("End this season and start the next. It asks first."),
            self._ask,
            Option("reset_crowns", bool, reset, False),
            Option("reason", Why, WHY),
        )
        group = discord.app_commands.Group(name="season", description=phrase("Seasons."))
        group.add_command(end)
        return group

    async def _ask(self, reply: Reply, reset_crowns: bool, reason: str | None) -> None:
        request = admin_request(reply, reason)
        plan = await self.db.read(plan_end, reply.guild_id, reset_crowns)
        await reply.note(views.confirm_end(plan, request.why))

    @button(views.END)
    async def _end(self, tap: Tap) -> None:
        reply, asked = tap.reply, tap.reply.interaction.message
        request = admin_request(reply, views.reason_in(asked.content if asked else ""))
        number, _, reset = tap.press.argument.partition("/")
        end = await self._seasons.end(request, number_in(number), reset_crowns=reset == views.RESET)
        log.info("server %d: an admin ended season %d", reply.guild_id, end.number)
        await reply.replace(views.ended(end))

    @button(views.CARRY_ON)
    async def _carry_on(self, tap: Tap) -> None:
        await tap.reply.replace(say(views.GOES_ON))

    @on_timer(SEASON_DUE)
    async def _when_due(self, guild_id: int) -> None:
        if await self._seasons.end_if_due(guild_id):
            log.info("server %d: a season ended by itself", guild_id)

    @on_event(SEASON_ENDED)
    async def _post_podiums(self, season_id: int) -> None:
        async with self._posting[season_id]:
            due = await self.db.read(podiums.podiums_due, season_id)
            channels = await self.db.read(podiums.busiest_channels, season_id) if due else []
            for podium in due:
                if podium.winners:
                    with in_locale(podium.language):
                        drawn = await draw(views.podium(podium, is_last=podium is due[-1]))
                    while channels and not await self._post(channels[0], podium, drawn):
                        del channels[0]
                await self.db.write(podiums.note_posted, season_id, podium.board.name)

    async def _post(self, channel_id: int, podium: Podium, drawn: Drawn) -> bool:
        """False if the channel is gone or closed to the bot."""
        nonce = nonce_of(channel_id, podium.season, podium.ended_at, podium.board.name)
        try:
            channel = self.client.get_partial_messageable(channel_id)
            await channel.send(**drawn.to_send(), nonce=nonce)
        except FAILURES as error:
            log_failure(f"season {podium.season}: a podium", error)
            if may_pass(error):
                raise TryAgain from error
            return False
        return True
