"""Sending a ping where its players have chosen, and not while they sleep."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import discord

from bot.core.discord.client import Client
from bot.core.discord.messages import Drawn, UserIds, digest, log_failure, may_pass
from bot.core.i18n import in_locale
from bot.core.locks import Locks
from bot.core.screen import Screen
from bot.core.services import Core, Service, needs
from bot.core.words import lines
from bot.features.boards.cog.delivery import nonce
from bot.features.boards.cog.updater import BoardUpdater
from bot.features.boards.model import Post
from bot.features.boards.views.screens import view_of
from bot.features.languages.store import language_of
from bot.features.matches.model.countdown import SLOW_CLOCK
from bot.features.matches.model.match import Match
from bot.features.matches.model.stored import CHANNEL, PingKind
from bot.features.matches.service import Matches
from bot.features.matches.store.reading import asleep
from bot.features.pings import views
from bot.features.pings.store import Ping
from bot.features.preferences.model import Notify
from bot.features.preferences.store import note_dms, preferences_of
from bot.games import Hand

_TEXTS = {
    PingKind.NUDGE: views.nudge,
    PingKind.REMINDER: views.reminder,
    PingKind.TIMED_OUT: views.timed_out,
    PingKind.LATE: views.time_is_up,
    PingKind.CLAIMED: views.claimed,
    PingKind.OFFER: views.offer,
    PingKind.VOIDED: views.voided,
}
_OF_A_TURN = (PingKind.NUDGE, PingKind.REMINDER)
"""Those that follow a member's `notify`."""


class PingSender(Service):
    _client = needs(Client)
    _matches = needs(Matches)
    _boards = needs(BoardUpdater)

    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self._reminding = Locks()
        """By user, whose games' reminders may fall due together."""

    async def send(self, match: Match, posts: dict[int, Post], ping: Ping) -> Ping | None:
        """The ping as it has been sent or held, or `None` if it is done with."""
        told = await self.text_of(match, posts, ping, in_dm=False)
        if not (users := users_of(match, told)):
            return None
        sleepers = await self.db.look_up(asleep, match.stored, users, self.clock())
        if not (users := [each for each in users if each not in sleepers]):
            return replace(ping, held_until=min(sleepers.values()))
        if ping.kind in _OF_A_TURN and (user_id := users[0]):
            chosen = await self.db.read(preferences_of, user_id)
            if chosen.notify is Notify.OFF:
                return None
            try:
                if chosen.notify is Notify.DM and not chosen.dm_refused:
                    dm = chosen.dm_channel_id or await self._open_dm(user_id)
                    if ping.kind is PingKind.REMINDER:
                        with in_locale(await self.db.look_up(language_of, user_id)):
                            await self._list_slow_games(match, ping, dm, user_id)
                        return None
                    return await self._send_by_dm(match, posts, ping, dm)
                if not chosen.notify and (hand_dm := _dm_awaiting_a_hand(match, posts, ping.seat)):
                    return await self._send_by_dm(match, posts, ping, hand_dm)
            except discord.HTTPException as error:
                log_failure(f"game {match.number}: a ping by DM", error)
                if chosen.notify and not may_pass(error):
                    await self.db.write(note_dms, user_id, dm_refused=True)
        if ping.kind is PingKind.NUDGE and _has_just_been_pinged(match):
            return None
        return await self._send_to(posts[CHANNEL].channel_id or 0, match, ping, told, users)

    async def text_of(
        self, match: Match, posts: dict[int, Post], ping: Ping, *, in_dm: bool
    ) -> views.PingText:
        """A line for each of its readers' languages. In a DM it links to any board there."""
        viewer = ping.seat if in_dm else CHANNEL
        link = (_open_board(posts, viewer) or posts[CHANNEL]).link(match.stored.guild_id)

        def worded(language: str, seats: Sequence[int] = ()) -> views.PingText:
            with in_locale(language):
                told = _TEXTS[ping.kind](seen := view_of(match, viewer), ping.seat, link)
                return (
                    replace(told, text=views.addressed(seen, seats, told.text)) if seats else told
                )

        told, readers = worded(match.stored.language), defaultdict(list)
        for seat, user_id in zip(told.seats, users_of(match, told), strict=True):
            readers[await self.db.look_up(language_of, user_id)].append(seat)
        text = lines(*(worded(language, seats).text for language, seats in readers.items()))
        return replace(told, text=text or told.text)

    async def _open_dm(self, user_id: int) -> int:
        channel_id = (await self._client.create_dm(discord.Object(user_id))).id
        await self.db.write(note_dms, user_id, dm_channel_id=channel_id)
        return channel_id

    async def _send_by_dm(
        self, match: Match, posts: dict[int, Post], ping: Ping, channel_id: int
    ) -> Ping:
        told = await self.text_of(match, posts, ping, in_dm=True)
        return await self._send_to(channel_id, match, ping, told, users_of(match, told))

    async def _send_to(
        self, channel_id: int, match: Match, ping: Ping, told: views.PingText, users: UserIds
    ) -> Ping:
        channel = self._client.get_partial_messageable(channel_id)
        sent = await channel.send(**to_send(told, users), nonce=nonce(match, channel_id, ping.id))
        noted = replace(ping, channel_id=channel_id, message_id=sent.id, held_until=None)
        return replace(noted, digest=text_digest(told))

    async def _list_slow_games(self, match: Match, ping: Ping, dm: int, user_id: int) -> None:
        """Unless a list has gone out in the last half period, which then had this game on it."""
        async with self._reminding[user_id]:
            last, now = (await self.db.read(preferences_of, user_id)).reminded_at, self.clock()
            if last and last > now - match.stored.terms.clock // 2:
                return
            games = [
                (view_of(each), each.stored.countdown.deadline, await self._boards.link(each))
                for each in await self._matches.of_user(user_id)
                if each.stored.terms.clock >= SLOW_CLOCK
                and each.stored.countdown
                and each.awaits(user_id)
            ]
            if games:
                await self._send_to(
                    dm, match, ping, views.PingText(text=views.slow_games(games)), ()
                )
                await self.db.write(note_dms, user_id, reminded_at=now)


def _has_just_been_pinged(match: Match) -> bool:
    """With the board, as a tournament's round does once."""
    return match.times_a_first_move or bool(match.absent and not match.game.actions)


def _dm_awaiting_a_hand(match: Match, posts: dict[int, Post], seat: int) -> int | None:
    dm = _open_board(posts, seat)
    hand_due = any(isinstance(move, Hand) for move in match.view().legal(seat))
    return dm.channel_id if dm and hand_due else None


def _open_board(posts: dict[int, Post], seat: int) -> Post | None:
    post = posts.get(seat)
    return post if post and post.message_id and not post.closed else None


def users_of(match: Match, told: views.PingText) -> UserIds:
    return [match.stored.seats[seat - 1].member.user_id for seat in told.seats]


def to_send(told: views.PingText, users: UserIds) -> dict[str, Any]:
    return Drawn(Screen(told.text)).to_send(users)


def text_digest(told: views.PingText) -> str:
    return digest(Screen(told.text))
