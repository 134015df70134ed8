"""Everything stored, read at one moment, for `export` and `audit`."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path

from bot.core.db.database import PAGE, Sql
from bot.core.db.opening import snapshot
from bot.features.crowns.store import ledger
from bot.features.matches.model.stored import StoredMatch
from bot.features.matches.store.loading import load_match
from bot.features.standings.model.leaderboards import (
    CROWNS,
    PROVISIONAL_DROP,
    Leaderboard,
    PlayerStats,
)
from bot.features.standings.model.ratings import SETTLED_AFTER
from bot.features.standings.store import ratings
from bot.features.standings.store import stats as forms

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


@dataclass(frozen=True)
class Account:
    guild_id: int
    kind: str
    member_id: int | None
    user_id: int | None
    match_id: int | None
    balance: int
    held: int
    recomputed: int
    """What its transfers add up to."""
    wrong_line: int | None
    """The first of its statement that does not follow from the one before."""
    lines_missing: int


@dataclass(frozen=True)
class Payment:
    """A transfer to or from a member, for a game."""

    reason: str
    member_id: int | None
    crowns: int
    """Positive toward the member."""
    left: int | None = field(default=None, compare=False)
    """What the member had to spend after it, if they paid it."""


class AuditStore:
    def __init__(self, sql: Sql) -> None:
        self._sql = sql

    async def sizes(self) -> tuple[int, ...]:
        """How many accounts, transfers and matches there are."""
        tables = ("accounts", "transfers", "matches")
        return tuple([await self._sql.value(f"SELECT count(*) FROM {each}") for each in tables])

    async def match_numbers(self) -> AsyncIterator[int]:
        async for row in self._sql.paged("SELECT id FROM matches"):
            yield row["id"]

    async def match(self, number: int) -> StoredMatch:
        return await load_match(self._sql, number)

    async def accounts(self) -> AsyncIterator[Account]:
        async for row in self._sql.paged(
            "SELECT id, guild_id, kind, member_id,"
            " (SELECT user_id FROM members WHERE id = member_id), match_id, balance,"
            f" {ledger.HELD}, {_RECOMPUTED}, ({_FIRST_WRONG_LINE}),"
            f" {_LINES_MISSING} FROM accounts"
        ):
            yield Account(*row[1:])

    async def balances(self) -> AsyncIterator[tuple[int, int, int]]:
        """Server, user and what their transfers add up to; one server after another."""
        # Not by (guild_id, id) > (?, ?), for which SQLite seeks only the server on every page.
        for guild_id in await self._sql.column("SELECT DISTINCT guild_id FROM accounts ORDER BY 1"):
            last = -1
            while rows := await self._sql.all(
                f"SELECT user_id, {_RECOMPUTED}, accounts.id"
                " FROM accounts CROSS JOIN members ON members.id = member_id"
                " WHERE accounts.guild_id = ? AND accounts.id > ? AND user_id IS NOT NULL"
                " ORDER BY accounts.id LIMIT ?",
                guild_id,
                last,
                PAGE,
            ):
                for user_id, crowns, _ in rows:
                    yield guild_id, user_id, crowns
                last = rows[-1]["id"]

    async def transfers(self) -> AsyncIterator[tuple[int, bool]]:
        """Each one's id, and whether the ledger's rules allow it."""
        async for number, proper in self._sql.paged(
            "SELECT id, EXISTS (SELECT 1 FROM proper_transfers WHERE id = made.id)"
            " FROM transfers AS made"
        ):
            yield number, bool(proper)

    async def payments(self, number: int) -> list[Payment]:
        rows = await self._sql.all(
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

    async def ratings_due(self, number: int) -> list[ratings.Rated]:
        result_id = await self._sql.value("SELECT id FROM results WHERE match_id = ?", number)
        return await ratings.due(self._sql, result_id) if result_id else []

    async def forms(
        self, member_id: int
    ) -> tuple[dict[Leaderboard, PlayerStats], dict[Leaderboard, PlayerStats]]:
        """As they are stored, and as the member's rated games give them."""
        return await forms.stored(self._sql, member_id), await forms.counted(self._sql, member_id)

    async def second_dailies(self) -> tuple[int, ...]:
        return await self._sql.column(
            "SELECT max(id) FROM transfers WHERE reason = 'daily'"
            " GROUP BY target_id, at / 86400 HAVING count(*) > 1"
        )

    async def grants_not_paid_once(self) -> tuple[int, ...]:
        return await self._sql.column(
            "SELECT id FROM acts WHERE kind = 'grant' AND 1 != (SELECT count(*) FROM transfers"
            " WHERE act_id = acts.id AND reason IN ('grant', 'take_back'))"
        )

    async def forgotten_payments(self) -> tuple[int, ...]:
        """Free crowns that their receiver is not marked as having had."""
        return await self._sql.column(
            "SELECT max(transfers.id) FROM transfers JOIN accounts ON accounts.id = target_id"
            " JOIN members ON members.id = member_id WHERE user_id IS NOT NULL AND CASE reason"
            " WHEN 'start' THEN NOT welcomed"
            " WHEN 'daily' THEN at / 86400 > coalesce(last_daily, -1) END GROUP BY member_id"
        )

    async def being_rerated(self) -> set[int]:
        """The servers whose ratings a reversal has yet to finish rebuilding."""
        return set(
            await self._sql.column(
                "SELECT guild_id FROM stale JOIN results ON results.id = result_id"
                " JOIN matches ON matches.id = match_id"
            )
        )

    async def miscounted_servers(self) -> tuple[int, ...]:
        """Those whose leaderboards would give a wrong place, or hide the wrong members."""
        counted = (
            "SELECT guild_id, board, week, sort_key, count(*) FROM standings WHERE listed"
            " GROUP BY guild_id, board, week, sort_key"
        )
        return await self._sql.column(
            f"SELECT guild_id FROM ({counted} EXCEPT SELECT * FROM tallies)"
            f" UNION SELECT guild_id FROM (SELECT * FROM tallies EXCEPT {counted})"
            " UNION SELECT members.guild_id FROM standings JOIN members ON id = member_id"
            " WHERE listed != (NOT hidden AND (week OR NOT idle)) OR sort_key"
            " != score - ? * (week = 0 AND board != ? AND wins + shared + losses < ?)",
            *(PROVISIONAL_DROP, CROWNS, SETTLED_AFTER),
        )

    async def wrongly_hidden(self) -> tuple[int, ...]:
        """Members who are not as the last admin to hide or show them left them."""
        acts = "SELECT max(id) FROM acts WHERE kind = 'hide' GROUP BY member_id"
        return await self._sql.column(
            "SELECT id FROM members WHERE hidden != (id IN (SELECT member_id FROM acts"
            f" WHERE id IN ({acts}) AND json_extract(changes, '$.hidden')))"
        )

    async def damage(self) -> list[str]:
        """What SQLite itself finds wrong with the file."""
        found = [row[0] for row in await self._sql.all("PRAGMA integrity_check") if row[0] != "ok"]
        orphans = await self._sql.all(
            'SELECT DISTINCT "table", parent FROM pragma_foreign_key_check'
        )
        return found + [
            f"a row of {table} points at no row of {parent}" for table, parent in orphans
        ]


@asynccontextmanager
async def open_for_audit(path: Path) -> AsyncIterator[AuditStore]:
    async with snapshot(path) as sql:
        yield AuditStore(sql)
