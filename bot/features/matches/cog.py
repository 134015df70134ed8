"""What Discord tells of a match's place, and the check that every button of a match gets.

A server that is missing at a start voids nothing by itself, or a wrong token would void every game.
Each game there is void when its board is next refused.
"""

from collections.abc import Awaitable, Callable
from typing import TypeVar

import discord

from bot.core.discord.cogs import Cog, button
from bot.core.discord.replies import Tap
from bot.core.events import Dispatcher
from bot.core.refusals import NotAllowed
from bot.core.services import Core, needs
from bot.features.matches.model.match import Match
from bot.features.matches.model.stored import MATCH_CHANGED, Venue
from bot.features.matches.service import Matches, MatchWriter
from bot.features.matches.store.reading import live_in
from bot.features.members.cog import person_of

C = TypeVar("C", bound=Cog)
MatchHandler = Callable[[C, Tap, Match], Awaitable[None]]


class MatchesCog(Cog):
    _writer = needs(MatchWriter)

    def __init__(self, core: Core) -> None:
        super().__init__(core)
        core.get(Dispatcher).readers[MATCH_CHANGED] = core.get(Matches).get

    @Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._abandon(guild.id, None)

    @Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._abandon(channel.guild.id, channel.id)

    @Cog.listener()
    async def on_raw_thread_delete(self, thread: discord.RawThreadDeleteEvent) -> None:
        await self._abandon(thread.guild_id, thread.thread_id)

    @Cog.listener()
    async def on_raw_thread_update(self, thread: discord.RawThreadUpdateEvent) -> None:
        if thread.data["thread_metadata"].get("locked"):
            await self._abandon(thread.guild_id, thread.thread_id)

    async def _abandon(self, guild_id: int, channel_id: int | None) -> None:
        self.core.background.join(asked=False)
        for number in await self.db.read(live_in, guild_id, channel_id):
            await self._writer.abandon(number)


def match_button(*verbs: str) -> Callable[[MatchHandler[C]], Callable[[C, Tap], Awaitable[None]]]:
    """For a method that takes a `Tap` and the match that its button belongs to."""

    def decorate(method: MatchHandler[C]) -> Callable[[C, Tap], Awaitable[None]]:
        @button(*verbs)
        async def checked(cog: C, tap: Tap) -> None:
            reply, matches = tap.reply, cog.core.get(Matches)
            reply.game = tap.press.number
            match = await matches.get(tap.press.number)
            elsewhere = reply.guild_id not in (0, match.stored.guild_id)
            if elsewhere or tap.press.created_at != match.stored.created_at:
                raise NotAllowed("no_such_game")
            if reply.guild_id:  # a DM does not tell a nickname
                await matches.note_name(match, person_of(reply))
            await method(cog, tap, match)

        return checked

    return decorate


def may_see(interaction: discord.Interaction, venue: Venue) -> bool:
    """Who plays in a private channel is not told to those outside it."""
    if venue.channel_id == interaction.channel_id:
        return True
    if venue.private_thread or not interaction.guild:
        return False
    # A thread that was stored without its parent is found only until it is archived.
    place = interaction.guild.get_channel_or_thread(venue.parent_id or venue.channel_id)
    if not place or not isinstance(interaction.user, discord.Member):
        return False
    if isinstance(place, discord.Thread) and (place.is_private() or not place.parent):
        return False
    return place.permissions_for(interaction.user).view_channel
