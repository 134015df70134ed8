"""The discord.py client, and where each of its events goes."""

import asyncio
import logging

import discord
from discord import app_commands

from bot.app import Play
from bot.core.background import Background
from bot.core.discord.admission import Admission
from bot.core.discord.cogs import Pressed
from bot.core.discord.custom_ids import decode
from bot.core.discord.double_taps import DoubleTaps
from bot.core.discord.internals import LONGEST_WAIT_SECONDS, ReconnectingClient, end_global_pause
from bot.core.discord.messages import draw, tolerating
from bot.core.discord.registering import Registrar
from bot.core.discord.replies import answering, explain
from bot.core.discord.routing import route
from bot.core.discord.traffic import Traffic
from bot.core.logs import about, printable
from bot.core.scheduler import Scheduler
from bot.core.screen import Screen
from bot.features.admin.cog import add_admin_commands
from bot.features.boards.cog.updater import BoardUpdater
from bot.features.challenges.cog.commands import add_hosting_commands
from bot.features.crowns.cog import add_crowns_commands
from bot.features.game_list.cog import add_games_command
from bot.features.help.cog import add_learning_commands
from bot.features.privacy.cog import add_privacy_commands
from bot.features.replays.cog import add_replay_command
from bot.features.replays.maker import ReplayMaker
from bot.features.standings.cog import add_standings_commands
from bot.features.turns.cog.commands import add_playing_commands
from bot.features.turns.cog.typed import Typing

log = logging.getLogger(__name__)

GRACE_SECONDS = 8
"""How long a stop waits for what is under way. Docker kills after 10 s."""


def discord_clock() -> int:
    """The time by discord.py's own clock, which a simulated server can set."""
    return int(discord.utils.utcnow().timestamp())


class _Tree(app_commands.CommandTree["Chalkyard"]):
    async def interaction_check(self, interaction: discord.Interaction["Chalkyard"]) -> bool:
        return await self.client.door.admits(interaction)

    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        """For what goes wrong before a command's own code is reached."""
        async with answering(interaction):
            raise error


class Chalkyard(ReconnectingClient):
    def __init__(self, play: Play, test_server: int | None = None) -> None:
        traffic = Traffic(reopen=lambda: end_global_pause(self))
        super().__init__(
            # None is privileged. DMs are read for typed hands; a channel's chat is only counted.
            intents=discord.Intents(guilds=True, dm_messages=True, guild_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            http_trace=traffic.trace,
            max_ratelimit_timeout=LONGEST_WAIT_SECONDS,
        )
        self._play = play
        self._background = Background()
        self._poster = BoardUpdater(self, play, self._background)
        self.door = Admission(play, self._background, traffic, self._poster.chatter)
        self._double_taps = DoubleTaps()
        self._alarm = Scheduler(play, self._poster, self._background)
        self._studio = ReplayMaker()
        self._connected: set[int] = set()
        self.tree = _Tree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        add_hosting_commands(self.tree, play, self._poster)
        add_playing_commands(self.tree, play, self._poster)
        add_games_command(self.tree, play, self._poster)
        add_replay_command(self.tree, play, self._studio)
        add_learning_commands(self.tree)
        add_standings_commands(self.tree, play)
        add_crowns_commands(self.tree, play)
        add_admin_commands(self.tree, play, self._poster)
        add_privacy_commands(self.tree, play)
        self._registrar = Registrar(self.tree, play, self._background, test_server)

    async def setup_hook(self) -> None:
        await self._registrar.register()

    async def on_ready(self) -> None:
        log.info("ready as %s; servers: %d", printable(str(self.user)), len(self.guilds))

    async def on_shard_ready(self, shard_id: int) -> None:
        self._connected.add(shard_id)
        # Any game may need any shard: its server is on one, and its DMs are on the first.
        if len(self._connected) == self.shard_count:
            self._alarm.start()

    on_shard_resumed = on_shard_ready

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._connected.discard(shard_id)
        await self._alarm.stop()

    async def on_guild_join(self, guild: discord.Guild) -> None:
        log.info("server %d: joined %s", guild.id, printable(guild.name))
        if guild.id == self._registrar.test_server:
            self._background.start(self._registrar.register)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        log.info("server %d: left", guild.id)
        await self._abandon(guild.id, None)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._abandon(channel.guild.id, channel.id)

    async def on_raw_thread_delete(self, thread: discord.RawThreadDeleteEvent) -> None:
        await self._abandon(thread.guild_id, thread.thread_id)

    async def on_raw_thread_update(self, thread: discord.RawThreadUpdateEvent) -> None:
        if thread.data["thread_metadata"].get("locked"):
            await self._abandon(thread.guild_id, thread.thread_id)

    async def _abandon(self, guild_id: int, channel_id: int | None) -> None:
        self._background.join()
        for number in await self._play.matches.live_in(guild_id, channel_id):
            await self._poster.abandon(number)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        is_press = interaction.type is discord.InteractionType.component
        if is_press and interaction.data and await self.door.admits(interaction):
            async with answering(interaction) as reply:
                custom_id = str(interaction.data.get("custom_id"))
                press = decode(custom_id)
                is_double = self._double_taps.is_one(interaction, custom_id, press.number)
                if not (is_double and self._play.rate_limits):
                    await route(Pressed(self._play, self._poster, self._studio, reply, press))

    async def on_raw_message_delete(self, message: discord.RawMessageDeleteEvent) -> None:
        self._background.join()
        await self._poster.deleted(message.channel_id, [message.message_id])

    async def on_raw_bulk_message_delete(self, purge: discord.RawBulkMessageDeleteEvent) -> None:
        self._background.join()
        await self._poster.deleted(purge.channel_id, purge.message_ids)

    async def on_message(self, message: discord.Message) -> None:
        if not message.flags.ephemeral:
            self._poster.chatter.posted(message.channel.id, message.id)
        if message.guild or message.author.bot or message.is_system():
            return
        if not await self.door.admits_dm(message):
            return

        typing = Typing(self._play, self._poster, message.author.id, in_dm=True)

        async def answer(screen: Screen | str) -> None:
            with tolerating(f"{about(typing.game)}an answer to a DM"):
                await message.channel.send(**(await draw(screen)).to_send())

        try:
            await typing.direct_message(message.content, answer)
        except Exception as error:
            await answer(explain(error, typing.game))

    async def finish(self) -> None:
        """Take on nothing new, and see through the moves that are under way."""
        log.info("stopping")
        self._background.stopping = True
        self._studio.close()
        await self._alarm.stop()
        try:
            async with asyncio.timeout(GRACE_SECONDS):
                await self._background.finished()
        except TimeoutError:
            log.warning("some work was cut short; the next start posts what was stored")

    async def close(self) -> None:
        await self._alarm.stop()
        self._background.close()
        self._studio.close()
        self._play.computer.thinking.close()
        await super().close()
