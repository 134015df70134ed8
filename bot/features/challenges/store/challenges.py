"""A match from its challenge to its start. Each operation is one transaction."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from bot.core.db.database import Operations, Sql, marks, reads, writes
from bot.core.db.errors import Busy, Conflict
from bot.features.challenges.store import invitations
from bot.features.crowns.store import ledger
from bot.features.matches.model.stored import (
    CHANNEL,
    Countdown,
    Entrant,
    Progress,
    Sequel,
    Status,
    StoredMatch,
    Terms,
    Venue,
)
from bot.features.matches.store.loading import load_match
from bot.features.matches.store.saving import advance, countdown_columns, save_progress
from bot.features.members.model import Member, Person
from bot.features.members.store import check_staying, enrol, note_seen


@dataclass(frozen=True)
class Start:
    """How a game begins."""

    terms: Terms
    """As they are now that it is known who plays."""
    seated: Sequence[Member]
    first_game: Sequence[bool]
    thread_id: int | None
    by_dm: bool
    opening: Callable[[StoredMatch], Progress]
    """What happens before anyone's turn, given the match with its seats taken."""


class Challenges(Operations):
    @reads
    async def sequel(self, sql: Sql, follows: tuple[Sequel, int]) -> int | None:
        """The match that already follows a game in that way, unless it came to nothing."""
        return await _sequel(sql, follows)

    @reads
    async def check_fit(self, sql: Sql, venue: Venue, members: Sequence[Member], hold: int) -> None:
        await _check_fit(sql, venue, members, hold)

    @writes
    async def offer(
        self,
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
            opponent = await enrol(sql, named, countdown.since, acting=False)
            entrants = [*entrants, Entrant(opponent, False)]
        if follows and await _sequel(sql, follows):
            raise Conflict
        await _check_fit(sql, venue, [each.member for each in entrants], hold)
        challenger, now = entrants[0].member, countdown.since
        entrants = [
            replace(each, quiet=not await invitations.may_ping(sql, challenger, each.member, now))
            if not each.joined
            else each
            for each in entrants
        ]
        columns = {
            "guild_id": await sql.value("SELECT guild_id FROM members WHERE id = ?", challenger.id),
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
        number = await sql.insert(
            f"INSERT INTO matches ({', '.join(columns)}) VALUES ({marks(columns)})",
            *columns.values(),
        )
        await _save_entrants(sql, number, entrants)
        await sql.change(
            "INSERT INTO posts (match_id, seat, channel_id) VALUES (?, ?, ?)",
            number,
            CHANNEL,
            venue.channel_id,
        )
        return await load_match(sql, number)

    @writes
    async def regroup(
        self, sql: Sql, match: StoredMatch, entrants: Sequence[Entrant], hold: int
    ) -> StoredMatch:
        """Store who is in the lobby now. The first is its challenger. Raises `CannotJoin`."""
        there = {each.member.id for each in match.entrants if each.joined}
        newcomers = [e.member for e in entrants if e.joined and e.member.id not in there]
        if newcomers:
            await _check_fit(sql, match.venue, newcomers, hold)
        await advance(sql, match, challenger_id=entrants[0].member.id)
        await _save_entrants(sql, match.id, entrants)
        return await load_match(sql, match.id)

    @writes
    async def close(
        self, sql: Sql, match: StoredMatch, status: Status, declined_by: Member | None = None
    ) -> StoredMatch:
        await advance(
            sql,
            match,
            status=status,
            prompt=match.prompt + 1,
            declined_by=declined_by and declined_by.id,
            **countdown_columns(None),
        )
        return await load_match(sql, match.id)

    @writes
    async def start(
        self, sql: Sql, match: StoredMatch, start: Start, hold: int, now: int
    ) -> StoredMatch:
        await advance(
            sql,
            match,
            prompt=match.prompt + 1,
            rules=start.terms.rules,
            options=json.dumps(start.terms.options),
            stake=start.terms.stake,
            level=start.terms.level,
            thread_id=start.thread_id,
            started_at=now,
        )
        venue = Venue(start.thread_id or match.venue.channel_id, threaded=False)
        await _check_fit(sql, venue, start.seated, hold)
        await ledger.hold(sql, match, start.seated, hold, now)
        await _save_entrants(sql, match.id, ())
        await note_seen(sql, start.seated, now)
        await invitations.forget_among(sql, start.seated)
        for seat, (member, first) in enumerate(zip(start.seated, start.first_game, strict=True), 1):
            await sql.change(
                "INSERT INTO seats (match_id, seat, member_id, channel_id, held, first_game,"
                " computer) VALUES (?, ?, ?, ?, ?, ?, ?)",
                match.id,
                seat,
                member.id,
                venue.channel_id,
                hold,
                first,
                member.is_computer,
            )
            if start.by_dm and not member.is_computer:
                await sql.change("INSERT INTO posts (match_id, seat) VALUES (?, ?)", match.id, seat)
        seated = await load_match(sql, match.id)
        await save_progress(sql, seated, start.opening(seated), now)
        return await load_match(sql, match.id)


async def _sequel(sql: Sql, follows: tuple[Sequel, int]) -> int | None:
    number: int | None = await sql.value(
        "SELECT id FROM matches WHERE sequel = ? AND follows = ?"
        " AND status IN ('open', 'running', 'over')",
        *follows,
    )
    return number


async def _save_entrants(sql: Sql, number: int, entrants: Sequence[Entrant]) -> None:
    await sql.change("DELETE FROM entrants WHERE match_id = ?", number)
    for place, each in enumerate(entrants):
        await sql.change(
            "INSERT INTO entrants VALUES (?, ?, ?, ?, ?)",
            *(number, place, each.member.id, each.joined, each.quiet),
        )


async def _check_fit(sql: Sql, venue: Venue, members: Sequence[Member], hold: int) -> None:
    """Raises `CannotJoin`. Nobody can be busy in a thread that is yet to be made."""
    members = [member for member in members if not member.is_computer]
    for member in members:
        await check_staying(sql, member)
    for member in () if venue.threaded else members:
        if await sql.first(
            "SELECT 1 FROM seats WHERE member_id = ? AND channel_id = ?"
            " AND playing AND NOT computer",
            member.id,
            venue.channel_id,
        ):
            raise Busy(member)
    await ledger.check_cover(sql, members, hold)
