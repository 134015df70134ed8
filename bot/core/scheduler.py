"""The one timer behind every deadline. It runs only while players can reach the bot."""

import asyncio
import logging

from bot.app import CHANNEL, Match, Play, Unavailable, Wake
from bot.core.background import Background, log_fault
from bot.features.boards.cog.showing import Showing
from bot.features.boards.cog.updater import BoardUpdater

log = logging.getLogger(__name__)

BATCH = 50
SHORTEST_SLEEP = 30
PULSES_A_TURN = 12
NEGLIGIBLE = 10
"""Seconds that are worth neither a pulse nor redrawing a board's deadline."""
OVERSLEPT = 30
"""A timer this late means that the machine was asleep."""
DAMAGED_WAIT = 3600
SILENCE = 60
"""How long discord.py takes to notice that a connection has died."""


class Scheduler:
    def __init__(self, play: Play, poster: BoardUpdater, background: Background) -> None:
        self._play = play
        self._poster = poster
        self._background = background
        self._running = self._looking = self._look_again = False
        self._time_owed = self._was_cut_off = False
        self._timer: asyncio.TimerHandle | None = None
        self._rings_at: int | None = None
        self._soonest: Wake | None = None
        self._pulsed_at = 0
        play.matches.watchers.append(self._heed)

    def start(self) -> None:
        """Give back the time since the bot could last be reached, and go on from there."""
        if not self._running:
            self._running = self._time_owed = True
            self._ring()

    async def stop(self) -> None:
        self._was_cut_off = True
        was_reachable = self._running and not self._time_owed and not self._overslept()
        self._running = False
        self._set(None)
        if was_reachable:
            try:
                await self._play.clocks.pulse(self._play.clock())
            except Unavailable as error:
                log_fault(error)

    def _heed(self, match: Match) -> None:
        if self._soonest and not self._looking:
            countdown = match.stored.countdown
            sooner = countdown and countdown.wake_at < self._soonest.at
            if not sooner and match.number != self._soonest.number:
                return
        self._ring()

    def _ring(self) -> None:
        self._look_again = True
        if self._running and not self._looking:
            self._looking = True
            self._background.start(self._keep_looking)

    async def _keep_looking(self) -> None:
        try:
            while self._running and self._look_again:
                self._look_again = False
                try:
                    await self._look()
                except Exception as error:
                    log_fault(error)
                    # Nor, it seems, could anybody have moved.
                    self._time_owed, self._look_again = True, False
                    self._set(SHORTEST_SLEEP)
        finally:
            self._looking = False

    async def _look(self) -> None:
        clocks, now = self._play.clocks, self._play.clock()
        owed, self._time_owed = self._time_owed or self._overslept(), False
        self._set(None)
        if owed:
            await clocks.give_back(now, NEGLIGIBLE)
            if self._was_cut_off:
                await clocks.reprieve(now, SILENCE)
                self._was_cut_off = False
            self._background.start(self._poster.catch_up)
            self._background.start(self._play.admin.finish_rerating)
        elif now - self._pulsed_at >= NEGLIGIBLE:
            await clocks.pulse(now)
            self._pulsed_at = now
        soonest = await clocks.soonest(BATCH)
        self._soonest = next(iter(soonest), None)
        for wake in soonest:
            if wake.at <= now and self._running:
                self._look_again = True
                await self._wake(wake.number)
        if soonest and not self._look_again:
            self._set(_sleep(soonest, now))

    async def _wake(self, number: int) -> None:
        try:
            match, overdue = await self._play.deadlines.wake(number)
        except Unavailable:
            raise
        except Exception:
            log.exception("game %d: its deadline cannot be dealt with", number)
            await self._play.clocks.snooze(number, self._play.clock() + DAMAGED_WAIT)
        else:
            if overdue:
                self._background.start(lambda: self._claim(match), number)
            else:
                self._background.start_on(number, self._poster.refresh_unasked)

    async def _claim(self, match: Match) -> None:
        delivery = await self._poster.show(match.number, CHANNEL, Showing(rewrite=True))
        await self._play.deadlines.end_overdue(match, delivery)
        await self._poster.refresh(match.number)

    def _set(self, seconds: int | None) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self._rings_at = None
        if seconds is not None and self._running:
            self._timer = asyncio.get_running_loop().call_later(seconds, self._ring)
            self._rings_at = self._play.clock() + seconds

    def _overslept(self) -> bool:
        return self._rings_at is not None and self._play.clock() > self._rings_at + OVERSLEPT


def _sleep(soonest: list[Wake], now: int) -> int:
    """A crash gives back all the time since the last pulse, so a fast clock needs many pulses."""
    pulse = max(SHORTEST_SLEEP, min(wake.clock for wake in soonest) // PULSES_A_TURN)
    left = soonest[0].at - now
    return left if left < pulse + SHORTEST_SLEEP else pulse
