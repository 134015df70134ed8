"""What the audit asks of a snapshot. Long answers are read a row at a time."""

from collections.abc import Iterator

from bot.computer.review import history, turns_of
from bot.core.db.sql import Sql
from bot.core.refusals import NotAllowed
from bot.features.audit.model import Account, Payment
from bot.features.crowns.store import ledger
from bot.features.matches.model.match import Damaged, Match
from bot.features.matches.model.stored import COUNTDOWN
from bot.features.matches.store.reading import load_match
from bot.features.practice.store import practice_from
from bot.features.preferences.store import preferences_of
from bot.features.privacy.store import OWN_TABLES
from bot.features.reviews.store import kept_review
from bot.features.standings.model import (
    CROWNS,
    PROVISIONAL_DROP,
    SETTLED_AFTER,
)
from bot.features.standings.store import ratings
from bot.games import Refusal

_RECOMPUTED = """
    (SELECT coalesce(sum(amount), 0) FROM transfers WHERE target_id = accounts.id)
    - (SELECT coalesce(sum(amount), 0) FROM transfers WHERE source_id = accounts.id)
"""
_FIRST_WRONG_LINE = """
    SELECT min(entries.line) FROM entries LEFT JOIN transfers ON transfers.id = entries.transfer_id
        LEFT JOIN entries AS last ON last.account_id = accounts.id AND last.line = entries.line - 1
    WHERE entries.account_id = accounts.id AND (
        entries.balance - coalesce(last.balance, 0)
            IS NOT CASE accounts.id WHEN target_id THEN amount WHEN source_id THEN -amount END
        OR entries.transfer_id <= last.transfer_id OR entries.balance < 0 AND kind != 'mint'
    )
"""
_LINES_MISSING = """
    (SELECT count(*) FROM transfers WHERE target_id = accounts.id)
    + (SELECT count(*) FROM transfers WHERE source_id = accounts.id)
    - (SELECT count(*) FROM entries WHERE account_id = accounts.id)
"""


def sizes(sql: Sql) -> tuple[int, ...]:
    """How many accounts, transfers and matches there are."""
    tables = ("accounts", "transfers", "matches")
    return tuple(sql.value(f"SELECT count(*) FROM {each}") for each in tables)


def match_numbers(sql: Sql) -> Iterator[int]:
    return (number for (number,) in sql.execute("SELECT id FROM matches ORDER BY id"))


def accounts(sql: Sql) -> Iterator[Account]:
    for row in sql.execute(
        "SELECT guild_id, kind, member_id,"
        " (SELECT user_id FROM members WHERE id = member_id), match_id, tournament_id, balance,"
        f" {ledger.HELD}, {_RECOMPUTED}, ({_FIRST_WRONG_LINE}),"
        f" {_LINES_MISSING} FROM accounts ORDER BY id"
    ):
        yield Account(*row)


def balances(sql: Sql) -> Iterator[tuple[int, int, int]]:
    """Server, user and what their transfers add up to; one server after another."""
    return sql.execute(
        f"SELECT accounts.guild_id, user_id, {_RECOMPUTED}"
        " FROM accounts CROSS JOIN members ON members.id = member_id"
        " WHERE user_id IS NOT NULL ORDER BY accounts.guild_id, accounts.id"
    )


def transfers(sql: Sql) -> Iterator[tuple[int, bool]]:
    """Each one's id, and whether the ledger's rules allow it."""
    return sql.execute(
        "SELECT id, EXISTS (SELECT 1 FROM proper_transfers WHERE id = made.id)"
        " FROM transfers AS made ORDER BY id"
    )


def payments(sql: Sql, number: int) -> list[Payment]:
    rows = sql.all(
        """
        SELECT reason, coalesce(target.member_id, source.member_id),
            CASE target.kind WHEN 'member' THEN amount ELSE -amount END,
            CASE reason WHEN 'unwon' THEN (
                SELECT balance FROM entries
                WHERE account_id = source.id AND transfer_id = transfers.id
            ) END
        FROM transfers JOIN accounts AS source ON source.id = source_id
            JOIN accounts AS target ON target.id = target_id
        WHERE transfers.match_id = ?
        """,
        number,
    )
    return [Payment(*row) for row in rows]


def was_reversed_after_a_reset(sql: Sql, number: int) -> bool:
    return bool(sql.first("SELECT 1 FROM reversals_after_a_reset WHERE match_id = ?", number))


def ratings_due(sql: Sql, number: int) -> list[ratings.Rated]:
    result_id = sql.value("SELECT id FROM results WHERE match_id = ?", number)
    return ratings.due(sql, result_id) if result_id else []


def second_dailies(sql: Sql) -> tuple[int, ...]:
    return sql.column(
        "SELECT max(id) FROM transfers WHERE reason = 'daily'"
        " GROUP BY target_id, at / 86400 HAVING count(*) > 1"
    )


