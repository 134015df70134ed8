"""What members do with their crowns."""

import logging

from bot.core.calendar import next_day
from bot.core.db.errors import Unavailable
from bot.core.db.sql import Sql
from bot.core.refusals import NotAllowed
from bot.core.services import Service, transaction
from bot.features.crowns.model import MOST_CROWNS, Daily, Reason
from bot.features.crowns.settings import DAILY_AMOUNT, GIFTS, too_new_until
from bot.features.crowns.store import accounts, ledger
from bot.features.members.model import Leaving, Person
from bot.features.members.store import check_staying
from bot.features.servers.store import settings_of

log = logging.getLogger(__name__)


class Crowns(Service):
    async def note_visit(self, person: Person) -> None:
        """The look-up that follows does not need it, so it may fail."""
        try:
            await self.db.write(accounts.note_visit, person, self.clock())
        except Unavailable as error:
            log.warning("a look-up goes on, though the database takes no writes: %s", error)

    @transaction
    def daily(self, sql: Sql, person: Person, request_id: int) -> Daily:
        settings, now = settings_of(sql, person.guild_id), self.clock()
        if not settings[DAILY_AMOUNT]:
            raise NotAllowed("dailies_off")
        if until := too_new_until(settings, person, now):
            raise NotAllowed("account_too_new", at=until)
        member = accounts.enrol(sql, person, now, acting=True)
        cause = ledger.Cause(Reason.DAILY, str(request_id))
        paid = ledger.paid(sql, cause)
        if not paid and accounts.claim_daily(sql, member, now):
            paid = settings[DAILY_AMOUNT]
            ledger.move(sql, cause, None, member, paid, now)
        return Daily(paid, ledger.balance(sql, member).spendable, next_day(now))

    @transaction
    def give(self, sql: Sql, by: Person, to: Person, crowns: int, request_id: int) -> None:
        if not settings_of(sql, by.guild_id)[GIFTS]:
            raise NotAllowed("gifts_off")
        if to.user_id == by.user_id:
            raise NotAllowed("gift_to_self")
        if not 0 < crowns <= MOST_CROWNS:
            raise NotAllowed("gift_out_of_range", high=MOST_CROWNS)
        cause, now = ledger.Cause(Reason.GIFT, str(request_id)), self.clock()
        if ledger.paid(sql, cause):
            return
        giver = accounts.enrol(sql, by, now, acting=True)
        receiver = accounts.enrol(sql, to, now, acting=False)
        try:
            check_staying(sql, receiver)
        except Leaving as leaving:
            raise leaving.refusal(by.user_id) from None
        if (has := ledger.balance(sql, giver)).spendable < crowns:
            if has.held:
                raise NotAllowed("crowns_held", spendable=has.spendable, held=has.held)
            raise NotAllowed("cannot_give", spendable=has.spendable)
        ledger.check_room(sql, receiver, crowns)
        ledger.move(sql, cause, giver, receiver, crowns, now)
