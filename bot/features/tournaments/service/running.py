"""Running a tournament. What is due follows from what is stored, so asking twice does no harm."""

import logging

from bot.core.calendar import HOUR
from bot.core.db.sql import Sql
from bot.core.services import Service, needs, transaction
from bot.features.challenges.service.seating import Seating
from bot.features.challenges.store import lobbies
from bot.features.challenges.store.checks import experience
from bot.features.matches.model.countdown import SLOW_CLOCK, Countdown
from bot.features.matches.model.match import Match
from bot.features.matches.model.stored import Entrant, Venue, VoidReason
from bot.features.matches.store.reading import load_match
from bot.features.tournaments.model import rounds
from bot.features.tournaments.model.tournament import (
    PLAYERS,
    CutShort,
    Format,
    Pairing,
    State,
    Tournament,
    Withdrawal,
)
from bot.features.tournaments.service.endings import Endings
from bot.features.tournaments.store import threads, writing
from bot.features.tournaments.store.entries import withdraw_the_leaving
from bot.features.tournaments.store.reading import load_tournament

log = logging.getLogger(__name__)

LATEST_START = HOUR
MOST_LOST_THREADS = 3
"""For one pairing. After that it seems that the bot may post in none."""


class Running(Service):
    _endings = needs(Endings)
    _seating = needs(Seating)

    @transaction
    def advance(self, sql: Sql, number: int) -> bool:
        """Take every step that is due. Returns whether there was any."""
        withdraw_the_leaving(sql, self.clock())
        changed = False
        while self._step(sql, load_tournament(sql, number)):
            changed = True
        return changed

    def _step(self, sql: Sql, tournament: Tournament) -> bool:
        now = self.clock()
        if tournament.has_ended:
            return False
        if tournament.undecided:
            return self._decide(sql, tournament) or self._start_games(sql, tournament)
        if tournament.state is State.RUNNING and tournament.round == tournament.rounds:
            self._endings.finish(sql, tournament)
        elif tournament.next_round_at is None:
            had_games = any(each.games for each in tournament.in_round(tournament.round))
            writing.set_next_round(sql, tournament.id, now + had_games * tournament.plan.pause)
        elif tournament.next_round_at > now:
            return False
        elif tournament.state is State.OPEN:
            self._begin(sql, tournament)
        else:
            self._pair(sql, tournament)
        return True

    def _begin(self, sql: Sql, tournament: Tournament) -> None:
        plan, count = tournament.plan, len(tournament.players)
        if count < PLAYERS[plan.format][0]:
            self._endings.cancel(sql, tournament, CutShort.TOO_FEW_JOINED)
            return
        # After a long outage its players have gone, and would forfeit their entries.
        is_overdue = self.clock() - tournament.starts_at > LATEST_START
        if is_overdue and plan.entry and plan.terms.clock < SLOW_CLOCK:
            self._endings.cancel(sql, tournament, CutShort.START_MISSED)
            return
        writing.seed_by_rating(sql, tournament)
        planned = rounds.round_count(plan, count)
        writing.update(
            sql, tournament.id, state=State.RUNNING, rounds=planned, language=tournament.language
        )

    def _pair(self, sql: Sql, tournament: Tournament) -> None:
        is_swiss = tournament.plan.format is Format.SWISS
        if is_swiss and len(tournament.active) < 2:
            self._endings.finish(sql, tournament, CutShort.TOO_FEW_LEFT)
        elif pairings := rounds.next_round(tournament):
            writing.add_round(sql, tournament, pairings)
            log.info("tournament %d: round %d is paired", tournament.id, tournament.round + 1)
        else:
            why = CutShort.ALL_HAVE_MET if is_swiss else CutShort.TOO_FEW_LEFT
            self._endings.finish(sql, tournament, why)

    def _decide(self, sql: Sql, tournament: Tournament) -> bool:
        """Returns whether any pairing has a result that it had not."""
        decided = [
            rounds.decided_by_games(tournament, each)
            or rounds.decided_without_play(tournament, each)
            for each in tournament.undecided
        ]
        for pairing in filter(None, decided):
            writing.save_result(sql, tournament.id, pairing)
            absent = {player for game in pairing.games if game.counts for player in game.absent}
            for player in absent.intersection(tournament.active):
                writing.update_player(sql, tournament.id, player, withdrawn=Withdrawal.ABSENT)
        return any(decided)

    def _start_games(self, sql: Sql, tournament: Tournament) -> bool:
        """As many as there are threads for. The cog makes more."""
        waiting = [each for each in tournament.undecided if each.needs_a_game]
        if max(map(_lost_threads, waiting), default=0) >= MOST_LOST_THREADS:
            self._endings.cancel(sql, tournament, CutShort.NOWHERE_TO_PLAY)
            return True
        threads.give_up_lost_threads(sql, tournament)
        free = threads.free_threads(sql, tournament) if waiting else []
        starting = waiting[: len(free)]
        for pairing in starting:
            # A game that is played again stays where its players are.
            thread_id = next((g.channel_id for g in pairing.games if g.channel_id in free), free[0])
            free.remove(thread_id)
            self._start_game(sql, tournament, pairing, thread_id)
        return bool(starting)

    def _start_game(
        self, sql: Sql, tournament: Tournament, pairing: Pairing, thread_id: int
    ) -> None:
        """As a challenge in that thread, which both have accepted."""
        terms = tournament.plan.terms
        members = [tournament.players[each].member for each in rounds.seats_of_next_game(pairing)]
        number = lobbies.offer(
            sql,
            Venue(thread_id, threaded=False, parent_id=tournament.channel_id),
            terms,
            [Entrant(each, True) for each in members],
            named=None,
            follows=None,
            hold=0,
            countdown=Countdown.for_challenge(terms.clock, self.clock()),
        ).id
        writing.attach_game(sql, tournament.id, pairing, number)
        first_game = {each: not experience(sql, each, terms.game) for each in members}
        self._seating.seat_in_order(sql, Match.replayed(load_match(sql, number)), first_game, None)
        log.info("game %d: started in tournament %d", number, tournament.id)


def _lost_threads(pairing: Pairing) -> int:
    return sum(game.void_reason is VoidReason.NOWHERE_TO_PLAY for game in pairing.games)
