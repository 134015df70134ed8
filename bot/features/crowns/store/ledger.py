"""The crown ledger: transfers among a server's mint, its members, escrows and pots.

The accounts sum to zero. A trigger writes each transfer's line in both statements and moves the two
balances. The database refuses (see the migrations, and tests/features/crowns/test_guards.py):

- to change or delete a transfer, a line or an admin's action, or to change a balance otherwise;
- a transfer that does not fit its reason, such as a grant with no admin's action behind it;
- a second starting balance, daily in a day, payment for a game, reversal or reset;
- a second entry, return of an entry or prize, and an end to a tournament whose pot holds crowns;
- to take a member, an escrow or a pot below zero;
- a result while the escrow holds crowns, and a hold or payment after the result.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from bot.core.db.sql import Sql, marks
from bot.core.refusals import NotAllowed
from bot.features.crowns.model import MOST_CROWNS, Balance, InsufficientCrowns, Reason
from bot.features.members.model import Member

# Of a row of `accounts`.
HELD = """(
    SELECT coalesce(sum(held), 0) FROM seats WHERE member_id = accounts.member_id AND result IS NULL
) + (
    SELECT coalesce(sum(held), 0) FROM tournament_players WHERE member_id = accounts.member_id
)"""


@dataclass(frozen=True)
class Cause:
    """What a transfer is for."""

    reason: Reason
    key: str
    """Unique among those of its reason, so that nothing can be paid twice."""
    match_id: int | None = None
    action_id: int | None = None


def cause_in(reason: Reason, member: Member, number: int, action_id: int | None = None) -> Cause:
    return Cause(reason, f"{member.id}:{number}", number, action_id)


def open_account(sql: Sql, guild_id: int, member: Member) -> None:
    sql.change(
        "INSERT INTO accounts (guild_id, kind) SELECT ?1, 'mint'"
        " WHERE NOT EXISTS (SELECT 1 FROM accounts WHERE guild_id = ?1 AND kind = 'mint')",
        guild_id,
    )
    sql.change(
        "INSERT INTO accounts (guild_id, kind, member_id) VALUES (?, 'member', ?)",
        guild_id,
        member.id,
    )
    note_wealth(sql, [member.id])


def balance(sql: Sql, member: Member) -> Balance:
    row = sql.first(f"SELECT balance, {HELD} FROM accounts WHERE member_id = ?", member.id)
    return Balance(*row) if row else Balance(0, 0)


def note_wealth(sql: Sql, member_ids: Iterable[int]) -> None:
    """Held crowns count, or a member would drop down the leaderboard for the length of a game."""
    sql.executemany(
        f"""
        INSERT INTO standings (member_id, board, week, guild_id, listed, score, sort_key,
            wins, shared, losses, streak, best_streak, biggest_win)
        SELECT id, 'crowns', 0, guild_id, NOT (hidden OR idle), total, total, 0, 0, 0, 0, 0, 0
        FROM members, (SELECT balance + {HELD} AS total FROM accounts WHERE member_id = ?1)
        WHERE id = ?1 AND user_id IS NOT NULL
        ON CONFLICT (member_id, board, week)
        DO UPDATE SET score = excluded.score, sort_key = excluded.score
        """,
        [(each,) for each in member_ids],
    )


def check_cover(sql: Sql, members: Sequence[Member], crowns: int) -> None:
    """Raises `InsufficientCrowns` for whoever has the least, if that is too little."""
    spendable = {member: balance(sql, member).spendable for member in members}
    poorest = min(members, key=spendable.__getitem__)
    if spendable[poorest] < crowns:
        raise InsufficientCrowns(poorest, spendable[poorest])


def check_room(sql: Sql, member: Member, crowns: int) -> None:
    room = MOST_CROWNS - balance(sql, member).total
    if crowns > room:
        raise NotAllowed("no_room", name=member.name, most=MOST_CROWNS, room=max(room, 0))


def paid(sql: Sql, cause: Cause) -> int:
    """The crowns that have already moved for this cause."""
    return sql.value("SELECT amount FROM transfers WHERE key = ?", _key(cause)) or 0


def move(
    sql: Sql, cause: Cause, giver: Member | None, receiver: Member | None, crowns: int, now: int
) -> None:
    """Between two members, or between a member and the mint, which is `None`."""
    members = [member for member in (giver, receiver) if member]
    mint = sql.value(
        "SELECT id FROM accounts WHERE kind = 'mint'"
        " AND guild_id = (SELECT guild_id FROM members WHERE id = ?)",
        members[0].id,
    )
    accounts = _accounts(sql, members)
    source, target = [accounts[each.id] if each else mint for each in (giver, receiver)]
    _transfer(sql, [(cause, source, target, crowns)], now)
    note_wealth(sql, accounts)


def hold(
    sql: Sql, guild_id: int, number: int, members: Sequence[Member], crowns: int, now: int
) -> None:
    if not crowns:
        return
    escrow = sql.insert(
        "INSERT INTO accounts (guild_id, kind, match_id) VALUES (?, 'escrow', ?)", guild_id, number
    )
    accounts = _accounts(sql, members)
    holds = [(cause_in(Reason.HOLD, m, number), accounts[m.id], escrow, crowns) for m in members]
    _transfer(sql, holds, now)


def pay_out(sql: Sql, number: int, shares: Sequence[tuple[Member, int, int]], now: int) -> None:
    """Empty a game's escrow. Each share is a member, what was held of theirs, and what they won."""
    if not any(held for _, held, _ in shares):
        return
    escrow = sql.value("SELECT id FROM accounts WHERE match_id = ?", number)
    accounts = _accounts(sql, [member for member, _, _ in shares])
    payments = [
        (cause_in(reason, member, number), escrow, accounts[member.id], crowns)
        for member, held, won in shares
        for reason, crowns in ((Reason.REFUND, held + min(won, 0)), (Reason.WINNINGS, max(won, 0)))
    ]
    _transfer(sql, payments, now)


