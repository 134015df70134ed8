"""Reading a server's leaderboards and its members' profiles."""

from collections.abc import Iterable, Mapping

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
    Standing,
)
from bot.features.standings.store.stats import stats_from

_LINES = (
    f"SELECT standings.*, {members.MEMBER_COLUMNS} FROM standings JOIN members ON id = member_id"
)
_TOP = Bookmark(2**62, 0)


def leaderboard_page(
    sql: Sql, asker: Person, board: Leaderboard, start: Bookmark | None, length: int
) -> LeaderboardPage:
    listing = _Lines(sql, asker.guild_id, board)
    # A page that has emptied since its button was made gives way to the first.
    rows = start and listing.down_from(start, length + 1)
    rows = rows or listing.down_from(_TOP, length + 1)
    above = listing.up_from(_bookmark(rows[0]), length) if start and rows else []
    member = members.find(sql, asker)
    lines, own = rows[:length], listing.line_of(member)
    tops = [row["sort_key"] - less for row in (*lines[:1], *own) for less in (0, 1)]
    ahead = listing.above_each([*tops, -_TOP.sort_key])
    return LeaderboardPage(
        board=board,
        lines=_placed(lines, ahead),
        own=next(iter(_placed(own, ahead)), None),
        asker_is_hidden=bool(
            member and sql.value("SELECT hidden FROM members WHERE id = ?", member.id)
        ),
        size=ahead[-_TOP.sort_key],
        previous=_bookmark(above[-1]) if above else None,
        next=_bookmark(rows[length]) if len(rows) > length else None,
    )


def start_near(sql: Sql, asker: Person, board: Leaderboard, above: int) -> Bookmark | None:
    """The start of a page that has so many lines above the asker's."""
    listing = _Lines(sql, asker.guild_id, board)
    if not (own := listing.line_of(members.find(sql, asker))):
        return None
    return _bookmark([*own, *listing.up_from(_bookmark(own[0]), above)][-1])


def likeliest_board(sql: Sql, asker: Person) -> str:
    """The game that the asker last finished; failing that, any with standings, or crowns."""
    member = members.find(sql, asker)
    own = sql.value(
        "SELECT board FROM standings WHERE member_id = ?1 AND board != ?2 AND week = 0 ORDER BY"
        " (SELECT max(result_id) FROM ratings WHERE member_id = ?1 AND game = board) DESC",
        member and member.id,
        CROWNS,
    )
    # Each side is sought, since != would step through every total of crowns.
    side = "SELECT board FROM standings WHERE guild_id = ?1 AND listed AND week = 0 AND board {} ?2"
    anyones = own or sql.value(
        f"{side.format('<')} UNION ALL {side.format('>')} LIMIT 1", asker.guild_id, CROWNS
    )
    return str(anyones or CROWNS)


def load_profile(sql: Sql, person: Person, asker: Person, now: int) -> Profile:
    member, viewer = members.find(sql, person), members.find(sql, asker)
    rows = sql.all("SELECT * FROM standings WHERE member_id = ? AND week = 0", member and member.id)
    places = {
        row["board"]: 1
        + _Lines(sql, person.guild_id, Leaderboard(row["board"])).above(row["sort_key"])
        for row in rows
        if row["listed"]
    }
    return Profile(
        balance=balance_of(sql, person, now),
        stats={row["board"]: stats_from(row) for row in rows if row["board"] != CROWNS},
        places=places,
        against=_against(sql, viewer, member) if member and viewer else {},
        against_levels=_against_levels(sql, member) if member else {},
    )


class _Lines:
    """One board's listed lines, by falling sort key."""

    def __init__(self, sql: Sql, guild_id: int, board: Leaderboard) -> None:
        self._sql = sql
        self._board = (guild_id, *board)

    def down_from(self, start: Bookmark, count: int) -> list[Row]:
        """With the line at `start`."""
        return self._lines("<=", "DESC", start, count)

    def up_from(self, start: Bookmark, count: int) -> list[Row]:
        return self._lines(">", "ASC", start, count)

    def line_of(self, member: Member | None) -> list[Row]:
        return self._sql.all(
            f"{_LINES} WHERE member_id = ? AND board = ? AND week = ? AND listed",
            member and member.id,
            *self._board[1:],
        )

    def above(self, key: int) -> int:
        return (self.above_each([key]))[key]

    def above_each(self, keys: Iterable[int]) -> dict[int, int]:
        """How many are above each. No line is counted twice, so a page takes one pass."""
        counts: dict[int, int] = {}
        ceiling = _TOP.sort_key
        for key in sorted(set(keys), reverse=True):
            counts[key] = counts.get(ceiling, 0) + self._sql.value(
                "SELECT count(*) FROM standings WHERE guild_id = ? AND board = ? AND week = ?"
                " AND listed AND sort_key > ? AND sort_key <= ?",
                *self._board,
                key,
                ceiling,
            )
            ceiling = key
        return counts

    def _lines(self, side: str, order: str, start: Bookmark, count: int) -> list[Row]:
        return self._sql.all(
            f"{_LINES} WHERE standings.guild_id = ? AND board = ? AND week = ? AND listed"
            f" AND (sort_key, member_id) {side} (?, ?)"
            f" ORDER BY sort_key {order}, member_id {order} LIMIT ?",
            *self._board,
            *start,
            count,
        )


def _placed(rows: list[Row], ahead: Mapping[int, int]) -> tuple[Standing, ...]:
    """`rows` follow one another. `ahead` counts those above the top score, and above one less."""
    if not rows:
        return ()
    top = rows[0]["sort_key"]
    # Some of those who share the top score may be on the page before.
    first, second = 1 + ahead[top], 1 + ahead[top - 1]
    rest = [row["sort_key"] for row in rows if row["sort_key"] != top]
    return tuple(
        Standing(
            first if row["sort_key"] == top else second + rest.index(row["sort_key"]),
            members.member_from(row),
            stats_from(row),
        )
        for row in rows
    )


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
