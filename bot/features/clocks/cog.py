"""A match's timer, and the buttons that a missed deadline brings."""

from bot.core.discord.cogs import Cog, on_event, on_timer
from bot.core.discord.replies import Tap
from bot.core.scheduler import Scheduler
from bot.core.services import Core, needs
from bot.features.boards.cog.showing import Showing
from bot.features.boards.cog.taps import board_button, redraw
from bot.features.boards.cog.updater import BoardUpdater
from bot.features.boards.model import Verb
from bot.features.clocks.service import Deadlines
from bot.features.clocks.store import give_back
from bot.features.matches.model.match import Match
from bot.features.matches.model.stored import CHANNEL, COUNTDOWN
from bot.features.preferences.model import SLEEP_SET


class ClocksCog(Cog):
    _deadlines = needs(Deadlines)
    _boards = needs(BoardUpdater)

    def __init__(self, core: Core) -> None:
        super().__init__(core)
        core.get(Scheduler).after_outage.append(give_back)

    @on_timer(COUNTDOWN)
    async def _wake(self, number: int) -> None:
        match, overdue = await self._deadlines.wake(number)
        if overdue:
            self.core.background.start(self._claim_for_the_others, match)

    async def _claim_for_the_others(self, match: Match) -> None:
        delivery = await self._boards.show(match.number, CHANNEL, Showing(rewrite=True))
        await self._deadlines.end_overdue(match, delivery)

    @on_event(SLEEP_SET)
    async def _learn_sleep(self, user_id: int) -> None:
        await self._deadlines.learn_sleep(user_id)

    @board_button(Verb.CLAIM)
    async def _claim(self, tap: Tap, match: Match) -> None:
        match = await self._deadlines.claim(match.number, tap.reply.user_id, tap.press.prompt)
        await redraw(self, tap, match)

    @board_button(Verb.GIVE_TIME)
    async def _give_time(self, tap: Tap, match: Match) -> None:
        match = await self._deadlines.give_time(match.number, tap.reply.user_id, tap.press.prompt)
        await redraw(self, tap, match)
