"""Take back, Allow and Refuse."""

from bot.core.discord.cogs import Cog
from bot.core.discord.custom_ids import number_in
from bot.core.discord.replies import Tap
from bot.core.services import needs
from bot.features.boards.cog.taps import board_button, redraw
from bot.features.boards.model import Verb
from bot.features.matches.model.match import Match
from bot.features.take_backs.service import TakeBacks


class TakeBacksCog(Cog):
    _take_backs = needs(TakeBacks)

    @board_button(Verb.TAKE_BACK)
    async def _ask(self, tap: Tap, match: Match) -> None:
        match = await self._take_backs.ask(match.number, tap.reply.user_id, tap.press.prompt)
        await redraw(self, tap, match)

    @board_button(Verb.ALLOW, Verb.REFUSE)
    async def _answer(self, tap: Tap, match: Match) -> None:
        press, user_id = tap.press, tap.reply.user_id
        asker, allow = number_in(press.argument), press.verb == Verb.ALLOW
        match = await self._take_backs.answer(
            match.number, user_id, press.prompt, asker, allow=allow
        )
        await redraw(self, tap, match)
