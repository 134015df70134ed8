"""The one routine that makes a match's messages show what is stored.

Every write marks them as behind. A post that fails loses no move: after a passing fault it is tried
again, and after a refusal at the next move or tap. If the channel is gone, the game is void. A
message whose digest has not changed is left alone, so one player's hand does not reset the other's
half-thrown one.
"""

import asyncio
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace

import discord
from cachetools import LRUCache

from bot.core.db.errors import Unavailable
from bot.core.discord.activity import BURYING
from bot.core.discord.cogs import Cog, on_event
from bot.core.discord.messages import FAILURES, Drawn, digest, log_failure, may_pass
from bot.core.events import Dispatcher, Event, TryAgain
from bot.core.i18n import in_locale
from bot.core.locks import Locks
from bot.core.screen import Press
from bot.core.services import Core, needs
from bot.features.boards.cog.delivery import NOWHERE, deliver, retire
from bot.features.boards.cog.prompts import Prompts
from bot.features.boards.cog.showing import AS_STORED, Showing
from bot.features.boards.model import Delivery, Post
from bot.features.boards.store import (
    language_of_seat,
    live_shown_by,
    note_new_prompt,
    note_post,
    posts_of,
)
from bot.features.boards.views import screens
from bot.features.matches.model.match import Match
from bot.features.matches.model.stored import CHANNEL, MATCH_CHANGED
from bot.features.matches.service import Matches, MatchWriter
from bot.features.matches.store.reading import asleep

MOST_PICKS = 4096


