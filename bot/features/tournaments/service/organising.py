"""What members ask of a tournament: to make it, join it, leave it, start it and cancel it."""

from collections.abc import Mapping

from bot.core.calendar import MINUTE
from bot.core.db.sql import Sql
from bot.core.limits import limit
from bot.core.refusals import NotAllowed
from bot.core.services import Service, needs, transaction
from bot.features.admin_log import store as admin_log
from bot.features.admin_log.model import ActionKind, AdminRequest
from bot.features.crowns.settings import HIGHEST_STAKE, WAGERS
from bot.features.crowns.store import ledger
from bot.features.crowns.store.accounts import enrol
from bot.features.members.model import Leaving, Member, Person
from bot.features.members.store import check_staying
from bot.features.servers.store import settings_of
from bot.features.tournaments.model.asker import Asker, may_cancel, may_return
from bot.features.tournaments.model.tournament import (
    PLAYERS,
    CutShort,
    Format,
    Plan,
    State,
    Tournament,
    Withdrawal,
)
from bot.features.tournaments.service.endings import Endings
from bot.features.tournaments.settings import ORGANISERS
from bot.features.tournaments.store import entries, writing
from bot.features.tournaments.store.reading import load_tournament, unfinished

MOST_UNFINISHED = 25
"""In a server. Discord suggests no more, and each may keep 32 of a server's 1,000 threads."""
MOST_OF_ONE_MEMBER = 3
PRESENT_FOR = 15 * MINUTE


