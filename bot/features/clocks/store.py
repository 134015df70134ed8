"""Giving back the time in which players could not reach the bot, to every match at once."""

from bot.core.db.sql import Sql
from bot.core.scheduler import NEGLIGIBLE, Outage
from bot.features.matches.model.stored import COUNTDOWN, MATCH_CHANGED

SILENCE = 60
"""How long discord.py takes to notice that a connection has died."""
_PARTS_OF_A_TURN = 50


def give_back(sql: Sql, outage: Outage) -> None:
    """Put off every deadline by the outage, or by as much of it as came after it was set.

    Each redrawn board is a request, so a day's deadline may be shown some minutes early.
    """
    lost = "(?1 - max(since, ?2))"
    worth_showing = f"{lost} >= max({NEGLIGIBLE}, clock / {_PARTS_OF_A_TURN})"
    _redraw(sql, worth_showing, outage.until, outage.since)
    sql.change(
        f"UPDATE matches SET version = version + 1, since = ?1, deadline = deadline + {lost},"
        f" wake_at = wake_at + {lost} WHERE stage IS NOT NULL AND {lost} > 0",
        outage.until,
        outage.since,
    )
    if outage.was_cut_off:
        _reprieve(sql, outage.until)
    sql.change(
        "REPLACE INTO timers SELECT ?, id, wake_at FROM matches WHERE stage IS NOT NULL", COUNTDOWN
    )


def _reprieve(sql: Sql, now: int) -> None:
    """Give `SILENCE` from now to every turn whose deadline is nearer, on either side.

    A time-out that the others were told of stands: Discord was in reach when it came.
    """
    near = (
        "status = 'running' AND abs(deadline - ?1) < ?2 AND NOT EXISTS (SELECT 1 FROM pings"
        " WHERE match_id = matches.id AND kind = 'late' AND message_id AND NOT spent)"
    )
    _redraw(sql, near, now, SILENCE)
    sql.change(
        "UPDATE matches SET version = version + 1, since = ?1, deadline = ?1 + ?2,"
        " wake_at = CASE stage WHEN 'fresh' THEN wake_at ELSE ?1 + ?2 END,"
        " stage = CASE stage WHEN 'late' THEN 'nudged' ELSE stage END"
        f" WHERE stage IS NOT NULL AND {near}",
        now,
        SILENCE,
    )


def _redraw(sql: Sql, condition: str, *values: int) -> None:
    """Not by `emit`: the dispatcher is about to catch up, and takes these a few at a time."""
    live = f"FROM matches WHERE stage IS NOT NULL AND {condition}"
    behind = f"UPDATE posts SET behind = 1 WHERE NOT closed AND match_id IN (SELECT id {live})"
    sql.change(behind, *values)
    events = (
        f"INSERT INTO events (kind, subject, can_wait) SELECT ?3, id, 1 {live} ORDER BY wake_at"
    )
    sql.change(events, *values, MATCH_CHANGED)
