"""A match from its challenge to its start."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.core.db.sql import Sql
from bot.core.events import emit
from bot.core.scheduler import set_timer
from bot.features.challenges.store.checks import (
    as_things_stand,
    check_fit,
    find_sequel,
    knows_of_preferences,
)
from bot.features.challenges.store.invitations import forget_among, may_ping
from bot.features.crowns.store import ledger
from bot.features.crowns.store.accounts import enrol
from bot.features.languages.store import shared_language
from bot.features.matches.model.countdown import Countdown
from bot.features.matches.model.match import Conflict
from bot.features.matches.model.stored import (
    CHANNEL,
    COUNTDOWN,
    MATCH_CHANGED,
    Entrant,
    Sequel,
    Status,
    StoredMatch,
    Terms,
    Venue,
)
from bot.features.matches.store.reading import load_match
from bot.features.matches.store.writing import advance, countdown_columns
from bot.features.members.model import Member, Person
from bot.features.members.store import note_seen
from bot.features.preferences.store import preferences_of
from bot.games.position import Wager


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
    challenger, now = entrants[0].member, countdown.since
    guild_id = sql.value("SELECT guild_id FROM members WHERE id = ?", challenger.id)
    present = as_things_stand(sql, guild_id, venue)
    check_fit(sql, present, [each.member for each in entrants], hold)
    if entrants[-1].member.is_computer:  # it may start at once, and be posted only for a thread
        venue = present
    entrants = [
        replace(
            each,
            named=True,
            quiet=not each.joined and not may_ping(sql, challenger, each.member, now),
        )
        for each in entrants[1:]
    ]
    columns = {
        "guild_id": guild_id,
        "channel_id": venue.channel_id,
        "threaded": venue.threaded,
        "thread_if_busy": venue.thread_if_busy,
        "parent_id": venue.parent_id,
        "private_thread": venue.private_thread,
        "game": terms.game,
        "rules": terms.rules,
        "options": json.dumps(terms.options),
        "stake": terms.stake,
        "cap": terms.cap,
        "clock": terms.clock,
        "increment": terms.increment,
        "level": terms.level,
        "sequel": follows and follows[0],
        "follows": follows and follows[1],
        "challenger_id": challenger.id,
        "status": Status.OPEN,
        "created_at": now,
        **countdown_columns(countdown),
    }
    number = sql.insert_row("matches", **columns)
    set_timer(sql, COUNTDOWN, number, countdown.wake_at)
    emit(sql, MATCH_CHANGED, number)
    _save_entrants(sql, number, [Entrant(challenger, True, seen_at=now), *entrants])
    sql.change(
        "INSERT INTO posts (match_id, seat, channel_id) VALUES (?, ?, ?)",
        number,
        CHANNEL,
        venue.channel_id,
    )
    return load_match(sql, number)


def regroup(
    sql: Sql,
    /,
    match: StoredMatch,
    entrants: Sequence[Entrant],
    countdown: Countdown | None,
    **columns: object,
) -> StoredMatch:
    """Store who is in the lobby now. The first is its challenger. Raises `CannotJoin`."""
    there = {each.member.id for each in match.entrants if each.joined}
    people = (each.member for each in entrants if each.joined and not each.member.is_computer)
    if newcomers := [member for member in people if member.id not in there]:
        venue = as_things_stand(sql, match.guild_id, match.venue)
        check_fit(sql, venue, newcomers, Wager(match.terms.stake, match.terms.cap).hold)
    advance(sql, match, countdown, challenger_id=entrants[0].member.id, **columns)
    _save_entrants(sql, match.id, entrants)
    return load_match(sql, match.id)


def begin_ready_check(
    sql: Sql, match: StoredMatch, entrants: Sequence[Entrant], by: Member, countdown: Countdown
) -> StoredMatch:
    """Its pings count as those of the member who has set it off."""

    def called(each: Entrant) -> Entrant:
        if not each.joined:
            return each
        if each.member.is_computer or each.member == by == match.challenger:  # who is starting it
            return replace(each, ready=True)
        quiet = each.member != by and not may_ping(sql, by, each.member, countdown.since)
        return replace(each, quiet=quiet)

    return regroup(sql, match, [*map(called, entrants)], countdown, prompt=match.prompt + 1)


def start(
    sql: Sql,
    match: StoredMatch,
    first_game: Mapping[Member, bool],
    thread_id: int | None,
    by_dm: bool,
    now: int,
) -> StoredMatch:
    """Seat the players in the order of `first_game`, store the terms, and hold the crowns."""
    terms = match.terms
    agreed = {"rules": terms.rules, "options": json.dumps(terms.options), "stake": terms.stake}
    begun: dict[str, object] = {"level": terms.level, "thread_id": thread_id, "started_at": now}
    begun["language"] = shared_language(sql, match.guild_id, first_game)
    advance(sql, match, match.countdown, prompt=match.prompt + 1, **agreed, **begun)
    venue = Venue(thread_id or match.venue.channel_id, threaded=False)
    players, hold = list(first_game), Wager(terms.stake, terms.cap).hold
    check_fit(sql, venue, players, hold)
    ledger.hold(sql, match.guild_id, match.id, players, hold, now)
    _save_entrants(sql, match.id, ())
    note_seen(sql, players, now)
    forget_among(sql, players)
    for seat, (member, is_first) in enumerate(first_game.items(), 1):
        sleeps = match.heeds_sleep and not member.is_computer
        sql.insert_row(
            "seats",
            match_id=match.id,
            seat=seat,
            member_id=member.id,
            channel_id=venue.channel_id,
            held=hold,
            first_game=is_first,
            computer=member.is_computer,
            absent=bool(match.tournament),
            time_left=terms.clock,
            sleep=preferences_of(sql, member.user_id).sleep.stored if sleeps else None,
            first_slow_game=sleeps and not knows_of_preferences(sql, member),
        )
        if by_dm and not member.is_computer:
            sql.change("INSERT INTO posts (match_id, seat) VALUES (?, ?)", match.id, seat)
    return load_match(sql, match.id)


def _save_entrants(sql: Sql, number: int, entrants: Sequence[Entrant]) -> None:
    sql.change("DELETE FROM entrants WHERE match_id = ?", number)
    for place, each in enumerate(entrants):
        sql.change(
            "INSERT INTO entrants VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            *(number, place, each.member.id, each.joined, each.quiet),
            *(each.named, each.seen_at, each.ready),
        )
