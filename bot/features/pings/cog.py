"""Sending the pings that a match has stored, keeping them true, and clearing them away.

A ping is a row, stored with the write that calls for it and marked as spent when its turn ends. Its
text is worked out from the match each time, and one with nothing true left to say is deleted.
"""

import asyncio
from dataclasses import replace
from typing import Any
from weakref import WeakValueDictionary

import discord

from bot.core.discord.cogs import Cog, on_event
from bot.core.discord.messages import FAILURES, Drawn, digest, log_failure, may_pass
from bot.core.events import TryAgain
from bot.core.screen import Screen
from bot.core.services import Core, needs
from bot.features.boards.cog.delivery import nonce
from bot.features.boards.model import Post
from bot.features.boards.store import posts_of
from bot.features.boards.views import screens
from bot.features.matches.model.match import Match
from bot.features.matches.model.stored import CHANNEL, MATCH_CHANGED, PingKind
from bot.features.matches.service import Matches
from bot.features.pings import views
from bot.features.pings.store import Ping, forget_ping, note_ping, pings_of
from bot.games import Hand

_TEXTS = {
    PingKind.NUDGE: views.nudge,
    PingKind.TIMED_OUT: views.timed_out,
    PingKind.LATE: views.time_is_up,
    PingKind.CLAIMED: views.claimed,
    PingKind.OFFER: views.offer,
    PingKind.VOIDED: views.voided,
}


class PingsCog(Cog):
    _matches = needs(Matches)

    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self._unnoted: dict[int, Ping] = {}
        """Sent while the database took no writes. Without it each retry would ping again."""
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @on_event(MATCH_CHANGED)
    async def _update(self, match: Match) -> None:
        """After the boards, since a ping links to one."""
        if not match.stored.pinged:
            return
        number = match.number
        async with self._locks.setdefault(number, asyncio.Lock()):
            while (match := await self._matches.get(number)).stored.pinged:
                stored = await self.db.read(pings_of, number)
                posts = await self.db.look_up(posts_of, number)
                # Held against another version of the match, a true ping could seem false.
                if (await self._matches.get(number)).stored.version == match.stored.version:
                    if all([await self._deal_with(match, posts, ping) for ping in stored]):
                        return
                    raise TryAgain

    async def _deal_with(self, match: Match, posts: dict[int, Post], stored: Ping) -> bool:
        known = replace(self._unnoted.get(stored.id, stored), spent=stored.spent)
        try:
            ping = await self._shown(match, posts, known)
        except FAILURES as error:
            log_failure(f"game {match.number}: a ping", error)
            if not isinstance(error, discord.HTTPException) or may_pass(error):
                return False
            ping = None
        if ping is None or match.game.outcome or ping.kind is PingKind.TIMED_OUT:
            await self.db.write(forget_ping, stored)
        elif ping != stored:
            self._unnoted[ping.id] = ping
            await self.db.write(note_ping, ping)
        self._unnoted.pop(stored.id, None)
        return True

    async def _shown(self, match: Match, posts: dict[int, Post], ping: Ping) -> Ping | None:
        """The ping as it now stands on Discord, or `None` if it is done with."""
        if not ping.channel_id or not ping.message_id:
            return None if ping.spent else await self._sent(match, posts, ping)
        channel = self.client.get_partial_messageable(ping.channel_id)
        message = channel.get_partial_message(ping.message_id)
        # Its deadline may have been put off, or its board have moved. Only a new message notifies.
        in_dm = ping.channel_id != match.stored.channel_id
        told = _text_of(match, ping, posts[ping.seat if in_dm else CHANNEL])
        if ping.spent or not told.text:
            await message.delete()
            return None
        if (showing := _digest(told)) != ping.digest:
            await message.edit(**_fields(match, told))
            return replace(ping, digest=showing)
        return ping

    async def _sent(self, match: Match, posts: dict[int, Post], ping: Ping) -> Ping | None:
        dm = posts.get(ping.seat) if ping.kind is PingKind.NUDGE else None
        if dm and dm.message_id and not dm.closed and _hand_due(match, ping.seat):
            try:
                return await self._sent_beside(match, dm, ping)
            except discord.HTTPException as error:
                log_failure(f"game {match.number}: a ping by DM", error)
        return await self._sent_beside(match, posts[CHANNEL], ping)

    async def _sent_beside(self, match: Match, board: Post, ping: Ping) -> Ping | None:
        told = _text_of(match, ping, board)
        if not told.seats:
            return None
        channel = self.client.get_partial_messageable(board.channel_id or 0)
        sent = await channel.send(**_fields(match, told), nonce=nonce(match, channel.id, ping.id))
        return replace(ping, channel_id=channel.id, message_id=sent.id, digest=_digest(told))


def _hand_due(match: Match, seat: int) -> bool:
    return any(isinstance(move, Hand) for move in match.view().legal(seat))


def _text_of(match: Match, ping: Ping, board: Post) -> views.PingText:
    link = board.link(match.stored.guild_id)
    return _TEXTS[ping.kind](screens.view_of(match, board.seat), ping.seat, link)


def _fields(match: Match, told: views.PingText) -> dict[str, Any]:
    users = [match.stored.seats[seat - 1].member.user_id for seat in told.seats]
    return Drawn(Screen(told.text)).to_send(users)


def _digest(told: views.PingText) -> str:
    return digest(Screen(told.text))
