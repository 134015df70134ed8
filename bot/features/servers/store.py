"""A server's name and settings."""

import json
from typing import Any

from bot.core.db.database import Operations, Sql, reads, writes
from bot.features.members.model import Person
from bot.features.servers.model import ServerSettings, known_settings

_TEST_SERVER = "clear the commands of "
"""A chore, followed by the server's id."""


async def note_server(sql: Sql, person: Person) -> None:
    await sql.change(
        "INSERT INTO guilds (id, name) VALUES (?, ?) ON CONFLICT (id)"
        " DO UPDATE SET name = excluded.name WHERE excluded.name NOT IN ('', name)",
        person.guild_id,
        person.guild_name,
    )


async def load_settings(sql: Sql, guild_id: int) -> ServerSettings:
    """From the admin log, so that the two cannot disagree."""
    values: dict[str, Any] = {}
    for changes in await sql.column(
        "SELECT changes FROM acts WHERE guild_id = ? AND kind = 'settings' ORDER BY id", guild_id
    ):
        values |= known_settings(json.loads(changes))
    return ServerSettings(**values)


class Servers(Operations):
    @reads
    async def settings(self, sql: Sql, guild_id: int) -> ServerSettings:
        return await load_settings(sql, guild_id)

    @reads
    async def test_servers(self, sql: Sql) -> list[int]:
        """Those that may have slash commands of their own."""
        chores = await sql.column("SELECT name FROM chores WHERE name LIKE ?", f"{_TEST_SERVER}%")
        return [int(chore.removeprefix(_TEST_SERVER)) for chore in chores]

    @writes
    async def note_test_server(self, sql: Sql, guild_id: int) -> None:
        await sql.change("REPLACE INTO chores VALUES (?)", f"{_TEST_SERVER}{guild_id}")

    @writes
    async def forget_test_server(self, sql: Sql, guild_id: int) -> None:
        await sql.change("DELETE FROM chores WHERE name = ?", f"{_TEST_SERVER}{guild_id}")
