"""Members: who they are and what they have."""

from bot.store import ledger
from bot.store.database import Operations, Row, Sql, reads, writes
from bot.store.rows import Balance, Member, Person

MEMBER_COLUMNS = "members.id, members.user_id, members.name, members.username"


def member_from(row: Row) -> Member:
    return Member(row["id"], row["user_id"], row["name"], row["username"])


async def _find(sql: Sql, person: Person) -> int | None:
    found: int | None = await sql.value(
        "SELECT id FROM members WHERE user_id = ? AND guild_id = ?", person.user_id, person.guild_id
    )
    return found


class Members(Operations):
    @writes
    async def enrol(self, sql: Sql, person: Person, starting_balance: int, now: int) -> Member:
        """Note a person's present names. A newcomer gets an account and the starting balance."""
        await sql.change(
            "INSERT INTO guilds (id, name) VALUES (?, ?) ON CONFLICT (id)"
            " DO UPDATE SET name = excluded.name WHERE excluded.name != ''",
            person.guild_id,
            person.guild_name,
        )
        names = (person.name, person.username)
        if member_id := await _find(sql, person):
            await sql.change(
                "UPDATE members SET name = ?, username = ? WHERE id = ?", *names, member_id
            )
        else:
            member_id = await sql.insert(
                "INSERT INTO members (guild_id, user_id, name, username) VALUES (?, ?, ?, ?)",
                person.guild_id,
                person.user_id,
                *names,
            )
            await ledger.open_account(sql, person.guild_id, member_id, starting_balance, now)
        return Member(member_id, person.user_id, *names)

    @reads
    async def balance(self, sql: Sql, person: Person) -> Balance | None:
        member_id = await _find(sql, person)
        return None if member_id is None else await ledger.balance(sql, member_id)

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
