"""Getting a match, and storing its next state with all that follows from it."""

import logging
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from sys import intern

from bot.core.db.errors import Unavailable
from bot.core.db.sql import Sql
from bot.core.refusals import NotAllowed
from bot.core.scheduler import Scheduler
from bot.core.services import Core, Service, needs
from bot.features.matches.model.match import Conflict, Match, settlement
from bot.features.matches.model.stored import (
    CHANNEL,
    PingKind,
    Progress,
    Status,
    TakeBack,
    VoidReason,
)
from bot.features.matches.model.timing import countdown_after, time_left_after
from bot.features.matches.store.cache import MatchCache
from bot.features.matches.store.reading import being_played_by, load_match, version_of
from bot.features.matches.store.writing import close_challenge, save_progress
from bot.features.members.model import Member, Person
from bot.features.members.store import rename
from bot.games import Action, Ending, Game, Hand

log = logging.getLogger(__name__)

Orders = Mapping[int, str | None]
"""By seat, the standing orders that the bot follows for it, such as "Scatter the rest"."""


class Matches(Service):
    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self._cache = MatchCache()

    async def get(self, number: int) -> Match:
        version = await self.db.look_up(version_of, number)
        if version is None:
            raise NotAllowed("no_such_game")
        match = self._cache.get(number)
        if match is None or match.stored.version != version:
            match = self._cache.keep(Match.replayed(await self.db.read(load_match, number)))
        return match

    async def change(self, number: int, attempt: Callable[[Match], Awaitable[Match]]) -> Match:
        """Decide on a match and write it. If another write came between, decide afresh."""
        while True:
            with suppress(Conflict):
                return self._cache.keep(await attempt(await self.get(number)))

    async def note_name(self, match: Match, person: Person) -> None:
        """Before a player acts, so that the match as it is next written has their present name."""
        names = person.name, person.username
        own = (seat.member for seat in match.stored.seats if seat.member.user_id == person.user_id)
        if any((member.name, member.username) != names for member in own):
            with suppress(Unavailable):
                await self.db.write(rename, person)

    async def of_user(self, user_id: int) -> list[Match]:
        """A user's running games in every server."""
        numbers = await self.db.read(being_played_by, user_id)
        return [await self.get(number) for number in numbers.values()]

    async def in_channel(self, user_id: int, channel_id: int) -> Match:
        numbers = await self.db.read(being_played_by, user_id)
        if channel_id in numbers:
            return await self.get(numbers[channel_id])
        if numbers:
            raise NotAllowed("game_elsewhere", channel_id=next(reversed(numbers)))
        raise NotAllowed("no_game_here")


