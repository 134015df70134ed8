"""A match from its challenge to its start."""

import json
import sys
from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.core.calendar import MINUTE
from bot.core.db.sql import Sql, marks
from bot.core.events import emit
from bot.core.scheduler import set_timer
from bot.features.challenges.model import Busy
from bot.features.crowns.store import ledger
from bot.features.crowns.store.accounts import enrol
from bot.features.matches.model.match import Conflict
from bot.features.matches.model.stored import (
    CHANNEL,
    COUNTDOWN,
    MATCH_CHANGED,
    Countdown,
    Entrant,
    Sequel,
    Status,
    StoredMatch,
    Terms,
    Venue,
)
from bot.features.matches.store import advance, countdown_columns, load_match
from bot.features.members.model import Member, Person
from bot.features.members.store import check_staying, note_seen
from bot.games.position import Wager

QUIET_SECONDS = 10 * MINUTE


def offer(
    sql: Sql,
    venue: Venue,
    terms: Terms,
    entrants: Sequence[Entrant],
    *,
    named: Person | None,
    follows: tuple[Sequel, int] | None,
    hold: int,
    countdown: Countdown,
) -> StoredMatch:
    """Store a challenge that could start as things stand. Nothing is held yet.

    A `named` opponent is enrolled here, so that a refused challenge stores nothing of them.
    """
    if named:
        opponent = enrol(sql, named, countdown.since, acting=False)
        entrants = [*entrants, Entrant(opponent, False)]
    if follows and find_sequel(sql, follows):
        raise Conflict
    check_fit(sql, venue, [each.member for each in entrants], hold)
    challenger, now = entrants[0].member, countdown.since
    entrants = [
        replace(each, quiet=not may_ping(sql, challenger, each.member, now))
        if not each.joined
        else each
        for each in entrants
    ]
    columns = {
        "guild_id": sql.value("SELECT guild_id FROM members WHERE id = ?", challenger.id),
        "channel_id": venue.channel_id,
        "threaded": venue.threaded,
        "parent_id": venue.parent_id,
        "private_thread": venue.private_thread,
        "game": terms.game,
        "rules": terms.rules,
        "options": json.dumps(terms.options),
        "stake": terms.stake,
        "cap": terms.cap,
        "clock": terms.clock,
        "level": terms.level,
        "sequel": follows and follows[0],
        "follows": follows and follows[1],
        "challenger_id": challenger.id,
        "status": Status.OPEN,
        "created_at": now,
        **countdown_columns(countdown),
    }
    number = sql.insert(
        f"INSERT INTO matches ({', '.join(columns)}) VALUES ({marks(columns)})",
        *columns.values(),
    )
    set_timer(sql, COUNTDOWN, number, countdown.wake_at)
    emit(sql, MATCH_CHANGED, number)
    _save_entrants(sql, number, entrants)
    sql.change(
        "INSERT INTO posts (match_id, seat, channel_id) VALUES (?, ?, ?)",
        number,
        CHANNEL,
        venue.channel_id,
    )
    return load_match(sql, number)


def regroup(sql: Sql, match: StoredMatch, entrants: Sequence[Entrant], hold: int) -> StoredMatch:
    """Store who is in the lobby now. The first is its challenger. Raises `CannotJoin`."""
    there = {each.member.id for each in match.entrants if each.joined}
    newcomers = [e.member for e in entrants if e.joined and e.member.id not in there]
    if newcomers:
        check_fit(sql, match.venue, newcomers, hold)
    advance(sql, match, match.countdown, challenger_id=entrants[0].member.id)
    _save_entrants(sql, match.id, entrants)
    return load_match(sql, match.id)


