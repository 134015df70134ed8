"""A thread of its own for a game."""

import asyncio

import discord

from bot.app import Match
from bot.core.discord.messages import FAILURES, log_failure
from bot.features.boards.views import screens
from bot.features.boards.views.challenge import thread_name

ALREADY_HAS_A_THREAD = 160004
# Making threads has a tight limit, and discord.py would sit it out while the players wait.
PATIENCE_SECONDS = 8


async def open_thread(client: discord.Client, match: Match, challenge_id: int | None) -> int | None:
    """It hangs from the challenge and takes its id, so that asking twice makes only one."""
    stored = match.stored
    channel = client.get_partial_messageable(stored.venue.channel_id, guild_id=stored.guild_id)
    if not challenge_id or not channel.guild:
        return None
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            await channel.get_partial_message(challenge_id).create_thread(
                name=thread_name(screens.view_of(match)), auto_archive_duration=10080
            )
    except FAILURES as error:
        if not isinstance(error, discord.HTTPException) or error.code != ALREADY_HAS_A_THREAD:
            log_failure(f"game {match.number}: its thread", error)
            return None
    return challenge_id
