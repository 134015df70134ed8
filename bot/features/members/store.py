"""Members: who they are, and when they were last about."""

import hmac
from collections.abc import Sequence
from string import ascii_uppercase

from bot.core.calendar import day_of
from bot.core.db.sql import Row, Sql
from bot.features.members.model import Leaving, Member, Person
from bot.features.servers.store import note_server

MEMBER_COLUMNS = "members.id, members.user_id, members.name, members.username, members.bot_id"
_REMEMBERED = "welcomed, last_daily, earlier_day, earlier_games"


def member_from(row: Row) -> Member:
    return Member(row["id"], row["user_id"], row["name"], row["username"], row["bot_id"])


def load_member(sql: Sql, member_id: int | None) -> Member | None:
    row = member_id and sql.first("SELECT * FROM members WHERE id = ?", member_id)
    return member_from(row) if row else None


def find(sql: Sql, person: Person) -> Member | None:
    return find_user(sql, person.guild_id, person.user_id)


def find_user(sql: Sql, guild_id: int, user_id: int) -> Member | None:
    row = member_row(sql, guild_id, user_id)
    return member_from(row) if row else None


def remember(sql: Sql, member: Member, guild_id: int, now: int) -> None:
    """Before a deletion: keep what a return could otherwise claim again, or wipe clean."""
    sql.change(
        f"INSERT INTO departed (hash, {_REMEMBERED}) SELECT ?1, welcomed, last_daily, ?2,"
        " (earlier_day IS ?2) * earlier_games"
        " + (SELECT count(*) FROM ratings WHERE member_id = ?3 AND day = ?2)"
        " FROM members WHERE id = ?3",
        fingerprint(sql, guild_id, member.user_id),
        day_of(now),
        member.id,
    )


def fingerprint(sql: Sql, guild_id: int, user_id: int | None) -> bytes:
    key = sql.value("SELECT key FROM hash_key")
    return hmac.digest(key, f"{guild_id}:{user_id}".encode(), "sha256")


def identify(sql: Sql, person: Person) -> Member:
    """Store a person, or note their present names. They get no account by this."""
    note_server(sql, person.guild_id, person.guild_name, person.server_locale)
    note_locale(sql, person.user_id, person.locale)
    names = (person.name, person.username)
    if known := find(sql, person):
        if (known.name, known.username) != names:
            sql.change("UPDATE members SET name = ?, username = ? WHERE id = ?", *names, known.id)
        return Member(known.id, person.user_id, *names)
    member_id = sql.insert(
        "INSERT INTO members (guild_id, user_id, name, username, locale, idle, welcomed)"
        " VALUES (?, ?, ?, ?, ?, 1, 0)",
        person.guild_id,
        person.user_id,
        *names,
        person.locale,
    )
    if before := departed_row(sql, person):
        sql.change(
            f"UPDATE members SET ({_REMEMBERED}) ="
            f" (SELECT {_REMEMBERED} FROM departed WHERE hash = ?) WHERE id = ?",
            before["hash"],
            member_id,
        )
        sql.change("DELETE FROM departed WHERE hash = ?", before["hash"])
    return Member(member_id, person.user_id, *names)


def note_locale(sql: Sql, user_id: int, locale: str | None) -> None:
    """In every server where they are stored."""
    if locale:
        statement = "UPDATE members SET locale = ?1 WHERE user_id = ?2 AND locale IS NOT ?1"
        sql.change(statement, locale, user_id)


def check_staying(sql: Sql, member: Member) -> None:
    """Raises `Leaving` for a member whose data is deleted, or about to be."""
    row = sql.first(
        "SELECT * FROM members WHERE id = ? AND (leaving OR user_id IS NULL)", member.id
    )
    if row:
        raise Leaving(member_from(row))


def note_seen(sql: Sql, members: Sequence[Member], now: int) -> None:
    rows = [(now, member.id) for member in members if not member.is_computer]
    sql.executemany("UPDATE members SET seen_at = ?, idle = 0 WHERE id = ?", rows)


def member_row(sql: Sql, guild_id: int, user_id: int) -> Row | None:
    return sql.first("SELECT * FROM members WHERE user_id = ? AND guild_id = ?", user_id, guild_id)


def departed_row(sql: Sql, person: Person) -> Row | None:
    hashed = fingerprint(sql, person.guild_id, person.user_id)
    return sql.first("SELECT * FROM departed WHERE hash = ?", hashed)


def rename(sql: Sql, person: Person) -> None:
    """Only if they are stored."""
    if find(sql, person):
        identify(sql, person)


def computers(sql: Sql, guild_id: int, bot_id: int, count: int) -> list[Member]:
    """For so many seats of one game. A server's games share them."""
    found = []
    for letter in ascii_uppercase[:count] if count > 1 else [""]:
        which = guild_id, bot_id, letter
        sql.change(
            "INSERT OR IGNORE INTO members (guild_id, bot_id, name, username, idle)"
            " VALUES (?, ?, ?, '', 1)",
            *which,
        )
        found += sql.all(
            "SELECT * FROM members WHERE guild_id = ? AND bot_id = ? AND name = ?", *which
        )
    return [member_from(row) for row in found]
