"""How a tournament ends. Each runs inside the caller's transaction, with all of its payments."""

import logging
from dataclasses import replace

from bot.core.calendar import DAY
from bot.core.db.sql import Sql
from bot.core.services import Service, needs
from bot.features.challenges.settings import CHANNELS
from bot.features.crowns.settings import HIGHEST_STAKE, WAGERS
from bot.features.matches.model.stored import VoidReason
from bot.features.matches.service import MatchWriter
from bot.features.servers.store import settings_of
from bot.features.standings.model import Contest
from bot.features.standings.store.trophies import award
from bot.features.tournaments.model.standings import medallists, prizes, standings
from bot.features.tournaments.model.tournament import CutShort, State, Tournament
from bot.features.tournaments.store import entries, writing

log = logging.getLogger(__name__)

WEEK = 7 * DAY
_ENDS_A_SERIES = (CutShort.BY_ORGANISER, CutShort.BY_ADMIN, CutShort.NOWHERE_TO_PLAY)


class Endings(Service):
    _writer = needs(MatchWriter)

    def finish(self, sql: Sql, tournament: Tournament, why: CutShort | None = None) -> None:
        number, game, now = tournament.id, tournament.plan.terms.game, self.clock()
        for each in standings(tournament):
            writing.update_player(sql, number, each.player, place=each.place, paid=0)
        if paid := prizes(tournament):
            entries.pay_prizes(sql, tournament, paid, now)
        else:
            entries.give_all_back(sql, tournament, now)
        for each in (podium := medallists(tournament)):
            award(sql, each.player, each.place, game, Contest.TOURNAMENT, number, now)
        writing.update(sql, number, announcement_due=bool(podium))
        self._end(sql, tournament, State.FINISHED, why)

    def cancel(self, sql: Sql, tournament: Tournament, why: CutShort) -> None:
        """Games that are over stay rated."""
        for game in filter(None, (pairing.running_game for pairing in tournament.undecided)):
            self._writer.void_now(sql, game.number, VoidReason.TOURNAMENT_CANCELLED)
        entries.give_all_back(sql, tournament, self.clock())
        writing.update(sql, tournament.id, announcement_due=bool(tournament.active))
        self._end(sql, tournament, State.CANCELLED, why)

    def _end(self, sql: Sql, tournament: Tournament, state: State, why: CutShort | None) -> None:
        writing.update(sql, tournament.id, state=state, cut_short=why)
        writing.set_next_round(sql, tournament.id, None)
        log.info("tournament %d: %s%s", tournament.id, state, f" ({why})" if why else "")
        if tournament.plan.weekly and why not in _ENDS_A_SERIES:
            self._post_the_next(sql, tournament)

    def _post_the_next(self, sql: Sql, last: Tournament) -> None:
        """At the same time of the week, and within the server's limits as they now are."""
        now, settings = self.clock(), settings_of(sql, last.guild_id)
        if settings[CHANNELS] and last.channel_id not in settings[CHANNELS]:
            return
        starts_at = last.starts_at + WEEK * (1 + max(0, now - last.starts_at) // WEEK)
        entry = min(last.plan.entry, settings[HIGHEST_STAKE]) if settings[WAGERS] else 0
        plan = replace(last.plan, entry=entry)
        number = writing.add_tournament(sql, plan, last.organiser, last.channel_id, starts_at, now)
        writing.update(sql, number, prize_act_id=last.prize_act_id)
