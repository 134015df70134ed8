"""The podiums that a season's end has yet to post, and where."""

from bot.core.db.sql import Sql
from bot.features.languages.store import shared_language
from bot.features.members.store import MEMBER_COLUMNS, member_from
from bot.features.seasons.model import Podium
from bot.features.standings.model import CROWNS, THIS_SEASON, Leaderboard, Standing
from bot.features.standings.store.seasons import kept_stats

MOST_CHANNELS = 5
"""How many are tried, since Discord counts refused requests against the bot."""

_BUSIEST = """
    SELECT {place} FROM seasons
        JOIN results ON results.id <= after_result AND results.id > coalesce((
            SELECT after_result FROM seasons AS last
            WHERE last.guild_id = seasons.guild_id AND last.number = seasons.number - 1
        ), 0)
        JOIN matches ON matches.id = match_id AND +matches.guild_id = seasons.guild_id
    WHERE seasons.id = ?
        AND NOT EXISTS (SELECT 1 FROM seats WHERE match_id = matches.id AND result = 'void')
    GROUP BY 1 ORDER BY count(*) DESC, max(results.id) DESC LIMIT ?
"""


def podiums_due(sql: Sql, season_id: int) -> list[Podium]:
    """The games' come first. Whoever has been hidden or deleted meanwhile is left out."""
    rows = sql.all(
        "SELECT * FROM podiums_due JOIN seasons ON id = season_id WHERE id = ?"
        " ORDER BY board = ?, board",
        season_id,
        CROWNS,
    )
    winners = {row["board"]: _winners(sql, season_id, row["board"]) for row in rows}
    named = [each.member for best in winners.values() for each in best]
    return [
        Podium(
            season=row["number"],
            ended_at=row["ended_at"],
            board=Leaderboard(row["board"], THIS_SEASON),
            winners=winners[row["board"]],
            reset_to=row["reset_to"],
            language=shared_language(sql, row["guild_id"], named),
        )
        for row in rows
    ]


def note_posted(sql: Sql, season_id: int, board: str) -> None:
    sql.change("DELETE FROM podiums_due WHERE season_id = ? AND board = ?", season_id, board)


def busiest_channels(sql: Sql, season_id: int) -> list[int]:
    """A thread's games count for its channel. Threads come last, since a forum takes no message."""
    channels, threads = (
        sql.column(_BUSIEST.format(place=place), season_id, MOST_CHANNELS)
        for place in ("coalesce(parent_id, channel_id)", "channel_id")
    )
    return list(dict.fromkeys([*channels, *threads]))


def _winners(sql: Sql, season_id: int, board: str) -> tuple[Standing, ...]:
    rows = sql.all(
        f"SELECT kept_standings.*, {MEMBER_COLUMNS} FROM kept_standings"
        " JOIN members ON id = member_id WHERE season_id = ? AND board = ? AND place <= 3"
        " AND NOT hidden ORDER BY place, member_id DESC",
        season_id,
        board,
    )
    return tuple(Standing(row["place"], member_from(row), kept_stats(row)) for row in rows)
