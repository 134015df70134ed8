"""Keeping each member's lines on the leaderboards, inside the caller's transaction."""

from collections.abc import Iterable, Mapping
from dataclasses import fields

from bot.core.db.sql import Row, Sql, marks
from bot.features.standings.model import (
    SEASON_WEALTH,
    THIS_SEASON,
    WEALTH,
    Leaderboard,
    Played,
    PlayerStats,
    Result,
    stats_after,
)
from bot.features.standings.store.seasons import IN_THIS_SEASON

COUNTS = "result IN ('won', 'shared', 'lost') AND typeof(seats.crowns) = 'integer'"
"""Of a seat. A damaged one is passed over, so that the file still opens and can be audited."""

_COLUMNS = [field.name for field in fields(PlayerStats)]
_SAVED = [*_COLUMNS, "sort_key"]
# A member whose data is deleted gets no line, though their games still count for the others.
_SAVE = f"""
    INSERT INTO standings (member_id, guild_id, listed, board, week, {", ".join(_SAVED)})
    SELECT id, guild_id, NOT hidden AND (?3 OR NOT idle), ?2, ?3, {marks(_SAVED)}
    FROM members WHERE id = ?1 AND user_id IS NOT NULL
    ON CONFLICT (member_id, board, week)
    DO UPDATE SET {", ".join(f"{column} = excluded.{column}" for column in _SAVED)}
"""
_ENTER_SEASON_WEALTH = f"""
    INSERT OR IGNORE INTO standings (member_id, guild_id, listed, board, week, {", ".join(_SAVED)})
    SELECT id, members.guild_id, NOT hidden, board, {THIS_SEASON}, {", ".join(_SAVED)}
    FROM standings JOIN members ON id = member_id WHERE (member_id, board, week) = (?, ?, ?)
"""


def stats_from(row: Row) -> PlayerStats:
    return PlayerStats(*(row[column] for column in _COLUMNS))


def save(sql: Sql, by_member: Mapping[int, Mapping[Leaderboard, PlayerStats]]) -> None:
    rows = [
        (member_id, *board, *vars(stats).values(), stats.sort_key(board))
        for member_id, by_board in by_member.items()
        for board, stats in by_board.items()
    ]
    sql.executemany(_SAVE, rows)
    in_season = [(who, *WEALTH) for who, boards in by_member.items() if _in_season(boards)]
    sql.executemany(_ENTER_SEASON_WEALTH, in_season)


def with_wealth(
    from_games: Mapping[Leaderboard, PlayerStats], crowns: int
) -> dict[Leaderboard, PlayerStats]:
    """All the lines that a member should have."""
    boards = [WEALTH, SEASON_WEALTH] if _in_season(from_games) else [WEALTH]
    return {**from_games, **dict.fromkeys(boards, PlayerStats(crowns))}


def _in_season(boards: Iterable[Leaderboard]) -> bool:
    return any(board.week == THIS_SEASON for board in boards)


def stored(sql: Sql, member_id: int) -> dict[Leaderboard, PlayerStats]:
    rows = sql.all("SELECT * FROM standings WHERE member_id = ?", member_id)
    return {Leaderboard(row["board"], row["week"]): stats_from(row) for row in rows}


def add(sql: Sql, by_member: Mapping[int, Played]) -> None:
    """One game, as it went for each of its players."""
    boards = next(iter(by_member.values())).boards
    rows = sql.all(
        f"SELECT * FROM standings WHERE member_id IN ({marks(by_member)})"
        f" AND board IN ({marks(boards)}) AND week IN ({marks(boards)})",
        *by_member,
        *(board.name for board in boards),
        *(board.week for board in boards),
    )
    before = {(row["member_id"], row["board"], row["week"]): stats_from(row) for row in rows}
    after = {
        member_id: {b: before.get((member_id, *b), PlayerStats()).after(played, b) for b in boards}
        for member_id, played in by_member.items()
    }
    save(sql, after)


def counted(sql: Sql, member_id: int) -> dict[Leaderboard, PlayerStats]:
    """What a member's rated games add up to."""
    rows = sql.all(
        f"""
        SELECT matches.id, ratings.game, at, result, stake, crowns, before, mu, {IN_THIS_SEASON}
        FROM ratings
            JOIN results ON results.id = result_id JOIN matches ON matches.id = results.match_id
            JOIN seats ON seats.match_id = matches.id AND +seats.member_id = ?1
        WHERE ratings.member_id = ?1 AND {COUNTS} ORDER BY result_id
        """,
        member_id,
    )
    history = (
        Played(number, game, at, Result(result), stake, crowns, before, round(mu), bool(in_season))
        for number, game, at, result, stake, crowns, before, mu, in_season in rows
    )
    return stats_after(history)


def recount(sql: Sql, member_id: int) -> None:
    sql.change(
        "DELETE FROM standings WHERE member_id = ? AND (board, week) != (?, ?)", member_id, *WEALTH
    )
    save(sql, {member_id: counted(sql, member_id)})
