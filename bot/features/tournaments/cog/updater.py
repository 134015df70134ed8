"""Keeping a tournament's message up to date, and announcing its end."""

from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress
from functools import partial

import discord
from cachetools import TTLCache

from bot.core.db.errors import Unavailable
from bot.core.discord.cogs import Cog, on_timer
from bot.core.discord.custom_ids import encode
from bot.core.discord.messages import (
    FAILURES,
    Drawn,
    UserIds,
    digest,
    draw,
    log_failure,
    may_pass,
    nonce_of,
    tolerating,
)
from bot.core.discord.replies import Reply
from bot.core.events import emit
from bot.core.i18n import in_locale
from bot.core.locks import Locks
from bot.core.scheduler import set_timer
from bot.core.screen import Press
from bot.core.services import Core, needs
from bot.features.boards.cog.delivery import NOWHERE, edited
from bot.features.languages.store import language_of
from bot.features.tournaments.model.tournament import TOURNAMENT_CHANGED, Tournament
from bot.features.tournaments.service.organising import Organising
from bot.features.tournaments.store.reading import load_tournament, shown_by
from bot.features.tournaments.store.writing import note_shown, update
from bot.features.tournaments.views.message import LEAVE, announcement, message, pinged_at_the_end

REDRAW = "tournament's message"
"""The kind of a timer, for an edit that has been put off."""
SECONDS_BETWEEN_EDITS = 10
"""A large round's results come in bursts, and each edit is a picture and a request."""
LOOKED_THROUGH = 50
"""How many of a channel's last messages, for one that was posted and never noted."""


class TournamentUpdater(Cog):
    _organising = needs(Organising)

    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self._locks = Locks()
        self._edited_at: TTLCache[int, int] = TTLCache(4096, SECONDS_BETWEEN_EDITS, core.clock)

    async def show(self, number: int, reply: Reply | None = None) -> bool:
        """False if it is to be tried again. The `reply`'s answer can carry the message."""
        async with self._locks[number]:
            tournament = await self.db.read(load_tournament, number)
            try:
                await self._show(tournament, reply)
            except FAILURES as error:
                log_failure(f"tournament {number}: its message", error)
                if may_pass(error):
                    with suppress(Unavailable):  # the message may now show anything
                        await self.db.write(note_shown, number, digest=None)
                    return False
                if not tournament.message_id or getattr(error, "code", 0) in NOWHERE:
                    await self._organising.give_up(number)
            return not tournament.announcement_due or await self._announce_the_end(tournament)

    async def _announce_the_end(self, tournament: Tournament) -> bool:
        users, readers = pinged_at_the_end(tournament), defaultdict(list)
        for user_id in users:
            readers[await self.db.look_up(language_of, user_id)].append(user_id)
        screen = announcement(tournament, readers)
        try:
            await self._send(tournament, await draw(screen), users, is_the_end=True)
        except FAILURES as error:
            log_failure(f"tournament {tournament.id}: its end", error)
            if may_pass(error):
                return False
        await self.db.write(note_shown, tournament.id, announcement_due=False)
        return True

    async def _show(self, tournament: Tournament, reply: Reply | None) -> None:
        with in_locale(tournament.language):
            number, old_id, screen = tournament.id, tournament.message_id, message(tournament)
        if (showing := digest(screen)) == tournament.digest:
            return
        comes_down = tournament.message_round != tournament.round
        pressed = reply if reply and old_id and reply.pressed_id == old_id else None
        may_wait = not (
            pressed or comes_down or tournament.has_ended or tournament.is_between_rounds
        )
        if may_wait and (last := self._edited_at.get(number)):
            await self.db.write(set_timer, REDRAW, number, last + SECONDS_BETWEEN_EDITS)
            return
        drawn, message_id = await draw(screen), old_id
        if not old_id:
            if reply and not reply.pressed_id:
                with tolerating(f"tournament {number}: an answer"):
                    message_id = await reply.post(drawn, ())
            message_id = message_id or await self._send(tournament, drawn)
        elif pressed and not comes_down:
            await pressed.update(drawn)
        elif comes_down or not await edited(self._message(tournament, old_id), drawn):
            message_id = await self._replace(tournament, old_id, drawn)
        self._edited_at[number] = self.clock()
        shown = {"message_id": message_id, "message_round": tournament.round, "digest": showing}
        await self.db.write(note_shown, number, **shown)

    async def _replace(self, tournament: Tournament, old_id: int, drawn: Drawn) -> int:
        """The old one goes before the new one is noted, or a kill could leave both for good."""
        old = self._message(tournament, old_id)
        try:
            new_id = await self._send(tournament, drawn)
        except discord.Forbidden:
            if await edited(old, drawn):
                return old_id
            raise
        with suppress(discord.NotFound, discord.Forbidden):
            await old.delete()
        return new_id

    async def _send(
        self, tournament: Tournament, drawn: Drawn, ping: UserIds = (), *, is_the_end: bool = False
    ) -> int:
        """Unless an earlier try has. A nonce tells that for some minutes, and the channel after."""
        channel = self.client.get_partial_messageable(tournament.channel_id)
        sent, words = None, drawn.screen.text.split()
        with suppress(discord.Forbidden):
            async for each in channel.history(limit=LOOKED_THROUGH):
                if each.author == self.client.user and each.id > (tournament.message_id or 0):
                    is_its_own = not is_the_end and _has_buttons_of(each, tournament)
                    sent = each if is_its_own or each.content.split() == words else sent
        if not sent:
            which = "end" if is_the_end else tournament.message_id
            once = nonce_of(TOURNAMENT_CHANGED, tournament.id, tournament.created_at, which)
            sent = await channel.send(**drawn.to_send(ping), nonce=once)
        if sent.content.split() != words:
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
        whose = partial(self.db.read, shown_by, guild_id or 0, list(message_ids))
        with suppress(Unavailable):  # its next edit finds that it is gone
            for number in await whose():
                async with self._locks[number]:
                    if number in await whose():  # and not one that the bot was just replacing
                        self._edited_at.pop(number, None)
                        await self.db.write(update, number, digest=None)


def _has_buttons_of(posted: discord.Message, tournament: Tournament) -> bool:
    leave = encode(Press.anywhere(LEAVE, f"{tournament.id}/{tournament.created_at}"))
    rows = (each for each in posted.components if isinstance(each, discord.ActionRow))
    return any(button.custom_id == leave for row in rows for button in row.children)
