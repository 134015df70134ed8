"""The requests that put a drawn message on Discord.

One that is gone, too old or in an archived thread is posted anew. A new one has a nonce, so that a
try whose receipt was lost makes no second.
"""

import asyncio
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

import discord

from bot.core.discord.messages import CUT_OFF, Drawn, nonce_of, tolerating
from bot.features.boards.cog.showing import Showing
from bot.features.boards.model import Post
from bot.features.boards.views import screens
from bot.features.matches.model.match import Match
from bot.features.matches.model.stored import CHANNEL, Status

# An unknown message, one too old to edit again, and an archived thread: a new post mends each.
UNEDITABLE = {10008, 30046, 50083}
# An unknown channel, an unknown server and a locked thread.
NOWHERE = {10003, 10004, 160005}
OLD = timedelta(hours=1)
OLD_EDIT_SECONDS = 8


async def deliver(
    client: discord.Client, match: Match, post: Post, drawn: Drawn, how: Showing
) -> Post:
    """By the cheapest way that works: the interaction's answer, an edit, or a new message."""
    place = match.stored.channel_id if post.seat == CHANNEL else post.channel_id
    pressed = how.reply if how.reply and how.reply.pressed_id == post.message_id else None
    if how.buried:
        # Not as the answer, which Discord would show as a reply to the board that it replaces.
        if pressed:
            await pressed.defer()
        with tolerating(f"game {match.number}: moving a board down"):
            return await _sent(client, match, place or 0, post, drawn, how)
    with tolerating(f"game {match.number}: an answer"):
        if pressed and not how.anew:
            await pressed.update(drawn)
            return post
        if how.anew and how.reply and how.reply.interaction.channel_id == place:
            sent_id = await how.reply.post(drawn, how.ping)
            if sent_id:
                return replace(post, channel_id=place, message_id=sent_id)
    if post.message_id and not how.anew and await edited(_message(client, post), drawn):
        return post
    if not match.started and not match.stored.countdown:
        return post  # a closed challenge is not worth a new message
    place = place or await _open_dm(client, match, post.seat)
    return await _sent(client, match, place, post, drawn, how)


async def retire(client: discord.Client, match: Match, old: Post, *, was_challenge: bool) -> None:
    """A match has one message. A game's challenge stays too, as a record of the terms."""
    message = _message(client, old)
    with tolerating(f"game {match.number}: clearing a message"), suppress(discord.NotFound):
        if was_challenge and match.stored.status is not Status.OPEN:
            await message.edit(**Drawn(screens.challenge_screen(match)).to_edit())
        else:
            await message.delete()


def nonce(match: Match, *which: int | None) -> str:
    return nonce_of(match.number, match.stored.created_at, *which)


async def _sent(
    client: discord.Client, match: Match, channel_id: int, post: Post, drawn: Drawn, how: Showing
) -> Post:
    once = nonce(match, channel_id, post.message_id, match.stored.prompt)
    channel = client.get_partial_messageable(channel_id)
    try:
        sent = await channel.send(**drawn.to_send(how.ping), nonce=once)
    except CUT_OFF:  # it may be there, and only asking again tells its id
        sent = await channel.send(**drawn.to_send(how.ping), nonce=once)
    if sent.content.split() != drawn.screen.text.split():  # it is that of an earlier try
        await sent.edit(**drawn.to_edit())
    return replace(post, channel_id=channel_id, message_id=sent.id)


async def edited(message: discord.PartialMessage, drawn: Drawn) -> bool:
    """False if the message can no longer be edited."""
    # The limit on editing old messages comes as a 429, which discord.py would sit out.
    old = discord.utils.utcnow() - message.created_at > OLD
    try:
        async with asyncio.timeout(OLD_EDIT_SECONDS if old else None):
            await message.edit(**drawn.to_edit())
    except (TimeoutError, discord.RateLimited):
        if not old:
            raise
        return False
    except discord.HTTPException as error:
        if error.code not in UNEDITABLE:
            raise
        return False
    return True


async def _open_dm(client: discord.Client, match: Match, seat: int) -> int:
    user_id = match.stored.seats[seat - 1].member.user_id
    return (await client.create_dm(discord.Object(user_id or 0))).id


def _message(client: discord.Client, post: Post) -> discord.PartialMessage:
    channel = client.get_partial_messageable(post.channel_id or 0)
    return channel.get_partial_message(post.message_id or 0)
