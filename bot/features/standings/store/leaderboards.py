"""Reading a server's leaderboards and its members' profiles."""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from bot.core.calendar import day_of
from bot.core.db.sql import Row, Sql
from bot.features.crowns.store.accounts import balance_of
from bot.features.members import store as members
from bot.features.members.model import Member, Person
from bot.features.standings.model import (
    CROWNS,
    Bookmark,
    Leaderboard,
    LeaderboardPage,
    PlayerStats,
    Profile,
    Season,
    Standing,
)
from bot.features.standings.store.seasons import find_season, kept_stats
from bot.features.standings.store.stats import stats_from
from bot.features.standings.store.streaks import puzzle_streak
from bot.features.standings.store.trophies import trophies_of

_TOP, _BOTTOM = Bookmark(2**62, 0), -(2**62)


class _Which(NamedTuple):
    """Where the listed lines of one leaderboard are."""

    table: str
    condition: str
    values: tuple[object, ...]

    @property
    def query(self) -> str:
        return (
            f"SELECT line.*, {members.MEMBER_COLUMNS} FROM {self.table} AS line"
            f" JOIN members ON id = member_id WHERE {self.condition}"
        )


def _live(guild_id: int, board: Leaderboard) -> _Which:
    condition = "line.guild_id = ? AND board = ? AND week = ? AND listed"
    return _Which("standings", condition, (guild_id, *board))


def _which(guild_id: int, board: Leaderboard, season: Season) -> _Which:
    if season.ended_at is None:
        return _live(guild_id, board)
    condition = (
        "season_id = (SELECT id FROM seasons WHERE guild_id = ? AND number = ?) AND board = ?"
        " AND place AND NOT (SELECT hidden FROM members WHERE id = member_id)"
    )
    return _Which("kept_standings", condition, (guild_id, season.number, board.name))


def leaderboard_page(
    sql: Sql,
    asker: Person,
    board: Leaderboard,
    start: Bookmark | None,
    length: int,
    season_number: int | None = None,
) -> LeaderboardPage:
    """With the number of a season that has ended, the page is of its kept standings."""
    season, member = find_season(sql, asker.guild_id, season_number), members.find(sql, asker)
    which = _which(asker.guild_id, board, season)
    # A page that has emptied since its button was made gives way to the first.
    rows = _lines(sql, which, "<=", start or _TOP, length + 1)
    rows = rows or _lines(sql, which, "<=", _TOP, length + 1)
    above = _lines(sql, which, ">", _bookmark(rows[0]), length) if rows else []
    own = _line_of(sql, which, member)
    ahead = _count_above(sql, which, [_BOTTOM, *(row["sort_key"] for row in (*rows, *own))])

    def placed(row: Row) -> Standing:
        if season.ended_at is not None:  # nobody moves up when another is hidden or deleted
            return Standing(row["place"], members.member_from(row), kept_stats(row))
        return Standing(1 + ahead[row["sort_key"]], members.member_from(row), stats_from(row))

    hidden = member and sql.value("SELECT hidden FROM members WHERE id = ?", member.id)
    return LeaderboardPage(
        board=board,
        lines=tuple(map(placed, rows[:length])),
        own=next(map(placed, own), None),
        asker_is_hidden=bool(hidden),
        size=ahead[_BOTTOM],
        previous=_bookmark(above[-1]) if above else None,
        next=_bookmark(rows[length]) if len(rows) > length else None,
        season=season,
    )


def start_near(
    sql: Sql, asker: Person, board: Leaderboard, above: int, season_number: int | None = None
) -> Bookmark | None:
    """The start of a page that has so many lines above the asker's."""
    which = _which(asker.guild_id, board, find_season(sql, asker.guild_id, season_number))
    if rows := _line_of(sql, which, members.find(sql, asker)):
        rows += _lines(sql, which, ">", _bookmark(rows[0]), above)
    return _bookmark(rows[-1]) if rows else None


def default_leaderboard(sql: Sql, asker: Person) -> str:
    """The game that the asker last finished; failing that, any with standings, or crowns."""
    member = members.find(sql, asker)
    own = sql.value(
        "SELECT board FROM standings WHERE member_id = ?1 AND board != ?2 AND week = 0 ORDER BY"
        " (SELECT max(result_id) FROM ratings WHERE member_id = ?1 AND game = board) DESC",
        member and member.id,
        CROWNS,
    )
    anyones = (
        "SELECT board FROM standings WHERE guild_id = ? AND listed AND NOT week AND board != ?"
    )
    return str(own or sql.value(f"{anyones} LIMIT 1", asker.guild_id, CROWNS) or CROWNS)


