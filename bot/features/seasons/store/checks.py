"""For the audit: recomputing what each ended season has left, as things stood when it ended.

The queries take the columns of its row in `seasons` by name.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from bot.core.db.sql import Row, Sql
from bot.features.seasons.model import SEASON_DUE, next_end
from bot.features.seasons.settings import SEASON
from bot.features.seasons.store.ending import trophies_due
from bot.features.servers.store import settings_of
from bot.features.standings.model import CROWNS, THIS_SEASON, Leaderboard, PlayerStats
from bot.features.standings.store.seasons import kept_stats

_Season = dict[str, Any]
_Lines = dict[str, dict[int, PlayerStats]]
"""By board and member."""

_SEASONS = """
    SELECT *, lag(after_result, 1, 0) OVER so_far AS from_result, row_number() OVER so_far AS nth
    FROM seasons WINDOW so_far AS (PARTITION BY guild_id ORDER BY number)
"""
# With max(), SQLite takes `mu` from the row that has the maximum: the member's last game.
_RECORDS = """
    SELECT matches.game, seats.member_id, max(results.id), mu,
        sum(result = 'won'), sum(result = 'shared'), sum(result = 'lost')
    FROM results JOIN matches ON matches.id = results.match_id
        JOIN seats ON seats.match_id = matches.id
        LEFT JOIN ratings ON ratings.member_id = seats.member_id AND ratings.game = matches.game
            AND result_id = results.id
    WHERE results.id > :from_result AND results.id <= :after_result
        AND +guild_id = :guild_id AND level IS NULL AND result != 'void'
        AND NOT EXISTS (SELECT 1 FROM acts WHERE match_id = matches.id AND acts.id <= :after_act)
    GROUP BY 1, 2
"""
_REVERSED_SINCE = """
    SELECT 1 FROM acts JOIN results USING (match_id)
    WHERE guild_id = :guild_id AND acts.id > :after_act AND results.id <= :after_result
"""
_BALANCE = """coalesce((
    SELECT balance FROM entries WHERE account_id = accounts.id AND transfer_id <= :after_transfer
    ORDER BY line DESC LIMIT 1
), 0)"""
# What each had to spend, and what they had paid into the escrows that were not yet empty.
_WEALTH = f"""
    SELECT member_id, sum(crowns) FROM (
        SELECT member_id, {_BALANCE} AS crowns FROM accounts
        WHERE guild_id = :guild_id AND kind = 'member'
        UNION ALL
        SELECT payer.member_id, CASE payer.id WHEN source_id THEN amount ELSE -amount END
        FROM accounts JOIN entries AS paid ON paid.account_id = accounts.id
            JOIN transfers ON transfers.id = paid.transfer_id
            JOIN accounts AS payer ON payer.id = source_id + target_id - accounts.id
        WHERE accounts.guild_id = :guild_id AND accounts.kind NOT IN ('member', 'mint')
            AND {_BALANCE} > 0 AND transfers.id <= :after_transfer
    ) GROUP BY member_id
"""
_HIDDEN = """
    SELECT member_id FROM acts WHERE json_extract(changes, '$.hidden') AND id IN (
        SELECT max(id) FROM acts WHERE guild_id = :guild_id AND kind = 'hide' AND id <= :after_act
        GROUP BY member_id
    )
"""
_DELETED = "SELECT id FROM members WHERE guild_id = :guild_id AND user_id IS NULL"
# Crowns left in an escrow, or a member with no transfer whose balance called for one.
_MISSED_BY_RESET = f"""
    SELECT 1 FROM accounts LEFT JOIN members ON members.id = member_id
    WHERE accounts.guild_id = :guild_id AND kind != 'mint' AND NOT EXISTS (
        SELECT 1 FROM transfers WHERE key = 'reset:' || member_id || ':' || :number
    ) AND CASE {_BALANCE} WHEN 0 THEN :reset_to AND user_id IS NOT NULL AND EXISTS (
        SELECT 1 FROM transfers WHERE key = 'start:' || member_id || ':0' AND id <= :after_transfer
    ) WHEN :reset_to THEN kind != 'member' ELSE 1 END
"""
_UNLIKE_THE_LOG = """
    SELECT guild_id FROM acts WHERE kind = 'season' AND NOT EXISTS (
        SELECT 1 FROM seasons WHERE act_id = acts.id AND number = json_extract(changes, '$.number')
            AND reset_to IS json_extract(changes, '$.reset_to')
    )
