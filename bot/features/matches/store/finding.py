"""Finding matches."""

from bot.core.db.sql import Sql


def version_of(sql: Sql, number: int) -> int | None:
    version: int | None = sql.value("SELECT version FROM matches WHERE id = ?", number)
    return version


def being_played_by(sql: Sql, user_id: int) -> dict[int, int]:
    """The numbers of a user's running games in every server, by channel, oldest first."""
    rows = sql.all(
        "SELECT channel_id, match_id FROM members JOIN seats ON member_id = members.id"
        " WHERE user_id = ? AND playing AND NOT computer ORDER BY match_id",
        user_id,
    )
    return {row["channel_id"]: row["match_id"] for row in rows}


def live_in(sql: Sql, guild_id: int, channel_id: int | None) -> list[int]:
    """The live matches of a channel or thread; with `None`, of the whole server."""
    rows = sql.all(
        "SELECT id FROM matches WHERE guild_id = ? AND stage IS NOT NULL"
        " AND coalesce(?, channel_id) IN (channel_id, thread_id, parent_id)",
        guild_id,
        channel_id,
    )
    return [row[0] for row in rows]
