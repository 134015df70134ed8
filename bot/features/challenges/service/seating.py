"""The start of a challenge's game."""

import logging
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace

from bot.core.db.sql import Sql
from bot.core.services import Service, needs, transaction
from bot.features.challenges.store import checks, lobbies
from bot.features.crowns.settings import check_stake
from bot.features.matches.model.match import Conflict, Match
from bot.features.matches.model.stored import (
    Sequel,
    Terms,
    Venue,
)
from bot.features.matches.service import MatchWriter
from bot.features.matches.store.reading import load_match
from bot.features.matches.store.writing import save_progress
from bot.features.members.model import Member
from bot.features.servers.store import settings_of
from bot.games import new_game
from bot.games.levels import DEFAULT_LEVEL
from bot.games.position import Wager

log = logging.getLogger(__name__)


OpenThread = Callable[[Match], Awaitable[int | None]]
"""Gives a game's thread, or `None` if it can have none. It may be asked twice for one game."""


class Seating(Service):
    _writer = needs(MatchWriter)

    async def start(self, match: Match, members: list[Member], open_thread: OpenThread) -> Match:
        """The crowns are held and the game starts, or neither. Raises `CannotJoin`."""
        terms = agreed_terms(match, members)
        # Asked first, so that a refusal leaves no empty thread behind.
        venue = await self.check(match, members)
        thread_id = await open_thread(match) if venue.threaded else None
        started = await self._seat(match, terms, members, venue, thread_id)
        log.info("game %d: started, %d crowns held from each", match.number, started.wager.hold)
        return started

    async def check(self, match: Match, members: Sequence[Member]) -> Venue:
        """Where the game would be, if it could start now. Raises `CannotJoin`."""
        stored, terms = match.stored, agreed_terms(match, members)

        def look(sql: Sql) -> Venue:
            # An admin may have changed the limits since the challenge was made.
            check_stake(settings_of(sql, stored.guild_id), terms.stake)
            venue = checks.as_things_stand(sql, stored.guild_id, stored.venue)
            checks.check_fit(sql, venue, members, Wager(terms.stake, terms.cap).hold)
            return venue

        return await self.db.read(look)

    @transaction
    def _seat(
        self,
        sql: Sql,
        match: Match,
        terms: Terms,
        members: list[Member],
        venue: Venue,
        thread_id: int | None,
    ) -> Match:
        if checks.as_things_stand(sql, match.stored.guild_id, venue) != venue:
            raise Conflict  # other games have just started there, so it needs a thread after all
        # The newest rules, though the challenge or the game that it follows had older ones.
        game = new_game(terms.game, match.view().short_handed(terms.options, len(members)))
        start, now = game.position, self.clock()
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
        terms = replace(terms, rules=start.rules, options=start.options)
        stored = lobbies.start(
            sql, match.stored, terms, first_game, thread_id, start.has_secrets, now
        )
        seated = Match(stored, game)
        orders = dict.fromkeys(start.seats, start.opening_order(seated.wager))
        game, progress = self._writer.carry_on(seated, game, orders)
        return Match(save_progress(sql, stored, progress, now), game)


def agreed_terms(match: Match, members: Sequence[Member]) -> Terms:
    """A game with a computer has a level and no stake. Any other has no level."""
    terms = match.stored.terms
    if any(member.is_computer for member in members):
        return replace(terms, stake=0, level=terms.level or DEFAULT_LEVEL)
    return replace(terms, level=None)
