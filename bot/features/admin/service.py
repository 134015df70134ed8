"""What admins do, each together with its line in the log. The caller checks who is one."""

from collections.abc import Collection, Mapping

from bot.core.db.sql import Sql
from bot.core.refusals import NotAllowed
from bot.core.services import Service, needs, transaction
from bot.features.admin import store
from bot.features.admin_log import store as admin_log
from bot.features.admin_log.model import ActionKind, AdminRequest
from bot.features.crowns.model import MOST_CROWNS, Balance, Reason
from bot.features.crowns.store import ledger
from bot.features.crowns.store.accounts import balance_of, enrol
from bot.features.matches.model.match import Match
from bot.features.matches.model.stored import PingKind, Progress, StoredMatch, VoidReason
from bot.features.matches.service import Matches, MatchWriter
from bot.features.matches.store.reading import load_match, version_of
from bot.features.matches.store.writing import add_ping, advance, save_progress
from bot.features.members import store as members
from bot.features.members.model import Person
from bot.features.seasons.settings import SEASON
from bot.features.seasons.store.ending import schedule_end
from bot.features.seasons.store.resets import was_reset_since
from bot.features.servers.model import SETTINGS
from bot.features.servers.store import settings_of
from bot.features.standings.store import ratings
from bot.features.tournaments.store.reading import load_tournament
from bot.features.tournaments.store.writing import set_aside


class Admin(Service):
    _matches = needs(Matches)
    _writer = needs(MatchWriter)

    @transaction
    def grant(self, sql: Sql, request: AdminRequest, to: Person, crowns: int) -> Balance:
        """It takes back a negative amount."""
        if not 0 < abs(crowns) <= MOST_CROWNS:
            raise NotAllowed("grant_out_of_range", high=MOST_CROWNS)
        now = self.clock()
        if not admin_log.is_done(sql, request):
            member = enrol(sql, to, now, acting=False)
            action = admin_log.record(
                sql, request, ActionKind.GRANT, now, member=member, crowns=crowns
            )
            if crowns > 0:
                ledger.check_room(sql, member, crowns)
                reason, giver, receiver = Reason.GRANT, None, member
            elif (spendable := ledger.balance(sql, member).spendable) < -crowns:
                raise NotAllowed("cannot_take", name=to.name, spendable=spendable)
            else:
                reason, giver, receiver = Reason.TAKE_BACK, member, None
            cause = ledger.Cause(reason, str(request.request_id), action_id=action)
            ledger.move(sql, cause, giver, receiver, abs(crowns), now)
        return balance_of(sql, to, now)

    @transaction
    def hide(self, sql: Sql, request: AdminRequest, whom: Person, *, hidden: bool) -> bool:
        """Returns whether that changed anything."""
        member = members.identify(sql, whom) if hidden else members.find(sql, whom)
        if (
            not member
            or admin_log.is_done(sql, request)
            or not store.set_hidden(sql, member, hidden)
        ):
            return False
        changes = {"hidden": hidden}
        admin_log.record(
            sql, request, ActionKind.HIDE, self.clock(), member=member, changes=changes
        )
        return True

    async def void(self, request: AdminRequest, number: int) -> Match:
        """End a running game at nobody's cost, or reverse a finished one."""

        async def attempt(match: Match) -> Match:
            stored, outcome = match.stored, match.game.outcome
            if stored.guild_id != request.admin.guild_id:
                raise NotAllowed("no_such_number", number=number)
            if not match.started:
                raise NotAllowed("never_started", number=number)
            if outcome and outcome.void and stored.tournament:
                await self._undo_forfeit(request, stored.tournament.number, number)
                return match
            if stored.reversal is not None or (outcome and outcome.void):
                raise NotAllowed("already_void", number=number)
            if outcome:
                return Match(await self._reverse(request, stored), match.game)
            game, progress = self._writer.voided(match, VoidReason.BY_ADMIN)
            return Match(await self._void(request, stored, progress), game)

        if await self.db.look_up(version_of, number) is None:
            raise NotAllowed("no_such_number", number=number)
        return await self._matches.change(number, attempt)

    @transaction
    def _void(
        self, sql: Sql, request: AdminRequest, match: StoredMatch, end: Progress
    ) -> StoredMatch:
        save_progress(sql, match, end, self.clock())
        admin_log.record(sql, request, ActionKind.VOID, self.clock(), number=match.id)
        add_ping(sql, match, PingKind.VOIDED)
        return load_match(sql, match.id)

    @transaction
    def _undo_forfeit(self, sql: Sql, request: AdminRequest, tournament: int, number: int) -> None:
        """The game is void already, but it has decided a pairing."""
        if not set_aside(sql, load_tournament(sql, tournament), number):
            raise NotAllowed("already_void", number=number)
        admin_log.record(sql, request, ActionKind.FORFEIT_UNDONE, self.clock(), number=number)

    @transaction
    def _reverse(self, sql: Sql, request: AdminRequest, match: StoredMatch) -> StoredMatch:
        """The winners pay the mint what they still can, and the mint makes the losers whole."""
        advance(sql, match, None)
        now, winnings = self.clock(), {seat.member: seat.crowns or 0 for seat in match.seats}
        if was_reset_since(sql, match.id):  # which has undone what the game paid
            winnings = dict.fromkeys(winnings, 0)
        unwon = {
            member: min(won, ledger.balance(sql, member).spendable)
            for member, won in winnings.items()
            if won > 0
        }
        # Deleting a member raises their games' versions, so `user_id` is not out of date.
        unlost = {member: -won for member, won in winnings.items() if won < 0 and member.user_id}
        cost = sum(unlost.values()) - sum(unwon.values())
        action = admin_log.record(
            sql, request, ActionKind.REVERSAL, now, number=match.id, crowns=cost
        )
        for member, crowns in unwon.items():
            cause = ledger.cause_in(Reason.UNWON, member, match.id, action)
            ledger.move(sql, cause, member, None, crowns, now)
        for member, crowns in unlost.items():
            cause = ledger.cause_in(Reason.UNLOST, member, match.id, action)
            ledger.move(sql, cause, None, member, crowns, now)
        ratings.take_out(sql, match.id, match.terms.game, winnings)
        if match.tournament:
            set_aside(sql, load_tournament(sql, match.tournament.number), match.id)
        add_ping(sql, match, PingKind.VOIDED)
        return load_match(sql, match.id)

    @transaction
    def change_settings(
        self, sql: Sql, request: AdminRequest, given: Mapping[str, object]
    ) -> Collection[str]:
        """`given` has the command's options. Returns the names of the settings that changed."""
        if admin_log.is_done(sql, request):
            return {}
        old = settings_of(sql, request.admin.guild_id)
        new = {name: setting.edited(old[setting], given) for name, setting in SETTINGS.items()}
        if changes := {name: value for name, value in new.items() if value != old[SETTINGS[name]]}:
            admin_log.record(sql, request, ActionKind.SETTINGS, self.clock(), changes=changes)
        if SEASON.name in changes:
            schedule_end(sql, request.admin.guild_id, self.clock())
        return changes
