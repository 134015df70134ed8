"""The one routine that makes a match's messages show what is stored."""

import asyncio
import logging
from collections.abc import Collection
from dataclasses import replace
from weakref import WeakValueDictionary

import discord
from cachetools import LRUCache

from bot.app import CHANNEL, Delivery, Match, Play, Post, Unavailable
from bot.core.background import Background
from bot.core.discord.activity import BURYING, ChannelActivity
from bot.core.discord.messages import FAILURES, digest, log_failure
from bot.core.events import Retries
from bot.core.screen import Press
from bot.features.boards.cog.delivery import NOWHERE, deliver, link, may_pass, retire
from bot.features.boards.cog.prompts import Prompts
from bot.features.boards.cog.showing import AS_STORED, Showing
from bot.features.boards.views import screens
from bot.features.computer.cog import Thinker
from bot.features.pings.cog import Pinger

log = logging.getLogger(__name__)

MOST_PICKS = 4096
MOST_UNASKED = 16
"""Matches that are brought up to date at once for no tap. More would only keep taps waiting."""
CATCHING_UP = 4


class BoardUpdater:
    """Commit first, post after: a post that fails loses no move, and is made good later."""

    def __init__(self, client: discord.Client, play: Play, background: Background) -> None:
        self._client = client
        self._play = play
        self._background = background
        self.prompts = Prompts(play)
        self.chatter = ChannelActivity()
        self._pinger = Pinger(client, play)
        self._retries = Retries(self.refresh_unasked, background)
        self._thinker = Thinker(play, background, self.refresh)
        self._unnoted: dict[tuple[int, int], Post] = {}
        """Posted while the database took no writes. Without it each retry would post again."""
        self._in_doubt: set[tuple[int, int]] = set()
        """After a failed request, a message may show anything, whatever its digest says."""
        self._unasked = asyncio.Semaphore(MOST_UNASKED)
        self._picks: LRUCache[tuple[int, int], Press] = LRUCache(MOST_PICKS)
        """So that a redraw for the clock or an offer does not undo a half-made move."""
        self._locks: WeakValueDictionary[tuple[int, int], asyncio.Lock] = WeakValueDictionary()

    async def catch_up(self) -> None:
        """Post whatever was stored and not yet shown when the bot last stopped."""
        await self._thinker.resume()
        behind = iter(await self._play.posts.matches_behind())

        async def work_through() -> None:
            for number in behind:
                try:
                    await self.refresh_unasked(number)
                except Exception:
                    log.exception("game %d: its messages cannot be brought up to date", number)

        await asyncio.gather(*(work_through() for _ in range(CATCHING_UP)))
        await self._play.privacy.erase_the_free()

    async def refresh_unasked(self, number: int) -> None:
        async with self._unasked:
            if not self._background.stopping:
                await self.refresh(number)

    async def refresh(self, number: int) -> None:
        """Bring every message of a match up to date, and let the computer take its turn."""
        # Not as the move is stored, or its answer could be posted before the player's own.
        self._thinker.prod(number)
        try:
            posts = await self._play.posts.of(number)
            seats = [seat for seat, post in posts.items() if self._needs_showing(post)]
            behind = (self.show(number, seat) for seat in seats)
            followed, *shown = await asyncio.gather(self.prompts.refresh(number, posts), *behind)
            # Last, since a ping links to the board.
            pinged = await self._pinger.refresh(number)
            if not self._play.matches.known_to_be_live(number):
                await self._play.privacy.erase_the_free()
        except Unavailable:
            self._retries.later(number)
        else:
            if followed and pinged and Delivery.FAILED not in shown:
                self._retries.forget(number)
            else:
                self._retries.later(number)

    async def show(self, number: int, seat: int, how: Showing = AS_STORED) -> Delivery:
        """Bring one message up to date."""
        # One edit at a time, each of the newest state, so that no late upload covers a newer one.
        async with self._lock(number, seat):
            try:
                return await self._show(number, seat, how)
            except FAILURES as error:
                log_failure(f"game {number}: a message, to be tried again,", error)
                self._retries.later(number)
                return Delivery.FAILED

    async def keep_in_sight(self, match: Match, seat: int) -> None:
        """Bring a board down if it is buried, though its turn has not changed."""
        post = await self._post(match.number, seat)
        if post and post.message_id and self._is_buried(match, post):
            await self.show(match.number, seat, Showing(buried=True, rewrite=True))

    async def clear(self, number: int, message_id: int, *, was_challenge: bool) -> None:
        """Deal with a message in the channel that should have lost its buttons, and has not."""
        async with self._lock(number, CHANNEL):
            post = await self._post(number, CHANNEL)
            if post and message_id != post.message_id:
                match = await self._play.matches.get(number)
                place = match.stored.venue.channel_id if was_challenge else post.channel_id
                old = replace(post, channel_id=place, message_id=message_id)
                await retire(self._client, match, old, was_challenge=was_challenge)

    async def deleted(self, channel_id: int, message_ids: Collection[int]) -> None:
        """A game's clock must not run without its board. A challenge is closed."""
        self.chatter.deleted(channel_id, message_ids)
        for number in await self._play.posts.live_shown_by(message_ids):
            if (await self._play.matches.get(number)).started:
                await self.show(number, CHANNEL, Showing(rewrite=True))
            else:
                await self.abandon(number)

    async def abandon(self, number: int) -> None:
        await self._play.deadlines.abandon(number)
        await self.refresh(number)

    async def link(self, match: Match, seat: int) -> str:
        try:
            return link(match, (await self._play.posts.of(match.number)).get(seat))
        except Unavailable:
            return ""

    def _needs_showing(self, post: Post) -> bool:
        key = post.match_id, post.seat
        return post.behind or key in self._unnoted or key in self._in_doubt

    def _lock(self, number: int, seat: int) -> asyncio.Lock:
        return self._locks.setdefault((number, seat), asyncio.Lock())

    async def _post(self, number: int, seat: int) -> Post | None:
        """`None` for the DM of a member whose data has been deleted."""
        return self._unnoted.get((number, seat)) or (await self._play.posts.of(number)).get(seat)

    async def _show(self, number: int, seat: int, how: Showing) -> Delivery:
        match = await self._play.matches.get(number)
        if not (old := await self._post(number, seat)):
            self._in_doubt.discard((number, seat))
            return Delivery.REFUSED
        if how.first:
            how = AS_STORED if old.message_id else replace(how, anew=True)
        post = _with_pressed(match, old, how)
        # A pick changes nothing that is stored, so a digest that is up to date stays so.
        screen = (
            None if how.pick and post.digest and not post.behind else screens.screen(match, seat)
        )
        showing = digest(screen) if screen else post.digest
        how, delivery = self._placed(match, post, how), Delivery.SHOWN
        hopeless = False
        try:
            if how.forced or showing != post.digest or (number, seat) in self._in_doubt:
                self._in_doubt.add((number, seat))
                drawn = await self._with_pick(number, seat, how).drawn(match, seat, screen)
                post = await deliver(self._client, match, post, drawn, how)
                post = replace(post, digest=showing, closed=False)
            post = replace(post, turn=match.stored.turn)
        except discord.HTTPException as error:
            # Nobody waits on a DM that never came, so that one is left for the next move.
            if may_pass(error) and (seat == CHANNEL or post.message_id):
                raise
            log_failure(f"game {number}: {'the board' if seat == CHANNEL else 'a DM'}", error)
            # Discord bans those who repeat refused requests, so a closed DM stays closed.
            post = replace(post, closed=seat != CHANNEL and not may_pass(error))
            delivery = Delivery.REFUSED
            hopeless = seat == CHANNEL and error.code in NOWHERE and bool(match.stored.countdown)
        self._in_doubt.discard((number, seat))
        try:
            if post != old or old.behind:
                self._unnoted[number, seat] = replace(post, behind=True)
                await self._play.posts.note(post, match.stored.version)
                del self._unnoted[number, seat]
        finally:
            if old.message_id and old.message_id != post.message_id:
                await retire(
                    self._client, match, old, was_challenge=seat == CHANNEL and not old.turn
                )
        if delivery is Delivery.REFUSED and _first_board_due(match, post):
            await self._play.deadlines.abandon(number)
            self._background.start_on(number, self.refresh)  # for the DMs
            return await self._show(number, seat, Showing(how.reply))
        if hopeless:
            self._background.start_on(number, self.abandon)
        return delivery

    def _with_pick(self, number: int, seat: int, how: Showing) -> Showing:
        if how.pick:
            self._picks[number, seat] = how.pick
        elif how.anew:
            self._picks.pop((number, seat), None)
        return replace(how, pick=self._picks.get((number, seat)))

    def _placed(self, match: Match, post: Post, how: Showing) -> Showing:
        """Whether it goes to the bottom, and whom it then notifies, as an edit cannot."""
        stored = match.stored
        if _first_board_due(match, post):
            told = [seat.member.user_id for seat in stored.seats]
            # A ping is also what makes a player a member of the thread.
            knows = how.reply.interaction.user.id if how.reply and not stored.thread_id else None
            return replace(how, anew=True, ping=[each for each in told if each != knows])
        if post.seat == CHANNEL and not post.turn and not post.message_id:
            invited = [e.member.user_id for e in stored.entrants if not (e.joined or e.quiet)]
            return replace(how, anew=True, ping=invited)
        if not post.channel_id or not post.message_id or how.anew:
            return replace(how, buried=False)
        if how.buried or not post.turn:
            return how
        if post.turn != stored.turn:
            return replace(how, buried=self._is_buried(match, post))
        # Mid-turn, chat does not move it from under a thumb. A player's own hint does.
        own = how.reply and self._under(post, how.reply.interaction.user.id)
        return replace(how, buried=(own or 0) >= BURYING)

    def _is_buried(self, match: Match, post: Post) -> bool:
        players = filter(None, (seat.member.user_id for seat in match.stored.seats))
        private = max((self._under(post, player) for player in players), default=0)
        # The last thing in a DM is to be the result.
        enough = 1 if post.seat != CHANNEL and match.game.outcome else BURYING
        return self._under(post) + private >= enough

    def _under(self, post: Post, private_to: int | None = None) -> int:
        return self.chatter.under(post.channel_id or 0, post.message_id or 0, private_to)


def _first_board_due(match: Match, post: Post) -> bool:
    """A game that is over before it has had one takes its challenge's place."""
    return post.seat == CHANNEL and not post.turn and match.started and not match.game.outcome


def _with_pressed(match: Match, post: Post, how: Showing) -> Post:
    """Ids rise, so a pressed message newer than the stored one was posted and never noted."""
    pressed = how.reply and how.reply.interaction.message
    if not pressed or how.anew or pressed.id <= (post.message_id or 0):
        return post
    turn = match.stored.turn if pressed.attachments else 0  # a challenge has no picture
    return replace(
        post, channel_id=pressed.channel.id, message_id=pressed.id, digest=None, turn=turn
    )
