"""A server's name and settings."""

import json
from collections.abc import Mapping

from bot.club.members import Person
from bot.club.settings import ServerSettings
from bot.store.database import Operations, Sql, reads


async def note_server(sql: Sql, person: Person) -> None:
    await sql.change(
        "INSERT INTO guilds (id, name) VALUES (?, ?) ON CONFLICT (id)"
        " DO UPDATE SET name = excluded.name WHERE excluded.name NOT IN ('', name)",
        person.guild_id,
        person.guild_name,
    )


async def load_settings(sql: Sql, guild_id: int) -> ServerSettings:
    rows = await sql.all("SELECT name, value FROM settings WHERE guild_id = ?", guild_id)
    values = {name: json.loads(value) for name, value in rows}
    return ServerSettings(channels=tuple(values.pop("channels", ())), **values)


async def save_settings(
    sql: Sql, guild_id: int, changes: Mapping[str, object], act_id: int
) -> None:
    rows = [(guild_id, name, json.dumps(value), act_id) for name, value in changes.items()]
    await sql.change_each("REPLACE INTO settings VALUES (?, ?, ?, ?)", rows)


async def act_behind(sql: Sql, guild_id: int, name: str) -> int | None:
    """The act that last changed a setting. The ledger takes no other amount of free crowns."""
    act_id: int | None = await sql.value(
        "SELECT act_id FROM settings WHERE guild_id = ? AND name = ?", guild_id, name
    )
    return act_id


class Servers(Operations):
    @reads
    async def settings(self, sql: Sql, guild_id: int) -> ServerSettings:
        return await load_settings(sql, guild_id)
