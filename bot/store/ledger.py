"""The crown ledger. Crowns move only by transfers, inside the caller's transaction."""

from collections.abc import Sequence
from enum import StrEnum

from bot.store.database import Sql
from bot.store.errors import Short
from bot.store.rows import Balance, Member, StoredMatch


class Reason(StrEnum):
    START = "start"
    HOLD = "hold"
    REFUND = "refund"
    WINNINGS = "winnings"


async def open_account(sql: Sql, guild_id: int, member_id: int, crowns: int, now: int) -> None:
    await sql.change("INSERT OR IGNORE INTO accounts (guild_id, kind) VALUES (?, 'mint')", guild_id)
    mint = await sql.value("SELECT id FROM accounts WHERE guild_id = ? AND kind = 'mint'", guild_id)
    account = await sql.insert(
        "INSERT INTO accounts (guild_id, kind, member_id) VALUES (?, 'member', ?)",
        guild_id,
        member_id,
    )
    await _transfer(sql, Reason.START, mint, account, crowns, member_id, None, now)


async def balance(sql: Sql, member_id: int) -> Balance:
    return Balance(
        await sql.value("SELECT balance FROM accounts WHERE member_id = ?", member_id),
        await sql.value(
            "SELECT coalesce(sum(held), 0) FROM seats WHERE member_id = ? AND result IS NULL",
            member_id,
        ),
    )


async def check_cover(sql: Sql, members: Sequence[Member], crowns: int) -> None:
    """Raises `Short` for whoever has the least, if that is too little."""
    spendable = {member: (await balance(sql, member.id)).spendable for member in members}
    poorest = min(members, key=spendable.__getitem__)
    if spendable[poorest] < crowns:
        raise Short(poorest, spendable[poorest])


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
        account = await _account(sql, member)
        await _transfer(sql, Reason.HOLD, account, escrow, crowns, member.id, match.id, now)


async def pay_out(sql: Sql, match: StoredMatch, winnings: Sequence[int], now: int) -> None:
    """Empty a game's escrow: what each seat did not lose goes back, and the rest to who won it."""
    escrow = await sql.value("SELECT id FROM accounts WHERE match_id = ?", match.id)
    for seat, won in zip(match.seats, winnings, strict=True):
        account = await _account(sql, seat.member)
        parts = {Reason.REFUND: seat.held + min(won, 0), Reason.WINNINGS: max(won, 0)}
        for reason, crowns in parts.items():
            await _transfer(sql, reason, escrow, account, crowns, seat.member.id, match.id, now)


async def _account(sql: Sql, member: Member) -> int:
    return int(await sql.value("SELECT id FROM accounts WHERE member_id = ?", member.id))


async def _transfer(
    sql: Sql,
    reason: Reason,
    source: int,
    target: int,
    crowns: int,
    member_id: int,
    match_id: int | None,
    now: int,
) -> None:
    if crowns:
        await sql.insert(
            "INSERT INTO transfers (guild_id, key, source_id, target_id, amount, reason, match_id,"
            " at) VALUES ((SELECT guild_id FROM accounts WHERE id = ?), ?, ?, ?, ?, ?, ?, ?)",
            source,
            f"{reason}:{member_id}:{match_id or 0}",
            source,
            target,
            crowns,
            reason,
            match_id,
            now,
        )
