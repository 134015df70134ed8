"""Writing a match's next version."""

import json
from dataclasses import fields

from bot.core.db.sql import Sql, assignments
from bot.core.events import emit
from bot.core.scheduler import set_timer
from bot.features.crowns.store import ledger
from bot.features.matches.model.countdown import Countdown
from bot.features.matches.model.match import Conflict
from bot.features.matches.model.stored import (
    CHANNEL,
    COUNTDOWN,
    MATCH_CHANGED,
    SHOWN_DEADLINE,
    WHO_HAS_THROWN,
    PingKind,
    Progress,
    Settlement,
    Status,
    StoredMatch,
)
from bot.features.matches.store.reading import countdown_from, load_match
from bot.features.members import store as members
from bot.features.members.model import Member
from bot.features.standings.store import ratings

NOTICEABLE_SECONDS = 3
"""A board whose deadline is early by less is not redrawn."""
THROWING_SECONDS = 8
"""The other hands mostly come within this, and one edit then shows them all."""
_MARK_BEHIND = "UPDATE posts SET behind = 1 WHERE match_id = ? AND NOT closed"


def countdown_columns(countdown: Countdown | None) -> dict[str, object]:
    if not countdown:
        return dict.fromkeys(field.name for field in fields(Countdown))
    return {**vars(countdown), "sleep": countdown.sleep.stored}


def advance(sql: Sql, match: StoredMatch, countdown: Countdown | None, **columns: object) -> None:
    """Raises `Conflict` unless the match is still at the version that was read."""
    _write_version(sql, match, countdown, **columns)
    mark_changed(sql, match.id)


def _write_version(
    sql: Sql, match: StoredMatch, countdown: Countdown | None, **columns: object
) -> None:
    columns |= countdown_columns(countdown)
    if not sql.change(
        f"UPDATE matches SET version = version + 1, {assignments(columns)}"
        " WHERE id = ? AND version = ?",
        *columns.values(),
        match.id,
        match.version,
    ):
        raise Conflict
    if countdown != match.countdown:
        set_timer(sql, COUNTDOWN, match.id, countdown.wake_at if countdown else None)


def close_challenge(
    sql: Sql, match: StoredMatch, status: Status, declined_by: Member | None
) -> StoredMatch:
    by = declined_by and declined_by.id
    advance(sql, match, None, status=status, prompt=match.prompt + 1, declined_by=by)
    return load_match(sql, match.id)


def save_progress(sql: Sql, match: StoredMatch, progress: Progress, now: int) -> StoredMatch:
    """Store new actions, or take back the last; with a game's last, its payment and result."""
    _write_version(
        sql,
        match,
        progress.countdown,
        status=Status.OVER if progress.settlement else Status.RUNNING,
        prompt=progress.prompt,
        turn=progress.turn,
        void_reason=progress.void_reason,
        time_given_by=progress.time_given_by,
        **({"assisted": True} if progress.assisted else {}),
    )
    _ask_for_redraws(sql, match.id, progress, now)
    _save_actions(sql, match, progress.actions)
    _save_seats(sql, match, progress)
    _save_pings(sql, match, progress)
    if progress.settlement:
        _settle(sql, match, progress.settlement, now)
    return load_match(sql, match.id, progress.actions)


def _ask_for_redraws(sql: Sql, number: int, progress: Progress, now: int) -> None:
    if progress.is_visible and not progress.only_throws:
        mark_changed(sql, number)
        return
    for seat in progress.only_throws:
        sql.change(f"{_MARK_BEHIND} AND seat = ?", number, seat)
        set_timer(sql, WHO_HAS_THROWN, number, now + THROWING_SECONDS)
    emit(sql, MATCH_CHANGED, number)


def _save_actions(sql: Sql, match: StoredMatch, actions: tuple[str, ...]) -> None:
    stored = len(match.actions)
    if len(actions) < stored:
        sql.change("DELETE FROM actions WHERE match_id = ? AND number > ?", match.id, len(actions))
    for number, action in enumerate(actions[stored:], stored + 1):
        sql.change("INSERT INTO actions VALUES (?, ?, ?)", match.id, number, action)


def _save_seats(sql: Sql, match: StoredMatch, progress: Progress) -> None:
    columns = progress.playing, progress.standing_orders, progress.calling_off
    by_seat = zip(*columns, progress.time_left, progress.take_backs, strict=True)
    changed = [
        (*now, match.id, seat)
        for seat, (was, now) in enumerate(zip(match.seats, by_seat, strict=True), 1)
        if (was.playing, was.standing_order, was.calling_off, was.time_left, was.take_back) != now
    ]
    sql.executemany(
        "UPDATE seats SET playing = ?, standing_order = ?, calling_off = ?, time_left = ?,"
        " take_back = ? WHERE match_id = ? AND seat = ?",
        changed,
    )
    for seat in progress.arrived:
        sql.change("UPDATE seats SET absent = 0 WHERE match_id = ? AND seat = ?", match.id, seat)


def _save_pings(sql: Sql, match: StoredMatch, progress: Progress) -> None:
    if match.pinged:
        sql.change(
            "UPDATE pings SET spent = 1 WHERE match_id = ? AND kind != 'timed_out'"
            " AND (? OR kind IN ('nudge', 'reminder')"
            " AND seat NOT IN (SELECT value FROM json_each(?)))",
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
        "UPDATE seats SET result = ?, crowns = ?, sleep = NULL WHERE match_id = ? AND seat = ?",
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


def set_countdown(sql: Sql, number: int, countdown: Countdown, *, redraw: bool) -> None:
    """For time that is given back. Too little is not worth a request to show."""
    columns = countdown_columns(countdown)
    statement = f"UPDATE matches SET version = version + 1, {assignments(columns)} WHERE id = ?"
    sql.change(statement, *columns.values(), number)
    set_timer(sql, COUNTDOWN, number, countdown.wake_at)
    if redraw:
        mark_changed(sql, number)
    else:  # a message that is on its way will be noted as behind this version
        emit(sql, MATCH_CHANGED, number)


def mark_changed(sql: Sql, number: int) -> None:
    """Have all its messages brought up to date, so that no redraw need wait any longer."""
    sql.change(_MARK_BEHIND, number)
    put_off = "DELETE FROM timers WHERE kind IN (?, ?) AND subject = ?"
    sql.change(put_off, WHO_HAS_THROWN, SHOWN_DEADLINE, number)
    emit(sql, MATCH_CHANGED, number)


def give_back_the_wait(sql: Sql, number: int, turn: int, prompt: int, now: int) -> None:
    """From when that prompt was stored until now, when it has been shown."""
    query = "SELECT * FROM matches WHERE (id, turn, prompt) = (?, ?, ?) AND stage != 'late'"
    if row := sql.first(f"{query} AND since < ?", number, turn, prompt, now):
        old = countdown_from(row)
        new = old.resumed(old.since, now, old.sleep)
        set_countdown(sql, number, new, redraw=now - old.since >= NOTICEABLE_SECONDS)


def note_hint(sql: Sql, number: int) -> None:
    """No message shows it, so the version stays."""
    sql.change("UPDATE matches SET assisted = 1 WHERE id = ? AND NOT assisted", number)
