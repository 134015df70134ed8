"""The trophies of seasons and tournaments."""

from bot.core.db.sql import Sql
from bot.features.standings.model import Contest, Trophy


def award(
    sql: Sql, member_id: int, place: int, board: str, contest: Contest, number: int, at: int
) -> None:
    """A repeat changes nothing, and a member whose data is deleted gets none."""
    sql.change(
        "INSERT INTO trophies (member_id, place, board, contest, number, at)"
        " SELECT id, ?2, ?3, ?4, ?5, ?6 FROM members WHERE id = ?1 AND user_id IS NOT NULL"
        " ON CONFLICT DO NOTHING",
        *(member_id, place, board, contest, number, at),
    )


def trophies_of(sql: Sql, member_id: int) -> tuple[Trophy, ...]:
    """The newest first."""
    query = "SELECT * FROM trophies WHERE member_id = ? ORDER BY at DESC, number DESC, place, board"
    return tuple(
        Trophy(row["place"], row["board"], Contest(row["contest"]), row["number"], row["at"])
        for row in sql.all(query, member_id)
    )
