"""The pings that a match has yet to send or to clear away."""

from bot.core.db.database import Operations, Sql, reads, writes
from bot.features.matches.model.stored import Ping, PingKind


class Pings(Operations):
    @reads
    async def of(self, sql: Sql, number: int) -> list[Ping]:
        rows = await sql.all("SELECT * FROM pings WHERE match_id = ? ORDER BY id", number)
        return [
            Ping(
                row["id"],
                PingKind(row["kind"]),
                row["seat"],
                row["channel_id"],
                row["message_id"],
                row["digest"],
                bool(row["spent"]),
            )
            for row in rows
        ]

    @writes
    async def note(self, sql: Sql, ping: Ping) -> None:
        await sql.change(
            "UPDATE pings SET channel_id = ?, message_id = ?, digest = ? WHERE id = ?",
            ping.channel_id,
            ping.message_id,
            ping.digest,
            ping.id,
        )

    @writes
    async def forget(self, sql: Sql, ping: Ping) -> None:
        await sql.change("DELETE FROM pings WHERE id = ?", ping.id)
