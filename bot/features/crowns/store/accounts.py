"""A member's account, and the free crowns that it gets."""

from dataclasses import replace

from bot.core.calendar import day_of
from bot.core.db.sql import Sql
from bot.features.crowns.model import Balance, Reason
from bot.features.crowns.settings import DAILY_AMOUNT, STARTING_BALANCE, too_new_until
from bot.features.crowns.store import ledger
from bot.features.members.model import IDLE_AFTER, Member, Person
from bot.features.members.store import departed_row, identify, member_from, member_row, note_seen
from bot.features.servers.store import settings_of


def enrol(sql: Sql, person: Person, now: int, *, acting: bool) -> Member:
    """With an account and, once it is due, the starting balance.

    What others do keeps nobody on the leaderboards, nor lists anyone who deleted their data.
    """
    member = identify(sql, person)
    ((welcomed, has_account),) = sql.all(
        "SELECT welcomed, EXISTS (SELECT 1 FROM accounts WHERE member_id = ?1)"
        " FROM members WHERE id = ?1",
        member.id,
    )
    if acting or not (has_account or welcomed):
        note_seen(sql, [member], now)
    if not has_account:
        ledger.open_account(sql, person.guild_id, member)
    if not welcomed:
        settings = settings_of(sql, person.guild_id)
        if not too_new_until(settings, person, now):
            sql.change("UPDATE members SET welcomed = 1 WHERE id = ?", member.id)
            cause = ledger.Cause(Reason.START, f"{member.id}:0")
            ledger.move(sql, cause, None, member, settings[STARTING_BALANCE], now)
    return member


def balance_of(sql: Sql, person: Person, now: int) -> Balance:
    """Looking someone up pays no starting balance, so one that is unpaid does not count."""
    row = member_row(sql, person.guild_id, person.user_id)
    balance = ledger.balance(sql, member_from(row)) if row else Balance(0, 0)
    if (known := row or departed_row(sql, person)) and known["welcomed"]:
        return balance
    settings = settings_of(sql, person.guild_id)
    if not settings[STARTING_BALANCE]:
        return balance
    return replace(balance, start_unpaid=True, too_new_until=too_new_until(settings, person, now))


def daily_is_due(sql: Sql, person: Person, now: int) -> bool:
    settings = settings_of(sql, person.guild_id)
    known = member_row(sql, person.guild_id, person.user_id) or departed_row(sql, person)
    allowed = settings[DAILY_AMOUNT] and not too_new_until(settings, person, now)
    return bool(allowed) and ((known and known["last_daily"]) or 0) < day_of(now)


def claim_daily(sql: Sql, member: Member, now: int) -> bool:
    """False if they have had today's."""
    statement = "UPDATE members SET last_daily = ?1 WHERE id = ?2 AND coalesce(last_daily, -1) < ?1"
    return bool(sql.change(statement, day_of(now), member.id))


def note_visit(sql: Sql, person: Person, now: int) -> None:
    """Before a look-up: enrol the asker, unless they were deleted, and unlist the idle."""
    if not departed_row(sql, person):
        enrol(sql, person, now, acting=True)
    sql.change(
        "UPDATE members SET idle = 1 WHERE guild_id = ? AND NOT idle AND seen_at <= ?"
        " AND NOT EXISTS (SELECT 1 FROM seats WHERE member_id = members.id AND result IS NULL)",
        person.guild_id,
        now - IDLE_AFTER,
    )
