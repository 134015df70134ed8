"""The start of a challenge's game."""

import logging
from collections.abc import Awaitable, Callable, Mapping

from bot.core.db.sql import Sql
from bot.core.services import Service, needs, transaction
from bot.features.challenges.store import checks, lobbies
from bot.features.matches.model.match import Conflict, Match
from bot.features.matches.model.stored import (
    Sequel,
    Venue,
)
from bot.features.matches.service import MatchWriter
from bot.features.matches.store.reading import load_match
from bot.features.matches.store.writing import save_progress
from bot.features.members.model import Member

log = logging.getLogger(__name__)


OpenThread = Callable[[Match], Awaitable[int | None]]
"""Gives a game's thread, or `None` if it can have none. It may be asked twice for one game."""


class Seating(Service):
    _writer = needs(MatchWriter)

    async def start(self, agreed: Match, open_thread: OpenThread) -> Match:
        """The crowns are held and the game starts, or neither. Raises `CannotJoin`.

        `agreed` comes from `Match.as_it_would_start`.
        """
        # Asked first, so that a refusal leaves no empty thread behind.
        venue = await self.db.read(checks.check_start, agreed)
        thread_id = await open_thread(agreed) if venue.threaded else None
        started = await self._seat(agreed, venue, thread_id)
        log.info("game %d: started, %d crowns held from each", agreed.number, agreed.wager.hold)
        return started

    @transaction
    def _seat(self, sql: Sql, match: Match, venue: Venue, thread_id: int | None) -> Match:
        if checks.as_things_stand(sql, match.stored.guild_id, venue) != venue:
            raise Conflict  # other games have just started there, so it needs a thread after all
        start, terms = match.game.position, match.stored.terms
        members = [each.member for each in match.stored.entrants]
        if match.sequel is Sequel.STAY_ON:
            members.reverse()  # the newcomer counts as the challenger
        experience = [checks.experience(sql, each, terms.game) for each in members]
        if match.is_rematch and match.stored.follows:
            ids, last = [each.id for each in members], load_match(sql, match.stored.follows[1])
            before = [ids.index(seat.member.id) for seat in last.seats]
            order = start.reseating(before, experience, self.core.dice)
        else:
            order = start.seating(experience, self.core.dice)
        first_game = {members[index]: not experience[index] for index in order}
        return self.seat_in_order(sql, match, first_game, thread_id)

    def seat_in_order(
        self, sql: Sql, match: Match, first_game: Mapping[Member, bool], thread_id: int | None
    ) -> Match:
        """Start the game as part of the caller's transaction. `first_game` runs by seat."""
        game, start, now = match.game, match.game.position, self.clock()
        stored = lobbies.start(sql, match.stored, first_game, thread_id, start.has_secrets, now)
        seated = Match(stored, game)
        orders = dict.fromkeys(start.seats, start.opening_order(seated.wager))
        game, progress = self._writer.carry_on(seated, game, orders)
        return Match(save_progress(sql, stored, progress, now), game)