class MatchWriter(Service):
    _matches = needs(Matches)
    _scheduler = needs(Scheduler)

    async def save(self, match: Match, game: Game, orders: Orders | None = None) -> Match:
        """Store a game, and what follows by itself."""
        return await self.write(match, *self.carry_on(match, game, orders or match.orders))

    async def void(self, match: Match, why: VoidReason) -> Match:
        return await self.write(match, *self.voided(match, why))

    def voided(self, match: Match, why: VoidReason) -> tuple[Game, Progress]:
        game = match.game.play(Action(None, Ending.VOID))
        pings = ((PingKind.CLAIMED, CHANNEL),) if why is VoidReason.ALL_LATE else ()
        progress = self._progress(match, game, match.orders)
        return game, replace(progress, void_reason=why, pings=pings)

    def void_now(self, sql: Sql, number: int, why: VoidReason) -> None:
        """End a running game as part of the caller's transaction."""
        match = Match.replayed(load_match(sql, number))
        save_progress(sql, match.stored, self.voided(match, why)[1], self.clock())

    def unchanged(self, match: Match) -> Progress:
        return self._progress(match, match.game, match.orders)

    async def write(self, match: Match, game: Game, progress: Progress) -> Match:
        stored = await self.db.write(save_progress, match.stored, progress, self.clock())
        if played := _played(match.game, game):
            log.info("game %d: %s", match.number, played)
        if game.outcome:
            log.info("game %d: over by %s", match.number, game.outcome.reason)
        return Match(stored, game)

    async def close(self, match: Match, status: Status, declined_by: Member | None = None) -> Match:
        """End a challenge that comes to nothing."""
        stored = await self.db.write(close_challenge, match.stored, status, declined_by)
        log.info("game %d: %s", match.number, status)
        return Match(stored, match.game)

    async def abandon(self, number: int) -> Match:
        """End a match that nobody can see any longer, at nobody's cost."""

        async def attempt(match: Match) -> Match:
            if match.stored.status is Status.OPEN:
                return await self.close(match, Status.EXPIRED)
            if match.stored.status is Status.RUNNING:
                return await self.void(match, VoidReason.NOWHERE_TO_PLAY)
            return match

        return await self._matches.change(number, attempt)

    def carry_on(self, match: Match, game: Game, orders: Orders) -> tuple[Game, Progress]:
        """Play what needs nobody: the die, standing orders, and the end of a deserted game."""
        while action := (
            _giving_up(match, game)
            or game.position.chance(self.core.dice)
            or self._ordered(game, orders)
        ):
            game = game.play(action)
        return game, self._progress(match, game, orders)

    def _charged_until(self, match: Match) -> int:
        """Now, unless a move has come in before the time of an outage could be given back."""
        countdown = match.stored.countdown
        return countdown.since if countdown and not self._scheduler.keeps_time else self.clock()

    def _ordered(self, game: Game, orders: Orders) -> Action | None:
        for seat in game.position.waiting:
            if (order := orders[seat]) and order in game.position.orders(seat):
                return Action(seat, game.view(seat).follow(order, seat, self.core.dice))
        return None

    def _progress(self, match: Match, game: Game, orders: Orders) -> Progress:
        stored, position = match.stored, game.position
        new_turn = position.turn != match.game.position.turn
        # While a round's hands are coming in, the other players' buttons stay good.
        moved = len(game.actions) != len(match.game.actions)
        moved_on = moved and (new_turn or not position.sealed)
        charged_until = self._charged_until(match)
        time_left = time_left_after(match, game, charged_until)
        turn, countdown = countdown_after(match, game, time_left, self.clock())
        if countdown and moved_on and not new_turn and stored.terms.increment:
            countdown = replace(countdown, since=charged_until)  # for `give_back_the_wait`
        added = game.actions[len(match.game.actions) :]
        # Playing on turns down an offer to call it off, or it could be taken up once it suits.
        acted = {action.seat for action in added if action.seat} - {*match.computers}
        offering = match.calling_off if acted.issubset(match.calling_off) else ()
        # A request to take back lasts until the next move, and its refusal until the next turn.
        lapsed = {part for part in TakeBack if (new_turn if part is TakeBack.REFUSED else moved)}
        is_routine = (countdown, orders) == (stored.countdown, match.orders) and not match.is_asking
        playing = () if game.outcome else position.still_in
        return Progress(
            actions=(*stored.actions[: len(game.actions)], *(intern(str(a)) for a in added)),
            prompt=stored.prompt + moved_on,
            turn=turn,
            countdown=countdown,
            playing=tuple(seat in playing for seat in position.seats),
            standing_orders=tuple(
                order if order in position.orders(seat) else None for seat, order in orders.items()
            ),
            calling_off=tuple(seat in playing and seat in offering for seat in position.seats),
            time_left=time_left,
            take_backs=tuple(None if s.take_back in lapsed else s.take_back for s in stored.seats),
            settlement=settlement(position, match.wager),
            waiting=position.waiting,
            arrived=tuple(seat for seat in match.absent if seat not in Match(stored, game).absent),
            only_throws=tuple(a.seat for a in added if a.seat and is_routine and not moved_on),
            time_given_by=None if new_turn else stored.time_given_by,
            pings=tuple(
                (PingKind.TIMED_OUT, a.seat) for a in added if a.seat and a.move is Ending.TIMEOUT
            ),
        )


def _played(before: Game, after: Game) -> str:
    """For the log, which never holds a hand, shown or not."""
    if len(after.actions) < len(before.actions):
        return f"{', '.join(map(str, before.actions[len(after.actions) :]))} undone"
    added = after.actions[len(before.actions) :]
    return ", ".join(f"{a.seat} hand" if isinstance(a.move, Hand) else str(a) for a in added)


def _giving_up(match: Match, game: Game) -> Action | None:
    """Computers do not play on to an empty room: the one that is ahead wins."""
    position = game.position
    if position.outcome or not set(position.still_in).issubset(match.computers):
        return None
    return Action(min(position.still_in, key=position.score), Ending.RESIGN)
