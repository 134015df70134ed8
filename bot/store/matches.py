"""A match from its challenge to its result. Each operation is one transaction."""

import json
from collections.abc import Sequence

from bot.store import ledger
from bot.store.database import Operations, Sql, reads, writes
from bot.store.errors import Busy, Conflict
from bot.store.loading import load_match
from bot.store.rows import CHANNEL, Member, Progress, Settlement, Status, StoredMatch, Terms


class Matches(Operations):
    @reads
    async def version(self, sql: Sql, number: int) -> int | None:
        version: int | None = await sql.value("SELECT version FROM matches WHERE id = ?", number)
        return version

    @reads
    async def load(self, sql: Sql, number: int) -> StoredMatch:
        return await load_match(sql, number)

    @reads
    async def being_played_by(self, sql: Sql, user_id: int) -> dict[int, int]:
        """The numbers of a user's running games in every server, by channel, oldest first."""
        rows = await sql.all(
            "SELECT channel_id, match_id FROM members JOIN seats ON member_id = members.id"
            " WHERE user_id = ? AND playing ORDER BY match_id",
            user_id,
        )
        return {row["channel_id"]: row["match_id"] for row in rows}

    @writes
    async def offer(
        self,
        sql: Sql,
        channel_id: int,
        terms: Terms,
        challenger: Member,
        invited: Member | None,
        *,
        hold: int,
        now: int,
    ) -> StoredMatch:
        """Store a challenge that could start as things stand. Nothing is held yet."""
        await _check_fit(sql, channel_id, [challenger, invited] if invited else [challenger], hold)
        number = await sql.insert(
            "INSERT INTO matches (guild_id, channel_id, game, rules, options, stake, cap,"
            " challenger_id, invited_id, status, created_at)"
            " VALUES ((SELECT guild_id FROM members WHERE id = ?), ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            challenger.id,
            channel_id,
            terms.game,
            terms.rules,
            json.dumps(terms.options),
            terms.stake,
            terms.cap,
            challenger.id,
            invited and invited.id,
            Status.OPEN,
            now,
        )
        await sql.change(
            "INSERT INTO posts (match_id, seat, channel_id) VALUES (?, ?, ?)",
            number,
            CHANNEL,
            channel_id,
        )
        return await load_match(sql, number)

    @writes
    async def withdraw(self, sql: Sql, match: StoredMatch, status: Status) -> StoredMatch:
        await _advance(sql, match, status, match.prompt + 1)
        return await load_match(sql, match.id)

    @writes
    async def start(
        self,
        sql: Sql,
        match: StoredMatch,
        seated: Sequence[Member],
        *,
        hold: int,
        by_dm: bool,
        now: int,
    ) -> StoredMatch:
        await _advance(sql, match, Status.RUNNING, match.prompt + 1)
        await _check_fit(sql, match.channel_id, seated, hold)
        await sql.change("UPDATE matches SET started_at = ? WHERE id = ?", now, match.id)
        await ledger.hold(sql, match, seated, hold, now)
        for seat, member in enumerate(seated, 1):
            await sql.change(
                "INSERT INTO seats (match_id, seat, member_id, channel_id, held)"
                " VALUES (?, ?, ?, ?, ?)",
                match.id,
                seat,
                member.id,
                match.channel_id,
                hold,
            )
            if by_dm:
                await sql.change("INSERT INTO posts (match_id, seat) VALUES (?, ?)", match.id, seat)
        return await load_match(sql, match.id)

    @writes
    async def save(self, sql: Sql, match: StoredMatch, progress: Progress, now: int) -> StoredMatch:
        """Store new actions, or take back the last; with a game's last, its payment and result."""
        status = Status.OVER if progress.settlement else Status.RUNNING
        await _advance(sql, match, status, progress.prompt)
        stored = len(match.actions)
        if len(progress.actions) < stored:
            await sql.change(
                "DELETE FROM actions WHERE match_id = ? AND number > ?",
                match.id,
                len(progress.actions),
            )
        for number, action in enumerate(progress.actions[stored:], stored + 1):
            await sql.change("INSERT INTO actions VALUES (?, ?, ?)", match.id, number, action)
        now_by_seat = zip(progress.playing, progress.standing_orders, strict=True)
        for seat, (was, (playing, order)) in enumerate(
            zip(match.seats, now_by_seat, strict=True), 1
        ):
            if (was.playing, was.standing_order) != (playing, order):
                await sql.change(
                    "UPDATE seats SET playing = ?, standing_order = ?"
                    " WHERE match_id = ? AND seat = ?",
                    playing,
                    order,
                    match.id,
                    seat,
                )
        if progress.settlement:
            await _settle(sql, match, progress.settlement, now)
        return await load_match(sql, match.id)


async def _advance(sql: Sql, match: StoredMatch, status: Status, prompt: int) -> None:
    if not await sql.change(
        "UPDATE matches SET version = version + 1, status = ?, prompt = ?"
        " WHERE id = ? AND version = ?",
        status,
        prompt,
        match.id,
        match.version,
    ):
        raise Conflict
    # In the same transaction, so that a crash before the posting is noticed at the next start.
    await sql.change("UPDATE posts SET behind = 1 WHERE match_id = ? AND NOT closed", match.id)


async def _check_fit(sql: Sql, channel_id: int, members: Sequence[Member], hold: int) -> None:
    for member in members:
        if await sql.first(
            "SELECT 1 FROM seats WHERE member_id = ? AND channel_id = ? AND playing",
            member.id,
            channel_id,
        ):
            raise Busy(member)
    await ledger.check_cover(sql, members, hold)


async def _settle(sql: Sql, match: StoredMatch, settlement: Settlement, now: int) -> None:
    await ledger.pay_out(sql, match, settlement.crowns, now)
    for seat, (result, crowns) in enumerate(
        zip(settlement.results, settlement.crowns, strict=True), 1
    ):
        await sql.change(
            "UPDATE seats SET result = ?, crowns = ? WHERE match_id = ? AND seat = ?",
            result,
            crowns,
            match.id,
            seat,
        )
    await sql.change(
        "INSERT INTO results (match_id, outcome, at) VALUES (?, ?, ?)",
        match.id,
        json.dumps(settlement.outcome),
        now,
    )
