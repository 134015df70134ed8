"""All that is stored about a member: reading it, and deleting it.

Only the table `members` knows who someone is, so a deletion blanks that row and keeps the rest.
"""

import re
from collections.abc import Iterable

from bot.core.db.chores import add_chore
from bot.core.db.sql import Row, Sql
from bot.core.refusals import NotAllowed
from bot.features.admin_log.store import action_from
from bot.features.crowns.model import Reason
from bot.features.crowns.store import ledger, statements
from bot.features.members import store as members
from bot.features.members.model import Member, Person
from bot.features.practice.store import practice_of
from bot.features.preferences.store import forget_preferences
from bot.features.privacy.model import Deletion, MemberData
from bot.features.puzzles.store import days_of
from bot.features.standings.store import seasons, stats
from bot.features.standings.store.trophies import trophies_of
from bot.features.tournaments.store.entries import note_deletion, withdraw_the_leaving
from bot.features.tournaments.store.reading import tournaments_of

_MATCHES = (
    "SELECT match_id FROM seats WHERE member_id = ?1"
    " UNION SELECT match_id FROM entrants WHERE member_id = ?1"
)
_SEATS = "(match_id, seat) IN (SELECT match_id, seat FROM seats WHERE member_id = ?)"
_INVITATIONS = (
    "SELECT sender.user_id, receiver.user_id, at FROM invitations"
    " JOIN members AS sender ON sender.id = by_id JOIN members AS receiver ON receiver.id = to_id"
    " WHERE ?1 IN (by_id, to_id)"
)
_ACTS = f"(admin_id = ?1 OR member_id = ?1 OR match_id IN ({_MATCHES}))"
ERASED = "[deleted]"
EVERYWHERE = 0
"""In place of a server's id, for a user's preferences."""
OWN_TABLES = ("standings", "kept_standings", "trophies", "puzzle_days", "practices")
"""Those whose rows go with their member."""


def load_member_data(sql: Sql, person: Person) -> MemberData | None:
    if not (member := members.find(sql, person)):
        return None
    (row,) = sql.all("SELECT * FROM members WHERE id = ?", member.id)
    lines = statements.entry_count(sql, member)
    actions = sql.all(
        f"SELECT * FROM acts WHERE guild_id = ?2 AND ({_ACTS} OR instr(why, ?3)) ORDER BY id",
        member.id,
        person.guild_id,
        str(person.user_id),
    )
    dms = f"SELECT DISTINCT channel_id FROM posts WHERE channel_id AND {_SEATS}"
    return MemberData(
        member=member,
        locale=row["locale"],
        seen_at=row["seen_at"],
        last_daily=row["last_daily"],
        leaving=bool(row["leaving"]),
        hidden=bool(row["hidden"]),
        balance=ledger.balance(sql, member),
        statement=(statements.entries(sql, member, lines, lines))[::-1],
        stats=stats.stored(sql, member.id),
        season=seasons.current_season(sql, person.guild_id),
        kept_lines=seasons.kept_lines_of(sql, member.id),
        trophies=trophies_of(sql, member.id),
        tournaments=tournaments_of(sql, member.id),
        puzzles=days_of(sql, member.id),
        practice=practice_of(sql, member.id),
        admin_actions=tuple(action_from(sql, each) for each in actions),
        matches=sql.column(f"{_MATCHES} ORDER BY 1", member.id),
        dm_channels=sql.column(dms, member.id),
        invitations=tuple(map(tuple, sql.all(_INVITATIONS, member.id))),
    )


def preview_deletion(sql: Sql, person: Person) -> Deletion | None:
    member = members.find(sql, person)
    return deletion_of(sql, member) if member else None


def leave(sql: Sql, person: Person, digest: str) -> Deletion:
    """The `digest` is that of the preview that they confirmed. From now on they start nothing."""
    if not (member := members.find(sql, person)):
        raise NotAllowed("nothing_stored")
    if (deletion := deletion_of(sql, member)).digest != digest:
        raise NotAllowed("data_changed")
    set_leaving(sql, member.id, True)
    return deletion


def set_leaving(sql: Sql, member_id: int, is_leaving: bool) -> None:
    sql.change("UPDATE members SET leaving = ? WHERE id = ?", is_leaving, member_id)


def leave_everywhere(sql: Sql, user_id: int) -> int:
    """Returns in how many servers the user is stored."""
    return sql.change("UPDATE members SET leaving = 1 WHERE user_id = ?", user_id)


def erase_preferences(sql: Sql, user_id: int) -> bool:
    """Of a user of whom nothing else is to be deleted."""
    if erased := forget_preferences(sql, user_id):
        _note_for_restores(sql, EVERYWHERE, user_id)
        add_chore(sql, "vacuum")
    return erased


def _note_for_restores(sql: Sql, guild_id: int, user_id: int) -> None:
    sql.insert_row("deletions", hash=members.fingerprint(sql, guild_id, user_id))


