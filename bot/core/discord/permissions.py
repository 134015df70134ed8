"""What the bot must be allowed to do, and the invitation that asks for just that."""

import discord

from bot.core.i18n import phrase
from bot.core.refusals import NotAllowed

IN_A_CHANNEL = discord.Permissions(view_channel=True, send_messages=True, attach_files=True)
IN_A_THREAD = discord.Permissions(
    view_channel=True, send_messages_in_threads=True, attach_files=True
)
FOR_NEW_THREADS = discord.Permissions(
    create_public_threads=True, send_messages_in_threads=True, read_message_history=True
)
_NAMES = {
    "view_channel": phrase("View Channel"),
    "send_messages": phrase("Send Messages"),
    "send_messages_in_threads": phrase("Send Messages in Threads"),
    "attach_files": phrase("Attach Files"),
    "create_public_threads": phrase("Create Public Threads"),
    "read_message_history": phrase("Read Message History"),
}


def invite_link(application_id: int) -> str:
    everything = IN_A_CHANNEL | IN_A_THREAD | FOR_NEW_THREADS
    return discord.utils.oauth_url(application_id, permissions=everything)


def check_permissions(allowed: discord.Permissions, *, in_thread: bool) -> None:
    """An answer to an interaction needs none of these, but every later edit of a board does."""
    if names := missing(allowed, IN_A_THREAD if in_thread else IN_A_CHANNEL):
        raise NotAllowed("missing_permissions", permissions=names)


def missing(allowed: discord.Permissions, needed: discord.Permissions) -> list[str]:
    return [label for name, label in _NAMES.items() if getattr(needed & ~allowed, name)]