class Organising(Service):
    _endings = needs(Endings)
    _limit = limit("too_many_tournaments", 4)

    async def create(self, asker: Asker, plan: Plan, channel_id: int, seconds: int) -> int:
        """It starts after so many seconds. A repeat of the request gives the same number."""
        if plan.rounds and plan.format is not Format.SWISS:
            raise NotAllowed("rounds_are_for_swiss")
        if asker.is_admin:
            return await self._create(asker, plan, channel_id, seconds)
        if plan.prize or plan.weekly:
            raise NotAllowed("option_for_admins", option="prize" if plan.prize else "weekly")
        with self._limit.counting(asker.person.user_id):
            return await self._create(asker, plan, channel_id, seconds)

    @transaction
    def _create(self, sql: Sql, asker: Asker, plan: Plan, channel_id: int, seconds: int) -> int:
        if made := sql.value("SELECT id FROM tournaments WHERE request_id = ?", asker.request_id):
            return int(made)
        guild_id, now = asker.person.guild_id, self.clock()
        organiser, others = self._staying(sql, asker.person), unfinished(sql, guild_id)
        own = [each for each in others if each.organiser.id == organiser.id]
        still_open = [each for each in own if each.state is State.OPEN]
        if not asker.is_admin and settings_of(sql, guild_id)[ORGANISERS] == "admins":
            raise NotAllowed("tournaments_for_admins")
        if not asker.is_admin and still_open:
            raise NotAllowed("one_open_tournament", number=still_open[0].id)
        if not asker.is_admin and len(own) >= MOST_OF_ONE_MEMBER:
            raise NotAllowed("too_many_running", most=MOST_OF_ONE_MEMBER)
        if len(others) >= MOST_UNFINISHED:
            raise NotAllowed("server_has_too_many_tournaments", most=MOST_UNFINISHED)
        _check_entry(sql, guild_id, plan.entry)
        number = writing.add_tournament(sql, plan, organiser, channel_id, now + seconds, now)
        about = {"tournament": number, "weekly": plan.weekly}
        act = self._log(sql, asker, ActionKind.PRIZE, about, plan.prize) if plan.prize else None
        writing.update(sql, number, request_id=asker.request_id, prize_act_id=act)
        return number

    @transaction
    def join(self, sql: Sql, number: int, person: Person) -> Tournament:
        """One who was withdrawn comes back, and pays nothing more."""
        tournament, member = _unfinished(sql, number), self._staying(sql, person)
        entry, most = tournament.plan.entry, PLAYERS[tournament.plan.format][1]
        if player := tournament.players.get(member.id):
            if not player.withdrawn:
                raise NotAllowed("already_entered")
            if not may_return(tournament, player):
                raise NotAllowed("knocked_out")
            writing.update_player(sql, number, member.id, withdrawn=None, returned=True)
            return load_tournament(sql, number)
        if not tournament.takes_entries:
            raise NotAllowed("entries_closed")
        if len(tournament.players) >= most:
            raise NotAllowed("tournament_full", most=most)
        _check_entry(sql, tournament.guild_id, entry)
        if (spendable := ledger.balance(sql, member).spendable) < entry:
            raise NotAllowed("cannot_cover_entry", entry=entry, spendable=spendable)
        entries.enter(sql, tournament, member, self.clock())
        return load_tournament(sql, number)

    @transaction
    def leave(self, sql: Sql, number: int, user_id: int) -> Tournament:
        """A game of theirs that has started goes on."""
        tournament = _unfinished(sql, number)
        if not (player := tournament.player(user_id)) or player.withdrawn:
            raise NotAllowed("not_entered")
        entries.withdraw(sql, tournament, player, Withdrawal.LEFT, self.clock())
        return load_tournament(sql, number)

    @transaction
    def start_now(self, sql: Sql, number: int, asker: Asker) -> None:
        tournament = _unfinished(sql, number)
        fewest, joined = PLAYERS[tournament.plan.format][0], len(tournament.players)
        if tournament.state is not State.OPEN:
            raise NotAllowed("tournament_has_started")
        if not asker.runs(tournament):
            raise NotAllowed("not_the_organiser")
        if not asker.is_admin:
            _check_early_start(tournament, self.clock())
        if joined < fewest:
            raise NotAllowed("too_few_entrants", fewest=fewest, joined=joined)
        writing.set_next_round(sql, number, self.clock())

    @transaction
    def cancel(self, sql: Sql, number: int, asker: Asker) -> Tournament:
        tournament = _unfinished(sql, number)
        if not asker.runs(tournament):
            raise NotAllowed("not_the_organiser")
        if not may_cancel(tournament, asker):
            raise NotAllowed("too_late_to_cancel")
        if asker.is_admin:
            self._log(sql, asker, ActionKind.CANCELLATION, {"tournament": number})
        why = CutShort.BY_ADMIN if asker.is_admin else CutShort.BY_ORGANISER
        self._endings.cancel(sql, tournament, why)
        return tournament

    @transaction
    def abandon(self, sql: Sql, guild_id: int, channel_id: int | None) -> None:
        """Cancel those of a channel that is gone; with `None`, those of a whole server."""
        for each in unfinished(sql, guild_id):
            if channel_id in (None, each.channel_id):
                self._endings.cancel(sql, each, CutShort.NOWHERE_TO_PLAY)

    @transaction
    def give_up(self, sql: Sql, number: int) -> None:
        """Cancel one whose message or thread Discord refuses."""
        if not (tournament := load_tournament(sql, number)).has_ended:
            self._endings.cancel(sql, tournament, CutShort.NOWHERE_TO_PLAY)

    def _staying(self, sql: Sql, person: Person) -> Member:
        member = enrol(sql, person, self.clock(), acting=True)
        try:
            check_staying(sql, member)
        except Leaving as leaving:
            raise leaving.refusal(person.user_id) from None
        return member

    def _log(
        self, sql: Sql, asker: Asker, kind: ActionKind, about: Mapping[str, object], crowns: int = 0
    ) -> int:
        request = AdminRequest(asker.person, asker.request_id, "")
        return admin_log.record(sql, request, kind, self.clock(), crowns=crowns, changes=about)


def _unfinished(sql: Sql, number: int) -> Tournament:
    if (tournament := load_tournament(sql, number)).has_ended:
        raise NotAllowed("tournament_over", number=number)
    return tournament


def _check_early_start(tournament: Tournament, now: int) -> None:
    """For an organiser who is not an admin, or is one no longer."""
    plan = tournament.plan
    if plan.prize or plan.weekly:  # or the next week's prize could be had again and again
        raise NotAllowed("admins_start_it")
    # Those who joined a while ago have gone until its time, and would forfeit their entries.
    if plan.entry and min(now - tournament.created_at, tournament.starts_at - now) > PRESENT_FOR:
        raise NotAllowed("too_early_to_start", at=tournament.starts_at - PRESENT_FOR)


def _check_entry(sql: Sql, guild_id: int, entry: int) -> None:
    settings = settings_of(sql, guild_id)
    if entry and not settings[WAGERS]:
        raise NotAllowed("entries_off")
    if entry > settings[HIGHEST_STAKE]:
        raise NotAllowed("entry_too_high", high=settings[HIGHEST_STAKE])