def start(
    sql: Sql,
    match: StoredMatch,
    terms: Terms,
    first_game: Mapping[Member, bool],
    thread_id: int | None,
    by_dm: bool,
    now: int,
) -> StoredMatch:
    """Seat the players, in the order of `first_game`, and hold their crowns."""
    agreed = {"rules": terms.rules, "options": json.dumps(terms.options), "stake": terms.stake}
    begun = {"level": terms.level, "thread_id": thread_id, "started_at": now}
    advance(sql, match, match.countdown, prompt=match.prompt + 1, **agreed, **begun)
    venue = Venue(thread_id or match.venue.channel_id, threaded=False)
    players, hold = list(first_game), Wager(terms.stake, terms.cap).hold
    check_fit(sql, venue, players, hold)
    ledger.hold(sql, match.guild_id, match.id, players, hold, now)
    _save_entrants(sql, match.id, ())
    note_seen(sql, players, now)
    forget_among(sql, players)
    for seat, (member, is_first) in enumerate(first_game.items(), 1):
        sql.change(
            "INSERT INTO seats (match_id, seat, member_id, channel_id, held, first_game,"
            " computer) VALUES (?, ?, ?, ?, ?, ?, ?)",
            *(match.id, seat, member.id, venue.channel_id, hold, is_first, member.is_computer),
        )
        if by_dm and not member.is_computer:
            sql.change("INSERT INTO posts (match_id, seat) VALUES (?, ?)", match.id, seat)
    return load_match(sql, match.id)


def find_sequel(sql: Sql, follows: tuple[Sequel, int]) -> int | None:
    """The match that already follows a game in that way, unless it came to nothing."""
    number: int | None = sql.value(
        "SELECT id FROM matches WHERE sequel = ? AND follows = ?"
        " AND status IN ('open', 'running', 'over')",
        *follows,
    )
    return number


def _save_entrants(sql: Sql, number: int, entrants: Sequence[Entrant]) -> None:
    sql.change("DELETE FROM entrants WHERE match_id = ?", number)
    for place, each in enumerate(entrants):
        sql.change(
            "INSERT INTO entrants VALUES (?, ?, ?, ?, ?)",
            *(number, place, each.member.id, each.joined, each.quiet),
        )


def check_fit(sql: Sql, venue: Venue, members: Sequence[Member], hold: int) -> None:
    """Raises `CannotJoin`. Nobody can be busy in a thread that is yet to be made."""
    members = [member for member in members if not member.is_computer]
    for member in members:
        check_staying(sql, member)
    for member in () if venue.threaded else members:
        if sql.first(
            "SELECT 1 FROM seats WHERE member_id = ? AND channel_id = ?"
            " AND playing AND NOT computer",
            member.id,
            venue.channel_id,
        ):
            raise Busy(member)
    ledger.check_cover(sql, members, hold)


def experience(sql: Sql, member: Member, game: str) -> int:
    """How many games of a kind the member has finished. Void ones count for nothing."""
    if member.is_computer:
        return sys.maxsize
    return int(
        sql.value(
            "SELECT count(*) FROM seats JOIN matches ON matches.id = match_id"
            " WHERE member_id = ? AND game = ? AND result != 'void'",
            member.id,
            game,
        )
    )


def may_ping(sql: Sql, by: Member, to: Member, now: int) -> bool:
    """Not if the one has lately pinged the other, in any server. A yes is noted as a ping."""
    sql.change("DELETE FROM invitations WHERE at <= ?", now - QUIET_SECONDS)
    return bool(
        sql.change(
            "INSERT INTO invitations SELECT ?, ?, ? WHERE NOT EXISTS (SELECT 1 FROM invitations"
            f" WHERE by_id IN ({_as_members('?')}) AND to_id IN ({_as_members('?')}))",
            *(by.id, to.id, now),
            *(by.user_id, to.user_id),
        )
    )


def forget_among(sql: Sql, players: Sequence[Member]) -> None:
    among, users = _as_members(marks(players)), [each.user_id for each in players]
    sql.change(
        f"DELETE FROM invitations WHERE by_id IN ({among}) AND to_id IN ({among})", *users, *users
    )


def _as_members(users: str) -> str:
    return f"SELECT id FROM members WHERE user_id IN ({users})"
