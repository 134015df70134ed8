"""One press of a button, and what handling it needs."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from bot.app import Match, Play
from bot.core.discord.replies import Reply
from bot.core.screen import Press
from bot.features.boards.cog.updater import BoardUpdater
from bot.features.replays.maker import ReplayMaker


@dataclass(frozen=True, repr=False)
class Pressed:
    play: Play
    poster: BoardUpdater
    studio: ReplayMaker
    reply: Reply
    press: Press

    @property
    def number(self) -> int:
        return self.press.number

    @property
    def user_id(self) -> int:
        return self.reply.interaction.user.id

    @property
    def on_prompt(self) -> bool:
        """On a message that only the presser sees."""
        message = self.reply.interaction.message
        return bool(message and message.flags.ephemeral)

    @property
    def on_board(self) -> bool:
        return self.reply.interaction.guild_id is not None and not self.on_prompt

    async def match(self) -> Match:
        return await self.play.matches.get(self.number)


Handler = Callable[[Pressed], Awaitable[None]]
