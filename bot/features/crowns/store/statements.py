"""What members do with their crowns. Each operation is one transaction."""

from bot.core.calendar import day_of, next_day
from bot.core.db.database import Operations, Row, Sql, reads, writes
from bot.core.paging import Page, nearest_page
from bot.features.crowns.model import Balance, Daily, Entry, Reason
from bot.features.crowns.store import ledger
from bot.features.members import store as members
from bot.features.members.model import Member, Person
from bot.features.servers.store import load_settings

_ENTRIES = f"""
    SELECT transfers.at, reason, entries.balance, game, transfers.match_id, why,
        CASE account_id WHEN target_id THEN amount ELSE -amount END AS crowns,
        CASE reason WHEN 'hold' THEN max(-own.crowns, 0) END AS lost, {members.MEMBER_COLUMNS}
    FROM entries JOIN transfers ON transfers.id = transfer_id
        JOIN accounts AS other ON other.id = source_id + target_id - account_id
        LEFT JOIN matches ON matches.id = transfers.match_id
        LEFT JOIN acts ON acts.id = act_id
        LEFT JOIN seats AS own ON own.match_id = matches.id AND +own.member_id = ?1
        LEFT JOIN members ON members.id = coalesce(admin_id, other.member_id, (
            SELECT CASE count(*) WHEN 1 THEN member_id END FROM seats
            WHERE match_id = matches.id AND seat != own.seat
        ))
    WHERE account_id = (SELECT id FROM accounts WHERE member_id = ?1) AND line <= ?
    ORDER BY line DESC LIMIT ?
"""


async def entry_count(sql: Sql, member: Member) -> int:
    last = await sql.value(
        "SELECT max(line) FROM entries"
        " WHERE account_id = (SELECT id FROM accounts WHERE member_id = ?)",
        member.id,
    )
    return last or 0


async def entries(sql: Sql, member: Member, newest: int, count: int) -> tuple[Entry, ...]:
    return tuple(map(_entry, await sql.all(_ENTRIES, member.id, newest, count)))


class Crowns(Operations):
    @reads
    async def balance(self, sql: Sql, person: Person, now: int) -> Balance:
        return await members.balance_of(sql, person, now)

    @reads
    async def daily_is_due(self, sql: Sql, person: Person, now: int) -> bool:
        settings = await load_settings(sql, person.guild_id)
        allowed = settings.daily_amount and not settings.too_new_until(person, now)
        return bool(allowed) and (await members.last_daily(sql, person) or 0) < day_of(now)

    @reads
    async def statement(
        self, sql: Sql, guild_id: int, user_id: int, page: int, length: int
    ) -> Page[Entry]:
        if not (member := await members.find_user(sql, guild_id, user_id)):
            return Page((), 0, 1)
        last = await entry_count(sql, member)
        index, count = nearest_page(page, last, length)
        return Page(await entries(sql, member, last - index * length, length), index, count)

    @writes
    async def daily(self, sql: Sql, person: Person, request_id: int, now: int) -> Daily:
        member = await members.enrol(sql, person, now, acting=True)
        cause = ledger.Cause(Reason.DAILY, str(request_id))
        paid = await ledger.paid(sql, cause)
        if not paid and await sql.change(
            "UPDATE members SET last_daily = ?1 WHERE id = ?2 AND coalesce(last_daily, -1) < ?1",
            day_of(now),
            member.id,
        ):
            paid = (await load_settings(sql, person.guild_id)).daily_amount
            await ledger.move(sql, cause, None, member, paid, now)
        return Daily(paid, (await ledger.balance(sql, member)).spendable, next_day(now))

    @writes
    async def give(
        self, sql: Sql, by: Person, to: Person, crowns: int, request_id: int, now: int
    ) -> None:
        """Raises `InsufficientCrowns`, `BalanceLimit` or `Leaving`."""
        cause = ledger.Cause(Reason.GIFT, str(request_id))
        if await ledger.paid(sql, cause):
            return
        giver = await members.enrol(sql, by, now, acting=True)
        receiver = await members.enrol(sql, to, now, acting=False)
        await members.check_staying(sql, receiver)
        await ledger.check_cover(sql, [giver], crowns)
        await ledger.check_room(sql, receiver, crowns)
        await ledger.move(sql, cause, giver, receiver, crowns, now)


def _entry(row: Row) -> Entry:
    return Entry(
        at=row["at"],
        reason=Reason(row["reason"]),
        crowns=row["crowns"],
        balance=row["balance"],
        game=row["game"],
        number=row["match_id"],
        other=members.member_from(row) if row["id"] else None,
        lost=row["lost"] or 0,
        why=row["why"] or "",
    )
