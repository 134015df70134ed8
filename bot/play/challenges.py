"""Challenges: making one, and taking or turning down its seat."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random

from bot.games import Game
from bot.games.position import HIGHEST_CAP, Wager
from bot.play.crowns import HIGHEST_STAKE, Clock, Crowns
from bot.play.errors import NotAllowed
from bot.play.limits import ChallengeLimit
from bot.play.match import Match
from bot.play.matches import Matches
from bot.store import Store
from bot.store.errors import Busy, Short
from bot.store.rows import Person, Status, Terms

log = logging.getLogger(__name__)


class Challenges:
    def __init__(
        self,
        store: Store,
        matches: Matches,
        crowns: Crowns,
        clock: Clock,
        dice: Random,
        limit: ChallengeLimit | None,
    ) -> None:
        self._store = store
        self._matches = matches
        self._crowns = crowns
        self._clock = clock
        self._dice = dice
        self._limit = limit

    async def issue(
        self, channel_id: int, game: Game, wager: Wager, by: Person, opponent: Person | None
    ) -> Match:
        if opponent and opponent.user_id == by.user_id:
            raise NotAllowed("challenged_self")
        if not 0 <= wager.stake <= HIGHEST_STAKE:
            raise NotAllowed("stake_out_of_range", high=HIGHEST_STAKE)
        if wager.cap is not None and not 1 <= wager.cap <= HIGHEST_CAP:
            raise NotAllowed("cap_out_of_range", high=HIGHEST_CAP)
        if self._limit:
            self._limit.check(by.user_id)
        start = game.view()
        with _refusing(by, wager):
            stored = await self._store.matches.offer(
                channel_id,
                Terms(start.game, start.rules, start.options, wager.stake, wager.cap),
                await self._crowns.enrol(by),
                await self._crowns.enrol(opponent) if opponent else None,
                hold=wager.hold,
                now=self._clock(),
            )
        if self._limit:
            self._limit.count(by.user_id)
        log.info("game %d: %s offered, stake %d", stored.id, start.game, wager.stake)
        return Match(stored, game)

    async def accept(self, number: int, person: Person) -> Match:
        """Take the last seat: the crowns are held and the game starts, or neither."""

        async def attempt(match: Match) -> Match:
            stored, start = match.stored, match.view()
            _check_open(match)
            if person.user_id == stored.challenger.user_id:
                raise NotAllowed("own_challenge")
            if stored.invited and person.user_id != stored.invited.user_id:
                raise NotAllowed("not_invited", name=stored.invited.name)
            entrants = [stored.challenger, await self._crowns.enrol(person)]
            experience = [await self._store.members.experience(e, start.game) for e in entrants]
            with _refusing(person, match.wager):
                stored = await self._store.matches.start(
                    stored,
                    [entrants[index] for index in start.seating(experience, self._dice)],
                    hold=match.wager.hold,
                    by_dm=start.has_secrets,
                    now=self._clock(),
                )
            log.info("game %d: started, %d crowns held from each", number, match.wager.hold)
            return Match(stored, match.game)

        return await self._matches.change(number, attempt)

    async def withdraw(self, number: int, user_id: int) -> Match:
        """The challenger cancels, or the invited member declines."""

        async def attempt(match: Match) -> Match:
            stored = match.stored
            _check_open(match)
            if user_id == stored.challenger.user_id:
                status = Status.CANCELLED
            elif stored.invited and user_id == stored.invited.user_id:
                status = Status.DECLINED
            else:
                raise NotAllowed("not_your_challenge", name=stored.challenger.name)
            stored = await self._store.matches.withdraw(stored, status)
            log.info("game %d: %s", number, status)
            return Match(stored, match.game)

        return await self._matches.change(number, attempt)


def _check_open(match: Match) -> None:
    if match.started:
        raise NotAllowed("challenge_taken")
    if match.stored.status is not Status.OPEN:
        raise NotAllowed("challenge_withdrawn")


@contextmanager
def _refusing(asker: Person, wager: Wager) -> Iterator[None]:
    try:
        yield
    except Busy as busy:
        if busy.member.user_id == asker.user_id:
            raise NotAllowed("you_are_busy") from None
        raise NotAllowed("other_is_busy", name=busy.member.name) from None
    except Short as short:
        name, stake, spendable = short.member.name, wager.stake, short.spendable
        if wager.cap is None:
            raise NotAllowed("cannot_cover", name=name, stake=stake, spendable=spendable) from None
        raise NotAllowed(
            "cannot_cover_cap",
            name=name,
            stake=stake,
            cap=wager.cap,
            hold=wager.hold,
            spendable=spendable,
            fits=spendable // wager.cap,
        ) from None
