"""Who has lately pinged whom with a challenge."""

from collections.abc import Sequence

from bot.core.calendar import MINUTE
from bot.core.db.sql import Sql, marks
from bot.features.members.model import Member

QUIET_SECONDS = 10 * MINUTE


def may_ping(sql: Sql, by: Member, to: Member, now: int) -> bool:
    """Not if the one has lately pinged the other, in any server. A yes is noted as a ping."""
    sql.change("DELETE FROM invitations WHERE at <= ?", now - QUIET_SECONDS)
    return bool(
        sql.change(
            "INSERT INTO invitations SELECT ?, ?, ? WHERE NOT EXISTS (SELECT 1 FROM invitations"
            f" WHERE by_id IN ({as_members('?')}) AND to_id IN ({as_members('?')}))",
            *(by.id, to.id, now),
            *(by.user_id, to.user_id),
        )
    )


def forget_among(sql: Sql, players: Sequence[Member]) -> None:
    among, users = as_members(marks(players)), [each.user_id for each in players]
    sql.change(
        f"DELETE FROM invitations WHERE by_id IN ({among}) AND to_id IN ({among})", *users, *users
    )


def as_members(users: str) -> str:
    return f"SELECT id FROM members WHERE user_id IN ({users})"
