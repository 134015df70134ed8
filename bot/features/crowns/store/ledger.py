"""The crown ledger. Crowns move only by transfers, inside the caller's transaction."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.core.db.database import Sql, marks
from bot.core.db.errors import BalanceLimit, InsufficientCrowns
from bot.features.crowns.model import MOST_CROWNS, Balance, Reason
from bot.features.matches.model.stored import StoredMatch
from bot.features.members.model import Member
from bot.features.standings.model.leaderboards import WEALTH, PlayerStats
from bot.features.standings.store import stats as forms

# Both are of a row of `accounts`.
HELD = """(
    SELECT coalesce(sum(held), 0) FROM seats WHERE member_id = accounts.member_id AND result IS NULL
)"""
WEALTH_OF = f"balance + {HELD}"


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
    await note_wealth(sql, [member])


async def balance(sql: Sql, member: Member) -> Balance:
    row = await sql.first(f"SELECT balance, {HELD} FROM accounts WHERE member_id = ?", member.id)
    return Balance(*row) if row else Balance(0, 0)


async def note_wealth(sql: Sql, members: Sequence[Member]) -> None:
    """Held crowns count, or a member would drop down the table for the length of a game."""
    rows = await sql.all(
        f"SELECT member_id, {WEALTH_OF} FROM accounts WHERE member_id IN ({marks(members)})",
        *(member.id for member in members),
    )
    await forms.save(sql, {member_id: {WEALTH: PlayerStats(total)} for member_id, total in rows})


async def check_cover(sql: Sql, members: Sequence[Member], crowns: int) -> None:
    """Raises `InsufficientCrowns` for whoever has the least, if that is too little."""
    spendable = {member: (await balance(sql, member)).spendable for member in members}
    poorest = min(members, key=spendable.__getitem__)
    if spendable[poorest] < crowns:
        raise InsufficientCrowns(poorest, spendable[poorest])


async def check_room(sql: Sql, member: Member, crowns: int) -> None:
    room = MOST_CROWNS - (await balance(sql, member)).total
    if crowns > room:
        raise BalanceLimit(max(room, 0))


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
    accounts = await _accounts(sql, members)
    source, target = [accounts[each.id] if each else mint for each in (giver, receiver)]
    await _transfer(sql, [(cause, source, target, crowns)], now)
    await note_wealth(sql, members)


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
    accounts = await _accounts(sql, members)
    holds = [(cause_in(Reason.HOLD, m, match.id), accounts[m.id], escrow, crowns) for m in members]
    await _transfer(sql, holds, now)


async def pay_out(sql: Sql, match: StoredMatch, winnings: Sequence[int], now: int) -> None:
    """Empty a game's escrow: what each seat did not lose goes back, and the rest to who won it."""
    if not any(seat.held for seat in match.seats):
        return
    escrow = await sql.value("SELECT id FROM accounts WHERE match_id = ?", match.id)
    accounts = await _accounts(sql, [seat.member for seat in match.seats])
    payments = [
        (cause_in(reason, seat.member, match.id), escrow, accounts[seat.member.id], crowns)
        for seat, won in zip(match.seats, winnings, strict=True)
        for reason, crowns in (
            (Reason.REFUND, seat.held + min(won, 0)),
            (Reason.WINNINGS, max(won, 0)),
        )
    ]
    await _transfer(sql, payments, now)


async def _accounts(sql: Sql, members: Sequence[Member]) -> dict[int, int]:
    rows = await sql.all(
        f"SELECT member_id, id FROM accounts WHERE member_id IN ({marks(members)})",
        *(member.id for member in members),
    )
    return {row["member_id"]: row["id"] for row in rows}


def _key(cause: Cause) -> str:
    return f"{cause.reason}:{cause.key}"


async def _transfer(sql: Sql, transfers: Sequence[tuple[Cause, int, int, int]], now: int) -> None:
    """Each has its cause, source account, target account and crowns."""
    rows = [
        (source, target, crowns, _key(cause), cause.reason, cause.match_id, cause.act_id, now)
        for cause, source, target, crowns in transfers
        if crowns
    ]
    await sql.change_each(
        "INSERT INTO transfers"
        " (guild_id, source_id, target_id, amount, key, reason, match_id, act_id, at)"
        " VALUES ((SELECT guild_id FROM accounts WHERE id = ?1), ?1, ?, ?, ?, ?, ?, ?, ?)",
        rows,
    )