class BoardUpdater(Cog):
    _matches = needs(Matches)
    _writer = needs(MatchWriter)
    _prompts = needs(Prompts)
    _dispatcher = needs(Dispatcher)

    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self._unnoted: dict[tuple[int, int], Post] = {}
        """Posted while the database took no writes. Without it each retry would post again."""
        self._in_doubt: set[tuple[int, int]] = set()
        """After a failed request, a message may show anything, whatever its digest says."""
        self._picks: LRUCache[tuple[int, int], Press] = LRUCache(MOST_PICKS)
        """So that a redraw for the clock or an offer does not undo a half-made move."""
        self._locks = Locks()

    @on_event(MATCH_CHANGED)
    async def _update(self, match: Match) -> None:
        """Bring every message of a match up to date."""
        number, how = match.number, Showing(prompt=match.stored.prompt)
        posts = await self.db.look_up(posts_of, number)
        seats = [seat for seat, post in posts.items() if self._needs_showing(post)]
        behind = (self.show(number, seat, how) for seat in seats)
        followed, *shown = await asyncio.gather(self._prompts.update(number, posts), *behind)
        if not followed or Delivery.FAILED in shown:
            raise TryAgain

    async def show(self, number: int, seat: int, how: Showing = AS_STORED) -> Delivery:
        """Bring one message up to date."""
        # One edit at a time, each of the newest state, so that no late upload covers a newer one.
        async with self._locks[number, seat]:
            try:
                if seat == CHANNEL or how.reply:  # which is then that seat's own
                    return await self._show(number, seat, how)
                with in_locale(await self.db.look_up(language_of_seat, number, seat)):
                    return await self._show(number, seat, how)
            except FAILURES as error:
                log_failure(f"game {number}: a message, to be tried again,", error)
                self._dispatcher.try_again(Event(MATCH_CHANGED, number))
                return Delivery.FAILED

    async def keep_in_sight(self, match: Match, seat: int) -> None:
        """Bring a board down if it is buried, though its turn has not changed."""
        post = await self._post(match.number, seat)
        if post and post.message_id and self._is_buried(match, post):
            await self.show(match.number, seat, Showing(buried=True, rewrite=True))

    async def clear(self, number: int, message_id: int, *, was_challenge: bool) -> None:
        """Deal with a message in the channel that should have lost its buttons, and has not."""
        async with self._locks[number, CHANNEL]:
            post = await self._post(number, CHANNEL)
            if post and message_id != post.message_id:
                match = await self._matches.get(number)
                place = match.stored.venue.channel_id if was_challenge else post.channel_id
                old = replace(post, channel_id=place, message_id=message_id)
                await retire(self.client, match, old, was_challenge=was_challenge)

    @Cog.listener()
    async def on_raw_message_delete(self, message: discord.RawMessageDeleteEvent) -> None:
        await self._deleted(message.channel_id, [message.message_id])

    @Cog.listener()
    async def on_raw_bulk_message_delete(self, purge: discord.RawBulkMessageDeleteEvent) -> None:
        await self._deleted(purge.channel_id, purge.message_ids)

    async def _deleted(self, channel_id: int, message_ids: Collection[int]) -> None:
        """A game's clock must not run without its board. A challenge is closed."""
        self.core.background.join(asked=False)
        self.client.channel_activity.deleted(channel_id, message_ids)
        for number in await self.db.read(live_shown_by, message_ids):
            if (await self._matches.get(number)).started:
                await self.show(number, CHANNEL, Showing(rewrite=True))
            else:
                await self._writer.abandon(number)

    async def link(self, match: Match, seat: int = CHANNEL) -> str:
        """The address of the channel's board or of a seat's DM, if there is one."""
        with suppress(Unavailable):
            if post := (await self.db.look_up(posts_of, match.number)).get(seat):
                return post.link(match.stored.guild_id)
        return ""

    def _needs_showing(self, post: Post) -> bool:
        key = post.match_id, post.seat
        return post.behind or key in self._unnoted or key in self._in_doubt

    async def _post(self, number: int, seat: int) -> Post | None:
        """`None` for the DM of a member whose data has been deleted."""
        unnoted = self._unnoted.get((number, seat))
        return unnoted or (await self.db.look_up(posts_of, number)).get(seat)

    async def _show(self, number: int, seat: int, how: Showing) -> Delivery:
        match = await self._matches.get(number)
        if how.prompt not in (None, match.stored.prompt):
            return Delivery.SHOWN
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
                how, drawn = await self._sparing_sleepers(match, seat, how, drawn)
                post = await deliver(self.client, match, post, drawn, how)
                post = replace(post, digest=showing, closed=False)
            post = replace(post, turn=match.stored.turn, prompt=match.stored.prompt)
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
                await self._note(match, old, post)
                del self._unnoted[number, seat]
        finally:
            if old.message_id and old.message_id != post.message_id:
                await retire(
                    self.client, match, old, was_challenge=seat == CHANNEL and not old.turn
                )
        if delivery is Delivery.REFUSED and _first_board_due(match, post):
            await self._writer.abandon(number)
            return await self._show(number, seat, Showing(how.reply))
        if hopeless:
            await self._writer.abandon(number)
        return delivery

    async def _note(self, match: Match, old: Post, post: Post) -> None:
        # A DM that its player had closed is late by their own doing.
        is_new = (post.turn, post.prompt) != (old.turn, old.prompt) and not old.closed
        if is_new and (match.stored.terms.increment or match.times_a_first_move):
            await self.db.write(note_new_prompt, post, match.stored.version, self.clock())
        else:
            await self.db.write(note_post, post, match.stored.version)

    async def _sparing_sleepers(
        self, match: Match, seat: int, how: Showing, drawn: Drawn
    ) -> tuple[Showing, Drawn]:
        """A message for sleepers alone is silent. One for others too pings only those."""
        told = how.ping if seat == CHANNEL else [match.stored.seats[seat - 1].member.user_id]
        sleepers = await self.db.look_up(asleep, match.stored, told, self.clock()) if told else {}
        if sleepers and len(sleepers) == len(set(told)):
            return how, replace(drawn, silent=True)
        return replace(how, ping=[each for each in how.ping if each not in sleepers]), drawn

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
        if stored.is_rewound and post.prompt != stored.prompt:
            told = [stored.seats[seat - 1].member.user_id for seat in match.people]
            return replace(how, anew=True, ping=told)
        if match.unready and post.prompt != stored.prompt:
            # The challenge may be hours up the channel by now.
            knows = how.reply.user_id if how.reply else None
            called = (each.member.user_id for each in match.unready if not each.quiet)
            return replace(how, anew=True, ping=[each for each in called if each != knows])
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
        return self.client.channel_activity.under(
            post.channel_id or 0, post.message_id or 0, private_to
        )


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
