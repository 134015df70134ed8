"""Finding a match, reading it whole, and writing its next version."""

import json
from dataclasses import astuple

from bot.core.db.sql import Row, Sql
from bot.core.events import emit
from bot.core.scheduler import set_timer
from bot.features.crowns.store import ledger
from bot.features.matches.model.match import Conflict
from bot.features.matches.model.stored import (
    CHANNEL,
    COUNTDOWN,
    MATCH_CHANGED,
    Countdown,
    Entrant,
    PingKind,
    Progress,
    Seat,
    Sequel,
    Settlement,
    Stage,
    Status,
    StoredMatch,
    Terms,
    Venue,
    VoidReason,
)
from bot.features.members import store as members
from bot.features.members.model import Member
from bot.features.members.store import MEMBER_COLUMNS, member_from
from bot.features.standings.model import Rating, RatingChange, Result
from bot.features.standings.store import ratings
from bot.games.levels import Level


def version_of(sql: Sql, number: int) -> int | None:
    version: int | None = sql.value("SELECT version FROM matches WHERE id = ?", number)
    return version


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
        " CASE kind WHEN 'reversal' THEN acts.crowns END AS reversal, why,"
        " EXISTS (SELECT 1 FROM pings WHERE pings.match_id = matches.id) AS pinged FROM matches"
        " JOIN guilds ON guilds.id = matches.guild_id"
        " LEFT JOIN results ON results.match_id = matches.id"
        " LEFT JOIN acts ON acts.match_id = matches.id WHERE matches.id = ?",
        number,
    )
    seats = _with_members(sql, "seats", "seat", number)
    entrants = [] if seats else _with_members(sql, "entrants", "place", number)
    members = {row["member_id"]: member_from(row) for row in (*seats, *entrants)}
    if actions is None:
        actions = sql.column(
            "SELECT action FROM actions WHERE match_id = ? ORDER BY number", number
        )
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
        entrants=tuple(
            Entrant(member_from(row), bool(row["joined"]), bool(row["quiet"])) for row in entrants
        ),
        declined_by=members.get(match["declined_by"]),
        created_at=match["created_at"],
        status=Status(match["status"]),
        version=match["version"],
        prompt=match["prompt"],
        turn=match["turn"],
        countdown=match["stage"]
        and Countdown(Stage(match["stage"]), match["since"], match["deadline"], match["wake_at"]),
        time_given_by=match["time_given_by"],
        pinged=bool(match["pinged"]),
        seats=tuple(_seat(row, changes.get(row["member_id"])) for row in seats),
        actions=actions,
        outcome=match["outcome"] and json.loads(match["outcome"]),
        void_reason=match["void_reason"] and VoidReason(match["void_reason"]),
        reversal=match["reversal"],
        admins_reason=match["why"] or "",
    )


def venue_from(row: Row) -> Venue:
    threaded, private = bool(row["threaded"]), bool(row["private_thread"])
    return Venue(row["channel_id"], threaded, row["parent_id"], private)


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
    return Terms(
        match["game"], match["rules"], options, match["stake"], match["cap"], match["clock"], level
    )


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
    )


def countdown_columns(countdown: Countdown | None) -> dict[str, object]:
    values = astuple(countdown) if countdown else (None,) * 4
    return dict(zip(("stage", "since", "deadline", "wake_at"), values, strict=True))


def advance(sql: Sql, match: StoredMatch, countdown: Countdown | None, **columns: object) -> None:
    """Every write of a match. Raises `Conflict` unless it is still at the version that was read."""
    columns |= countdown_columns(countdown)
    changes = "".join(f", {column} = ?" for column in columns)
    if not sql.change(
        f"UPDATE matches SET version = version + 1{changes} WHERE id = ? AND version = ?",
        *columns.values(),
        match.id,
        match.version,
    ):
        raise Conflict
    if countdown != match.countdown:
        set_timer(sql, COUNTDOWN, match.id, countdown.wake_at if countdown else None)
    sql.change("UPDATE posts SET behind = 1 WHERE match_id = ? AND NOT closed", match.id)
    emit(sql, MATCH_CHANGED, match.id)


