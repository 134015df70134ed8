"""Ending a season, at an admin's word or when its time is up. The caller checks who is an admin."""

from bot.core.db.sql import Sql
from bot.core.refusals import NotAllowed
from bot.core.services import Service, needs, transaction
from bot.features.admin_log import store as admin_log
from bot.features.admin_log.model import ActionKind, AdminRequest
from bot.features.crowns.settings import STARTING_BALANCE
from bot.features.matches.model.stored import PingKind, VoidReason
from bot.features.matches.service import MatchWriter
from bot.features.matches.store.reading import load_match
from bot.features.matches.store.writing import add_ping
from bot.features.seasons.model import Reset, SeasonEnd
from bot.features.seasons.store import ending, resets
from bot.features.servers.store import settings_of
from bot.features.standings.store.seasons import current_season
from bot.features.tournaments.model.tournament import CutShort
from bot.features.tournaments.service.endings import Endings
from bot.features.tournaments.store.reading import load_tournament, unfinished


def plan_end(sql: Sql, guild_id: int, reset_crowns: bool) -> SeasonEnd:
    reset = _plan_reset(sql, guild_id) if reset_crowns else None
    return SeasonEnd(current_season(sql, guild_id), ending.was_played(sql, guild_id), reset)


def _plan_reset(sql: Sql, guild_id: int) -> Reset:
    return Reset(
        starting_balance=settings_of(sql, guild_id)[STARTING_BALANCE],
        games=resets.games_holding_crowns(sql, guild_id),
        tournaments=tuple(
            each.id for each in unfinished(sql, guild_id) if each.plan.entry and each.players
        ),
    )


class Seasons(Service):
    _writer = needs(MatchWriter)
    _endings = needs(Endings)

    @transaction
    def end(self, sql: Sql, request: AdminRequest, number: int, *, reset_crowns: bool) -> SeasonEnd:
        """`number` is the season that the admin was asked about, so that it ends once."""
        guild_id, now = request.admin.guild_id, self.clock()
        plan = plan_end(sql, guild_id, reset_crowns)
        if number != plan.number:
            raise NotAllowed("season_has_ended", number=number, current=plan.number)
        if plan.reset:
            self._give_back_held_crowns(sql, plan.reset)
        reset_to = plan.reset.starting_balance if plan.reset else None
        changes = {"number": number, "reset_to": reset_to}
        action = admin_log.record(sql, request, ActionKind.SEASON, now, changes=changes)
        ending.end_season(sql, guild_id, now, action, reset_to)
        if reset_to is not None:
            resets.reset_crowns(sql, guild_id, number, action, reset_to, now)
        return plan

    def _give_back_held_crowns(self, sql: Sql, reset: Reset) -> None:
        """Or they would come back after the reset, on top of the starting balance."""
        for number in reset.games:
            self._writer.void_now(sql, number, VoidReason.CROWNS_RESET)
            add_ping(sql, load_match(sql, number), PingKind.VOIDED)
        for number in reset.tournaments:
            self._endings.cancel(sql, load_tournament(sql, number), CutShort.CROWNS_RESET)

    @transaction
    def end_if_due(self, sql: Sql, guild_id: int) -> bool:
        """A season in which nobody has played goes on, so a quiet server gathers no empty ones."""
        now = self.clock()
        if not ending.is_due(sql, guild_id, now):
            return False
        ending.schedule_end(sql, guild_id, now)
        if played := ending.was_played(sql, guild_id):
            ending.end_season(sql, guild_id, now)
        return played
