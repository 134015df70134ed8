"""Keeping discord.py's shards going through an outage, and quiet about it."""

import logging

import discord
from discord.gateway import ReconnectWebSocket
from discord.shard import Shard

from bot.core.discord.messages import failure

log = logging.getLogger(__name__)


def keep_reconnecting(shard: discord.ShardInfo | None) -> None:
    """discord.py gives up for good if its second try is hung up on before Discord's greeting."""
    connection = getattr(shard, "_parent", None)
    if not isinstance(connection, Shard):
        return
    reconnect, handled = connection.reconnect, connection._handled_exceptions

    async def reconnect_or_wait() -> None:
        # Only for this call: elsewhere it would give up a session that can be resumed.
        connection._handled_exceptions = (*handled, ReconnectWebSocket)
        try:
            await reconnect()
        finally:
            connection._handled_exceptions = handled

    connection.reconnect = reconnect_or_wait  # type: ignore[method-assign]


def _unless_a_failed_try(record: logging.LogRecord) -> bool:
    """discord.py logs each as an error, with a traceback."""
    error = record.exc_info[1] if record.exc_info else None
    if error:
        log.warning("Discord cannot be reached, and is tried again (%s)", failure(error))
    return not error


logging.getLogger("discord.shard").addFilter(_unless_a_failed_try)
