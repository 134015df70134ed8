"""The admin log, which the table `acts` holds."""

import json
from collections.abc import Iterator, Mapping

from bot.core.db.sql import Row, Sql
from bot.core.paging import Page, page_of
from bot.features.admin_log.model import ActionKind, AdminAction, AdminRequest
from bot.features.members import store as members
from bot.features.members.model import Member


def log_page(sql: Sql, guild_id: int, index: int, length: int) -> Page[AdminAction]:
    def actions(skipped: int) -> Iterator[AdminAction]:
        query = "SELECT * FROM acts WHERE guild_id = ? ORDER BY id DESC LIMIT ? OFFSET ?"
        return (action_from(sql, row) for row in sql.all(query, guild_id, length, skipped))

    total = sql.value("SELECT count(*) FROM acts WHERE guild_id = ?", guild_id)
    return page_of(index, total, length, actions)


def action_from(sql: Sql, row: Row) -> AdminAction:
    admin = members.load_member(sql, row["admin_id"])
    assert admin
    return AdminAction(
        at=row["at"],
        kind=ActionKind(row["kind"]),
        admin=admin,
        why=row["why"],
        member=members.load_member(sql, row["member_id"]),
        number=row["match_id"],
        crowns=row["crowns"],
        changes=json.loads(row["changes"]),
    )


def is_done(sql: Sql, request: AdminRequest) -> bool:
    return bool(sql.first("SELECT 1 FROM acts WHERE request_id = ?", request.request_id))


def record(
    sql: Sql,
    request: AdminRequest,
    kind: ActionKind,
    now: int,
    *,
    member: Member | None = None,
    number: int | None = None,
    crowns: int = 0,
    changes: Mapping[str, object] | None = None,
) -> int:
    return sql.insert(
        "INSERT INTO acts (guild_id, request_id, kind, admin_id, why, member_id, match_id, crowns,"
        " changes, at, after_transfer)"
        " SELECT ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, coalesce(max(id), 0) FROM transfers",
        request.admin.guild_id,
        request.request_id,
        kind,
        members.identify(sql, request.admin).id,
        request.why,
        member and member.id,
        number,
        crowns,
        json.dumps(changes or {}),
        now,
    )
