"""Finding a match, and reading it whole."""

import json
from collections.abc import Iterable
from sys import intern

from bot.core.db.sql import Row, Sql
from bot.features.languages.store import shared_language
from bot.features.matches.model.countdown import Countdown, Stage
from bot.features.matches.model.stored import (
    Entrant,
    Seat,
    Sequel,
    Status,
    StoredMatch,
    TakeBack,
    Terms,
    TournamentRound,
    Venue,
    VoidReason,
)
from bot.features.members.store import MEMBER_COLUMNS, member_from
from bot.features.preferences.model import Sleep
from bot.features.preferences.store import preferences_of
from bot.features.standings.model import Rating, RatingChange, Result
from bot.games.levels import Level


def version_of(sql: Sql, number: int) -> int | None:
    version: int | None = sql.value("SELECT version FROM matches WHERE id = ?", number)
    return version


def count_running(sql: Sql) -> int:
    """It holds in every format, so that `chalkyard status` need not migrate a copy."""
    return int(sql.value("SELECT count(*) FROM matches WHERE status = 'running'"))


def being_played_by(sql: Sql, user_id: int) -> dict[int, int]:
    """The numbers of a user's running games in every server, by channel, oldest first."""
    rows = sql.all(
        "SELECT channel_id, match_id FROM members JOIN seats ON member_id = members.id"
        " WHERE user_id = ? AND playing AND NOT computer ORDER BY match_id",
        user_id,
    )
    return {row["channel_id"]: row["match_id"] for row in rows}


def live_in(sql: Sql, guild_id: int, channel_id: int | None) -> tuple[int, ...]:
    """The live matches of a channel or thread; with `None`, of the whole server."""
    return sql.column(
        "SELECT id FROM matches WHERE guild_id = ? AND stage IS NOT NULL"
        " AND coalesce(?, channel_id) IN (channel_id, thread_id, parent_id)",
        guild_id,
        channel_id,
    )


def load_match(sql: Sql, number: int, actions: tuple[str, ...] | None = None) -> StoredMatch:
    """Whoever has just stored its `actions` can save the reading of them."""
    (match,) = sql.all(
        "SELECT matches.*, guilds.name AS guild_name, outcome, results.id AS result_id,"
        " CASE kind WHEN 'reversal' THEN acts.crowns END AS reversal, why, tournament_id, round,"
        " EXISTS (SELECT 1 FROM pings WHERE pings.match_id = matches.id) AS pinged FROM matches"
        " JOIN guilds ON guilds.id = matches.guild_id"
        " LEFT JOIN results ON results.match_id = matches.id"
        " LEFT JOIN pairings ON pairings.id = pairing_id"
        " LEFT JOIN acts ON acts.match_id = matches.id WHERE matches.id = ?",
        number,
    )
    seats = _with_members(sql, "seats", "seat", number)
    entrants = [] if seats else _with_members(sql, "entrants", "place", number)
    members = {row["member_id"]: member_from(row) for row in (*seats, *entrants)}
    if actions is None:
        query = "SELECT action FROM actions WHERE match_id = ? ORDER BY number"
        actions = tuple(intern(str(each)) for each in sql.column(query, number))
    changes = _rating_changes(sql, match["result_id"]) if match["result_id"] else {}
    return StoredMatch(
        id=number,
        guild_id=match["guild_id"],
        guild_name=match["guild_name"],
        venue=venue_from(match),
        thread_id=match["thread_id"],
        terms=_terms(match),
        follows=match["follows"] and (Sequel(match["sequel"]), match["follows"]),
        challenger=members[match["challenger_id"]],
        entrants=tuple(map(_entrant, entrants)),
        declined_by=members.get(match["declined_by"]),
        kept_open=bool(match["kept_open"]),
        assisted=bool(match["assisted"]),
        created_at=match["created_at"],
        status=Status(match["status"]),
        version=match["version"],
        prompt=match["prompt"],
        turn=match["turn"],
        countdown=countdown_from(match) if match["stage"] else None,
        time_given_by=match["time_given_by"],
        pinged=bool(match["pinged"]),
        seats=tuple(_seat(row, changes.get(row["member_id"])) for row in seats),
        actions=actions,
        outcome=match["outcome"] and json.loads(match["outcome"]),
        void_reason=match["void_reason"] and VoidReason(match["void_reason"]),
        reversal=match["reversal"],
        admins_reason=match["why"] or "",
        tournament=match["round"]
        and TournamentRound(match["tournament_id"], match["round"], match["parent_id"]),
        language=match["language"] or shared_language(sql, match["guild_id"], members.values()),
        is_rewound=match["rewound_to"] == match["prompt"],
    )


