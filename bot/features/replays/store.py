"""Finding games to replay. They are handed over as stored, since playing one through takes time."""

from bot.core.db.sql import Sql
from bot.core.refusals import NotAllowed
from bot.features.matches.model.stored import StoredMatch
from bot.features.matches.store.reading import load_match, version_of


def played_by(sql: Sql, guild_id: int, user_id: int, begun: str, count: int) -> list[StoredMatch]:
    """A member's games whose number begins so: the last to end first, and running ones last."""
    numbers = sql.column(
        "SELECT match_id FROM members JOIN seats ON member_id = members.id"
        " LEFT JOIN results USING (match_id) WHERE members.guild_id = ? AND user_id = ?"
        " AND substr(match_id, 1, length(?3)) = ?3"
        " ORDER BY results.id DESC, match_id DESC LIMIT ?4",
        guild_id,
        user_id,
        begun,
        count,
    )
    return [load_match(sql, number) for number in numbers]


def started_match(sql: Sql, guild_id: int, number: int) -> StoredMatch:
    """A game of that server; with 0, as from a DM, of any."""
    stored = load_match(sql, number) if version_of(sql, number) else None
    if stored is None or guild_id not in (0, stored.guild_id):
        raise NotAllowed("no_such_number", number=number)
    if not stored.started:
        raise NotAllowed("nothing_to_replay", number=number)
    return stored
