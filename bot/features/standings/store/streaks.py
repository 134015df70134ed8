"""Streaks of daily puzzles, which a profile shows."""

from itertools import groupby

from bot.core.db.sql import Sql
from bot.features.members.model import Member
from bot.features.standings.model import PuzzleStreak


def puzzle_streak(sql: Sql, member: Member | None, today: int) -> PuzzleStreak:
    query = "SELECT day FROM puzzle_days WHERE member_id = ? AND ending = 'solved' ORDER BY day"
    days = sql.column(query, member and member.id)
    runs = [len(list(run)) for _, run in groupby(enumerate(days), lambda at: at[1] - at[0])]
    # Today's is still to be solved, so a streak that reached yesterday goes on.
    is_on = bool(days) and days[-1] >= today - 1
    return PuzzleStreak(runs[-1] if is_on else 0, max(runs, default=0), len(days))
