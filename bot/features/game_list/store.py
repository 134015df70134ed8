"""Listing a server's live matches."""

from dataclasses import dataclass

from bot.core.db.sql import Sql
from bot.features.matches.model.stored import Venue
from bot.features.matches.store.reading import venue_from


@dataclass(frozen=True)
class Listing:
    """An open challenge or a running game, without its actions."""

    number: int
    venue: Venue
    own: bool


def live_matches(sql: Sql, guild_id: int, user_id: int) -> list[Listing]:
    """A server's open challenges, then its running games; the newest first."""
    rows = sql.all(
        """
        WITH asker AS (SELECT id FROM members WHERE guild_id = ? AND user_id = ?)
        SELECT id, channel_id, threaded, thread_if_busy, parent_id, private_thread, EXISTS (
            SELECT 1 FROM seats WHERE match_id = matches.id AND member_id IN asker AND playing
            UNION SELECT 1 FROM entrants WHERE match_id = matches.id AND member_id IN asker
        ) AS own FROM matches WHERE guild_id = ? AND stage IS NOT NULL
        ORDER BY status != 'open', id DESC
        """,
        guild_id,
        user_id,
        guild_id,
    )
    return [Listing(row["id"], venue_from(row), bool(row["own"])) for row in rows]
