"""What `/admin` reads and writes besides its log."""

from bot.core.db.sql import Sql
from bot.features.members.model import Member


def set_hidden(sql: Sql, member: Member, hidden: bool) -> bool:
    """Returns whether that changed anything."""
    statement = "UPDATE members SET hidden = ?1 WHERE id = ?2 AND hidden != ?1"
    return bool(sql.change(statement, hidden, member.id))


def voidable(sql: Sql, guild_id: int, begun: str, count: int) -> tuple[int, ...]:
    """A server's newest games whose number begins so, and that an admin could void."""
    return sql.column(
        "SELECT id FROM matches WHERE guild_id = ? AND started_at IS NOT NULL"
        " AND substr(id, 1, length(?2)) = ?2"
        " AND NOT EXISTS (SELECT 1 FROM acts WHERE match_id = matches.id)"
        " AND NOT EXISTS (SELECT 1 FROM seats WHERE match_id = id AND result = 'void')"
        " ORDER BY id DESC LIMIT ?3",
        guild_id,
        begun,
        count,
    )