"""
_STRAY_TROPHIES = """
    SELECT DISTINCT members.guild_id, trophies.number FROM trophies
        JOIN members ON members.id = trophies.member_id
    WHERE contest = 'season' AND NOT EXISTS (
        SELECT 1 FROM kept_standings AS kept JOIN seasons ON seasons.id = season_id
        WHERE (kept.member_id, seasons.number, kept.board, kept.place)
            = (trophies.member_id, trophies.number, trophies.board, trophies.place)
    )
"""


def season_problems(sql: Sql) -> Iterator[str]:
    for guild_id in sql.column(_UNLIKE_THE_LOG):
        yield f"Server {guild_id}: a season did not end as the admin log says."
    for guild_id in _without_timers(sql):
        yield f"Server {guild_id}: its season is to end by itself, and has no timer."
    for guild_id, number in sql.all(_STRAY_TROPHIES):
        yield f"Server {guild_id}, season {number}: a trophy was not won."
    for season in map(dict, sql.all(_SEASONS)):
        try:
            found = list(_problems(sql, season))
        except (ValueError, TypeError, ArithmeticError):
            found = ["what is stored of it cannot be read"]
        yield from (f"Server {season['guild_id']}, season {season['number']}: {x}." for x in found)


def _without_timers(sql: Sql) -> Iterator[int]:
    query = "SELECT id FROM guilds WHERE id NOT IN (SELECT subject FROM timers WHERE kind = ?)"
    for guild_id in sql.column(query, SEASON_DUE):
        if next_end(settings_of(sql, guild_id)[SEASON], 0):
            yield guild_id


def _problems(sql: Sql, season: _Season) -> Iterator[str]:
    if season["number"] != season["nth"]:
        yield "an earlier season is missing"
    if season["reset_to"] is not None and _ask(sql, _MISSED_BY_RESET, season):
        yield "its reset missed some crowns"
    if not all(_has_trophy(sql, season, *each) for each in trophies_due(sql, season["id"])):
        yield "a trophy is missing"
    hidden, deleted = ({row[0] for row in _ask(sql, each, season)} for each in (_HIDDEN, _DELETED))
    kept: defaultdict[str, list[Row]] = defaultdict(list)
    for row in sql.all("SELECT * FROM kept_standings WHERE season_id = ?", season["id"]):
        kept[row["board"]].append(row)
    due = _lines_due(sql, season, kept)
    for board in sorted({*kept, *due}):
        remaining = {who: stats for who, stats in due[board].items() if who not in deleted}
        if {row["member_id"]: kept_stats(row) for row in kept[board]} != remaining:
            yield f"the {board} standings do not follow from the games and the ledger"
        elif not _in_their_places(board, kept[board], hidden, gaps=len(deleted & {*due[board]})):
            yield f"the {board} places are miscounted"


def _lines_due(sql: Sql, season: _Season, kept: dict[str, list[Row]]) -> _Lines:
    """After a reversal of an older game the ratings of the time are gone, so the kept ones pass."""
    rerated = bool(_ask(sql, _REVERSED_SINCE, season))
    scores = {(board, row["member_id"]): row["score"] for board in kept for row in kept[board]}
    wealth = {row[0]: row[1] for row in _ask(sql, _WEALTH, season)}
    due: _Lines = defaultdict(dict)
    for game, member_id, _, mu, *record in _ask(sql, _RECORDS, season):
        score = scores.get((game, member_id), 0) if rerated else round(mu)
        due[game][member_id] = PlayerStats(score, *record)
        due[CROWNS][member_id] = PlayerStats(wealth.get(member_id, 0))
    return due


def _in_their_places(board: str, rows: list[Row], hidden: set[int], gaps: int) -> bool:
    """Each member who has deleted their data may have left a gap."""
    which = Leaderboard(board, THIS_SEASON)
    keys = sorted((row["sort_key"] for row in rows if row["member_id"] not in hidden), reverse=True)
    best_place: dict[int, int] = {}
    for place, key in enumerate(keys, 1):
        best_place.setdefault(key, place)

    def fits(row: Row) -> bool:
        if row["member_id"] in hidden:
            return row["place"] is None
        return 0 <= (row["place"] or 0) - best_place[row["sort_key"]] <= gaps

    return all(fits(row) and row["sort_key"] == kept_stats(row).sort_key(which) for row in rows)


def _has_trophy(sql: Sql, season: _Season, member_id: int, place: int, board: str) -> bool:
    query = (
        "SELECT 1 FROM trophies"
        " WHERE (member_id, contest, number, board, place) = (?, 'season', ?, ?, ?)"
    )
    return bool(sql.first(query, member_id, season["number"], board, place))


def _ask(sql: Sql, query: str, season: _Season) -> list[Row]:
    return sql.execute(query, season).fetchall()
