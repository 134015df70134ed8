"""Keeping discord.py's shards going through an outage, and quiet about it."""

import logging

import discord
from discord.gateway import ReconnectWebSocket

from bot.chat.messages import failure

log = logging.getLogger(__name__)


def keep_reconnecting(shard: discord.ShardInfo | None) -> None:
    """discord.py gives up for good if its second try is hung up on before Discord's greeting."""
    if connection := getattr(shard, "_parent", None):
        connection._handled_exceptions = (
            *getattr(connection, "_handled_exceptions", ()),
            ReconnectWebSocket,
        )


def _unless_a_failed_try(record: logging.LogRecord) -> bool:
    """discord.py logs each as an error, with a traceback."""
    error = record.exc_info[1] if record.exc_info else None
    if error:
        log.warning("Discord cannot be reached, and is tried again (%s)", failure(error))
    return not error


logging.getLogger("discord.shard").addFilter(_unless_a_failed_try)
