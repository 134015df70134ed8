"""Members: who they are, when they were last about, and their starting balance."""

import hmac
from collections.abc import Sequence
from dataclasses import replace
from string import ascii_uppercase

from bot.core.calendar import day_of
from bot.core.db.database import Operations, Row, Sql, reads, writes
from bot.core.db.errors import Leaving
from bot.features.crowns.model import Balance, Reason
from bot.features.crowns.store import ledger
from bot.features.members.model import Member, Person
from bot.features.servers.store import load_settings, note_server
from bot.features.standings.model.leaderboards import IDLE_AFTER

MEMBER_COLUMNS = "members.id, members.user_id, members.name, members.username, members.bot_id"
_REMEMBERED = "welcomed, last_daily, earlier_day, earlier_games"


def member_from(row: Row) -> Member:
    return Member(row["id"], row["user_id"], row["name"], row["username"], row["bot_id"])


async def load_member(sql: Sql, member_id: int | None) -> Member | None:
    row = member_id and await sql.first("SELECT * FROM members WHERE id = ?", member_id)
    return member_from(row) if row else None


async def find(sql: Sql, person: Person) -> Member | None:
    return await find_user(sql, person.guild_id, person.user_id)


async def find_user(sql: Sql, guild_id: int, user_id: int) -> Member | None:
    row = await _row(sql, guild_id, user_id)
    return member_from(row) if row else None


async def remember(sql: Sql, member: Member, guild_id: int, now: int) -> None:
    """Before a deletion: keep what a return could otherwise claim again, or wipe clean."""
    await sql.change(
        f"INSERT INTO departed (hash, {_REMEMBERED}) SELECT ?1, welcomed, last_daily, ?2,"
        " (earlier_day IS ?2) * earlier_games"
        " + (SELECT count(*) FROM ratings WHERE member_id = ?3 AND day = ?2)"
        " FROM members WHERE id = ?3",
        await _fingerprint(sql, guild_id, member.user_id),
        day_of(now),
        member.id,
    )


async def _fingerprint(sql: Sql, guild_id: int, user_id: int | None) -> bytes:
    key = await sql.value("SELECT key FROM hash_key")
    return hmac.digest(key, f"{guild_id}:{user_id}".encode(), "sha256")


async def identify(sql: Sql, person: Person) -> Member:
    """Store a person, or note their present names. They get no account by this."""
    await note_server(sql, person)
    names = (person.name, person.username)
    if known := await find(sql, person):
        if (known.name, known.username) != names:
            await sql.change(
                "UPDATE members SET name = ?, username = ? WHERE id = ?", *names, known.id
            )
        return Member(known.id, person.user_id, *names)
    member_id = await sql.insert(
        "INSERT INTO members (guild_id, user_id, name, username, idle, welcomed)"
        " VALUES (?, ?, ?, ?, 1, 0)",
        person.guild_id,
        person.user_id,
        *names,
    )
    if before := await _departed(sql, person):
        await sql.change(
            f"UPDATE members SET ({_REMEMBERED}) ="
            f" (SELECT {_REMEMBERED} FROM departed WHERE hash = ?) WHERE id = ?",
            before["hash"],
            member_id,
        )
        await sql.change("DELETE FROM departed WHERE hash = ?", before["hash"])
    return Member(member_id, person.user_id, *names)


async def enrol(sql: Sql, person: Person, now: int, *, acting: bool) -> Member:
    """With an account and, once it is due, the starting balance.

    What others do keeps nobody on the leaderboards, nor lists anyone who deleted their data.
    """
    member = await identify(sql, person)
    ((welcomed, has_account),) = await sql.all(
        "SELECT welcomed, EXISTS (SELECT 1 FROM accounts WHERE member_id = ?1)"
        " FROM members WHERE id = ?1",
        member.id,
    )
    if acting or not (has_account or welcomed):
        await note_seen(sql, [member], now)
    if not has_account:
        await ledger.open_account(sql, person.guild_id, member)
    if not welcomed:
        settings = await load_settings(sql, person.guild_id)
        if not settings.too_new_until(person, now):
            await sql.change("UPDATE members SET welcomed = 1 WHERE id = ?", member.id)
            cause = ledger.Cause(Reason.START, f"{member.id}:0")
            await ledger.move(sql, cause, None, member, settings.starting_balance, now)
    return member


