"""Reading a member's statement."""

from bot.core.db.sql import Row, Sql
from bot.core.paging import Page, page_of
from bot.features.crowns.model import Entry, Reason
from bot.features.members.model import Member
from bot.features.members.store import MEMBER_COLUMNS, member_from

_ENTRIES = f"""
    SELECT transfers.at, reason, entries.balance, matches.game, transfers.match_id, why,
        (SELECT number FROM seasons WHERE seasons.act_id = transfers.act_id) AS season,
        other.tournament_id, tournaments.name AS tournament_name,
        CASE account_id WHEN target_id THEN amount ELSE -amount END AS crowns,
        CASE reason WHEN 'hold' THEN max(-own.crowns, 0) END AS lost, {MEMBER_COLUMNS}
    FROM entries JOIN transfers ON transfers.id = transfer_id
        JOIN accounts AS other ON other.id = source_id + target_id - account_id
        LEFT JOIN matches ON matches.id = transfers.match_id
        LEFT JOIN tournaments ON tournaments.id = other.tournament_id
        LEFT JOIN acts ON acts.id = transfers.act_id
        LEFT JOIN seats AS own ON own.match_id = matches.id AND +own.member_id = ?1
        LEFT JOIN members ON members.id = coalesce(admin_id, other.member_id, (
            SELECT CASE count(*) WHEN 1 THEN member_id END FROM seats
            WHERE match_id = matches.id AND seat != own.seat
        ))
    WHERE account_id = (SELECT id FROM accounts WHERE member_id = ?1) AND line <= ?
    ORDER BY line DESC LIMIT ?
"""


def entry_count(sql: Sql, member: Member) -> int:
    last = sql.value(
        "SELECT max(line) FROM entries"
        " WHERE account_id = (SELECT id FROM accounts WHERE member_id = ?)",
        member.id,
    )
    return last or 0


def entries(sql: Sql, member: Member, newest: int, count: int) -> tuple[Entry, ...]:
    return tuple(map(_entry, sql.all(_ENTRIES, member.id, newest, count)))


def statement_page(sql: Sql, member: Member | None, page: int, length: int) -> Page[Entry]:
    if not member:
        return Page((), 0, 1)
    last = entry_count(sql, member)
    return page_of(page, last, length, lambda skipped: entries(sql, member, last - skipped, length))


def _entry(row: Row) -> Entry:
    return Entry(
        at=row["at"],
        reason=Reason(row["reason"]),
        crowns=row["crowns"],
        balance=row["balance"],
        game=row["game"],
        number=row["match_id"],
        other=member_from(row) if row["id"] else None,
        lost=row["lost"] or 0,
        why=row["why"] or "",
        season=row["season"],
        tournament=row["tournament_id"],
        tournament_name=row["tournament_name"] or "",
    )