def close_challenge(
    sql: Sql, match: StoredMatch, status: Status, declined_by: Member | None
) -> StoredMatch:
    by = declined_by and declined_by.id
    advance(sql, match, None, status=status, prompt=match.prompt + 1, declined_by=by)
    return load_match(sql, match.id)


def save_progress(sql: Sql, match: StoredMatch, progress: Progress, now: int) -> StoredMatch:
    """Store new actions, or take back the last; with a game's last, its payment and result."""
    advance(
        sql,
        match,
        progress.countdown,
        status=Status.OVER if progress.settlement else Status.RUNNING,
        prompt=progress.prompt,
        turn=progress.turn,
        void_reason=progress.void_reason,
        time_given_by=progress.time_given_by,
    )
    _save_actions(sql, match, progress.actions)
    _save_seats(sql, match, progress)
    _save_pings(sql, match, progress)
    if progress.settlement:
        _settle(sql, match, progress.settlement, now)
    return load_match(sql, match.id, progress.actions)


def _save_actions(sql: Sql, match: StoredMatch, actions: tuple[str, ...]) -> None:
    stored = len(match.actions)
    if len(actions) < stored:
        sql.change("DELETE FROM actions WHERE match_id = ? AND number > ?", match.id, len(actions))
    for number, action in enumerate(actions[stored:], stored + 1):
        sql.change("INSERT INTO actions VALUES (?, ?, ?)", match.id, number, action)


def _save_seats(sql: Sql, match: StoredMatch, progress: Progress) -> None:
    by_seat = zip(progress.playing, progress.standing_orders, progress.calling_off, strict=True)
    changed = [
        (*now, match.id, seat)
        for seat, (was, now) in enumerate(zip(match.seats, by_seat, strict=True), 1)
        if (was.playing, was.standing_order, was.calling_off) != now
    ]
    sql.executemany(
        "UPDATE seats SET playing = ?, standing_order = ?, calling_off = ?"
        " WHERE match_id = ? AND seat = ?",
        changed,
    )


def _save_pings(sql: Sql, match: StoredMatch, progress: Progress) -> None:
    if match.pinged:
        sql.change(
            "UPDATE pings SET spent = 1 WHERE match_id = ? AND kind != 'timed_out'"
            " AND (? OR kind = 'nudge' AND seat NOT IN (SELECT value FROM json_each(?)))",
            match.id,
            progress.turn != match.turn,
            json.dumps(progress.waiting),
        )
    for kind, seat in progress.pings:
        add_ping(sql, match, kind, seat)


def add_ping(sql: Sql, match: StoredMatch, kind: PingKind, seat: int = CHANNEL) -> None:
    sql.change(
        "INSERT OR IGNORE INTO pings (match_id, kind, seat) VALUES (?, ?, ?)", match.id, kind, seat
    )


def _settle(sql: Sql, match: StoredMatch, settlement: Settlement, now: int) -> None:
    shares = [
        (s.member, s.held, won) for s, won in zip(match.seats, settlement.crowns, strict=True)
    ]
    ledger.pay_out(sql, match.id, shares, now)
    by_seat = enumerate(zip(settlement.results, settlement.crowns, strict=True), 1)
    sql.executemany(
        "UPDATE seats SET result = ?, crowns = ? WHERE match_id = ? AND seat = ?",
        [(result, crowns, match.id, seat) for seat, (result, crowns) in by_seat],
    )
    result_id = sql.insert(
        "INSERT INTO results (match_id, outcome, at) VALUES (?, ?, ?)",
        match.id,
        json.dumps(settlement.outcome),
        now,
    )
    players = [seat.member for seat in match.seats]
    members.note_seen(sql, players, now)
    if any(settlement.crowns):
        ledger.note_wealth(sql, [member.id for member in players])
    ratings.rate_newest(sql, result_id)
