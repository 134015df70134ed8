"""Rating games in the order that they were settled, in the transaction that settles each.

A player's row follows from the result and their rows before it, so one routine serves settlement,
the audit and rebuilding. A reversal deletes the game's rows and queues its players' next games,
each of which queues the next in turn. Meanwhile the audit skips that server's ratings.
"""

import json
import logging
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from bot.core.calendar import DAY, day_of
from bot.core.db.sql import Row, Sql
from bot.core.events import emit
from bot.features.crowns.store import ledger
from bot.features.members.model import Member
from bot.features.standings.model import Contender, Played, Rating, RatingChange, Result, rate
from bot.features.standings.store import stats
from bot.features.standings.store.seasons import IN_THIS_SEASON

log = logging.getLogger(__name__)

BATCH = 20
RATINGS_STALE = "stale ratings"
"""An event: a reversal has left games to be rated again."""

# Each seat of a game that counts, with its member's last rating and that day's meetings before it.
_CONTENDERS = f"""
    SELECT seats.member_id, result, crowns, matches.id AS number, matches.game, stake, at,
        last.mu, last.sigma, last.games, (
            SELECT json_group_array(other.member_id) FROM ratings AS own INDEXED BY ratings_by_day
                JOIN ratings AS other ON other.result_id = own.result_id
            WHERE own.member_id = seats.member_id AND own.game = matches.game
                AND own.day = at / {DAY} AND own.result_id < ?1
        ) AS met, (
            SELECT (earlier_day IS at / {DAY}) * earlier_games
            FROM members WHERE id = seats.member_id
        ) AS earlier, (
            SELECT count(*) FROM seasons WHERE guild_id = matches.guild_id
                AND after_result >= last.result_id AND after_result < ?1
        ) AS seasons_since, {IN_THIS_SEASON} AS in_this_season
    FROM results JOIN matches ON matches.id = results.match_id
        JOIN seats ON seats.match_id = matches.id
        LEFT JOIN ratings AS last ON last.member_id = seats.member_id AND last.game = matches.game
            AND last.result_id = (
                SELECT max(result_id) FROM ratings
                WHERE member_id = seats.member_id AND game = matches.game AND result_id < ?1
            )
    WHERE results.id = ?1 AND level IS NULL AND {stats.COUNTS}
        AND NOT EXISTS (SELECT 1 FROM acts WHERE match_id = matches.id)
    ORDER BY seat
"""


@dataclass(frozen=True)
class Rated:
    member_id: int
    change: RatingChange
    played: Played


def due(sql: Sql, result_id: int) -> list[Rated]:
    """By seat, what a result does to the ratings stored before it. Empty if it does not count."""
    rows = sql.all(_CONTENDERS, result_id)
    changes = rate([_contender(row) for row in rows])
    return [
        Rated(row["member_id"], change, _played(row, change))
        for row, change in zip(rows, changes, strict=True)
    ]


def rate_newest(sql: Sql, result_id: int) -> None:
    if rated := _store(sql, result_id):
        stats.add(sql, {each.member_id: each.played for each in rated})


def take_out(sql: Sql, number: int, game: str, players: Iterable[Member]) -> None:
    """Unrate a reversed game. `rerate_some` deals with the later ones that it had a bearing on."""
    result_id = sql.value("SELECT id FROM results WHERE match_id = ?", number)
    sql.change("DELETE FROM ratings WHERE result_id = ?", result_id)
    for member in players:
        _pass_on(sql, member.id, game, result_id)
    emit(sql, RATINGS_STALE)


def rerate_some(sql: Sql) -> bool:
    """A few games at a time, since every server waits for the transaction."""
    for _ in range(BATCH):
        if not (result_id := sql.value("SELECT min(result_id) FROM stale")):
            return False
        sql.change("DELETE FROM stale WHERE result_id = ?", result_id)
        for each in _store(sql, result_id):
            _pass_on(sql, each.member_id, each.played.game, result_id)
    return True


def _pass_on(sql: Sql, member_id: int, game: str, result_id: int) -> None:
    """To the member's next game or, after their last, to their standings."""
    if not sql.change(
        "REPLACE INTO stale SELECT result_id FROM ratings"
        " WHERE member_id = ? AND game = ? AND result_id > ? ORDER BY result_id LIMIT 1",
        member_id,
        game,
        result_id,
    ):
        stats.recount(sql, member_id)


def rerate_all(sql: Sql) -> None:
    """Every server's ratings and standings, from the stored results and the ledger alone.

    Those kept from earlier seasons stay as they were.
    """
    for table in ("ratings", "stale", "standings"):
        sql.change(f"DELETE FROM {table}")
    ledger.note_wealth(sql, sql.column("SELECT id FROM members"))
    if results := sql.column("SELECT id FROM results ORDER BY id"):
        log.info("rating %d stored games", len(results))
    for result_id in results:
        rate_newest(sql, result_id)


def _store(sql: Sql, result_id: int) -> list[Rated]:
    rated = due(sql, result_id)
    rows = [
        (
            *(each.member_id, each.played.game, result_id, day_of(each.played.at)),
            *(each.change.before, *vars(each.change.after).values(), each.change.repeat),
        )
        for each in rated
    ]
    sql.executemany("REPLACE INTO ratings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)
    return rated


def _contender(row: Row) -> Contender:
    rating = Rating(row["mu"], row["sigma"], row["games"]) if row["games"] else Rating()
    return Contender(
        row["member_id"],
        Result(row["result"]),
        rating.after_seasons(row["seasons_since"]),
        Counter(json.loads(row["met"])),
        row["earlier"],
    )


def _played(row: Row, change: RatingChange) -> Played:
    return Played(
        number=row["number"],
        game=row["game"],
        at=row["at"],
        result=Result(row["result"]),
        stake=row["stake"],
        crowns=row["crowns"],
        before=change.before,
        after=change.after.points,
        in_this_season=bool(row["in_this_season"]),
    )