async def check_staying(sql: Sql, member: Member) -> None:
    """Raises `Leaving` for a member whose data is deleted, or about to be."""
    row = await sql.first(
        "SELECT * FROM members WHERE id = ? AND (leaving OR user_id IS NULL)", member.id
    )
    if row:
        raise Leaving(member_from(row))


async def note_seen(sql: Sql, members: Sequence[Member], now: int) -> None:
    rows = [(now, member.id) for member in members if not member.is_computer]
    await sql.change_each("UPDATE members SET seen_at = ?, idle = 0 WHERE id = ?", rows)


async def balance_of(sql: Sql, person: Person, now: int) -> Balance:
    """Looking someone up pays no starting balance, so one that is unpaid does not count."""
    row = await _row(sql, person.guild_id, person.user_id)
    balance = await ledger.balance(sql, member_from(row)) if row else Balance(0, 0)
    if (known := row or await _departed(sql, person)) and known["welcomed"]:
        return balance
    settings = await load_settings(sql, person.guild_id)
    if not settings.starting_balance:
        return balance
    return replace(balance, start_unpaid=True, too_new_until=settings.too_new_until(person, now))


async def last_daily(sql: Sql, person: Person) -> int | None:
    known = await _row(sql, person.guild_id, person.user_id) or await _departed(sql, person)
    return known["last_daily"] if known else None


async def _row(sql: Sql, guild_id: int, user_id: int) -> Row | None:
    return await sql.first(
        "SELECT * FROM members WHERE user_id = ? AND guild_id = ?", user_id, guild_id
    )


async def _departed(sql: Sql, person: Person) -> Row | None:
    hashed = await _fingerprint(sql, person.guild_id, person.user_id)
    return await sql.first("SELECT * FROM departed WHERE hash = ?", hashed)


class Members(Operations):
    @writes
    async def enrol(self, sql: Sql, person: Person, now: int) -> Member:
        return await enrol(sql, person, now, acting=True)

    @writes
    async def drop_in(self, sql: Sql, person: Person, now: int) -> None:
        """Before a look-up: enrol the asker, unless they were deleted, and unlist the idle."""
        if not await _departed(sql, person):
            await enrol(sql, person, now, acting=True)
        await sql.change(
            "UPDATE members SET idle = 1 WHERE guild_id = ? AND NOT idle AND seen_at <= ?"
            " AND NOT EXISTS (SELECT 1 FROM seats WHERE member_id = members.id AND result IS NULL)",
            person.guild_id,
            now - IDLE_AFTER,
        )

    @reads
    async def find(self, sql: Sql, guild_id: int, user_id: int) -> Member | None:
        return await find_user(sql, guild_id, user_id)

    @writes
    async def rename(self, sql: Sql, person: Person) -> None:
        """Only if they are stored."""
        if await find(sql, person):
            await identify(sql, person)

    @writes
    async def computers(self, sql: Sql, guild_id: int, bot_id: int, count: int) -> list[Member]:
        """For so many seats of one game. A server's games share them."""
        found = []
        for letter in ascii_uppercase[:count] if count > 1 else [""]:
            which = guild_id, bot_id, letter
            await sql.change(
                "INSERT OR IGNORE INTO members (guild_id, bot_id, name, username, idle)"
                " VALUES (?, ?, ?, '', 1)",
                *which,
            )
            found += await sql.all(
                "SELECT * FROM members WHERE guild_id = ? AND bot_id = ? AND name = ?", *which
            )
        return [member_from(row) for row in found]

    @reads
    async def experience(self, sql: Sql, member: Member, game: str) -> int:
        """How many games of a kind the member has finished. Void ones count for nothing."""
        return int(
            await sql.value(
                "SELECT count(*) FROM seats JOIN matches ON matches.id = match_id"
                " WHERE member_id = ? AND game = ? AND result != 'void'",
                member.id,
                game,
            )
        )
