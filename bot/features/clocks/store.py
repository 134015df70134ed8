"""Time that does not count: when players could not reach the bot, and when they sleep."""

from collections.abc import Iterator
from dataclasses import replace

from bot.core.db.sql import Sql
from bot.core.scheduler import NEGLIGIBLE, Outage
from bot.features.matches.model.countdown import Countdown
from bot.features.matches.model.stored import COUNTDOWN, MATCH_CHANGED, SHOWN_DEADLINE, StoredMatch
from bot.features.matches.store.reading import countdown_from, load_match
from bot.features.matches.store.writing import advance, set_countdown
from bot.features.preferences.model import Sleep

SILENCE = 60
"""How long discord.py takes to notice that a connection has died."""
_LONG_OUTAGE, _PARTS_OF_A_TURN, _LEAST_NOTICE = 600, 50, 60
_LOST = "(?1 - max(since, ?2))"


def give_back(sql: Sql, outage: Outage) -> None:
    """Put off every deadline by the outage, or by as much of it as came after it was set."""
    _plan_redraws(sql, outage)
    _give_back_around_sleep(sql, outage)
    sql.change(
        f"UPDATE matches SET version = version + 1, since = ?1, deadline = deadline + {_LOST},"
        f" wake_at = wake_at + {_LOST} WHERE stage IS NOT NULL AND {_LOST} > 0",
        outage.until,
        outage.since,
    )
    if outage.was_cut_off:
        _reprieve(sql, outage.until)
    sql.change(
        "REPLACE INTO timers SELECT ?, id, wake_at FROM matches WHERE stage IS NOT NULL", COUNTDOWN
    )


def _plan_redraws(sql: Sql, outage: Outage) -> None:
    """Each is a request, and most games move on before their early deadline could mislead anyone.

    It misleads once it shows a minute or less, or half of the time that is really left.
    """
    shown = "CASE WHEN stage IN ('late', 'ready_check') THEN wake_at ELSE deadline END"
    misleads_at = f"{shown} - max({_LOST}, {_LEAST_NOTICE})"
    is_far_out = f"{_LOST} >= max({_LONG_OUTAGE}, clock / {_PARTS_OF_A_TURN})"
    is_out, at_once = f"{_LOST} >= {NEGLIGIBLE}", f"({is_far_out} OR {misleads_at} <= ?1)"
    _redraw(sql, f"{is_out} AND {at_once}", outage.until, outage.since)
    # An earlier outage's timer stays, since the board still shows the deadline from before that.
    sql.change(
        f"INSERT OR IGNORE INTO timers SELECT ?3, id, {misleads_at} FROM matches"
        f" WHERE stage IS NOT NULL AND {is_out} AND NOT {at_once}",
        outage.until,
        outage.since,
        SHOWN_DEADLINE,
    )


def _give_back_around_sleep(sql: Sql, outage: Outage) -> None:
    """Only waking time was lost, and a night in the way is stepped over."""
    for row in sql.all(
        "SELECT * FROM matches WHERE stage IS NOT NULL AND since < ?"
        " AND EXISTS (SELECT 1 FROM seats WHERE match_id = matches.id AND sleep IS NOT NULL)",
        outage.until,
    ):
        old = countdown_from(row)
        stopped_at = max(old.since, outage.since)
        for_each_player = (
            replace(old, sleep=sleep).resumed(stopped_at, outage.until, sleep)
            for sleep in (old.sleep, *_sleeps_that_share_a_deadline(sql, row["id"]))
        )
        new = max(for_each_player, key=lambda each: each.deadline)
        past_a_night = new.deadline - old.deadline > outage.until - outage.since
        set_countdown(sql, row["id"], new, redraw=past_a_night)


def _sleeps_that_share_a_deadline(sql: Sql, number: int) -> Iterator[Sleep]:
    """Players who have DMs throw hands together. Only a replay would tell if they do so now."""
    query = (
        "SELECT sleep FROM seats JOIN posts USING (match_id, seat) WHERE match_id = ? AND playing"
    )
    return map(Sleep.read, sql.column(query, number))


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


def keep_sleep(
    sql: Sql, match: StoredMatch, seat: int, sleep: Sleep, countdown: Countdown
) -> StoredMatch:
    advance(sql, match, countdown)
    statement = "UPDATE seats SET sleep = ? WHERE match_id = ? AND seat = ?"
    sql.change(statement, sleep.stored, match.id, seat)
    return load_match(sql, match.id, match.actions)
