"""Answering an interaction: once, in time, and whatever goes wrong.

A tap that arrives after its 3 s is still made, since tapping again can then do nothing. What would
be made twice, such as a gift, calls `promise` first.
"""

import asyncio
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass

import discord

from bot.core.background import log_fault
from bot.core.db.errors import Unavailable
from bot.core.discord.messages import CUT_OFF, Drawn, UserIds, draw, tolerating
from bot.core.i18n import phrase, say
from bot.core.logs import about
from bot.core.refusals import NotAllowed, refusal
from bot.core.screen import Press, Screen
from bot.games import Refusal

# Discord allows 3 s. The rest is for the acknowledgement to get there.
PATIENCE_SECONDS = 1.5
RESPONSE_SECONDS = 3
"""discord.py would go on trying for half a minute, while the board waited."""
EXPIRED = 10062
ALREADY_ANSWERED = 40060
ON_ANSWERING = "on_answering"
"""Under this key, an interaction's `extras` may hold what to call when its answer is ready."""
ON_PRIVATE_NOTE = "on_private_note"
"""And under this, what to tell of a private note, since the gateway does not."""
POSTED = phrase("Done. It will show in the channel.")

Response = discord.InteractionCallbackResponse[discord.Client] | None


class Reply:
    """The answer to one interaction. If it is slow in coming, Discord is told to wait."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self.user_id, self.guild_id = interaction.user.id, interaction.guild_id or 0
        self.game: int | None = None
        """Its number, for the log, once it is known."""
        self._lock = asyncio.Lock()
        self._answered = False
        self._tried = False
        self._expired: discord.HTTPException | None = None
        self._thinking = False
        self._may_be_thinking = False
        """If the first try, whose receipt may be lost, was at a waiting message."""
        self._in_public = False
        self._unsaid = False
        self._last_word: tuple[Screen | str, bool] = say(POSTED), True
        self._sent_id: int | None = None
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
        self._unsaid = private  # a public one may be there after all
        with tolerating(self.what):
            drawn = await draw(screen)
            await self.send(drawn, private=private)
            self._unsaid = False
            if private and (noted := self.interaction.extras.get(ON_PRIVATE_NOTE)):
                noted(self.interaction, with_picture=bool(drawn.png))

    async def promise(self) -> None:
        """Before what would be done twice if the member, told that it failed, asked again."""
        await self.defer()
        if not self._answered:
            raise NotAllowed("unanswerable")

    async def replace(self, screen: Screen | str) -> None:
        """Rewrite the pressed message, where nothing depends on it."""
        with tolerating(self.what):
            await self.update(await draw(screen))

    async def post(self, drawn: Drawn, ping: UserIds) -> int | None:
        """Answer with a public message and return its id, unless there has been an answer.

        A follow-up takes no nonce, so a second try at one could post it twice.
        """
        interaction, response = self._about_to_answer(), self.interaction.response
        async with self._lock:
            if await self._respond(lambda: response.send_message(**drawn.to_send(ping))):
                return self._sent_id or (await interaction.original_response()).id
        return None

    async def send(self, drawn: Drawn, *, private: bool) -> None:
        """Send a new message."""
        interaction, response = self._about_to_answer(), self.interaction.response
        async with self._lock:
            if await self._respond(
                lambda: response.send_message(ephemeral=private, **drawn.to_send())
            ):
                return
            if self._thinking:
                # A public follow-up would take the place of a private waiting message.
                fits = private or self._in_public
                filling = drawn if fits else Drawn(Screen(say(POSTED)))
                await interaction.edit_original_response(**filling.to_edit())
                self._thinking = False
                if fits:
                    return
            sent = await interaction.followup.send(ephemeral=private, wait=True, **drawn.to_send())
            self._followup_id = sent.id

    async def update(self, drawn: Drawn) -> None:
        """Rewrite the message that this reply sent or, if it sent none, the pressed one."""
        interaction = self._about_to_answer()
        async with self._lock:
            if await self._respond(lambda: interaction.response.edit_message(**drawn.to_edit())):
                return
            if self._followup_id:
                await interaction.followup.edit_message(self._followup_id, **drawn.to_edit())
            else:
                await interaction.edit_original_response(**drawn.to_edit())

    def give_up(self) -> None:
        self._timer.cancel()
        if self._deferring:
            self._deferring.cancel()

    async def finish(self) -> None:
        self._timer.cancel()
        if self._expired:
            return
        if self._unsaid or self._thinking or not (self._answered or self.interaction.message):
            # The answer went by another way, or failed and gets one more try.
            screen, private = self._last_word
            await self.note(screen, private=private)
        else:
            await self.defer()

    def _out_of_patience(self) -> None:
        self._deferring = asyncio.create_task(self.defer())

    async def think(self, *, private: bool) -> None:
        """Show that an answer is being made. The next message takes that place, private or not."""
        self._about_to_answer()
        await self._defer(thinking=True, private=private)

    async def defer(self) -> None:
        await self._defer(thinking=self.interaction.message is None, private=True)

    async def _defer(self, *, thinking: bool, private: bool) -> None:
        response = self.interaction.response
        with tolerating(self.what):
            async with self._lock:
                if not self._tried:
                    self._may_be_thinking, self._in_public = thinking, not private
                if await self._respond(
                    lambda: response.defer(ephemeral=private, thinking=thinking)
                ):
                    self._thinking, self._in_public = thinking, not private

    def _about_to_answer(self) -> discord.Interaction:
        if on_answering := self.interaction.extras.pop(ON_ANSWERING, None):
            on_answering()
        return self.interaction

    async def _respond(self, respond: Callable[[], Awaitable[Response]]) -> bool:
        """Make the one response that an interaction takes. False if it has had another."""
        if self._expired:
            raise self._expired
        if self._answered:
            return False
        is_first, self._tried = not self._tried, True
        try:
            try:
                receipt = await _in_time(respond())
            except CUT_OFF:  # again at once, since there are only seconds
                receipt = await _in_time(respond())
        except discord.HTTPException as error:
            if error.code == EXPIRED:
                self._expired = error
            if error.code != ALREADY_ANSWERED:
                raise
            # A try that seemed to fail got through.
            self._answered, self._thinking = True, self._may_be_thinking
            return is_first
        self._answered, self._sent_id = True, receipt.message_id if receipt else None
        return True


async def _in_time(response: Awaitable[Response]) -> Response:
    async with asyncio.timeout(RESPONSE_SECONDS):
        return await response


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
        log_fault(error, about(game))
        return say("I could not save that, so nothing has changed. Please try again in a moment.")
    reference = secrets.token_hex(4)
    log_fault(error, about(game), reference)
    return say(
        "Sorry, something went wrong. Your games and crowns are safe. If it happens again, give "
        "this code to whoever runs me: `{reference}`.",
        reference=reference,
    )


@dataclass(frozen=True, repr=False)
class Tap:
    reply: Reply
    press: Press

    @property
    def is_private(self) -> bool:
        """On a message in a channel that only the tapper sees."""
        message = self.reply.interaction.message
        return bool(message and message.flags.ephemeral)

    @property
    def is_public(self) -> bool:
        return self.reply.interaction.guild_id is not None and not self.is_private


Handler = Callable[[Tap], Awaitable[None]]
