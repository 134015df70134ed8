"""Writing a match's next version, inside the caller's transaction."""

import json
from dataclasses import astuple

from bot.core.db.database import Sql
from bot.core.db.errors import Conflict
from bot.features.crowns.store import ledger
from bot.features.matches.model.stored import (
    CHANNEL,
    Countdown,
    PingKind,
    Progress,
    Settlement,
    Status,
    StoredMatch,
)
from bot.features.members import store as members
from bot.features.standings.store import ratings


def countdown_columns(countdown: Countdown | None) -> dict[str, object]:
    values = astuple(countdown) if countdown else (None,) * 4
    return dict(zip(("stage", "since", "deadline", "wake_at"), values, strict=True))


async def advance(sql: Sql, match: StoredMatch, **columns: object) -> None:
    """Raises `Conflict` unless the match is still at the version that was read."""
    changes = "".join(f", {column} = ?" for column in columns)
    if not await sql.change(
        f"UPDATE matches SET version = version + 1{changes} WHERE id = ? AND version = ?",
        *columns.values(),
        match.id,
        match.version,
    ):
        raise Conflict
    # In the same transaction, so that a crash before the posting is noticed at the next start.
    await sql.change("UPDATE posts SET behind = 1 WHERE match_id = ? AND NOT closed", match.id)


async def save_progress(sql: Sql, match: StoredMatch, progress: Progress, now: int) -> None:
    await advance(
        sql,
        match,
        status=Status.OVER if progress.settlement else Status.RUNNING,
        prompt=progress.prompt,
        turn=progress.turn,
        void_reason=progress.void_reason,
        time_given_by=progress.time_given_by,
        **countdown_columns(progress.countdown),
    )
    await _save_actions(sql, match, progress.actions)
    await _save_seats(sql, match, progress)
    await _save_pings(sql, match, progress)
    if progress.settlement:
        await _settle(sql, match, progress.settlement, now)


async def _save_actions(sql: Sql, match: StoredMatch, actions: tuple[str, ...]) -> None:
    stored = len(match.actions)
    if len(actions) < stored:
        await sql.change(
            "DELETE FROM actions WHERE match_id = ? AND number > ?", match.id, len(actions)
        )
    for number, action in enumerate(actions[stored:], stored + 1):
        await sql.change("INSERT INTO actions VALUES (?, ?, ?)", match.id, number, action)


async def _save_seats(sql: Sql, match: StoredMatch, progress: Progress) -> None:
    by_seat = zip(progress.playing, progress.standing_orders, progress.calling_off, strict=True)
    changed = [
        (*now, match.id, seat)
        for seat, (was, now) in enumerate(zip(match.seats, by_seat, strict=True), 1)
        if (was.playing, was.standing_order, was.calling_off) != now
    ]
    await sql.change_each(
        "UPDATE seats SET playing = ?, standing_order = ?, calling_off = ?"
        " WHERE match_id = ? AND seat = ?",
        changed,
    )


async def _save_pings(sql: Sql, match: StoredMatch, progress: Progress) -> None:
    if match.pinged:
        await sql.change(
            "UPDATE pings SET spent = 1 WHERE match_id = ? AND kind != 'timed_out'"
            " AND (? OR kind = 'nudge' AND seat NOT IN (SELECT value FROM json_each(?)))",
            match.id,
            progress.turn != match.turn,
            json.dumps(progress.waiting),
        )
    for kind, seat in progress.pings:
        await add_ping(sql, match, kind, seat)


async def add_ping(sql: Sql, match: StoredMatch, kind: PingKind, seat: int = CHANNEL) -> None:
    await sql.change(
        "INSERT OR IGNORE INTO pings (match_id, kind, seat) VALUES (?, ?, ?)", match.id, kind, seat
    )


async def _settle(sql: Sql, match: StoredMatch, settlement: Settlement, now: int) -> None:
    await ledger.pay_out(sql, match, settlement.crowns, now)
    by_seat = enumerate(zip(settlement.results, settlement.crowns, strict=True), 1)
    await sql.change_each(
        "UPDATE seats SET result = ?, crowns = ? WHERE match_id = ? AND seat = ?",
        [(result, crowns, match.id, seat) for seat, (result, crowns) in by_seat],
    )
    result_id = await sql.insert(
        "INSERT INTO results (match_id, outcome, at) VALUES (?, ?, ?)",
        match.id,
        json.dumps(settlement.outcome),
        now,
    )
    players = [seat.member for seat in match.seats]
    await members.note_seen(sql, players, now)
    if any(settlement.crowns):
        await ledger.note_wealth(sql, players)
    await ratings.rate_newest(sql, result_id)
