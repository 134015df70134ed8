"""A thread hangs from its game's challenge, and has that message's id."""

from collections.abc import Iterator
from contextlib import contextmanager

import discord

from bot.core.calendar import MINUTE
from bot.core.discord.cogs import Cog, on_event, on_timer
from bot.core.discord.messages import FAILURES, Drawn, log_failure, may_pass
from bot.core.events import TryAgain, emit
from bot.core.scheduler import set_timer
from bot.core.services import needs
from bot.features.boards.cog.delivery import edited, nonce
from bot.features.boards.store import posts_of
from bot.features.boards.views.screens import challenge_screen
from bot.features.matches.model.match import Match
from bot.features.matches.model.stored import CHANNEL, MATCH_CHANGED
from bot.features.matches.service import Matches
from bot.features.matches.store.reading import live_in

ARCHIVE = "archive"
"""The kind of a timer, and of the event that it becomes, since a timer may not wait for Discord."""
ARCHIVE_AFTER = 30 * MINUTE


class ThreadsCog(Cog):
    _matches = needs(Matches)

    @on_event(MATCH_CHANGED)
    async def _write_the_result(self, match: Match) -> None:
        if not (thread_id := match.stored.thread_id) or not match.game.outcome:
            return
        await self._archive_later(match.number)
        # A game that was over before it had a board has that in its challenge's place.
        if (await self.db.look_up(posts_of, match.number))[CHANNEL].message_id != thread_id:
            parent = self.client.get_partial_messageable(match.stored.venue.channel_id)
            drawn = Drawn(challenge_screen(match))
            with _trying_again(f"game {match.number}: its result on its challenge"):
                if not await edited(parent.get_partial_message(thread_id), drawn):
                    once = nonce(match, thread_id, match.stored.reversal)
                    await parent.send(**drawn.to_send(), nonce=once)

    async def _archive_later(self, number: int) -> None:
        await self.db.write(set_timer, ARCHIVE, number, self.clock() + ARCHIVE_AFTER)

    @on_timer(ARCHIVE)
    async def _when_due(self, number: int) -> None:
        await self.db.write(emit, ARCHIVE, number)

    @on_event(ARCHIVE)
    async def _archive(self, number: int) -> None:
        stored = (await self._matches.get(number)).stored
        if await self.db.read(live_in, stored.guild_id, stored.channel_id):
            await self._archive_later(number)  # someone has started another game in it
            return
        with _trying_again(f"game {number}: archiving its thread"):
            thread = await self.client.fetch_channel(stored.channel_id)
            if isinstance(thread, discord.Thread) and not thread.archived:
                await thread.edit(archived=True)


@contextmanager
def _trying_again(what: str) -> Iterator[None]:
    """After a passing fault. What Discord refuses is left undone."""
    try:
        yield
    except FAILURES as error:
        log_failure(what, error)
        if may_pass(error):
            raise TryAgain from None
