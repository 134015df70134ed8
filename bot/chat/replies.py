"""Answering an interaction: once, in time, and whatever goes wrong."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import discord

from bot.chat.background import log_fault
from bot.chat.messages import Drawn, UserIds, draw, tolerating
from bot.games import Refusal
from bot.logs import about
from bot.play import Unavailable
from bot.present import notes
from bot.present.refusals import refusal
from bot.present.screen import Screen

# Discord allows 3 s. The rest is for the acknowledgement to get there.
PATIENCE_SECONDS = 1.5


class Reply:
    """The answer to one interaction. If it is slow in coming, Discord is told to wait."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self.game: int | None = None
        """Its number, for the log, once it is known."""
        self._lock = asyncio.Lock()
        self._thinking = False
        self._in_public = False
        self._last_word: tuple[Screen | str, bool] = notes.POSTED, True
        self._followup_id: int | None = None
        self._deferring: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(PATIENCE_SECONDS, self._out_of_patience)

    @property
    def pressed_id(self) -> int:
        """The message whose button was pressed."""
        return self.interaction.message.id if self.interaction.message else 0

    @property
    def what(self) -> str:
        """For the log."""
        return f"{about(self.game)}an answer"

    async def note(self, screen: Screen | str, *, private: bool = True) -> None:
        """Send a message that nothing depends on."""
        self._last_word = screen, private
        with tolerating(self.what):
            await self.send(await draw(screen), private=private)

    async def replace(self, screen: Screen | str) -> None:
        """Rewrite the pressed message, where nothing depends on it."""
        with tolerating(self.what):
            await self.update(await draw(screen))

    async def send(self, drawn: Drawn, *, private: bool, ping: UserIds = ()) -> int | None:
        """Send a new message, and return its id."""
        interaction = self.interaction
        async with self._lock:
            if not interaction.response.is_done():
                sent = await interaction.response.send_message(
                    ephemeral=private, **drawn.to_send(ping)
                )
                return sent.message_id
            if self._thinking:
                # A public follow-up would take the place of a private waiting message.
                fits = private or self._in_public
                filling = drawn if fits else Drawn(Screen(notes.POSTED))
                waiting = await interaction.edit_original_response(**filling.to_edit())
                self._thinking = False
                if fits:
                    return waiting.id
            message = await interaction.followup.send(
                ephemeral=private, wait=True, **drawn.to_send(ping)
            )
            self._followup_id = message.id
            return self._followup_id

    async def update(self, drawn: Drawn) -> None:
        """Rewrite the message that this reply sent or, if it sent none, the pressed one."""
        interaction = self.interaction
        async with self._lock:
            if not interaction.response.is_done():
                await interaction.response.edit_message(**drawn.to_edit())
            elif self._followup_id:
                await interaction.followup.edit_message(self._followup_id, **drawn.to_edit())
            else:
                await interaction.edit_original_response(**drawn.to_edit())

    def give_up(self) -> None:
        self._timer.cancel()
        if self._deferring:
            self._deferring.cancel()

    async def finish(self) -> None:
        self._timer.cancel()
        if self.interaction.message and not self._thinking:
            await self.defer()
        elif self._thinking or not self.interaction.response.is_done():
            # The answer went by another way, or failed and gets one more try.
            screen, private = self._last_word
            await self.note(screen, private=private)

    def _out_of_patience(self) -> None:
        self._deferring = asyncio.create_task(self.defer())

    async def think(self, *, private: bool) -> None:
        """Show that an answer is being made. The next message takes that place, private or not."""
        await self._defer(thinking=True, private=private)

    async def defer(self) -> None:
        await self._defer(thinking=self.interaction.message is None, private=True)

    async def _defer(self, *, thinking: bool, private: bool) -> None:
        with tolerating(self.what):
            async with self._lock:
                if not self.interaction.response.is_done():
                    await self.interaction.response.defer(ephemeral=private, thinking=thinking)
                    self._thinking, self._in_public = thinking, not private


@asynccontextmanager
async def answering(interaction: discord.Interaction) -> AsyncIterator[Reply]:
    reply = Reply(interaction)
    try:
        yield reply
    except Exception as error:
        await reply.note(explain(error, reply.game))
    except asyncio.CancelledError:
        reply.give_up()  # the connection is being closed
        raise
    await reply.finish()


def explain(error: Exception, game: int | None) -> str:
    """What to tell the member about an exception. The unexpected is logged as well."""
    if isinstance(error, Refusal):
        return refusal(error)
    if isinstance(error, Unavailable):
        log_fault(error, game)
        return notes.NOT_SAVED
    reference = secrets.token_hex(4)
    log_fault(error, game, reference)
    return notes.apology(reference)
