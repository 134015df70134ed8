"""Redraws that were put off, since each is a request, and that no move has made needless."""

from bot.core.discord.cogs import Cog, on_timer
from bot.features.matches.model.stored import SHOWN_DEADLINE, WHO_HAS_THROWN
from bot.features.matches.store.writing import mark_changed


class PutOffRedraws(Cog):
    @on_timer(WHO_HAS_THROWN)
    async def _show_who_has_thrown(self, number: int) -> None:
        """Nobody has to act on it, so it is the first to go when requests are scarce."""
        if not self.client.traffic.is_near_the_limit:
            await self.db.write(mark_changed, number)

    @on_timer(SHOWN_DEADLINE)
    async def _show_the_true_deadline(self, number: int) -> None:
        await self.db.write(mark_changed, number)
