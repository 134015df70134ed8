"""Members' tries at each day's puzzle."""

from bot.core.db.sql import Row, Sql
from bot.features.members import store as members
from bot.features.members.model import Person
from bot.features.puzzles.model import Ending, PuzzleDay
from bot.features.standings.model import PuzzleStreak
from bot.features.standings.store.streaks import puzzle_streak


def standing(sql: Sql, person: Person, day: int, today: int) -> tuple[PuzzleDay, PuzzleStreak]:
    member = members.find(sql, person)
    query = "SELECT * FROM puzzle_days WHERE member_id = ? AND day = ?"
    row = sql.first(query, member and member.id, day)
    return _day_from(row) if row else PuzzleDay(day), puzzle_streak(sql, member, today)


def note_try(sql: Sql, person: Person, day: int, ending: Ending | None) -> None:
    """With no `ending`, it was wrong. Once a day has ended for a member, nothing changes it."""
    sql.change(
        "INSERT INTO puzzle_days VALUES (?1, ?2, ?3 IS NULL, ?3) ON CONFLICT DO UPDATE"
        " SET wrong = wrong + excluded.wrong, ending = excluded.ending WHERE ending IS NULL",
        *(members.identify(sql, person).id, day, ending),
    )


def days_of(sql: Sql, member_id: int) -> tuple[PuzzleDay, ...]:
    query = "SELECT * FROM puzzle_days WHERE member_id = ? ORDER BY day"
    return tuple(map(_day_from, sql.all(query, member_id)))


def _day_from(row: Row) -> PuzzleDay:
    return PuzzleDay(row["day"], row["wrong"], row["ending"] and Ending(row["ending"]))
