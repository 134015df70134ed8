"""A server's name, locale and settings."""

import json

from bot.core.db.sql import Sql
from bot.features.servers.model import ServerSettings


def note_server(sql: Sql, guild_id: int, name: str, locale: str | None = None) -> None:
    sql.change(
        "INSERT INTO guilds (id, name) VALUES (?, ?) ON CONFLICT (id)"
        " DO UPDATE SET name = excluded.name WHERE excluded.name NOT IN ('', name)",
        guild_id,
        name,
    )
    if locale:
        statement = "UPDATE guilds SET locale = ?1 WHERE id = ?2 AND locale IS NOT ?1"
        sql.change(statement, locale, guild_id)


def settings_of(sql: Sql, guild_id: int) -> ServerSettings:
    """From the admin log, so that the two cannot disagree."""
    query = "SELECT changes FROM acts WHERE guild_id = ? AND kind = 'settings' ORDER BY id DESC"
    defaults = sql.column("SELECT defaults FROM guilds WHERE id = ?", guild_id)
    return ServerSettings([json.loads(each) for each in (*sql.column(query, guild_id), *defaults)])