def venue_from(row: Row) -> Venue:
    threaded, private = bool(row["threaded"]), bool(row["private_thread"])
    return Venue(
        row["channel_id"], threaded, row["parent_id"], private, bool(row["thread_if_busy"])
    )


def countdown_from(row: Row) -> Countdown:
    times = row["since"], row["deadline"], row["wake_at"]
    return Countdown(Stage(row["stage"]), *times, Sleep.read(row["sleep"]))


def _entrant(row: Row) -> Entrant:
    flags = {name: bool(row[name]) for name in ("joined", "quiet", "named", "ready")}
    return Entrant(member_from(row), seen_at=row["seen_at"], **flags)


def _with_members(sql: Sql, table: str, order: str, number: int) -> list[Row]:
    return sql.all(
        f"SELECT {table}.*, {MEMBER_COLUMNS} FROM {table} JOIN members ON members.id = member_id"
        f" WHERE match_id = ? ORDER BY {order}",
        number,
    )


def _rating_changes(sql: Sql, result_id: int) -> dict[int, RatingChange]:
    rows = sql.all(
        "SELECT member_id, before, repeat, earlier_day IS day AND earlier_games, mu, sigma, games"
        " FROM ratings JOIN members ON id = member_id WHERE result_id = ?",
        result_id,
    )
    return {
        member_id: RatingChange(before, Rating(*after), repeat, bool(after_deletion))
        for member_id, before, repeat, after_deletion, *after in rows
    }


def _terms(match: Row) -> Terms:
    options = json.loads(match["options"])
    level = match["level"] and Level(match["level"])
    wager, clock = (match["stake"], match["cap"]), match["clock"]
    return Terms(match["game"], match["rules"], options, *wager, clock, level, match["increment"])


def _seat(row: Row, rating: RatingChange | None) -> Seat:
    return Seat(
        member=member_from(row),
        playing=bool(row["playing"]),
        standing_order=row["standing_order"],
        calling_off=bool(row["calling_off"]),
        first_game=bool(row["first_game"]),
        held=row["held"],
        result=row["result"] and Result(row["result"]),
        crowns=row["crowns"],
        rating=rating,
        time_left=row["time_left"],
        sleep=Sleep.read(row["sleep"]),
        take_back=row["take_back"] and TakeBack(row["take_back"]),
        first_slow_game=bool(row["first_slow_game"]),
        absent=bool(row["absent"]),
    )


def asleep(
    sql: Sql, match: StoredMatch, user_ids: Iterable[int | None], now: int
) -> dict[int | None, int]:
    """Those whom the match must not notify now, each with when they wake.

    A running game goes by the hours that it has kept, so that it is never silent while time runs.
    """
    running = match.seats if match.status is Status.RUNNING else ()
    kept = {seat.member.user_id: seat.sleep for seat in running}
    wakes = {
        each: (kept[each] if each in kept else preferences_of(sql, each).sleep).wakes_at(now)
        for each in (user_ids if match.heeds_sleep else ())
    }
    return {user_id: wakes_at for user_id, wakes_at in wakes.items() if wakes_at}
