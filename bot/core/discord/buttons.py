"""One tap on a button. Buttons are routed by their id, so they outlive the process."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from bot.core.discord.replies import Reply
from bot.core.screen import Press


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
