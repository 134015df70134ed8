"""The pings that a match has yet to send or to clear away."""

from dataclasses import dataclass, replace

from bot.core.db.sql import Sql
from bot.core.events import emit
from bot.core.scheduler import set_timer
from bot.features.matches.model.stored import MATCH_CHANGED, PingKind

HELD_PING = "held ping"
"""The kind of a timer."""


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
    held_until: int | None
    """All whom it is for are asleep."""


def pings_of(sql: Sql, number: int) -> list[Ping]:
    rows = sql.all("SELECT * FROM pings WHERE match_id = ? ORDER BY id", number)
    return [replace(Ping(**row), kind=PingKind(row["kind"])) for row in rows]


def note_ping(sql: Sql, ping: Ping) -> None:
    columns = "channel_id = :channel_id, message_id = :message_id, digest = :digest"
    sql.execute(f"UPDATE pings SET {columns}, held_until = :held_until WHERE id = :id", vars(ping))
    if ping.held_until:
        set_timer(sql, HELD_PING, ping.id, ping.held_until)


def release_ping(sql: Sql, ping_id: int) -> None:
    """Have its match's pings looked at again, unless it has gone meanwhile."""
    if number := sql.value("SELECT match_id FROM pings WHERE id = ?", ping_id):
        emit(sql, MATCH_CHANGED, number)


def forget_ping(sql: Sql, ping: Ping) -> None:
    sql.change("DELETE FROM pings WHERE id = ?", ping.id)
