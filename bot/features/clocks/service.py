"""What happens as time passes, so that no game hangs.

A time-out is a write like any other, so it and a move that race give one result.
"""

import logging
from dataclasses import replace
from functools import partial

from bot.core.db.sql import Sql
from bot.core.refusals import NotAllowed
from bot.core.services import Service, needs, transaction
from bot.features.boards.model import Delivery
from bot.features.boards.store import posts_of
from bot.features.challenges.service.lobbies import Lobbies
from bot.features.clocks.model import next_step, restarted
from bot.features.clocks.store import keep_sleep
from bot.features.matches.model.countdown import Stage
from bot.features.matches.model.match import Match
from bot.features.matches.model.stored import CHANNEL, PingKind, VoidReason
from bot.features.matches.model.timing import fresh_countdown
from bot.features.matches.service import Matches, MatchWriter
from bot.features.pings.store import pings_of
from bot.features.preferences.store import preferences_of
from bot.games import Action, Ending

log = logging.getLogger(__name__)


class Deadlines(Service):
    _matches = needs(Matches)
    _writer = needs(MatchWriter)
    _lobbies = needs(Lobbies)

    async def wake(self, number: int) -> tuple[Match, bool]:
        """Take the step that has fallen due. Also says if the bot may now claim for the others."""
        overdue = False

        async def attempt(match: Match) -> Match:
            nonlocal overdue
            countdown, now, overdue = match.stored.countdown, self.clock(), False
            if not countdown or countdown.wake_at > now:
                return match
            if not match.started:
                return await self._lobbies.stop_waiting(match)
            # The write's event sets the computer thinking again, if its turn was somehow missed.
            if match.computer_due or await self._is_unposted(match):
                return await self._restart_clock(match)
            step = next_step(match, countdown, now)
            progress = self._writer.unchanged(match)
            progress = replace(progress, countdown=step.countdown, pings=step.pings)
            if step.countdown.stage is Stage.LATE:  # a turn cannot come back with no time
                progress = replace(progress, take_backs=(None,) * len(progress.take_backs))
            else:  # a ping is a message of its own
                progress = replace(progress, is_visible=False)
            written, overdue = await self._writer.write(match, match.game, progress), step.overdue
            if written.late and not match.late:
                log.info("game %d: the turn's time is up", number)
            return written

        return await self._matches.change(number, attempt), overdue

    async def claim(self, number: int, user_id: int, prompt: int) -> Match:
        async def attempt(match: Match) -> Match:
            _check_on_time(match, user_id, prompt)
            return await self._drop_the_late(match)

        return await self._matches.change(number, attempt)

    async def give_time(self, number: int, user_id: int, prompt: int) -> Match:
        """A whole period more, from now. Those who get it are pinged at once."""

        async def attempt(match: Match) -> Match:
            _check_on_time(match, user_id, prompt)
            if not match.may_give_time:
                raise NotAllowed("time_was_given")
            now, progress = self.clock(), self._writer.unchanged(match)
            step = next_step(match, fresh_countdown(match, now), now)
            progress = replace(
                progress,
                turn=progress.turn + 1,
                countdown=step.countdown,
                time_given_by=match.seat_of(user_id),
                pings=step.pings,
            )
            log.info("game %d: time is given", number)
            return await self._writer.write(match, match.game, progress)

        return await self._matches.change(number, attempt)

    async def end_overdue(self, overdue: Match, board: Delivery) -> Match:
        """Claim for the others, but only if Discord has just taken the board."""

        async def attempt(match: Match) -> Match:
            if match.stored.countdown != overdue.stored.countdown:
                return match  # the turn has ended since `wake`, or time was given or given back
            if board is Delivery.FAILED:
                return await self._restart_clock(match)
            if board is Delivery.REFUSED:
                return await self._writer.void(match, VoidReason.NOWHERE_TO_PLAY)
            return await self._drop_the_late(match, (PingKind.CLAIMED, CHANNEL))

        return await self._matches.change(overdue.number, attempt)

    async def learn_sleep(self, user_id: int) -> None:
        """For each of the user's games that knows of none. It counts in the present turn too."""
        for match in await self._matches.of_user(user_id):
            await self._matches.change(match.number, partial(self._learn_sleep, user_id))

    @transaction
    def _learn_sleep(self, sql: Sql, user_id: int, match: Match) -> Match:
        stored, seat, now = match.stored, match.seat_of(user_id), self.clock()
        sleep, countdown = preferences_of(sql, user_id).sleep, stored.countdown
        if not countdown or not stored.heeds_sleep or stored.seats[seat - 1].sleep:
            return match
        if seat in match.on_the_clock and not match.late:
            resumed = countdown.resumed(now, now, sleep)
            countdown = max(resumed, countdown, key=lambda each: each.deadline)
        return Match(keep_sleep(sql, stored, seat, sleep, countdown), match.game)

    async def _is_unposted(self, match: Match) -> bool:
        """Whether Discord has yet to take this turn's board, or one of its pings."""
        board = (await self.db.look_up(posts_of, match.number))[CHANNEL]
        if match.stored.terms.increment:  # its players are watching, and every tap counts
            shown = (board.turn, board.prompt) == (match.stored.turn, match.stored.prompt)
            return board.behind and not shown
        pings = await self.db.read(pings_of, match.number) if match.stored.pinged else []
        of_the_turn = (p for p in pings if p.kind not in (PingKind.OFFER, PingKind.TIMED_OUT))
        unsent = any(not (ping.message_id or ping.spent or ping.held_until) for ping in of_the_turn)
        return unsent or (board.behind and board.turn != match.stored.turn)

    async def _restart_clock(self, match: Match) -> Match:
        countdown = restarted(match, self.clock())
        progress = self._writer.unchanged(match)
        progress = replace(progress, turn=progress.turn + 1, countdown=countdown)
        log.info("game %d: the turn's time starts afresh", match.number)
        return await self._writer.write(match, match.game, progress)

    async def _drop_the_late(self, match: Match, *pings: tuple[PingKind, int]) -> Match:
        game = match.game
        if match.late == game.position.still_in:
            return await self._writer.void(match, VoidReason.ALL_LATE)
        for seat in match.late:
            if not game.outcome:
                game = game.play(Action(seat, Ending.TIMEOUT))
        game, progress = self._writer.carry_on(match, game, match.orders)
        progress = replace(progress, pings=(*pings, *progress.pings))
        return await self._writer.write(match, game, progress)


def _check_on_time(match: Match, user_id: int, prompt: int) -> None:
    seat = match.acting_seat(user_id)
    if not match.late:
        raise NotAllowed("nobody_is_late")
    if seat in match.late:
        raise NotAllowed("you_are_late")
    match.acting_seat(user_id, prompt)
