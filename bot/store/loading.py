"""Reading a whole match."""

import json

from bot.store.database import Sql
from bot.store.members import MEMBER_COLUMNS, member_from
from bot.store.rows import Result, Seat, Status, StoredMatch, Terms


async def load_match(sql: Sql, number: int) -> StoredMatch:
    (match,) = await sql.all(
        "SELECT matches.*, guilds.name AS guild_name, outcome FROM matches"
        " JOIN guilds ON guilds.id = guild_id LEFT JOIN results ON match_id = matches.id"
        " WHERE matches.id = ?",
        number,
    )
    named = await sql.all(
        f"SELECT {MEMBER_COLUMNS} FROM members WHERE id IN (?, ?)",
        match["challenger_id"],
        match["invited_id"],
    )
    members = {row["id"]: member_from(row) for row in named}
    seats = await sql.all(
        f"SELECT seats.*, {MEMBER_COLUMNS} FROM seats JOIN members ON members.id = member_id"
        " WHERE match_id = ? ORDER BY seat",
        number,
    )
    actions = await sql.all("SELECT action FROM actions WHERE match_id = ? ORDER BY number", number)
    return StoredMatch(
        id=number,
        guild_id=match["guild_id"],
        guild_name=match["guild_name"],
        channel_id=match["channel_id"],
        terms=Terms(
            match["game"],
            match["rules"],
            json.loads(match["options"]),
            match["stake"],
            match["cap"],
        ),
        challenger=members[match["challenger_id"]],
        invited=members.get(match["invited_id"]),
        created_at=match["created_at"],
        status=Status(match["status"]),
        version=match["version"],
        prompt=match["prompt"],
        seats=tuple(
            Seat(
                member=member_from(row),
                playing=bool(row["playing"]),
                standing_order=row["standing_order"],
                held=row["held"],
                result=row["result"] and Result(row["result"]),
                crowns=row["crowns"],
            )
            for row in seats
        ),
        actions=tuple(row["action"] for row in actions),
        outcome=match["outcome"] and json.loads(match["outcome"]),
    )
