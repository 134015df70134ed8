"""The pings that a match has yet to send or to clear away."""

from dataclasses import dataclass

from bot.core.db.sql import Sql
from bot.features.matches.model.stored import PingKind


@dataclass(frozen=True)
class Ping:
    id: int
    kind: PingKind
    seat: int
    channel_id: int | None
    message_id: int | None
    """`None` until it is sent."""
    digest: str | None
    spent: bool
    """Its turn is over, so it is to be cleared away."""


def pings_of(sql: Sql, number: int) -> list[Ping]:
    rows = sql.all("SELECT * FROM pings WHERE match_id = ? ORDER BY id", number)
    return [
        Ping(
            row["id"],
            PingKind(row["kind"]),
            row["seat"],
            row["channel_id"],
            row["message_id"],
            row["digest"],
            bool(row["spent"]),
        )
        for row in rows
    ]


def note_ping(sql: Sql, ping: Ping) -> None:
    sql.change(
        "UPDATE pings SET channel_id = ?, message_id = ?, digest = ? WHERE id = ?",
        ping.channel_id,
        ping.message_id,
        ping.digest,
        ping.id,
    )


def forget_ping(sql: Sql, ping: Ping) -> None:
    sql.change("DELETE FROM pings WHERE id = ?", ping.id)
