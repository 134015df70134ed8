"""Registering the slash commands with Discord, when they differ from those that it has."""

import asyncio
import logging
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

import discord
from discord import app_commands

from bot.core.db.chores import add_chore, due_chores, remove_chore
from bot.core.discord.internals import declared_commands, register_commands, registered_commands
from bot.core.discord.messages import FAILURES, log_failure, may_pass
from bot.core.discord.translating import add_translations
from bot.core.services import Core, Service

log = logging.getLogger(__name__)

PATIENCE_SECONDS = 15
"""discord.py sits out rate limits and errors, and the running games would wait meanwhile."""
AGAIN_AFTER_SECONDS = 300
_CLEAR = "clear the commands of "
"""A chore, followed by the id of a test server."""

# What a registration sets. Discord's answer has more, such as ids and versions.
_FIELDS = {
    *("type", "name", "description", "name_localizations", "description_localizations", "nsfw"),
    *("options", "required", "autocomplete", "choices", "value", "channel_types"),
    *("min_value", "max_value", "min_length", "max_length", "default_member_permissions"),
}
_GLOBAL_FIELDS = _FIELDS | {"contexts", "integration_types"}


class Registrar(Service):
    def __init__(self, core: Core, tree: app_commands.CommandTree[Any]) -> None:
        super().__init__(core)
        self.test_server: int | None = None
        self._tree = tree

    async def register(self) -> None:
        """A failure stops nothing: the buttons work, and so do the commands that Discord has."""
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                await self._register()
                await self._clear_former_test_servers()
        except FAILURES as error:
            if self.test_server and isinstance(error, discord.Forbidden | discord.NotFound):
                log.warning(
                    "the bot is not in CHALKYARD_TEST_SERVER (%d), so it registered no commands: "
                    "invite it there, or check the id",
                    self.test_server,
                )
                return
            log_failure("registering the slash commands", error)
            if may_pass(error):
                loop = asyncio.get_running_loop()
                loop.call_later(AGAIN_AFTER_SECONDS, self.core.background.start, self.register)

    async def _register(self) -> None:
        server = discord.Object(self.test_server) if self.test_server else None
        where = f"server {server.id}" if server else "every server"
        if server:
            await self.db.write(add_chore, f"{_CLEAR}{server.id}")
            self._tree.copy_global_to(guild=server)
        wanted = declared_commands(self._tree)
        add_translations(wanted)
        fields = _FIELDS if server else _GLOBAL_FIELDS
        if _by_name(await self._registered(), fields) == _by_name(wanted, fields):
            log.info("the slash commands for %s are up to date", where)
        else:
            await register_commands(self._tree.client, self.test_server, wanted)
            log.info("registered %d slash commands for %s", len(wanted), where)

    async def _registered(self) -> Iterable[Mapping[str, Any]]:
        try:
            return await registered_commands(self._tree.client, self.test_server)
        except discord.NotFound:
            return []

    async def _clear_former_test_servers(self) -> None:
        """Or their members would see each command twice."""
        for chore in await self.db.read(due_chores):
            if chore.startswith(_CLEAR) and chore != f"{_CLEAR}{self.test_server}":
                with suppress(discord.Forbidden, discord.NotFound):  # the bot has left it
                    await self._tree.sync(guild=discord.Object(chore.removeprefix(_CLEAR)))
                await self.db.write(remove_chore, chore)


def _by_name(commands: Iterable[Mapping[str, Any]], fields: set[str]) -> dict[str, object]:
    return {command["name"]: _essence(command, fields) for command in commands}


def _essence(value: object, fields: set[str]) -> object:
    """Discord leaves out what is false or empty, and sends some numbers as text."""
    if isinstance(value, list):
        items = [_essence(each, fields) for each in value]
        # Options and choices are shown in their order. Lists of numbers are sets.
        return items if any(isinstance(each, dict) for each in items) else set(items)
    if not isinstance(value, dict):
        return str(value)
    return {
        name: each if name.endswith("_localizations") else _essence(each, fields)
        for name, each in value.items()
        if name in fields and each is not False and each not in (None, [], {})
    }
