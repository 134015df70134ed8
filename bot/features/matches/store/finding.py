"""Finding matches, and saving a running one. Each operation is one transaction."""

from bot.core.db.database import Operations, Sql, glances, reads, writes
from bot.features.matches.model.stored import Listing, Progress, StoredMatch
from bot.features.matches.store.loading import load_match, venue_from
from bot.features.matches.store.saving import save_progress


class Matches(Operations):
    @glances
    async def version(self, sql: Sql, number: int) -> int | None:
        version: int | None = await sql.value("SELECT version FROM matches WHERE id = ?", number)
        return version

    @reads
    async def load(self, sql: Sql, number: int) -> StoredMatch:
        return await load_match(sql, number)

    @reads
    async def being_played_by(self, sql: Sql, user_id: int) -> dict[int, int]:
        """The numbers of a user's running games in every server, by channel, oldest first."""
        rows = await sql.all(
            "SELECT channel_id, match_id FROM members JOIN seats ON member_id = members.id"
            " WHERE user_id = ? AND playing AND NOT computer ORDER BY match_id",
            user_id,
        )
        return {row["channel_id"]: row["match_id"] for row in rows}

    @reads
    async def live(self, sql: Sql, guild_id: int, user_id: int) -> list[Listing]:
        """A server's open challenges, then its running games; the newest first."""
        rows = await sql.all(
            """
            WITH asker AS (SELECT id FROM members WHERE guild_id = ? AND user_id = ?)
            SELECT id, channel_id, threaded, parent_id, private_thread, EXISTS (
                SELECT 1 FROM seats WHERE match_id = matches.id AND member_id IN asker AND playing
                UNION SELECT 1 FROM entrants WHERE match_id = matches.id AND member_id IN asker
            ) AS own FROM matches WHERE guild_id = ? AND stage IS NOT NULL
            ORDER BY status != 'open', id DESC
            """,
            guild_id,
            user_id,
            guild_id,
        )
        return [Listing(row["id"], venue_from(row), bool(row["own"])) for row in rows]

    @reads
    async def live_in(self, sql: Sql, guild_id: int, channel_id: int | None) -> list[int]:
        """The live matches of a channel or thread; with `None`, of the whole server."""
        rows = await sql.all(
            "SELECT id FROM matches WHERE guild_id = ? AND stage IS NOT NULL"
            " AND coalesce(?, channel_id) IN (channel_id, thread_id, parent_id)",
            guild_id,
            channel_id,
        )
        return [row[0] for row in rows]

    @reads
    async def with_computers(self, sql: Sql) -> tuple[int, ...]:
        return await sql.column(
            "SELECT id FROM matches INDEXED BY live_levels"
            " WHERE level IS NOT NULL AND stage IS NOT NULL AND status = 'running'"
        )

    @reads
    async def latest(self, sql: Sql, guild_id: int, begun: str, count: int) -> tuple[int, ...]:
        """A server's newest games whose number begins so, and that an admin could void."""
        return await sql.column(
            "SELECT id FROM matches WHERE guild_id = ? AND started_at IS NOT NULL"
            " AND substr(id, 1, length(?2)) = ?2"
            " AND NOT EXISTS (SELECT 1 FROM acts WHERE match_id = matches.id)"
            " AND NOT EXISTS (SELECT 1 FROM seats WHERE match_id = id AND result = 'void')"
            " ORDER BY id DESC LIMIT ?3",
            guild_id,
            begun,
            count,
        )

    @reads
    async def played_by(
        self, sql: Sql, guild_id: int, user_id: int, begun: str, count: int
    ) -> tuple[int, ...]:
        """A member's games whose number begins so: the last to end first, and running ones last."""
        return await sql.column(
            "SELECT match_id FROM members JOIN seats ON member_id = members.id"
            " LEFT JOIN results USING (match_id) WHERE members.guild_id = ? AND user_id = ?"
            " AND substr(match_id, 1, length(?3)) = ?3"
            " ORDER BY results.id DESC, match_id DESC LIMIT ?4",
            guild_id,
            user_id,
            begun,
            count,
        )

    @writes
    async def save(self, sql: Sql, match: StoredMatch, progress: Progress, now: int) -> StoredMatch:
        """Store new actions, or take back the last; with a game's last, its payment and result."""
        await save_progress(sql, match, progress, now)
        return await load_match(sql, match.id, progress.actions)
