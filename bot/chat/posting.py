"""The one routine that makes a match's messages show what is stored."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from weakref import WeakValueDictionary

import discord

from bot.chat import tables
from bot.chat.messages import FAILURES, Drawn, digest, log_failure, tolerating
from bot.chat.prompts import Prompts
from bot.chat.retries import Retries
from bot.chat.showing import AS_STORED, Showing
from bot.play import CHANNEL, Match, Play, Post, Unavailable

# An unknown message, one too old to edit again, and an archived thread: a new post mends each.
UNEDITABLE = {10008, 30046, 50083}
OPENING_DMS_TOO_FAST = 40003


class Poster:
    """Commit first, post after: whatever fails here changes no game, and is made good later."""

    def __init__(self, client: discord.Client, play: Play) -> None:
        self._client = client
        self._play = play
        self.prompts = Prompts(play)
        self._retries = Retries(self.refresh)
        self._locks: WeakValueDictionary[tuple[int, int], asyncio.Lock] = WeakValueDictionary()

    async def catch_up(self) -> None:
        """Post whatever was stored and not yet shown when the bot last stopped."""
        for number in await self._play.posts.matches_behind():
            await self.refresh(number)

    async def refresh(self, number: int) -> None:
        """Bring every message of a match up to date."""
        try:
            posts = await self._play.posts.of(number)
            behind = (self.show(number, post.seat) for post in posts.values() if post.behind)
            shown = await asyncio.gather(*behind, self.prompts.refresh(number))
        except Unavailable:
            self._retries.later(number)
        else:
            if False not in shown:
                self._retries.forget(number)

    async def show(self, number: int, seat: int, how: Showing = AS_STORED) -> bool:
        """Bring one message up to date. Returns whether it needs no further try."""
        # One edit at a time, each of the newest state, so that no late upload covers a newer one.
        async with self._locks.setdefault((number, seat), asyncio.Lock()):
            try:
                await self._show(number, seat, how)
            except FAILURES as error:
                log_failure(f"game {number}: a message, to be tried again,", error)
                self._retries.later(number)
                return False
            return True

    async def link(self, match: Match, seat: int) -> str:
        """The address of the channel's board or of a seat's DM, if there is one."""
        try:
            post = (await self._play.posts.of(match.number)).get(seat)
        except Unavailable:
            return ""
        if not post or not post.message_id:
            return ""
        server = match.stored.guild_id if seat == CHANNEL else "@me"
        return f"https://discord.com/channels/{server}/{post.channel_id}/{post.message_id}"

    def close(self) -> None:
        self._retries.close()

    async def _show(self, number: int, seat: int, how: Showing) -> None:
        match = await self._play.matches.get(number)
        old = post = (await self._play.posts.of(number))[seat]
        if how.reply and not how.anew and how.reply.pressed_id > (post.message_id or 0):
            # Ids rise, so this one was posted and the bot stopped before it could note that.
            channel_id = how.reply.interaction.channel_id
            post = replace(
                post, channel_id=channel_id, message_id=how.reply.pressed_id, digest=None
            )
        showing = digest(tables.screen(match, seat))
        if how.forced or showing != post.digest:
            try:
                post = await self._put(match, post, await how.drawn(match, seat), how)
                post = replace(post, digest=showing, closed=False)
            except discord.HTTPException as error:
                if error.status >= 500 or error.status == 429 or error.code == OPENING_DMS_TOO_FAST:
                    raise
                # Discord bans those who repeat refused requests, so a closed DM stays closed.
                log_failure(f"game {number}: {'the board' if seat == CHANNEL else 'a DM'}", error)
                post = replace(post, closed=seat != CHANNEL)
        if post != old or old.behind:
            await self._play.posts.note(post, match.stored.version)
        if old.message_id and old.message_id != post.message_id:
            await self._retire(match, old, how)

    async def _put(self, match: Match, post: Post, drawn: Drawn, how: Showing) -> Post:
        if how.reply and (how.anew or how.reply.pressed_id == post.message_id):
            with tolerating("an answer"):
                if not how.anew:
                    await how.reply.update(drawn)
                    return post
                if sent_id := await how.reply.send(drawn, private=False, ping=how.ping):
                    return replace(post, message_id=sent_id)
        if post.message_id and not how.anew:
            try:
                await self._message(post).edit(**drawn.to_edit())
            except discord.HTTPException as error:
                if error.code not in UNEDITABLE:
                    raise
            else:
                return post
        channel_id = post.channel_id or await self._open_dm(match, post.seat)
        sent = await self._client.get_partial_messageable(channel_id).send(
            **drawn.to_send(how.ping)
        )
        return replace(post, channel_id=channel_id, message_id=sent.id)

    async def _open_dm(self, match: Match, seat: int) -> int:
        user_id = match.stored.seats[seat - 1].member.user_id
        return (await self._client.create_dm(discord.Object(user_id or 0))).id

    async def _retire(self, match: Match, old: Post, how: Showing) -> None:
        """A game has one board. Its challenge stays, without buttons, as a record of the terms."""
        with (
            tolerating(f"game {match.number}: clearing an old message"),
            suppress(discord.NotFound),
        ):
            if how.replaces_challenge:
                await self._message(old).edit(**Drawn(tables.challenge_screen(match)).to_edit())
            else:
                await self._message(old).delete()

    def _message(self, post: Post) -> discord.PartialMessage:
        channel = self._client.get_partial_messageable(post.channel_id or 0)
        return channel.get_partial_message(post.message_id or 0)
