"""What is asked before a challenge is made, joined or started."""

import sys
from collections.abc import Sequence
from dataclasses import replace

from bot.core.calendar import HOUR
from bot.core.db.sql import Sql
from bot.features.challenges.model import BUSY_CHANNEL, Busy
from bot.features.challenges.store.invitations import as_members
from bot.features.crowns.settings import check_stake
from bot.features.crowns.store import ledger
from bot.features.matches.model.match import Match
from bot.features.matches.model.stored import Sequel, Venue
from bot.features.matches.store.reading import venue_from
from bot.features.members.model import Member
from bot.features.members.store import check_staying
from bot.features.preferences.store import stored_preferences
from bot.features.servers.store import settings_of


def as_things_stand(sql: Sql, guild_id: int, venue: Venue) -> Venue:
    """`threaded` also if the channel is busy now, where that gives a thread."""
    if venue.threaded or not venue.thread_if_busy:
        return venue
    running = sql.value(
        "SELECT count(*) FROM matches WHERE guild_id = ? AND stage IS NOT NULL"
        " AND status = 'running' AND channel_id = ? AND thread_id IS NULL",
        guild_id,
        venue.channel_id,
    )
    return replace(venue, threaded=running >= BUSY_CHANNEL)


def open_to_anyone(sql: Sql, guild_id: int, user_id: int) -> dict[int, Venue]:
    """The challenges that name nobody and that the user could join, the newest first.

    Not those whose challenger is in a quick game.
    """
    rows = sql.all(
        "SELECT * FROM matches WHERE guild_id = ? AND stage IS NOT NULL AND stage = 'fresh'"
        " AND status = 'open' AND NOT EXISTS (SELECT 1 FROM entrants WHERE match_id = matches.id"
        f" AND (named OR member_id IN ({as_members('?')})))"
        " AND NOT EXISTS (SELECT 1 FROM seats JOIN matches AS game ON game.id = match_id"
        " WHERE member_id = matches.challenger_id AND playing AND NOT computer AND game.clock < ?)"
        " ORDER BY id DESC",
        guild_id,
        user_id,
        HOUR,
    )
    return {row["id"]: venue_from(row) for row in rows}


def find_sequel(sql: Sql, follows: tuple[Sequel, int]) -> int | None:
    """The match that already follows a game in that way, unless it came to nothing."""
    number: int | None = sql.value(
        "SELECT id FROM matches WHERE sequel = ? AND follows = ?"
        " AND status IN ('open', 'running', 'over')",
        *follows,
    )
    return number


def check_start(sql: Sql, agreed: Match) -> Venue:
    """Where the game would be, if it could start now. Raises `CannotJoin`."""
    stored = agreed.stored
    # An admin may have changed the limits since the challenge was made.
    check_stake(settings_of(sql, stored.guild_id), stored.terms.stake)
    venue = as_things_stand(sql, stored.guild_id, stored.venue)
    check_fit(sql, venue, [each.member for each in stored.entrants], agreed.wager.hold)
    return venue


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


def knows_of_preferences(sql: Sql, member: Member) -> bool:
    told = f"SELECT 1 FROM seats WHERE member_id IN ({as_members('?')}) AND first_slow_game"
    return bool(stored_preferences(sql, member.user_id) or sql.first(told, member.user_id))