def grants_not_paid_once(sql: Sql) -> tuple[int, ...]:
    return sql.column(
        "SELECT id FROM acts WHERE kind = 'grant' AND 1 != (SELECT count(*) FROM transfers"
        " WHERE act_id = acts.id AND reason IN ('grant', 'take_back'))"
    )


def forgotten_payments(sql: Sql) -> tuple[int, ...]:
    """Free crowns that their receiver is not marked as having had."""
    return sql.column(
        "SELECT max(transfers.id) FROM transfers JOIN accounts ON accounts.id = target_id"
        " JOIN members ON members.id = member_id WHERE user_id IS NOT NULL AND CASE reason"
        " WHEN 'start' THEN NOT welcomed"
        " WHEN 'daily' THEN at / 86400 > coalesce(last_daily, -1) END GROUP BY member_id"
    )


def being_rerated(sql: Sql) -> set[int]:
    """The servers whose ratings a reversal has yet to finish rebuilding."""
    return set(
        sql.column(
            "SELECT guild_id FROM stale JOIN results ON results.id = result_id"
            " JOIN matches ON matches.id = match_id"
        )
    )


def miscounted_servers(sql: Sql) -> tuple[int, ...]:
    """Those whose leaderboards would give a wrong place, or hide the wrong members."""
    return sql.column(
        "SELECT DISTINCT members.guild_id FROM standings JOIN members ON id = member_id"
        " WHERE listed != (NOT hidden AND (week OR NOT idle)) OR sort_key"
        " != score - ? * (week <= 0 AND board != ? AND wins + shared + losses < ?)",
        *(PROVISIONAL_DROP, CROWNS, SETTLED_AFTER),
    )


def wrongly_hidden(sql: Sql) -> tuple[int, ...]:
    """Members who are not as the last admin to hide or show them left them."""
    acts = "SELECT max(id) FROM acts WHERE kind = 'hide' GROUP BY member_id"
    return sql.column(
        "SELECT id FROM members WHERE hidden != (id IN (SELECT member_id FROM acts"
        f" WHERE id IN ({acts}) AND json_extract(changes, '$.hidden')))"
    )


def without_timers(sql: Sql) -> tuple[int, ...]:
    return sql.column(
        "SELECT id FROM matches WHERE stage IS NOT NULL"
        " AND id NOT IN (SELECT subject FROM timers WHERE kind = ?)",
        COUNTDOWN,
    )


def unreadable_preferences(sql: Sql) -> Iterator[int]:
    for user_id in sql.column("SELECT user_id FROM preferences"):
        try:
            chosen = preferences_of(sql, user_id)
            chosen.check()
            chosen.sleep.wakes_at(0)  # which needs the zone
        except (NotAllowed, ValueError, KeyError, TypeError):
            yield user_id


def not_wholly_deleted(sql: Sql) -> tuple[int, ...]:
    owners = " UNION ".join(f"SELECT member_id FROM {table}" for table in OWN_TABLES)
    query = "SELECT id FROM members WHERE user_id IS NULL AND bot_id IS NULL AND id IN"
    return sql.column(f"{query} ({owners})")


def impossible_puzzle_days(sql: Sql) -> tuple[int, ...]:
    return sql.column(
        "SELECT DISTINCT member_id FROM puzzle_days WHERE typeof(day) != 'integer'"
        " OR typeof(wrong) != 'integer' OR wrong < (ending IS NULL)"
    )


def unreadable_practices(sql: Sql) -> Iterator[int]:
    for row in sql.execute("SELECT * FROM practices"):
        try:
            practice = practice_from(row)
            if not (practice.game.outcome or practice.seat in practice.game.position.waiting):
                yield row["id"]
        except (Refusal, ValueError, TypeError):
            yield row["id"]


def misfitting_reviews(sql: Sql) -> Iterator[int]:
    """Its figures depend on the time that the search had, so only its turns are checked."""
    for number in sql.column("SELECT match_id FROM reviews"):
        try:
            review, match = kept_review(sql, number), Match.replayed(load_match(sql, number))
            games = history(match.game.record())
            fits = review and match.game.outcome and len(review.chances) == len(games)
            if not (review and fits and [t[:3] for t in review.turns] == list(turns_of(games))):
                yield number
        except (Damaged, Refusal, ValueError, LookupError, TypeError):
            yield number


def damage(sql: Sql) -> list[str]:
    """What SQLite itself finds wrong with the file."""
    found = [row[0] for row in sql.all("PRAGMA integrity_check") if row[0] != "ok"]
    orphans = sql.all('SELECT DISTINCT "table", parent FROM pragma_foreign_key_check')
    return found + [f"a row of {table} points at no row of {parent}" for table, parent in orphans]
