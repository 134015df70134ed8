"""The pings that a match has yet to send or to clear away."""

from dataclasses import dataclass, replace

from bot.core.db.sql import Sql
from bot.features.matches.model.stored import PingKind


@dataclass(frozen=True)
class Ping:
    id: int
    match_id: int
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
    return [replace(Ping(**row), kind=PingKind(row["kind"])) for row in rows]


def note_ping(sql: Sql, ping: Ping) -> None:
    columns = "channel_id = :channel_id, message_id = :message_id, digest = :digest"
    sql.execute(f"UPDATE pings SET {columns} WHERE id = :id", vars(ping))


def forget_ping(sql: Sql, ping: Ping) -> None:
    sql.change("DELETE FROM pings WHERE id = ?", ping.id)
