"""A server's leaderboards. Each gives its top rows, and the asker's own wherever it is."""

from bot.store.database import Operations, Sql, reads
from bot.store.members import MEMBER_COLUMNS, member_from
from bot.store.rows import Person, Standing

_WINS = """
    SELECT member_id, sum(result = 'won') AS score, sum(result = 'shared') AS shared,
        sum(result = 'lost') AS losses
    FROM matches JOIN seats ON match_id = matches.id
    WHERE guild_id = ? AND game = ? AND result != 'void' GROUP BY member_id
"""
# Held crowns count, or a member would drop down the table for the length of a game.
_CROWNS = """
    SELECT member_id, 0 AS shared, 0 AS losses, balance + (
        SELECT coalesce(sum(held), 0) FROM seats
        WHERE seats.member_id = accounts.member_id AND result IS NULL
    ) AS score
    FROM accounts WHERE guild_id = ? AND kind = 'member'
"""


class Standings(Operations):
    @reads
    async def by_wins(self, sql: Sql, asker: Person, game: str, top: int) -> list[Standing]:
        return await _ranked(sql, asker, top, _WINS, asker.guild_id, game)

    @reads
    async def by_crowns(self, sql: Sql, asker: Person, top: int) -> list[Standing]:
        return await _ranked(sql, asker, top, _CROWNS, asker.guild_id)


async def _ranked(
    sql: Sql, asker: Person, top: int, scores: str, *values: object
) -> list[Standing]:
    order = "score DESC, shared DESC, losses"
    rows = await sql.all(
        f"""
        SELECT ranked.*, {MEMBER_COLUMNS} FROM (
            SELECT *, rank() OVER (ORDER BY {order}) AS place,
                row_number() OVER (ORDER BY {order}, member_id) AS line
            FROM ({scores})
        ) AS ranked JOIN members ON members.id = member_id
        WHERE line <= ? OR user_id = ? ORDER BY line
        """,
        *values,
        top,
        asker.user_id,
    )
    return [
        Standing(row["place"], member_from(row), row["score"], row["shared"], row["losses"])
        for row in rows
    ]
