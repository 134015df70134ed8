"""What admins do. Each act is one transaction, together with its line in the log."""

import json
from collections.abc import Callable, Mapping

from bot.core.db.database import Operations, Row, Sql, reads, writes
from bot.core.paging import Page, nearest_page
from bot.features.admin.model import ActionKind, AdminAction, AdminRequest
from bot.features.crowns.model import Balance, Reason
from bot.features.crowns.store import ledger
from bot.features.matches.model.stored import PingKind, Progress, StoredMatch
from bot.features.matches.store.loading import load_match
from bot.features.matches.store.saving import add_ping, advance, save_progress
from bot.features.members import store as members
from bot.features.members.model import Member, Person
from bot.features.servers.model import ServerSettings
from bot.features.servers.store import load_settings
from bot.features.standings.store import ratings


class Acts(Operations):
    @writes
    async def grant(
        self, sql: Sql, order: AdminRequest, to: Person, crowns: int, now: int
    ) -> Balance:
        """Takes back a negative amount. Raises `InsufficientCrowns` or `BalanceLimit`."""
        if not await _done(sql, order):
            member = await members.enrol(sql, to, now, acting=False)
            act_id = await _record(sql, order, ActionKind.GRANT, now, member=member, crowns=crowns)
            if crowns > 0:
                await ledger.check_room(sql, member, crowns)
                reason, giver, receiver = Reason.GRANT, None, member
            else:
                await ledger.check_cover(sql, [member], -crowns)
                reason, giver, receiver = Reason.TAKE_BACK, member, None
            cause = ledger.Cause(reason, str(order.request_id), act_id=act_id)
            await ledger.move(sql, cause, giver, receiver, abs(crowns), now)
        return await members.balance_of(sql, to, now)

    @writes
    async def hide(
        self, sql: Sql, order: AdminRequest, whom: Person, hidden: bool, now: int
    ) -> bool:
        """Returns whether that changed anything."""
        member = await (members.identify(sql, whom) if hidden else members.find(sql, whom))
        if not member or await _done(sql, order):
            return False
        changed = await sql.change(
            "UPDATE members SET hidden = ?1 WHERE id = ?2 AND hidden != ?1", hidden, member.id
        )
        if changed:
            await _record(
                sql, order, ActionKind.HIDE, now, member=member, changes={"hidden": hidden}
            )
        return bool(changed)

    @writes
    async def void(
        self, sql: Sql, order: AdminRequest, match: StoredMatch, progress: Progress, now: int
    ) -> StoredMatch:
        await save_progress(sql, match, progress, now)
        await _record(sql, order, ActionKind.VOID, now, number=match.id)
        await add_ping(sql, match, PingKind.VOIDED)
        return await load_match(sql, match.id)

    @writes
    async def reverse(
        self, sql: Sql, order: AdminRequest, match: StoredMatch, now: int
    ) -> StoredMatch:
        """The winners pay the mint what they still can, and the mint makes the losers whole."""
        await advance(sql, match)
        winnings = {seat.member: seat.crowns or 0 for seat in match.seats}
        unwon = {
            member: min(won, (await ledger.balance(sql, member)).spendable)
            for member, won in winnings.items()
            if won > 0
        }
        # Deleting a member raises their games' versions, so `user_id` is not out of date.
        unlost = {member: -won for member, won in winnings.items() if won < 0 and member.user_id}
        covered = sum(unlost.values()) - sum(unwon.values())
        act_id = await _record(
            sql, order, ActionKind.REVERSAL, now, number=match.id, crowns=covered
        )
        for member, crowns in unwon.items():
            cause = ledger.cause_in(Reason.UNWON, member, match.id, act_id)
            await ledger.move(sql, cause, member, None, crowns, now)
        for member, crowns in unlost.items():
            cause = ledger.cause_in(Reason.UNLOST, member, match.id, act_id)
            await ledger.move(sql, cause, None, member, crowns, now)
        await ratings.take_out(sql, match)
        await add_ping(sql, match, PingKind.VOIDED)
        return await load_match(sql, match.id)

    @writes
    async def rerate_some(self, sql: Sql) -> bool:
        """Go on with what reversals have left to rate again. Returns whether more is left."""
        return await ratings.rerate_some(sql)

    @writes
    async def change_settings(
        self,
        sql: Sql,
        order: AdminRequest,
        edit: Callable[[ServerSettings], ServerSettings],
        now: int,
    ) -> tuple[ServerSettings, Mapping[str, object]]:
        """The settings as they now are, and those that changed."""
        old = await load_settings(sql, order.admin.guild_id)
        new = old if await _done(sql, order) else edit(old)
        changes = {name: value for name, value in vars(new).items() if value != getattr(old, name)}
        if changes:
            await _record(sql, order, ActionKind.SETTINGS, now, changes=changes)
        return new, changes

    @reads
    async def log(self, sql: Sql, guild_id: int, page: int, length: int) -> Page[AdminAction]:
        total = await sql.value("SELECT count(*) FROM acts WHERE guild_id = ?", guild_id)
        index, count = nearest_page(page, total, length)
        rows = await sql.all(
            "SELECT * FROM acts WHERE guild_id = ? ORDER BY id DESC LIMIT ? OFFSET ?",
            guild_id,
            length,
            index * length,
        )
        return Page(tuple([await action_from(sql, row) for row in rows]), index, count)


async def action_from(sql: Sql, row: Row) -> AdminAction:
    admin = await members.load_member(sql, row["admin_id"])
    assert admin
    return AdminAction(
        at=row["at"],
        kind=ActionKind(row["kind"]),
        admin=admin,
        why=row["why"],
        member=await members.load_member(sql, row["member_id"]),
        number=row["match_id"],
        crowns=row["crowns"],
        changes=json.loads(row["changes"]),
    )


async def _done(sql: Sql, order: AdminRequest) -> bool:
    return bool(await sql.first("SELECT 1 FROM acts WHERE request_id = ?", order.request_id))


async def _record(
    sql: Sql,
    order: AdminRequest,
    kind: ActionKind,
    now: int,
    *,
    member: Member | None = None,
    number: int | None = None,
    crowns: int = 0,
    changes: Mapping[str, object] | None = None,
) -> int:
    return await sql.insert(
        "INSERT INTO acts (guild_id, request_id, kind, admin_id, why, member_id, match_id, crowns,"
        " changes, at, after_transfer)"
        " SELECT ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, coalesce(max(id), 0) FROM transfers",
        order.admin.guild_id,
        order.request_id,
        kind,
        (await members.identify(sql, order.admin)).id,
        order.why,
        member and member.id,
        number,
        crowns,
        json.dumps(changes or {}),
        now,
    )
