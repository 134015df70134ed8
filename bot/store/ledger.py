"""The crown ledger. Crowns move only by transfers, inside the caller's transaction."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.club.crowns import MOST_CROWNS, Balance, Reason
from bot.club.members import Member
from bot.club.standings import WEALTH, Form
from bot.store import forms
from bot.store.database import Sql
from bot.store.errors import Full, Short
from bot.store.rows import StoredMatch

HELD = "(SELECT coalesce(sum(held), 0) FROM seats WHERE member_id = {} AND result IS NULL)"


@dataclass(frozen=True)
class Cause:
    """What a transfer is for."""

    reason: Reason
    key: str
    """Unique among those of its reason, so that nothing can be paid twice."""
    match_id: int | None = None
    act_id: int | None = None


def cause_in(reason: Reason, member: Member, number: int, act_id: int | None = None) -> Cause:
    return Cause(reason, f"{member.id}:{number}", number, act_id)


async def open_account(sql: Sql, guild_id: int, member: Member) -> None:
    await sql.change(
        "INSERT INTO accounts (guild_id, kind) SELECT ?1, 'mint'"
        " WHERE NOT EXISTS (SELECT 1 FROM accounts WHERE guild_id = ?1 AND kind = 'mint')",
        guild_id,
    )
    await sql.change(
        "INSERT INTO accounts (guild_id, kind, member_id) VALUES (?, 'member', ?)",
        guild_id,
        member.id,
    )
    await note_wealth(sql, member)


async def balance(sql: Sql, member: Member) -> Balance:
    row = await sql.first(
        f"SELECT balance, {HELD.format('?1')} FROM accounts WHERE member_id = ?1", member.id
    )
    return Balance(*row) if row else Balance(0, 0)


async def note_wealth(sql: Sql, member: Member) -> None:
    """Held crowns count, or a member would drop down the table for the length of a game."""
    await forms.save(sql, member.id, {WEALTH: Form((await balance(sql, member)).total)})


async def check_cover(sql: Sql, members: Sequence[Member], crowns: int) -> None:
    """Raises `Short` for whoever has the least, if that is too little."""
    spendable = {member: (await balance(sql, member)).spendable for member in members}
    poorest = min(members, key=spendable.__getitem__)
    if spendable[poorest] < crowns:
        raise Short(poorest, spendable[poorest])


async def check_room(sql: Sql, member: Member, crowns: int) -> None:
    room = MOST_CROWNS - (await balance(sql, member)).total
    if crowns > room:
        raise Full(max(room, 0))


async def paid(sql: Sql, cause: Cause) -> int:
    """The crowns that have already moved for this cause."""
    return await sql.value("SELECT amount FROM transfers WHERE key = ?", _key(cause)) or 0


async def move(
    sql: Sql, cause: Cause, giver: Member | None, receiver: Member | None, crowns: int, now: int
) -> None:
    """Between two members, or between a member and the mint, which is `None`."""
    members = [member for member in (giver, receiver) if member]
    mint = await sql.value(
        "SELECT id FROM accounts WHERE kind = 'mint'"
        " AND guild_id = (SELECT guild_id FROM members WHERE id = ?)",
        members[0].id,
    )
    source, target = [await _account(sql, each) if each else mint for each in (giver, receiver)]
    await _transfer(sql, cause, source, target, crowns, now)
    for member in members:
        await note_wealth(sql, member)


async def hold(
    sql: Sql, match: StoredMatch, members: Sequence[Member], crowns: int, now: int
) -> None:
    if not crowns:
        return
    escrow = await sql.insert(
        "INSERT INTO accounts (guild_id, kind, match_id) VALUES (?, 'escrow', ?)",
        match.guild_id,
        match.id,
    )
    for member in members:
        cause = cause_in(Reason.HOLD, member, match.id)
        await _transfer(sql, cause, await _account(sql, member), escrow, crowns, now)


async def pay_out(sql: Sql, match: StoredMatch, winnings: Sequence[int], now: int) -> None:
    """Empty a game's escrow: what each seat did not lose goes back, and the rest to who won it."""
    if not any(seat.held for seat in match.seats):
        return
    escrow = await sql.value("SELECT id FROM accounts WHERE match_id = ?", match.id)
    for seat, won in zip(match.seats, winnings, strict=True):
        account = await _account(sql, seat.member)
        parts = {Reason.REFUND: seat.held + min(won, 0), Reason.WINNINGS: max(won, 0)}
        for reason, crowns in parts.items():
            cause = cause_in(reason, seat.member, match.id)
            await _transfer(sql, cause, escrow, account, crowns, now)


async def _account(sql: Sql, member: Member) -> int:
    return int(await sql.value("SELECT id FROM accounts WHERE member_id = ?", member.id))


def _key(cause: Cause) -> str:
    return f"{cause.reason}:{cause.key}"


async def _transfer(
    sql: Sql, cause: Cause, source: int, target: int, crowns: int, now: int
) -> None:
    if crowns:
        await sql.insert(
            "INSERT INTO transfers"
            " (guild_id, source_id, target_id, amount, key, reason, match_id, act_id, at)"
            " VALUES ((SELECT guild_id FROM accounts WHERE id = ?1), ?1, ?, ?, ?, ?, ?, ?, ?)",
            source,
            target,
            crowns,
            _key(cause),
            cause.reason,
            cause.match_id,
            cause.act_id,
            now,
        )
