"""The one routine that makes a match's messages show what is stored."""

import asyncio
import logging
from dataclasses import replace
from weakref import WeakValueDictionary

import discord

from bot.chat import tables
from bot.chat.delivery import deliver, may_pass, retire
from bot.chat.messages import FAILURES, digest, log_failure
from bot.chat.prompts import Prompts
from bot.chat.retries import Retries
from bot.chat.showing import AS_STORED, Showing
from bot.play import CHANNEL, Match, Play, Post, Unavailable

log = logging.getLogger(__name__)


class Poster:
    """Commit first, post after: whatever fails here changes no game, and is made good later."""

    def __init__(self, client: discord.Client, play: Play) -> None:
        self._client = client
        self._play = play
        self.prompts = Prompts(play)
        self._retries = Retries(self.refresh)
        self._unnoted: dict[tuple[int, int], Post] = {}
        """Posted while the database took no writes. Without it each retry would post again."""
        self._locks: WeakValueDictionary[tuple[int, int], asyncio.Lock] = WeakValueDictionary()

    async def catch_up(self) -> None:
        """Post whatever was stored and not yet shown when the bot last stopped."""
        for number in await self._play.posts.matches_behind():
            try:
                await self.refresh(number)
            except Exception:
                log.exception("game %d: its messages cannot be brought up to date", number)

    async def refresh(self, number: int) -> None:
        """Bring every message of a match up to date."""
        try:
            posts = await self._play.posts.of(number)
            seats = [s for s, post in posts.items() if post.behind or (number, s) in self._unnoted]
            behind = (self.show(number, seat) for seat in seats)
            shown = await asyncio.gather(*behind, self.prompts.refresh(number, posts))
        except Unavailable:
            self._retries.later(number)
        else:
            if all(shown):
                self._retries.forget(number)
            else:
                self._retries.later(number)

    async def show(self, number: int, seat: int, how: Showing = AS_STORED) -> bool:
        """Bring one message up to date. Returns whether it needs no further try."""
        # One edit at a time, each of the newest state, so that no late upload covers a newer one.
        async with self._lock(number, seat):
            try:
                await self._show(number, seat, how)
            except FAILURES as error:
                log_failure(f"game {number}: a message, to be tried again,", error)
                self._retries.later(number)
                return False
            return True

    async def clear(self, number: int, message_id: int, *, was_challenge: bool) -> None:
        """Deal with a message in the channel that should have lost its buttons, and has not."""
        async with self._lock(number, CHANNEL):
            post = await self._post(number, CHANNEL)
            if message_id != post.message_id:
                match = await self._play.matches.get(number)
                old = replace(post, message_id=message_id)
                await retire(self._client, match, old, was_challenge=was_challenge)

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

    def _lock(self, number: int, seat: int) -> asyncio.Lock:
        return self._locks.setdefault((number, seat), asyncio.Lock())

    async def _post(self, number: int, seat: int) -> Post:
        return self._unnoted.get((number, seat)) or (await self._play.posts.of(number))[seat]

    async def _show(self, number: int, seat: int, how: Showing) -> None:
        match = await self._play.matches.get(number)
        old = await self._post(number, seat)
        post, screen = _with_pressed(old, how), tables.screen(match, seat)
        showing = digest(screen)
        try:
            if how.forced or showing != post.digest:
                drawn = await how.drawn(match, seat, screen)
                post = await deliver(self._client, match, post, drawn, how)
                post = replace(post, digest=showing, closed=False)
        except discord.HTTPException as error:
            # Nobody waits on a DM that never came, so that one is left for the next move.
            if may_pass(error) and (seat == CHANNEL or post.message_id):
                raise
            log_failure(f"game {number}: {'the board' if seat == CHANNEL else 'a DM'}", error)
            # Discord bans those who repeat refused requests, so a closed DM stays closed.
            post = replace(post, closed=seat != CHANNEL and not may_pass(error))
        try:
            if post != old or old.behind:
                self._unnoted[number, seat] = replace(post, behind=True)
                await self._play.posts.note(post, match.stored.version)
                del self._unnoted[number, seat]
        finally:
            if old.message_id and old.message_id != post.message_id:
                await retire(self._client, match, old, was_challenge=how.replaces_challenge)


def _with_pressed(post: Post, how: Showing) -> Post:
    """Ids rise, so a pressed message newer than the stored one was posted and never noted."""
    if not how.reply or how.anew or how.reply.pressed_id <= (post.message_id or 0):
        return post
    channel_id = how.reply.interaction.channel_id
    return replace(post, channel_id=channel_id, message_id=how.reply.pressed_id, digest=None)
