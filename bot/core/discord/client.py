"""The discord.py client, and where each of its events goes."""

import asyncio
import logging

import discord
from discord import app_commands
from discord.ext import commands

from bot.core.discord.activity import ChannelActivity
from bot.core.discord.admission import Admission
from bot.core.discord.custom_ids import decode
from bot.core.discord.double_taps import DoubleTaps
from bot.core.discord.internals import (
    LONGEST_WAIT_SECONDS,
    ReconnectingClient,
    end_global_pause,
    ignore_edits,
)
from bot.core.discord.registering import Registrar
from bot.core.discord.replies import Handler, Tap, answering
from bot.core.discord.traffic import Traffic
from bot.core.logs import printable
from bot.core.refusals import NotAllowed
from bot.core.scheduler import Scheduler
from bot.core.services import Core

log = logging.getLogger(__name__)

GRACE_SECONDS = 8
"""How long a stop waits for what is under way. Docker kills after 10 s."""


def discord_clock() -> int:
    """The time by discord.py's own clock, which a simulated server can set."""
    return int(discord.utils.utcnow().timestamp())


class _Tree(app_commands.CommandTree["Client"]):
    async def interaction_check(self, interaction: discord.Interaction["Client"]) -> bool:
        return await self.client.admission.admits(interaction)

    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        """For what goes wrong before a command's own code is reached."""
        async with answering(interaction):
            raise error


class Client(ReconnectingClient):
    def __init__(self, core: Core) -> None:
        self.traffic = traffic = Traffic(reopen=lambda: end_global_pause(self))
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            tree_cls=_Tree,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            # None is privileged. DMs are read for typed hands; a channel's chat is only counted.
            intents=discord.Intents(guilds=True, dm_messages=True, guild_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            http_trace=traffic.trace,
            max_ratelimit_timeout=LONGEST_WAIT_SECONDS,
        )
        ignore_edits(self)
        self.core = core
        self.to_load: list[commands.Cog] = []
        self.channel_activity = ChannelActivity()
        self.admission = Admission(core, traffic, self.channel_activity)
        self.registrar = Registrar(core, self.tree)
        self._scheduler = core.get(Scheduler)
        self._double_taps = DoubleTaps()
        self.buttons: dict[str, Handler] = {}
        self._connected: set[int] = set()

    @property
    def is_connected(self) -> bool:
        """Any game may need any shard: its server is on one, and its DMs are on the first."""
        return len(self._connected) == self.shard_count and not self.core.background.stopping

    async def setup_hook(self) -> None:
        for cog in self.to_load:
            await self.add_cog(cog)
        await self.registrar.register()

    async def on_ready(self) -> None:
        log.info("ready as %s; servers: %d", printable(str(self.user)), len(self.guilds))

    async def on_shard_ready(self, shard_id: int) -> None:
        self._connected.add(shard_id)
        if self.is_connected:
            self._scheduler.start()

    on_shard_resumed = on_shard_ready

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._connected.discard(shard_id)
        await self._scheduler.stop()

    async def on_guild_join(self, guild: discord.Guild) -> None:
        log.info("server %d: joined %s", guild.id, printable(guild.name))
        if guild.id == self.registrar.test_server:
            self.core.background.start(self.registrar.register)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        log.info("server %d: left", guild.id)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        is_tap = interaction.type is discord.InteractionType.component
        if is_tap and interaction.data and await self.admission.admits(interaction):
            async with answering(interaction) as reply:
                custom_id = str(interaction.data.get("custom_id"))
                press = decode(custom_id)
                if press.verb not in self.buttons:
                    raise NotAllowed("unknown_button")
                is_double = self._double_taps.is_one(interaction, custom_id, press.number)
                if not (is_double and self.core.rate_limits):
                    await self.buttons[press.verb](Tap(reply, press))

    async def on_message(self, message: discord.Message) -> None:
        """In place of discord.py's, which looks for prefixed commands."""
        if not message.flags.ephemeral:
            self.channel_activity.posted(message.channel.id, message.id)
        is_dm = not (message.guild or message.author.bot or message.is_system())
        if is_dm and await self.admission.admits_dm(message):
            self.dispatch("direct_message", message)

    async def finish(self) -> None:
        """Take on nothing new, and see through the moves that are under way.

        The gateway stays open meanwhile, so that latecomers can be told.
        """
        log.info("stopping")
        self.core.background.stopping = True
        self.dispatch("stopping")
        await self._scheduler.stop()
        try:
            async with asyncio.timeout(GRACE_SECONDS):
                await self.core.background.finished()
        except TimeoutError:
            log.warning("some work was cut short; the next start posts what was stored")

    async def close(self) -> None:
        await self._scheduler.stop()
        self.core.background.close()
        await super().close()