def load_profile(sql: Sql, person: Person, asker: Person, now: int) -> Profile:
    member, viewer = members.find(sql, person), members.find(sql, asker)
    rows = sql.all("SELECT * FROM standings WHERE member_id = ? AND week = 0", member and member.id)
    places = {
        name: 1 + _count_above(sql, _live(person.guild_id, Leaderboard(name)), [key])[key]
        for name, key in ((row["board"], row["sort_key"]) for row in rows if row["listed"])
    }
    return Profile(
        balance=balance_of(sql, person, now),
        stats={row["board"]: stats_from(row) for row in rows if row["board"] != CROWNS},
        places=places,
        against=_against(sql, viewer, member) if member and viewer else {},
        against_levels=_against_levels(sql, member) if member else {},
        assisted_wins=_assisted_wins(sql, member) if member else {},
        trophies=trophies_of(sql, member.id) if member else (),
        puzzles=puzzle_streak(sql, member, day_of(now)),
    )


def _lines(sql: Sql, which: _Which, side: str, start: Bookmark, count: int) -> list[Row]:
    """Down from the line at `start` with "<=", or up from the one above it with ">"."""
    order = "ASC" if side == ">" else "DESC"
    return sql.all(
        f"{which.query} AND (sort_key, member_id) {side} (?, ?)"
        f" ORDER BY sort_key {order}, member_id {order} LIMIT ?",
        *(*which.values, *start, count),
    )


def _line_of(sql: Sql, which: _Which, member: Member | None) -> list[Row]:
    return sql.all(f"{which.query} AND member_id = ?", *which.values, member and member.id)


def _count_above(sql: Sql, which: _Which, keys: Iterable[int]) -> dict[int, int]:
    """For each key. No line is counted twice, so a page takes one pass."""
    query = (
        f"SELECT count(*) FROM {which.table} AS line WHERE {which.condition}"
        " AND sort_key > ? AND sort_key <= ?"
    )
    counts = {_TOP.sort_key: 0}
    for ceiling, key in pairwise(sorted({*counts, *keys}, reverse=True)):
        counts[key] = counts[ceiling] + sql.value(query, *which.values, key, ceiling)
    return counts


def _bookmark(row: Row) -> Bookmark:
    return Bookmark(row["sort_key"], row["member_id"])


def _against(sql: Sql, member: Member, other: Member) -> dict[str, PlayerStats]:
    """A game that both lost is no score between them."""
    rows = sql.all(
        """
        SELECT game, sum(theirs.result = 'lost') AS wins, sum(own.result = 'lost') AS losses,
            sum(own.result = 'shared' AND theirs.result = 'shared') AS shared
        FROM ratings JOIN results ON results.id = result_id
            JOIN seats AS own ON own.match_id = results.match_id AND +own.member_id = ?1
            JOIN seats AS theirs ON theirs.match_id = results.match_id AND +theirs.member_id = ?2
        WHERE ratings.member_id = ?1 AND ?1 != ?2
            AND (own.result != 'lost' OR theirs.result != 'lost')
        GROUP BY game
        """,
        member.id,
        other.id,
    )
    return {
        r["game"]: PlayerStats(wins=r["wins"], shared=r["shared"], losses=r["losses"]) for r in rows
    }


def _against_levels(sql: Sql, member: Member) -> dict[tuple[str, str], PlayerStats]:
    rows = sql.all(
        """
        SELECT game, level, sum(result = 'won'), sum(result = 'shared'), sum(result = 'lost')
        FROM seats JOIN matches ON matches.id = match_id
        WHERE member_id = ? AND level IS NOT NULL AND result != 'void'
            AND NOT EXISTS (SELECT 1 FROM acts WHERE match_id = matches.id)
        GROUP BY game, level
        """,
        member.id,
    )
    return {
        (game, level): PlayerStats(wins=wins, shared=shared, losses=losses)
        for game, level, wins, shared, losses in rows
    }


def _assisted_wins(sql: Sql, member: Member) -> dict[tuple[str, str | None], int]:
    rows = sql.all(
        """
        SELECT game, level, count(*) FROM seats JOIN matches ON matches.id = match_id
        WHERE member_id = ? AND result = 'won' AND assisted
            AND NOT EXISTS (SELECT 1 FROM acts WHERE match_id = matches.id)
        GROUP BY game, level
        """,
        member.id,
    )
    return {(game, level): count for game, level, count in rows}
