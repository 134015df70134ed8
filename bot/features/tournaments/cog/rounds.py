"""Taking a tournament on whenever something has happened, and making the threads that it needs."""

import asyncio

import discord

from bot.core.calendar import HOUR
from bot.core.discord.cogs import Cog, on_event, on_timer
from bot.core.discord.messages import FAILURES, log_failure, may_pass
from bot.core.events import TryAgain, emit
from bot.core.i18n import in_locale, say
from bot.core.locks import Locks
from bot.core.services import Core, needs
from bot.features.challenges.cog.starting import PATIENCE_SECONDS
from bot.features.matches.model.match import Match
from bot.features.matches.model.stored import MATCH_CHANGED
from bot.features.tournaments.cog.updater import TournamentUpdater
from bot.features.tournaments.model.tournament import NEXT_ROUND, TOURNAMENT_CHANGED, Tournament
from bot.features.tournaments.service.organising import Organising
from bot.features.tournaments.service.running import Running
from bot.features.tournaments.store.threads import add_thread, short_of_threads, thread_count


class TournamentRounds(Cog):
    _running = needs(Running)
    _organising = needs(Organising)
    _updater = needs(TournamentUpdater)

    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self._locks = Locks()

    @on_timer(NEXT_ROUND)
    async def _when_due(self, number: int) -> None:
        # Its players are waiting, so its steps do not queue behind other games' nudges.
        self.core.background.join(asked=True)
        await self._running.advance(number)

    @on_event(MATCH_CHANGED)
    async def _when_a_game_ends(self, match: Match) -> None:
        played_in = match.stored.tournament
        if played_in and match.game.outcome and not await self._running.advance(played_in.number):
            # It may be waiting for a thread in which to be played again.
            await self.db.write(emit, TOURNAMENT_CHANGED, played_in.number)

    @on_event(TOURNAMENT_CHANGED)
    async def _take_one_step(self, number: int) -> None:
        """A step stores the event again. So each board is posted while the next thread is made."""
        async with self._locks[number]:
            if await self._running.advance(number):
                return
            try:
                short = await self.db.read(short_of_threads, number)
                if short and await self._add_a_thread(short):
                    return
            except TryAgain:
                await self._updater.show(number)
                raise
        if not await self._updater.show(number):
            raise TryAgain

    async def _add_a_thread(self, tournament: Tournament) -> bool:
        """If Discord refuses, its games take turns in the threads that it has."""
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                thread = await self._new_thread(tournament)
        except FAILURES as error:
            log_failure(f"tournament {tournament.id}: a thread", error)
            if may_pass(error):
                raise TryAgain from error
            if not any(each.running_game for each in tournament.undecided):
                await self._organising.give_up(tournament.id)
            return False
        await self.db.write(add_thread, tournament.id, thread.id)
        return True

    async def _new_thread(self, tournament: Tournament) -> discord.Thread:
        client, channel_id = self.client, tournament.channel_id
        channel = client.get_channel(channel_id) or await client.fetch_channel(channel_id)
        assert isinstance(channel, discord.TextChannel)
        # No member's text is in it, since the bot could not take that out again.
        table = 1 + await self.db.read(thread_count, tournament.id)
        with in_locale(tournament.language):
            name = say("Table {table} · tournament {number}", table=table, number=tournament.id)
        for each in channel.threads:  # one that was made, though its receipt was lost
            if each.name == name and each.owner_id == channel.guild.me.id:
                return each
        kinds = discord.ChannelType
        return await channel.create_thread(
            name=name,
            type=kinds.news_thread if channel.is_news() else kinds.public_thread,
            # Discord archives it once it is idle for so many minutes. The next board reopens it.
            auto_archive_duration=60 if tournament.plan.terms.clock < HOUR else 4320,
        )

    @Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self.core.background.join(asked=False)
        await self._organising.abandon(guild.id, None)

    @Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        self.core.background.join(asked=False)
        await self._organising.abandon(channel.guild.id, channel.id)
