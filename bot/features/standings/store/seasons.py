"""Which season a server is in, and the standings that its earlier ones have left."""

from bot.core.db.sql import Row, Sql
from bot.core.refusals import NotAllowed
from bot.features.standings.model import THIS_SEASON, KeptLine, PlayerStats, Season

IN_THIS_SEASON = """results.id > coalesce((
    SELECT after_result FROM seasons WHERE guild_id = matches.guild_id ORDER BY number DESC LIMIT 1
), 0)"""
"""Of a result and its match. A game belongs to the season in which it ends."""


def current_season(sql: Sql, guild_id: int) -> int:
    return int(sql.value("SELECT 1 + count(*) FROM seasons WHERE guild_id = ?", guild_id))


def find_season(sql: Sql, guild_id: int, number: int | None) -> Season:
    """With no number, the current one."""
    current = current_season(sql, guild_id)
    if number in (None, current):
        return Season(current)
    row = sql.first("SELECT * FROM seasons WHERE guild_id = ? AND number = ?", guild_id, number)
    if not row:
        raise NotAllowed("no_such_season", number=number, current=current)
    return Season(row["number"], row["ended_at"])


def keep_standings(sql: Sql, guild_id: int, season_id: int) -> None:
    """Move the current season's lines to where nothing changes them, which empties its boards."""
    sql.change(
        "INSERT INTO kept_standings SELECT member_id, ?, board, CASE WHEN listed"
        " THEN rank() OVER (PARTITION BY board, listed ORDER BY sort_key DESC) END,"
        " sort_key, score, wins, shared, losses FROM standings WHERE guild_id = ? AND week = ?",
        *(season_id, guild_id, THIS_SEASON),
    )
    sql.change("DELETE FROM standings WHERE guild_id = ? AND week = ?", guild_id, THIS_SEASON)


def kept_stats(row: Row) -> PlayerStats:
    return PlayerStats(row["score"], row["wins"], row["shared"], row["losses"])


def kept_lines_of(sql: Sql, member_id: int) -> tuple[KeptLine, ...]:
    rows = sql.all(
        "SELECT * FROM kept_standings JOIN seasons ON id = season_id WHERE member_id = ?"
        " ORDER BY number, board",
        member_id,
    )
    return tuple(KeptLine(r["number"], r["board"], r["place"], kept_stats(r)) for r in rows)
