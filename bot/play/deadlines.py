"""What happens as time passes, so that no game hangs."""

import logging
from dataclasses import replace
from enum import Enum, auto

from bot.games import Action, Ending
from bot.play import countdowns
from bot.play.crowns import Clock
from bot.play.errors import NotAllowed
from bot.play.match import Match
from bot.play.matches import Matches
from bot.play.recorder import Recorder
from bot.store import Store
from bot.store.rows import CHANNEL, PingKind, Stage, Status, VoidReason

log = logging.getLogger(__name__)

CLAIM_AGAIN_AFTER = 60


class Delivery(Enum):
    """What came of showing a message."""

    SHOWN = auto()
    REFUSED = auto()
    """It is not tried again until the match changes."""
    FAILED = auto()
    """It will be tried again."""


class Deadlines:
    def __init__(self, store: Store, matches: Matches, recorder: Recorder, clock: Clock) -> None:
        self._store = store
        self._matches = matches
        self._recorder = recorder
        self._clock = clock

    async def wake(self, number: int) -> tuple[Match, bool]:
        """Take the step that has fallen due. Also says if the bot may now claim for the others."""
        overdue = False

        async def attempt(match: Match) -> Match:
            nonlocal overdue
            countdown, clock, now = match.stored.countdown, match.stored.terms.clock, self._clock()
            overdue = False
            if not countdown or countdown.wake_at > now:
                return match
            if not match.started:
                return await self._recorder.close(match, Status.EXPIRED)
            if match.computer_due or await self._untold(match):
                return await self._afresh(match)
            if countdown.stage is Stage.FRESH:
                stage, wake_at, ping = Stage.NUDGED, countdown.deadline, PingKind.NUDGE
            elif countdown.stage is Stage.NUDGED:
                stage, wake_at, ping = Stage.LATE, countdown.deadline + clock, PingKind.LATE
            else:
                # The claim waits on Discord. If the bot dies meanwhile, this comes round again.
                stage, wake_at, ping, overdue = Stage.LATE, now + CLAIM_AGAIN_AFTER, None, True
            countdown = replace(countdown, stage=stage, since=now, wake_at=wake_at)
            progress = replace(self._recorder.unchanged(match), countdown=countdown, ping=ping)
            written = await self._recorder.write(match, match.game, progress)
            if ping is PingKind.LATE:
                log.info("game %d: the turn's time is up", number)
            return written

        return await self._matches.change(number, attempt), overdue

    async def claim(self, number: int, user_id: int, prompt: int) -> Match:
        async def attempt(match: Match) -> Match:
            _check_on_time(match, user_id, prompt)
            return await self._drop_the_late(match)

        return await self._matches.change(number, attempt)

    async def give_time(self, number: int, user_id: int, prompt: int) -> Match:
        """A whole period more, from now."""

        async def attempt(match: Match) -> Match:
            _check_on_time(match, user_id, prompt)
            return await self._afresh(match)

        return await self._matches.change(number, attempt)

    async def end_overdue(self, overdue: Match, board: Delivery) -> Match:
        """Claim for the others, but only if Discord has just taken the board."""

        async def attempt(match: Match) -> Match:
            if match.stored.countdown != overdue.stored.countdown:
                return match  # the turn has ended since `wake`, or time was given or given back
            if board is Delivery.FAILED:
                return await self._afresh(match)
            if board is Delivery.REFUSED:
                return await self._recorder.void(match, VoidReason.NOWHERE_TO_PLAY)
            return await self._drop_the_late(match, PingKind.CLAIMED)

        return await self._matches.change(overdue.number, attempt)

    async def abandon(self, number: int) -> Match:
        """End a match that nobody can see any longer, at nobody's cost."""

        async def attempt(match: Match) -> Match:
            if match.stored.status is Status.OPEN:
                return await self._recorder.close(match, Status.EXPIRED)
            if match.stored.status is Status.RUNNING:
                return await self._recorder.void(match, VoidReason.NOWHERE_TO_PLAY)
            return match

        return await self._matches.change(number, attempt)

    async def _untold(self, match: Match) -> bool:
        """Whether Discord has yet to take this turn's board, or one of its pings."""
        board = (await self._store.posts.of(match.number))[CHANNEL]
        pings = await self._store.pings.of(match.number) if match.stored.pinged else []
        unsent = any(not (p.message_id or p.spent or p.kind is PingKind.OFFER) for p in pings)
        return unsent or (board.behind and board.turn != match.stored.turn)

    async def _afresh(self, match: Match) -> Match:
        countdown = countdowns.for_turn(match.stored.terms.clock, self._clock())
        progress = self._recorder.unchanged(match)
        progress = replace(progress, turn=progress.turn + 1, countdown=countdown)
        log.info("game %d: the turn's time starts afresh", match.number)
        return await self._recorder.write(match, match.game, progress)

    async def _drop_the_late(self, match: Match, ping: PingKind | None = None) -> Match:
        game = match.game
        if match.late == game.position.still_in:
            return await self._recorder.void(match, VoidReason.ALL_LATE)
        for seat in match.late:
            if not game.outcome:
                game = game.play(Action(seat, Ending.TIMEOUT))
        game, progress = self._recorder.carry_on(match, game, match.orders)
        return await self._recorder.write(match, game, replace(progress, ping=ping))


def _check_on_time(match: Match, user_id: int, prompt: int) -> None:
    seat = match.acting_seat(user_id)
    if not match.late:
        raise NotAllowed("nobody_is_late")
    if seat in match.late:
        raise NotAllowed("you_are_late")
    match.acting_seat(user_id, prompt)
