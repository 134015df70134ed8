"""The discord.py client, and where each of its events goes."""

import logging

import discord
from discord import app_commands

from bot.chat.admin import add_admin_commands
from bot.chat.alarm import Alarm
from bot.chat.buttons import route
from bot.chat.crowns import add_crowns_commands
from bot.chat.custom_ids import decode
from bot.chat.directory import add_games_command
from bot.chat.hosting import add_hosting_commands
from bot.chat.learning import add_learning_commands
from bot.chat.messages import FAILURES, draw, log_failure, tolerating
from bot.chat.playing import add_playing_commands
from bot.chat.posting import Poster
from bot.chat.pressed import Pressed
from bot.chat.privacy import add_privacy_commands
from bot.chat.replays import add_replay_command
from bot.chat.replies import answering, explain
from bot.chat.standings import add_standings_commands
from bot.chat.studio import Studio
from bot.chat.typed import Typing
from bot.logs import about
from bot.play import Play
from bot.present.screen import Screen

log = logging.getLogger(__name__)

# The bot has no voice, so the packages for it are rightly missing.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def _unless_too_late(record: logging.LogRecord) -> bool:
    """discord.py logs it as an error when suggestions come too late, which typing fast causes."""
    error = record.exc_info[1] if record.exc_info else None
    if isinstance(error, FAILURES):
        log_failure("suggestions", error)
        return False
    return True


logging.getLogger("discord.app_commands.tree").addFilter(_unless_too_late)


def discord_clock() -> int:
    """The time by discord.py's own clock, which a simulated server can set."""
    return int(discord.utils.utcnow().timestamp())


class _Tree(app_commands.CommandTree):
    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        """For what goes wrong before a command's own code is reached."""
        async with answering(interaction):
            raise error


class Chalkyard(discord.AutoShardedClient):
    def __init__(self, play: Play) -> None:
        super().__init__(
            # None is privileged. DMs are read for typed hands; a channel's chat is only counted.
            intents=discord.Intents(guilds=True, dm_messages=True, guild_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        self._play = play
        self._poster = Poster(self, play)
        self._alarm = Alarm(play, self._poster)
        self._studio = Studio()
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

    async def setup_hook(self) -> None:
        log.info("registered %d slash commands", len(await self.tree.sync()))

    async def on_ready(self) -> None:
        log.info("ready as %s; servers: %d", self.user, len(self.guilds))

    async def on_shard_ready(self, shard_id: int) -> None:
        self._connected.add(shard_id)
        # Any game may need any shard: its server is on one, and its DMs are on the first.
        if len(self._connected) == self.shard_count:
            self._alarm.start()

    on_shard_resumed = on_shard_ready

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._connected.discard(shard_id)
        await self._alarm.stop()

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._abandon(guild.id, None)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._abandon(channel.guild.id, channel.id)

    async def on_raw_thread_delete(self, thread: discord.RawThreadDeleteEvent) -> None:
        await self._abandon(thread.guild_id, thread.thread_id)

    async def _abandon(self, guild_id: int, channel_id: int | None) -> None:
        for number in await self._play.matches.live_in(guild_id, channel_id):
            await self._poster.abandon(number)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component and interaction.data:
            async with answering(interaction) as reply:
                press = decode(str(interaction.data.get("custom_id")))
                await route(Pressed(self._play, self._poster, self._studio, reply, press))

    async def on_raw_message_delete(self, message: discord.RawMessageDeleteEvent) -> None:
        await self._poster.deleted(message.channel_id, [message.message_id])

    async def on_raw_bulk_message_delete(self, purge: discord.RawBulkMessageDeleteEvent) -> None:
        await self._poster.deleted(purge.channel_id, purge.message_ids)

    async def on_message(self, message: discord.Message) -> None:
        if not message.flags.ephemeral:
            self._poster.chatter.posted(message.channel.id, message.id)
        if message.guild or message.author.bot or message.is_system():
            return

        typing = Typing(self._play, self._poster, message.author.id, in_dm=True)

        async def answer(screen: Screen | str) -> None:
            with tolerating(f"{about(typing.game)}an answer to a DM"):
                await message.channel.send(**(await draw(screen)).to_send())

        try:
            await typing.direct_message(message.content, answer)
        except Exception as error:
            await answer(explain(error, typing.game))

    async def close(self) -> None:
        await self._alarm.close()
        self._poster.close()
        self._studio.close()
        await super().close()