def pay_into_pot(
    sql: Sql, cause: Cause, tournament: int, giver: Member | None, crowns: int, now: int
) -> None:
    """From a member, or from the mint, which is `None`."""
    pot, other = _pot_and_other(sql, tournament, giver)
    _transfer(sql, [(cause, other, pot, crowns)], now)


def pay_from_pot(
    sql: Sql, cause: Cause, tournament: int, receiver: Member, crowns: int, now: int
) -> None:
    """What is due to a member whose data is deleted goes on to the mint."""
    _transfer(sql, [(cause, *_pot_and_other(sql, tournament, receiver), crowns)], now)
    if not receiver.user_id:
        move(sql, Cause(Reason.FAREWELL, _key(cause)), receiver, None, crowns, now)


def _pot_and_other(sql: Sql, tournament: int, member: Member | None) -> tuple[int, int]:
    ((pot, mint),) = sql.all(
        "SELECT pot.id, mint.id FROM accounts AS pot JOIN accounts AS mint"
        " ON mint.guild_id = pot.guild_id AND mint.kind = 'mint' WHERE pot.tournament_id = ?",
        tournament,
    )
    return pot, _accounts(sql, [member])[member.id] if member else mint


def _accounts(sql: Sql, members: Sequence[Member]) -> dict[int, int]:
    rows = sql.all(
        f"SELECT member_id, id FROM accounts WHERE member_id IN ({marks(members)})",
        *(member.id for member in members),
    )
    return {row["member_id"]: row["id"] for row in rows}


def _key(cause: Cause) -> str:
    return f"{cause.reason}:{cause.key}"


def _transfer(sql: Sql, transfers: Sequence[tuple[Cause, int, int, int]], now: int) -> None:
    """Each has its cause, source account, target account and crowns."""
    rows = [
        (source, target, crowns, _key(cause), cause.reason, cause.match_id, cause.action_id, now)
        for cause, source, target, crowns in transfers
        if crowns
    ]
    sql.executemany(
        "INSERT INTO transfers"
        " (guild_id, source_id, target_id, amount, key, reason, match_id, act_id, at)"
        " VALUES ((SELECT guild_id FROM accounts WHERE id = ?1), ?1, ?, ?, ?, ?, ?, ?, ?)",
        rows,
    )
