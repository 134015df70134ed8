"""Returning a server's members to the starting balance, and what that means for older games."""

from bot.core.db.sql import Sql
from bot.features.crowns.model import Reason
from bot.features.crowns.store import ledger
from bot.features.members.store import MEMBER_COLUMNS, member_from

_SEASONS_SINCE = (
    "SELECT number FROM results JOIN matches ON matches.id = match_id JOIN seasons USING (guild_id)"
    " WHERE match_id = ? AND after_result >= results.id"
)


def games_holding_crowns(sql: Sql, guild_id: int) -> tuple[int, ...]:
    return sql.column(
        "SELECT id FROM matches WHERE guild_id = ? AND stage IS NOT NULL"
        " AND EXISTS (SELECT 1 FROM seats WHERE match_id = id AND held) ORDER BY id",
        guild_id,
    )


def reset_crowns(
    sql: Sql, guild_id: int, season: int, action_id: int, starting_balance: int, now: int
) -> None:
    """Whoever has yet to get a starting balance is left with nothing, or they could keep gifts."""
    rows = sql.all(
        f"SELECT {MEMBER_COLUMNS}, welcomed, balance FROM accounts"
        " JOIN members ON members.id = member_id"
        " WHERE accounts.guild_id = ? AND user_id IS NOT NULL",
        guild_id,
    )
    for row in rows:
        if change := (starting_balance if row["welcomed"] else 0) - row["balance"]:
            member = member_from(row)
            giver, receiver = (None, member) if change > 0 else (member, None)
            cause = ledger.Cause(Reason.RESET, f"{member.id}:{season}", action_id=action_id)
            ledger.move(sql, cause, giver, receiver, abs(change), now)


def was_reset_since(sql: Sql, number: int) -> bool:
    """Whether crowns have been reset since that game ended."""
    return bool(sql.first(f"{_SEASONS_SINCE} AND reset_to IS NOT NULL", number))


def ended_season_of(sql: Sql, number: int) -> int | None:
    """The season in which that game ended, unless it is the current one."""
    season: int | None = sql.value(f"{_SEASONS_SINCE} ORDER BY number", number)
    return season
