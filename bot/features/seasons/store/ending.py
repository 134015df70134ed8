"""Ending a season, inside the caller's transaction."""

from bot.core.db.sql import Row, Sql
from bot.core.events import emit
from bot.core.scheduler import set_timer
from bot.features.seasons.model import SEASON_DUE, SEASON_ENDED, next_end
from bot.features.seasons.settings import SEASON
from bot.features.servers.store import settings_of
from bot.features.standings.model import CROWNS, Contest
from bot.features.standings.store import ratings, trophies
from bot.features.standings.store.seasons import IN_THIS_SEASON, current_season, keep_standings


def schedule_end(sql: Sql, guild_id: int, now: int) -> None:
    """From now, so that a long downtime ends one season and not one for each month of it."""
    set_timer(sql, SEASON_DUE, guild_id, next_end(settings_of(sql, guild_id)[SEASON], now))


def is_due(sql: Sql, guild_id: int, now: int) -> bool:
    query = "SELECT 1 FROM timers WHERE kind = ? AND subject = ? AND at <= ?"
    return bool(sql.first(query, SEASON_DUE, guild_id, now))


def was_played(sql: Sql, guild_id: int) -> bool:
    """Whether a rated game has ended in the current season."""
    query = (
        "SELECT 1 FROM matches JOIN results ON match_id = matches.id"
        f" WHERE guild_id = ? AND started_at IS NOT NULL AND {IN_THIS_SEASON}"
        " AND EXISTS (SELECT 1 FROM ratings WHERE result_id = results.id)"
        " ORDER BY matches.id DESC LIMIT 1"
    )
    return bool(sql.first(query, guild_id))


def end_season(
    sql: Sql, guild_id: int, now: int, action_id: int | None = None, reset_to: int | None = None
) -> None:
    while ratings.rerate_some(sql):  # or a reversal's half-rebuilt standings would be kept
        pass
    number = current_season(sql, guild_id)
    season_id = sql.insert_row(
        "seasons",
        guild_id=guild_id,
        number=number,
        ended_at=now,
        after_result=_newest(sql, "results"),
        after_transfer=_newest(sql, "transfers"),
        after_act=_newest(sql, "acts"),
        act_id=action_id,
        reset_to=reset_to,
    )
    keep_standings(sql, guild_id, season_id)
    for member_id, place, board in trophies_due(sql, season_id):
        trophies.award(sql, member_id, place, board, Contest.SEASON, number, now)
        sql.change("INSERT OR IGNORE INTO podiums_due VALUES (?, ?)", season_id, board)
    emit(sql, SEASON_ENDED, season_id)


def trophies_due(sql: Sql, season_id: int) -> list[Row]:
    """Member, place and board. Nobody wins on crowns if all have the same, as with no wagers."""
    return sql.all(
        "SELECT member_id, place, board FROM kept_standings WHERE season_id = ?1 AND place <= 3"
        " AND (board != ?2 OR EXISTS ("
        " SELECT 1 FROM kept_standings WHERE season_id = ?1 AND board = ?2 AND place > 1))",
        season_id,
        CROWNS,
    )


def _newest(sql: Sql, table: str) -> int:
    return int(sql.value(f"SELECT coalesce(max(id), 0) FROM {table}"))