def stay(sql: Sql, person: Person) -> bool:
    return bool(
        sql.change(
            "UPDATE members SET leaving = 0 WHERE user_id = ? AND guild_id = ?",
            person.user_id,
            person.guild_id,
        )
    )


def erase_due(sql: Sql, now: int, asker: Person | None) -> int:
    """Of all who are leaving and wait for nothing. The `asker` may have a newer name."""
    erased = 0
    withdraw_the_leaving(sql, now)
    for row in sql.all("SELECT * FROM members WHERE leaving"):
        deletion = deletion_of(sql, members.member_from(row))
        # The last board of their last game needs their name, and their DM.
        unshown = sql.first(
            "SELECT 1 FROM posts JOIN seats USING (match_id)"
            " WHERE behind AND member_id = ? AND posts.seat IN (0, seats.seat)",
            row["id"],
        )
        if not (deletion.games or deletion.challenges or unshown):
            _note_for_restores(sql, row["guild_id"], row["user_id"])
            erase_preferences(sql, row["user_id"])
            is_asker = asker and asker.user_id == row["user_id"]
            _erase(sql, row, now, [asker.name, asker.username] if asker and is_asker else [])
            erased += 1
    return erased


def erase_now(sql: Sql, member_id: int, now: int) -> None:
    """Once more, in a restored backup. They have no game or challenge left."""
    set_leaving(sql, member_id, True)
    withdraw_the_leaving(sql, now)
    _erase(sql, sql.all("SELECT * FROM members WHERE id = ?", member_id)[0], now, [])


def deletion_of(sql: Sql, member: Member) -> Deletion:
    matches = sql.value(f"SELECT count(*) FROM ({_MATCHES})", member.id)
    return Deletion(
        member_id=member.id,
        wealth=ledger.balance(sql, member).total,
        size=(statements.entry_count(sql, member), matches),
        games=sql.column(
            "SELECT match_id FROM seats WHERE member_id = ? AND result IS NULL", member.id
        ),
        challenges=sql.column(
            "SELECT id FROM entrants JOIN matches ON id = match_id"
            " WHERE member_id = ? AND status = 'open'",
            member.id,
        ),
        leaving=bool(sql.value("SELECT leaving FROM members WHERE id = ?", member.id)),
    )


def _erase(sql: Sql, row: Row, now: int, newer_names: list[str]) -> None:
    member = members.member_from(row)
    members.remember(sql, member, row["guild_id"], now)
    sql.change(
        "UPDATE members SET user_id = NULL, name = '', username = '', seen_at = 0, idle = 1,"
        " last_daily = NULL, locale = NULL, leaving = 0 WHERE id = ?",
        member.id,
    )
    if left := ledger.balance(sql, member).spendable:
        ledger.move(sql, ledger.Cause(Reason.FAREWELL, str(member.id)), member, None, left, now)
    for table in OWN_TABLES:
        sql.change(f"DELETE FROM {table} WHERE member_id = ?", member.id)
    sql.change("DELETE FROM invitations WHERE ?1 IN (by_id, to_id)", member.id)
    for table in ("posts", "pings"):  # they hold the id of the member's DM channel
        sql.change(f"DELETE FROM {table} WHERE {_SEATS}", member.id)
    note_deletion(sql, row["guild_id"], member.id)
    # So that no cached match goes on showing the name.
    sql.change(f"UPDATE matches SET version = version + 1 WHERE id IN ({_MATCHES})", member.id)
    names = [row["name"], row["username"], *newer_names]
    erase_from_reasons(sql, row["guild_id"], row["user_id"], names)
    add_chore(sql, "vacuum")


def erase_from_reasons(sql: Sql, guild_id: int, user_id: int, names: Iterable[str]) -> None:
    """From admins' reasons and tournaments' names.

    Their mention, their id, and each name as a whole word, with or without its emoji.
    """
    spellings = {
        " ".join(spelling.split())
        for name in names
        for spelling in (name, re.sub(r"^[\W_]+|[\W_]+$", "", name))
    }
    # One letter would take every "a" or "1" out of the log.
    words = sorted((each for each in spellings if len(each) > 1), key=len, reverse=True)
    by_id = rf"<@!?{user_id}>|(?<!\d){user_id}(?!\d)"
    by_name = (rf"(?<![^\W_]){re.escape(word)}(?![^\W_])" for word in words)
    # The mark itself is matched too, or a member called "deleted" would nest it.
    found = re.compile("|".join([re.escape(ERASED), by_id, *by_name]), re.IGNORECASE)
    for table, column in (("acts", "why"), ("tournaments", "name")):
        for row_id, text in sql.all(
            f"SELECT id, {column} FROM {table} WHERE guild_id = ?", guild_id
        ):
            if (bare := found.sub(ERASED, text)) != text:
                sql.change(f"UPDATE {table} SET {column} = ? WHERE id = ?", bare, row_id)
