"""Sending the pings that a match has stored, and clearing them away after their turn."""

import asyncio
from weakref import WeakValueDictionary

import discord

from bot.chat import tables
from bot.chat.delivery import link, may_pass
from bot.chat.messages import FAILURES, Drawn, log_failure
from bot.games import Hand
from bot.play import CHANNEL, Match, Ping, Play, Post
from bot.present import pings
from bot.present.screen import Screen


class Pinger:
    def __init__(self, client: discord.Client, play: Play) -> None:
        self._client = client
        self._play = play
        self._unnoted: dict[int, tuple[int, int]] = {}
        """Sent while the database took no writes. Without it each retry would ping again."""
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def refresh(self, number: int) -> bool:
        """Returns whether no ping needs a further try."""
        async with self._locks.setdefault(number, asyncio.Lock()):
            # Read before the pings, so that it is never of a later turn than one that is unspent.
            match = await self._play.matches.get(number)
            stored = await self._play.pings.of(number) if match.stored.pinged else []
            return all([await self._deal_with(match, ping) for ping in stored])

    async def _deal_with(self, match: Match, ping: Ping) -> bool:
        sent = self._unnoted.get(ping.id)
        if ping.channel_id and ping.message_id:
            if not ping.spent:
                return True
            sent = ping.channel_id, ping.message_id
        try:
            if not ping.spent and (sent := sent or await self._send(match, ping.seat)):
                self._unnoted[ping.id] = sent
                await self._play.pings.sent(ping, *sent)
                del self._unnoted[ping.id]
                return True
            if sent:
                channel = self._client.get_partial_messageable(sent[0])
                await channel.get_partial_message(sent[1]).delete()
        except FAILURES as error:
            log_failure(f"game {match.number}: a ping", error)
            if not isinstance(error, discord.HTTPException) or may_pass(error):
                return False
        await self._play.pings.forget(ping)
        self._unnoted.pop(ping.id, None)
        return True

    async def _send(self, match: Match, seat: int) -> tuple[int, int] | None:
        """Returns its channel and message, or `None` if nobody is left to tell."""
        view, posts = match.view(), await self._play.posts.of(match.number)
        if seat == CHANNEL:
            if not (others := tuple(each for each in view.still_in if each not in view.waiting)):
                return None
            board = link(match, posts[CHANNEL])
            text = pings.time_is_up(tables.table(match), view.waiting, others, board)
            return await self._post(match, match.stored.channel_id, text, others)
        if seat not in view.waiting:
            return None
        dm = posts.get(seat)
        if dm and dm.message_id and not dm.closed and isinstance(view.legal(seat)[0], Hand):
            try:
                return await self._nudge(match, seat, dm)
            except discord.HTTPException as error:
                log_failure(f"game {match.number}: a ping by DM", error)
        return await self._nudge(match, seat, posts[CHANNEL])

    async def _nudge(self, match: Match, seat: int, beside: Post) -> tuple[int, int]:
        text = pings.nudge(tables.table(match, beside.seat), seat, link(match, beside))
        return await self._post(match, beside.channel_id or 0, text, (seat,))

    async def _post(
        self, match: Match, channel_id: int, text: str, seats: tuple[int, ...]
    ) -> tuple[int, int]:
        users = [match.stored.seats[seat - 1].member.user_id for seat in seats]
        fields = Drawn(Screen(text)).to_send(users)
        sent = await self._client.get_partial_messageable(channel_id).send(**fields)
        return channel_id, sent.id
