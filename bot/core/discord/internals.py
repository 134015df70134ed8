"""Every private or undocumented name of discord.py and aiohttp that the bot leans on.

Any release may change one, and the harm might show only in an outage. So both are pinned, and
`tests/core/discord/test_internals.py` fails when a name goes.
"""

import asyncio
import logging
from collections.abc import Iterable, Mapping
from typing import Any

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands
from discord.gateway import ReconnectWebSocket
from discord.http import Ratelimit, Route
from discord.shard import Shard

from bot.core.discord.messages import FAILURES, failure, log_failure

log = logging.getLogger(__name__)

LONGEST_WAIT_SECONDS = 30
"""The longest rate limit that discord.py sits out. It cannot be set lower."""

# The bot has no voice, so the packages for it are rightly missing.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def limit_waiting() -> None:
    """Give up on a silent connection after 15 s, where aiohttp would hold a board for 5 minutes.

    discord.py has no setting for that, nor for its buckets.
    """
    discord.http.Ratelimit = _Bucket  # type: ignore[misc]
    aiohttp.client.DEFAULT_TIMEOUT = aiohttp.ClientTimeout(  # type: ignore[misc]
        total=60, sock_connect=10, sock_read=15
    )


class _Bucket(Ratelimit):
    """discord.py's own refuses every request until a late reset, even while it has some left."""

    _empty_until = 0.0

    def update(self, response: aiohttp.ClientResponse, *, use_clock: bool = False) -> None:
        super().update(response, use_clock=use_clock)
        if self.expires and self.reset_after > LONGEST_WAIT_SECONDS:
            if response.headers["X-RateLimit-Remaining"] == "0":
                self._empty_until = self.expires
            self.reset_after, self.expires = 0, None

    async def acquire(self) -> None:
        seconds = self._empty_until - asyncio.get_running_loop().time()
        if seconds > LONGEST_WAIT_SECONDS:
            raise discord.RateLimited(seconds)
        if seconds > 0:
            await asyncio.sleep(seconds)
        await super().acquire()


def end_global_pause(client: discord.Client) -> None:
    """discord.py sends nothing ever again if a request is cancelled during a global 429."""
    client.http._global_over.set()


def ignore_edits(client: discord.Client) -> None:
    """Discord echoes each board that the bot edits, and discord.py would build a message of it."""
    client._connection.parsers["MESSAGE_UPDATE"] = lambda _: None


class ReconnectingClient(commands.AutoShardedBot):
    """discord.py gives up for good if its second try is hung up on before Discord's greeting."""

    async def launch_shard(self, gateway: Any, shard_id: int, *, initial: bool = False) -> None:
        await super().launch_shard(gateway, shard_id, initial=initial)
        if shard := self.get_shard(shard_id):
            _keep_reconnecting(shard._parent)


def _keep_reconnecting(shard: Shard) -> None:
    reconnect, handled = shard.reconnect, shard._handled_exceptions

    async def reconnect_or_wait() -> None:
        # Only for this call: elsewhere it would give up a session that can be resumed.
        shard._handled_exceptions = (*handled, ReconnectWebSocket)
        try:
            await reconnect()
        finally:
            shard._handled_exceptions = handled

    shard.reconnect = reconnect_or_wait  # type: ignore[method-assign]


async def registered_commands(
    client: discord.Client, guild_id: int | None
) -> Iterable[Mapping[str, Any]]:
    """As Discord sends them. discord.py drops some fields, and cannot ask for translations."""
    route, params = _commands_route(client, "GET", guild_id), {"with_localizations": "true"}
    found: Iterable[Mapping[str, Any]] = await client.http.request(route, params=params)
    return found


async def register_commands(
    client: discord.Client, guild_id: int | None, commands: Iterable[Mapping[str, Any]]
) -> None:
    """In place of all that Discord has. It is what `tree.sync` does."""
    await client.http.request(_commands_route(client, "PUT", guild_id), json=commands)


def _commands_route(client: discord.Client, method: str, guild_id: int | None) -> Route:
    where = "/guilds/{guild_id}" if guild_id else ""
    path = f"/applications/{{application_id}}{where}/commands"
    return Route(method, path, application_id=client.application_id, guild_id=guild_id)


def declared_commands(tree: app_commands.CommandTree[Any]) -> list[dict[str, Any]]:
    """As `tree.sync` would send them."""
    return [command.to_dict(tree) for command in tree.get_commands()]


def _unless_a_failed_try(record: logging.LogRecord) -> bool:
    """discord.py logs each failed try at the gateway as an error, with a traceback."""
    error = record.exc_info[1] if record.exc_info else None
    if error:
        log.warning("Discord cannot be reached, and is tried again (%s)", failure(error))
    return not error


def _unless_too_late(record: logging.LogRecord) -> bool:
    """discord.py logs it as an error when suggestions come too late, which typing fast causes."""
    error = record.exc_info[1] if record.exc_info else None
    if isinstance(error, FAILURES):
        log_failure("suggestions", error)
        return False
    return True


logging.getLogger("discord.app_commands.tree").addFilter(_unless_too_late)
logging.getLogger("discord.shard").addFilter(_unless_a_failed_try)
