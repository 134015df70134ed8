"""Getting a challenge into its channel, or under way."""

import asyncio

import discord

from bot.core.discord.client import Client
from bot.core.discord.messages import FAILURES, log_failure
from bot.core.discord.replies import Reply
from bot.core.i18n import in_locale
from bot.core.refusals import NotAllowed
from bot.core.services import Service, needs
from bot.core.words import numbered
from bot.features.boards.cog.showing import Showing
from bot.features.boards.cog.updater import BoardUpdater
from bot.features.boards.store import posts_of
from bot.features.challenges import views
from bot.features.challenges.service.lobbies import Lobbies
from bot.features.languages.store import shared_language
from bot.features.matches.model.match import Match
from bot.features.matches.model.stored import CHANNEL
from bot.features.members.model import Person

ALREADY_HAS_A_THREAD = 160004
# Making threads has a tight limit, and discord.py would sit it out while the players wait.
PATIENCE_SECONDS = 8


class Starter(Service):
    _client = needs(Client)
    _lobbies = needs(Lobbies)
    _boards = needs(BoardUpdater)

    async def post(self, reply: Reply, match: Match) -> None:
        """One that waits for nobody starts at once, and is posted only for a thread."""
        number, at_once, threaded = match.number, match.is_full, match.stored.venue.threaded
        reply.game = number
        if at_once and not threaded:
            try:
                await self.fill(reply, number)
            except NotAllowed:
                await self._lobbies.discard(number, reply.user_id)
                raise
        await self._boards.show(number, CHANNEL, Showing(reply, first=True))
        if at_once and threaded:
            await self.fill(reply, number)
            await self._boards.show(number, CHANNEL)
        if reply.interaction.channel_id != match.stored.channel_id:
            await self.point_to(reply, match)

    async def join(self, number: int, person: Person) -> Match:
        """Other than by a tap on the challenge's own message."""
        await self._boards.show(number, CHANNEL)  # a thread needs it to hang from
        match = await self._lobbies.join(number, person, self.open_thread)
        await self._boards.show(number, CHANNEL)
        return match

    async def point_to(self, reply: Reply, match: Match) -> None:
        await reply.note(views.posted_at(await self._boards.link(match)))

    async def fill(self, reply: Reply, number: int) -> None:
        assert self._client.user
        await self._lobbies.fill(number, reply.user_id, self._client.user.id, self.open_thread)

    async def open_thread(self, match: Match) -> int | None:
        """It hangs from the challenge and takes its id, so that asking twice makes only one."""
        venue, guild_id = match.stored.venue, match.stored.guild_id
        challenge_id = (await self.db.look_up(posts_of, match.number))[CHANNEL].message_id
        channel = self._client.get_partial_messageable(venue.channel_id, guild_id=guild_id)
        if not challenge_id or not channel.guild:
            return None
        players = [each.member for each in match.stored.entrants]
        with in_locale(await self.db.read(shared_language, guild_id, players)):
            # No member's name is in it, since the bot could not take that out again.
            name = numbered(match.stored.terms.game, match.number)
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                challenge = channel.get_partial_message(challenge_id)
                await challenge.create_thread(name=name, auto_archive_duration=10080)
        except FAILURES as error:
            if not isinstance(error, discord.HTTPException) or error.code != ALREADY_HAS_A_THREAD:
                log_failure(f"game {match.number}: its thread", error)
                return None
        return challenge_id
