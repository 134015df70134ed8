"""Making a challenge: afresh, or out of a game that has ended."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from bot.core.limits import limit
from bot.core.refusals import NotAllowed
from bot.core.services import Service, needs
from bot.features.challenges.model import explained
from bot.features.challenges.store import checks, lobbies
from bot.features.crowns.settings import check_stake
from bot.features.crowns.store.accounts import enrol
from bot.features.matches.model.countdown import Countdown
from bot.features.matches.model.match import Conflict, Match
from bot.features.matches.model.stored import Entrant, Sequel, Status, Terms, Venue
from bot.features.matches.service import Matches
from bot.features.members.model import CannotJoin, Member, Person
from bot.features.members.store import computers
from bot.features.servers.store import settings_of
from bot.features.standings.model import Result
from bot.games import new_game
from bot.games.levels import Level
from bot.games.position import HIGHEST_CAP, Wager

log = logging.getLogger(__name__)


class Challenges(Service):
    _matches = needs(Matches)
    _limit = limit("too_many_challenges", 6)  # each pings someone

    async def issue(self, venue: Venue, terms: Terms, by: Person, opponent: Person | None) -> Match:
        if opponent and opponent.user_id == by.user_id:
            raise NotAllowed("challenged_self")
        check_stake(await self.db.read(settings_of, by.guild_id), terms.stake)
        if terms.cap is not None and not 1 <= terms.cap <= HIGHEST_CAP:
            raise NotAllowed("cap_out_of_range", high=HIGHEST_CAP)
        with self._limit.counting(by.user_id):
            challenger = await self.db.write(enrol, by, self.clock(), acting=True)
            return await self._offer(venue, terms, challenger, named=opponent)

    async def issue_to_computers(
        self, venue: Venue, terms: Terms, by: Person, bot_id: int
    ) -> Match:
        """They take all the other seats, so `Lobbies.fill` can start it at once."""
        if terms.stake:
            raise NotAllowed("computer_has_no_crowns")
        others = len(new_game(terms.game, terms.options, terms.rules).position.seats) - 1
        with self._limit.counting(by.user_id):
            challenger = await self.db.write(enrol, by, self.clock(), acting=True)
            invited = await self.db.write(computers, by.guild_id, bot_id, others)
            return await self._offer(venue, terms, challenger, invited=invited)

    async def follow(
        self, number: int, sequel: Sequel, by: Person, venue: Venue, level: Level | None = None
    ) -> tuple[Match, bool]:
        """The challenge that comes out of a finished game, and whether this call made it."""
        last = await self._matches.get(number)
        stored, own = last.stored, last.stored.seats[last.seat_of(by.user_id) - 1]
        if stored.status is not Status.OVER:
            raise NotAllowed("game_not_over")
        if sequel is Sequel.STAY_ON and own.result is not Result.WON:
            raise NotAllowed("not_the_winner")
        check_stake(await self.db.read(settings_of, by.guild_id), stored.terms.stake)
        others = [seat.member for seat in stored.seats if seat is not own]
        invited = others if sequel is Sequel.REMATCH else []
        terms = replace(stored.terms, level=level) if level and last.is_solo else stored.terms
        # Players often ask for a rematch together, and one challenge must come of it.
        while not (made := await self.db.read(checks.find_sequel, (sequel, number))):
            with suppress(Conflict), self._limit.counting(by.user_id):
                challenger = await self.db.write(enrol, by, self.clock(), acting=True)
                follows = (sequel, number)
                match = await self._offer(
                    venue, terms, challenger, invited=invited, follows=follows
                )
                return match, True
        return await self._matches.get(made), False

    async def _offer(
        self,
        venue: Venue,
        terms: Terms,
        challenger: Member,
        *,
        named: Person | None = None,
        invited: Sequence[Member] = (),
        follows: tuple[Sequel, int] | None = None,
    ) -> Match:
        game = new_game(terms.game, terms.options, terms.rules)
        wager = Wager(terms.stake, terms.cap)
        try:
            stored = await self.db.write(
                lobbies.offer,
                venue,
                terms,
                [Entrant(challenger, True), *(Entrant(each, each.is_computer) for each in invited)],
                named=named,
                follows=follows,
                hold=wager.hold,
                countdown=Countdown.for_challenge(terms.clock, self.clock()),
            )
        except CannotJoin as cannot:
            raise explained(cannot, challenger.user_id, wager) from None
        log.info("game %d: %s offered, stake %d", stored.id, terms.game, terms.stake)
        return Match(stored, game)
