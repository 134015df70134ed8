"""Every match's countdown at once: which is next, and giving back time."""

from bot.core.db.database import Operations, Sql, reads, writes
from bot.features.matches.model.stored import Wake

# Each match loses nothing from before the last pulse, or from before its own times were set.
_LOST = "(?1 - max(since, (SELECT at FROM pulse)))"
_PARTS_OF_A_TURN = 50


class Clocks(Operations):
    @reads
    async def soonest(self, sql: Sql, count: int) -> list[Wake]:
        rows = await sql.all(
            "SELECT id, wake_at, clock FROM matches WHERE wake_at IS NOT NULL"
            " ORDER BY wake_at LIMIT ?",
            count,
        )
        return [Wake(*row) for row in rows]

    @writes
    async def pulse(self, sql: Sql, now: int) -> None:
        """Note that the bot is up and connected."""
        await sql.change("UPDATE pulse SET at = ?", now)

    @writes
    async def give_back(self, sql: Sql, now: int, worth_showing: int) -> None:
        """Put off every deadline by the time since the last pulse.

        Each redrawn board is a request, so a day's deadline may be shown some minutes early.
        """
        await sql.change(
            "UPDATE posts SET behind = 1 WHERE NOT closed AND match_id IN"
            " (SELECT id FROM matches WHERE wake_at IS NOT NULL"
            f" AND {_LOST} >= max(?2, clock / {_PARTS_OF_A_TURN}))",
            now,
            worth_showing,
        )
        await sql.change(
            f"UPDATE matches SET version = version + 1, since = ?1, deadline = deadline + {_LOST},"
            f" wake_at = wake_at + {_LOST} WHERE wake_at IS NOT NULL AND {_LOST} > 0",
            now,
        )
        await sql.change("UPDATE pulse SET at = ?", now)

    @writes
    async def reprieve(self, sql: Sql, now: int, seconds: int) -> None:
        """Give that long from now to every turn whose deadline is nearer, on either side.

        A time-out that the others were told of stands: Discord was in reach when it came.
        """
        near = (
            "wake_at IS NOT NULL AND status = 'running' AND abs(deadline - ?1) < ?2"
            " AND NOT EXISTS (SELECT 1 FROM pings WHERE match_id = matches.id"
            " AND kind = 'late' AND message_id AND NOT spent)"
        )
        await sql.change(
            "UPDATE posts SET behind = 1 WHERE NOT closed AND match_id IN"
            f" (SELECT id FROM matches WHERE {near})",
            now,
            seconds,
        )
        await sql.change(
            "UPDATE matches SET version = version + 1, since = ?1, deadline = ?1 + ?2,"
            " wake_at = CASE stage WHEN 'fresh' THEN wake_at ELSE ?1 + ?2 END,"
            f" stage = CASE stage WHEN 'late' THEN 'nudged' ELSE stage END WHERE {near}",
            now,
            seconds,
        )

    @writes
    async def snooze(self, sql: Sql, number: int, until: int) -> None:
        """Look at a match again later. It works on one that cannot be replayed."""
        await sql.change(
            "UPDATE matches SET version = version + 1, wake_at = max(wake_at, ?)"
            " WHERE id = ? AND wake_at IS NOT NULL",
            until,
            number,
        )
