"""Keeping a tournament's message up to date, and posting its podium."""

from collections.abc import Collection
from contextlib import suppress

import discord
from cachetools import TTLCache

from bot.core.discord.cogs import Cog, on_timer
from bot.core.discord.messages import (
    FAILURES,
    Drawn,
    digest,
    draw,
    log_failure,
    may_pass,
    nonce_of,
    tolerating,
)
from bot.core.discord.replies import Reply
from bot.core.events import Dispatcher, Event, emit
from bot.core.locks import Locks
from bot.core.scheduler import set_timer
from bot.core.services import Core, needs
from bot.features.boards.cog.delivery import NOWHERE, edited
from bot.features.tournaments.model.tournament import TOURNAMENT_CHANGED, Tournament
from bot.features.tournaments.service.organising import Organising
from bot.features.tournaments.store.reading import load_tournament, shown_by
from bot.features.tournaments.store.writing import note_shown, update
from bot.features.tournaments.views.message import message, podium

REDRAW = "tournament's message"
"""The kind of a timer, for an edit that has been put off."""
SECONDS_BETWEEN_EDITS = 10
"""A large round's results come in bursts, and each edit is a picture and a request."""


class TournamentUpdater(Cog):
    _organising = needs(Organising)
    _dispatcher = needs(Dispatcher)

    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self._locks = Locks()
        self._edited_at: TTLCache[int, int] = TTLCache(4096, SECONDS_BETWEEN_EDITS, core.clock)

    async def show(self, number: int, reply: Reply | None = None) -> None:
        """The `reply` is an interaction whose answer can carry the edit, or the first message."""
        async with self._locks[number]:
            tournament = await self.db.read(load_tournament, number)
            try:
                await self._show(tournament, reply)
                if tournament.podium_due:
                    await self._send(tournament, await draw(podium(tournament)), "podium")
            except FAILURES as error:
                log_failure(f"tournament {number}: its message", error)
                if may_pass(error):
                    self._dispatcher.try_again(Event(TOURNAMENT_CHANGED, number))
                    return
                if not tournament.message_id or getattr(error, "code", 0) in NOWHERE:
                    await self._organising.give_up(number)
            if tournament.podium_due:
                await self.db.write(note_shown, number, podium_due=False)

    async def _show(self, tournament: Tournament, reply: Reply | None) -> None:
        number, old_id, screen = tournament.id, tournament.message_id, message(tournament)
        if (showing := digest(screen)) == tournament.digest:
            return
        comes_down = tournament.message_round != tournament.round and not tournament.has_ended
        pressed = reply if reply and old_id and reply.pressed_id == old_id else None
        may_wait = not (pressed or comes_down or tournament.has_ended)
        if may_wait and (last := self._edited_at.get(number)):
            await self.db.write(set_timer, REDRAW, number, last + SECONDS_BETWEEN_EDITS)
            return
        drawn, message_id = await draw(screen), old_id
        if not old_id or comes_down:
            first = reply and not old_id and not reply.pressed_id
            answered = await reply.post(drawn, ()) if reply and first else None
            message_id = answered or await self._send(tournament, drawn, old_id)
        elif pressed:
            await pressed.update(drawn)
        elif not await edited(self._message(tournament, old_id), drawn):
            message_id = await self._send(tournament, drawn, old_id)
        self._edited_at[number] = self.clock()
        shown = {"message_id": message_id, "message_round": tournament.round, "digest": showing}
        await self.db.write(note_shown, number, **shown)
        if old_id and old_id != message_id:
            with tolerating(f"tournament {number}: clearing a message"), suppress(discord.NotFound):
                await self._message(tournament, old_id).delete()

    async def _send(self, tournament: Tournament, drawn: Drawn, which: object) -> int:
        once = nonce_of(TOURNAMENT_CHANGED, tournament.id, tournament.created_at, which)
        channel = self.client.get_partial_messageable(tournament.channel_id)
        sent = await channel.send(**drawn.to_send(), nonce=once)
        if sent.content.split() != drawn.screen.text.split():  # it is that of an earlier try
            await sent.edit(**drawn.to_edit())
        return sent.id

    def _message(self, tournament: Tournament, message_id: int) -> discord.PartialMessage:
        channel = self.client.get_partial_messageable(tournament.channel_id)
        return channel.get_partial_message(message_id)

    @on_timer(REDRAW)
    async def _when_an_edit_is_due(self, number: int) -> None:
        await self.db.write(emit, TOURNAMENT_CHANGED, number)

    @Cog.listener()
    async def on_raw_message_delete(self, deleted: discord.RawMessageDeleteEvent) -> None:
        await self._deleted(deleted.guild_id, [deleted.message_id])

    @Cog.listener()
    async def on_raw_bulk_message_delete(self, purge: discord.RawBulkMessageDeleteEvent) -> None:
        await self._deleted(purge.guild_id, purge.message_ids)

    async def _deleted(self, guild_id: int | None, message_ids: Collection[int]) -> None:
        """It holds crowns and has the buttons, so it is posted again."""
        self.core.background.join(asked=False)
        for number in await self.db.read(shown_by, guild_id or 0, list(message_ids)):
            self._edited_at.pop(number, None)
            await self.db.write(update, number, digest=None)
