"""What the bot must be allowed to do, and the invitation that asks for just that."""

import discord

from bot.app import NotAllowed
from bot.core import descriptions as words

IN_A_CHANNEL = discord.Permissions(view_channel=True, send_messages=True, attach_files=True)
IN_A_THREAD = discord.Permissions(
    view_channel=True, send_messages_in_threads=True, attach_files=True
)
FOR_NEW_THREADS = discord.Permissions(
    create_public_threads=True, send_messages_in_threads=True, read_message_history=True
)


def invite_link(application_id: int) -> str:
    everything = IN_A_CHANNEL | IN_A_THREAD | FOR_NEW_THREADS
    return discord.utils.oauth_url(application_id, permissions=everything)


def check_permissions(allowed: discord.Permissions, *, in_thread: bool) -> None:
    """An answer to an interaction needs none of these, but every later edit of a board does."""
    lacking = (IN_A_THREAD if in_thread else IN_A_CHANNEL) & ~allowed
    if missing := [said for name, said in words.PERMISSIONS.items() if getattr(lacking, name)]:
        raise NotAllowed("missing_permissions", permissions=missing)
