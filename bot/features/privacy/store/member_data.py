"""All that is stored about a member: reading it, and deleting it."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.core.db.database import Operations, Row, Sql, reads, writes
from bot.core.db.errors import Conflict
from bot.features.admin.model import AdminAction
from bot.features.admin.store import action_from
from bot.features.crowns.model import Balance, Entry, Reason
from bot.features.crowns.store import ledger
from bot.features.crowns.store import statements as crowns
from bot.features.members import store as members
from bot.features.members.model import Member, Person, Ties
from bot.features.privacy.store.reasons import erase_from_reasons
from bot.features.standings.model.leaderboards import Leaderboard, PlayerStats
from bot.features.standings.store import stats as forms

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


@dataclass(frozen=True)
class MemberData:
    member: Member
    seen_at: int
    last_daily: int | None
    leaving: bool
    hidden: bool
    balance: Balance
    statement: tuple[Entry, ...]
    forms: Mapping[Leaderboard, PlayerStats]
    acts: tuple[AdminAction, ...]
    """By them, or about them or their games."""
    matches: tuple[int, ...]
    dm_channels: tuple[int, ...]
    invitations: tuple[tuple[int, int, int], ...]
    """The pings of recent challenges: by which user, to which, and when."""


class Privacy(Operations):
    @reads
    async def dossier(self, sql: Sql, person: Person) -> MemberData | None:
        if not (member := await members.find(sql, person)):
            return None
        (row,) = await sql.all("SELECT * FROM members WHERE id = ?", member.id)
        lines = await crowns.entry_count(sql, member)
        acts = await sql.all(
            f"SELECT * FROM acts WHERE guild_id = ?2 AND ({_ACTS} OR instr(why, ?3)) ORDER BY id",
            member.id,
            person.guild_id,
            str(person.user_id),
        )
        dms = f"SELECT DISTINCT channel_id FROM posts WHERE channel_id AND {_SEATS}"
        return MemberData(
            member=member,
            seen_at=row["seen_at"],
            last_daily=row["last_daily"],
            leaving=bool(row["leaving"]),
            hidden=bool(row["hidden"]),
            balance=await ledger.balance(sql, member),
            statement=(await crowns.entries(sql, member, lines, lines))[::-1],
            forms=await forms.stored(sql, member.id),
            acts=tuple([await action_from(sql, act) for act in acts]),
            matches=await sql.column(f"{_MATCHES} ORDER BY 1", member.id),
            dm_channels=await sql.column(dms, member.id),
            invitations=tuple(map(tuple, await sql.all(_INVITATIONS, member.id))),
        )

    @reads
    async def ties(self, sql: Sql, person: Person) -> Ties | None:
        member = await members.find(sql, person)
        return await _ties(sql, member) if member else None

    @writes
    async def leave(self, sql: Sql, person: Person, digest: str) -> Ties | None:
        """Raises `Conflict` unless their ties have that digest. From now on they only get fewer."""
        if not (member := await members.find(sql, person)):
            return None
        if (ties := await _ties(sql, member)).digest != digest:
            raise Conflict
        await sql.change("UPDATE members SET leaving = 1 WHERE id = ?", member.id)
        return ties

    @writes
    async def leave_everywhere(self, sql: Sql, user_id: int) -> int:
        """Returns in how many servers the user is stored."""
        return await sql.change("UPDATE members SET leaving = 1 WHERE user_id = ?", user_id)

    @writes
    async def stay(self, sql: Sql, person: Person) -> bool:
        return bool(
            await sql.change(
                "UPDATE members SET leaving = 0 WHERE user_id = ? AND guild_id = ?",
                person.user_id,
                person.guild_id,
            )
        )

    async def erase_the_free(self, now: int, asker: Person | None = None) -> int:
        """Delete the data of all who are leaving and have no tie left. Returns how many.

        The `asker` may have a newer name than the stored one.
        """
        if erased := await self._erase_the_free(now, asker):
            await self.database.forget_the_past()
        return erased

    @writes
    async def _erase_the_free(self, sql: Sql, now: int, asker: Person | None) -> int:
        erased = 0
        for row in await sql.all("SELECT * FROM members WHERE leaving"):
            ties = await _ties(sql, members.member_from(row))
            # The last board of their last game needs their name, and their DM.
            unshown = await sql.first(
                "SELECT 1 FROM posts JOIN seats USING (match_id)"
                " WHERE behind AND member_id = ? AND posts.seat IN (0, seats.seat)",
                row["id"],
            )
            if not (ties.games or ties.challenges or unshown):
                await _erase(sql, row, now)
                names = [row["name"], row["username"]]
                if asker and asker.user_id == row["user_id"]:
                    names += [asker.name, asker.username]
                await erase_from_reasons(sql, row["guild_id"], row["user_id"], names)
                erased += 1
        return erased


async def _ties(sql: Sql, member: Member) -> Ties:
    matches = await sql.value(f"SELECT count(*) FROM ({_MATCHES})", member.id)
    return Ties(
        member_id=member.id,
        wealth=(await ledger.balance(sql, member)).total,
        size=(await crowns.entry_count(sql, member), matches),
        games=await sql.column(
            "SELECT match_id FROM seats WHERE member_id = ? AND result IS NULL", member.id
        ),
        challenges=await sql.column(
            "SELECT id FROM entrants JOIN matches ON id = match_id"
            " WHERE member_id = ? AND status = 'open'",
            member.id,
        ),
        leaving=bool(await sql.value("SELECT leaving FROM members WHERE id = ?", member.id)),
    )


async def _erase(sql: Sql, row: Row, now: int) -> None:
    member = members.member_from(row)
    await members.remember(sql, member, row["guild_id"], now)
    await sql.change(
        "UPDATE members SET user_id = NULL, name = '', username = '', seen_at = 0, idle = 1,"
        " last_daily = NULL, leaving = 0 WHERE id = ?",
        member.id,
    )
    if left := (await ledger.balance(sql, member)).spendable:
        await ledger.move(
            sql, ledger.Cause(Reason.FAREWELL, str(member.id)), member, None, left, now
        )
    await sql.change("DELETE FROM standings WHERE member_id = ?", member.id)
    await sql.change("DELETE FROM invitations WHERE ?1 IN (by_id, to_id)", member.id)
    for table in ("posts", "pings"):  # they hold the id of the member's DM channel
        await sql.change(f"DELETE FROM {table} WHERE {_SEATS}", member.id)
    # So that no cached match goes on showing the name.
    await sql.change(
        f"UPDATE matches SET version = version + 1 WHERE id IN ({_MATCHES})", member.id
    )
    await sql.change("REPLACE INTO chores VALUES ('vacuum')")
