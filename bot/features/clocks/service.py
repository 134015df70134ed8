"""What happens as time passes, so that no game hangs.

A time-out is a write like any other, so it and a move that race give one result.
"""

import logging
from dataclasses import replace

from bot.core.refusals import NotAllowed
from bot.core.services import Service, needs
from bot.features.boards.model import Delivery
from bot.features.boards.store import posts_of
from bot.features.matches.model.match import Match
from bot.features.matches.model.stored import (
    CHANNEL,
    Countdown,
    PingKind,
    Stage,
    Status,
    VoidReason,
)
from bot.features.matches.service import Matches, MatchWriter
from bot.features.pings.store import pings_of
from bot.games import Action, Ending

log = logging.getLogger(__name__)

CLAIM_AGAIN_AFTER = 60


class Deadlines(Service):
    _matches = needs(Matches)
    _writer = needs(MatchWriter)

    async def wake(self, number: int) -> tuple[Match, bool]:
        """Take the step that has fallen due. Also says if the bot may now claim for the others."""
        overdue = False

        async def attempt(match: Match) -> Match:
            nonlocal overdue
            countdown, clock, now = match.stored.countdown, match.stored.terms.clock, self.clock()
            overdue = False
            if not countdown or countdown.wake_at > now:
                return match
            if not match.started:
                return await self._writer.close(match, Status.EXPIRED)
            # The write's event sets the computer thinking again, if its turn was somehow missed.
            if match.computer_due or await self._is_unposted(match):
                return await self._restart_clock(match)
            pings: tuple[tuple[PingKind, int], ...] = ()
            if countdown.stage is Stage.FRESH:
                stage, wake_at, pings = Stage.NUDGED, countdown.deadline, _nudges(match)
            elif countdown.stage is Stage.NUDGED:
                stage, wake_at = Stage.LATE, countdown.deadline + clock
                pings = ((PingKind.LATE, CHANNEL),)
            else:
                # The claim waits on Discord. If the bot dies meanwhile, this comes round again.
                stage, wake_at, overdue = Stage.LATE, now + CLAIM_AGAIN_AFTER, True
            next_step = replace(countdown, stage=stage, since=now, wake_at=wake_at)
            progress = replace(self._writer.unchanged(match), countdown=next_step, pings=pings)
            written = await self._writer.write(match, match.game, progress)
            if countdown.stage is Stage.NUDGED:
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
            deadline = now + match.stored.terms.clock
            progress = replace(
                progress,
                turn=progress.turn + 1,
                countdown=Countdown(Stage.NUDGED, now, deadline, deadline),
                time_given_by=match.seat_of(user_id),
                pings=_nudges(match),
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

    async def _is_unposted(self, match: Match) -> bool:
        """Whether Discord has yet to take this turn's board, or one of its pings."""
        board = (await self.db.look_up(posts_of, match.number))[CHANNEL]
        pings = await self.db.read(pings_of, match.number) if match.stored.pinged else []
        of_the_turn = (p for p in pings if p.kind not in (PingKind.OFFER, PingKind.TIMED_OUT))
        unsent = any(not (ping.message_id or ping.spent) for ping in of_the_turn)
        return unsent or (board.behind and board.turn != match.stored.turn)

    async def _restart_clock(self, match: Match) -> Match:
        countdown = Countdown.for_turn(match.stored.terms.clock, self.clock())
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


def _nudges(match: Match) -> tuple[tuple[PingKind, int], ...]:
    return tuple((PingKind.NUDGE, seat) for seat in match.game.position.waiting)


def _check_on_time(match: Match, user_id: int, prompt: int) -> None:
    seat = match.acting_seat(user_id)
    if not match.late:
        raise NotAllowed("nobody_is_late")
    if seat in match.late:
        raise NotAllowed("you_are_late")
    match.acting_seat(user_id, prompt)
