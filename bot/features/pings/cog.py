"""Sending the pings that a match has stored, keeping them true, and clearing them away."""

import asyncio
from dataclasses import replace
from typing import Any
from weakref import WeakValueDictionary

import discord

from bot.app import CHANNEL, Match, Ping, PingKind, Play, Post
from bot.core.discord.messages import FAILURES, Drawn, digest, log_failure
from bot.core.screen import Screen
from bot.features.boards.cog.delivery import link, may_pass, nonce
from bot.features.boards.views import screens
from bot.features.pings import views as pings
from bot.games import Hand

_CALLS = {
    PingKind.NUDGE: pings.nudge,
    PingKind.TIMED_OUT: pings.timed_out,
    PingKind.LATE: pings.time_is_up,
    PingKind.CLAIMED: pings.claimed,
    PingKind.OFFER: pings.offer,
    PingKind.VOIDED: pings.voided,
}


class Pinger:
    def __init__(self, client: discord.Client, play: Play) -> None:
        self._client = client
        self._play = play
        self._unnoted: dict[int, Ping] = {}
        """Sent while the database took no writes. Without it each retry would ping again."""
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def refresh(self, number: int) -> bool:
        """Returns whether no ping needs a further try."""
        async with self._locks.setdefault(number, asyncio.Lock()):
            while (match := await self._play.matches.get(number)).stored.pinged:
                stored, posts = await self._play.pings.of(number), await self._play.posts.of(number)
                # Held against another version of the match, a true ping could seem false.
                if (await self._play.matches.get(number)).stored.version == match.stored.version:
                    return all([await self._deal_with(match, posts, ping) for ping in stored])
            return True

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
            await self._play.pings.forget(stored)
        elif ping != stored:
            self._unnoted[ping.id] = ping
            await self._play.pings.note(ping)
        self._unnoted.pop(stored.id, None)
        return True

    async def _shown(self, match: Match, posts: dict[int, Post], ping: Ping) -> Ping | None:
        """The ping as it now stands on Discord, or `None` if it is done with."""
        if not ping.channel_id or not ping.message_id:
            return None if ping.spent else await self._sent(match, posts, ping)
        channel = self._client.get_partial_messageable(ping.channel_id)
        message = channel.get_partial_message(ping.message_id)
        # Its deadline may have been put off, or its board have moved. Only a new message notifies.
        in_dm = ping.channel_id != match.stored.channel_id
        call = _call(match, ping, posts[ping.seat if in_dm else CHANNEL])
        if ping.spent or not call.text:
            await message.delete()
            return None
        if (showing := _digest(call)) != ping.digest:
            await message.edit(**_fields(match, call))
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
        call = _call(match, ping, board)
        if not call.seats:
            return None
        channel = self._client.get_partial_messageable(board.channel_id or 0)
        sent = await channel.send(**_fields(match, call), nonce=nonce(match, channel.id, ping.id))
        return replace(ping, channel_id=channel.id, message_id=sent.id, digest=_digest(call))


def _hand_due(match: Match, seat: int) -> bool:
    return any(isinstance(move, Hand) for move in match.view().legal(seat))


def _call(match: Match, ping: Ping, board: Post) -> pings.PingText:
    return _CALLS[ping.kind](screens.view_of(match, board.seat), ping.seat, link(match, board))


def _fields(match: Match, call: pings.PingText) -> dict[str, Any]:
    users = [match.stored.seats[seat - 1].member.user_id for seat in call.seats]
    return Drawn(Screen(call.text)).to_send(users)


def _digest(call: pings.PingText) -> str:
    return digest(Screen(call.text))
