"""Everything stored, read at one moment, for `export` and `audit`."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from bot.store.database import Row, Sql
from bot.store.loading import load_match
from bot.store.opening import snapshot
from bot.store.rows import StoredMatch

PAGE = 500


@dataclass(frozen=True)
class Account:
    guild_id: int
    kind: str
    user_id: int | None
    match_id: int | None
    balance: int
    recomputed: int
    """What its transfers add up to."""


@dataclass(frozen=True)
class Payment:
    """A transfer between a game's escrow and a member."""

    reason: str
    member_id: int | None
    crowns: int
    """Positive toward the member."""


class Books:
    def __init__(self, sql: Sql) -> None:
        self._sql = sql

    async def match_numbers(self) -> AsyncIterator[int]:
        async for row in self._paged("SELECT id FROM matches"):
            yield row["id"]

    async def match(self, number: int) -> StoredMatch:
        return await load_match(self._sql, number)

    async def accounts(self) -> AsyncIterator[Account]:
        async for row in self._paged(
            """
            SELECT id, guild_id, kind, (SELECT user_id FROM members WHERE id = member_id),
                match_id, balance,
                (SELECT coalesce(sum(amount), 0) FROM transfers WHERE target_id = accounts.id)
                - (SELECT coalesce(sum(amount), 0) FROM transfers WHERE source_id = accounts.id)
            FROM accounts
            """
        ):
            yield Account(*row[1:])

    async def payments(self, number: int) -> list[Payment]:
        rows = await self._sql.all(
            """
            SELECT reason, coalesce(target.member_id, source.member_id),
                CASE WHEN source.match_id = transfers.match_id THEN amount ELSE -amount END
            FROM transfers JOIN accounts AS source ON source.id = source_id
                JOIN accounts AS target ON target.id = target_id
            WHERE transfers.match_id = ?
            """,
            number,
        )
        return [Payment(*row) for row in rows]

    async def stray_transfers(self) -> list[int]:
        """Those that are neither a member's one starting balance nor part of a game's wager."""
        rows = await self._sql.all(
            """
            SELECT transfers.id FROM transfers
                LEFT JOIN accounts AS source
                    ON source.id = source_id AND source.guild_id = transfers.guild_id
                LEFT JOIN accounts AS target
                    ON target.id = target_id AND target.guild_id = transfers.guild_id
            WHERE NOT coalesce(CASE reason
                WHEN 'start' THEN source.kind = 'mint'
                    AND key = 'start:' || target.member_id || ':0'
                WHEN 'hold' THEN source.kind = 'member' AND target.match_id = transfers.match_id
                ELSE target.kind = 'member' AND source.match_id = transfers.match_id
            END, 0)
            """
        )
        return [row[0] for row in rows]

    async def damage(self) -> list[str]:
        """What SQLite itself finds wrong with the file."""
        found = [row[0] for row in await self._sql.all("PRAGMA integrity_check") if row[0] != "ok"]
        orphans = await self._sql.all("PRAGMA foreign_key_check")
        return found + [f"a row of {row[0]} points at no row of {row[2]}" for row in orphans]

    async def _paged(self, query: str) -> AsyncIterator[Row]:
        last = -1
        while rows := await self._sql.all(f"{query} WHERE id > ? ORDER BY id LIMIT ?", last, PAGE):
            for row in rows:
                yield row
            last = rows[-1]["id"]


@asynccontextmanager
async def open_books(path: Path) -> AsyncIterator[Books]:
    async with snapshot(path) as sql:
        yield Books(sql)
