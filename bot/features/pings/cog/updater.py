"""Dealing with the pings that a match has stored: sending, keeping true and clearing away.

A ping is a row, stored with the write that calls for it and marked as spent when its turn ends. Its
text is worked out from the match each time, and one with nothing true left to say is deleted.
"""

from dataclasses import replace

from bot.core.discord.cogs import Cog, on_event, on_timer
from bot.core.discord.messages import FAILURES, log_failure, may_pass
from bot.core.events import TryAgain
from bot.core.locks import Locks
from bot.core.services import Core, needs
from bot.features.boards.model import Post
from bot.features.boards.store import posts_of
from bot.features.matches.model.match import Match
from bot.features.matches.model.stored import MATCH_CHANGED, PingKind
from bot.features.matches.service import Matches
from bot.features.pings.cog.sending import PingSender, text_digest, to_send, users_of
from bot.features.pings.store import HELD_PING, Ping, forget_ping, note_ping, pings_of, release_ping


class PingsCog(Cog):
    _matches = needs(Matches)
    _sender = needs(PingSender)

    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self._unnoted: dict[int, Ping] = {}
        """Sent while the database took no writes. Without it each retry would ping again."""
        self._locks = Locks()

    @on_event(MATCH_CHANGED)
    async def _update(self, match: Match) -> None:
        """After the boards, since a ping links to one."""
        if not match.stored.pinged:
            return
        number = match.number
        async with self._locks[number]:
            while (match := await self._matches.get(number)).stored.pinged:
                stored = await self.db.read(pings_of, number)
                posts = await self.db.look_up(posts_of, number)
                # Held against another version of the match, a true ping could seem false.
                if (await self._matches.get(number)).stored.version == match.stored.version:
                    if all([await self._deal_with(match, posts, ping) for ping in stored]):
                        return
                    raise TryAgain

    @on_timer(HELD_PING)
    async def _when_someone_wakes(self, ping_id: int) -> None:
        await self.db.write(release_ping, ping_id)

    async def _deal_with(self, match: Match, posts: dict[int, Post], stored: Ping) -> bool:
        known = replace(self._unnoted.get(stored.id, stored), spent=stored.spent)
        try:
            ping = await self._shown(match, posts, known)
        except FAILURES as error:
            log_failure(f"game {match.number}: a ping", error)
            if may_pass(error):
                return False
            ping = None
        stays_as_sent = match.game.outcome or stored.kind is PingKind.TIMED_OUT
        if ping is None or (stays_as_sent and not ping.held_until):
            await self.db.write(forget_ping, stored)
        elif ping != stored:
            self._unnoted[ping.id] = ping
            await self.db.write(note_ping, ping)
        self._unnoted.pop(stored.id, None)
        return True

    async def _shown(self, match: Match, posts: dict[int, Post], ping: Ping) -> Ping | None:
        """The ping as it now stands on Discord, or `None` if it is done with."""
        if not ping.channel_id or not ping.message_id:
            return None if ping.spent else await self._sender.send(match, posts, ping)
        channel = self.client.get_partial_messageable(ping.channel_id)
        message = channel.get_partial_message(ping.message_id)
        # Its deadline may have been put off, or its board have moved. Only a new message notifies.
        in_dm = ping.channel_id != match.stored.channel_id
        told = await self._sender.text_of(match, posts, ping, in_dm=in_dm)
        if ping.spent or not told.text:
            await message.delete()
            return None
        if (showing := text_digest(told)) != ping.digest:
            await message.edit(**to_send(told, users_of(match, told)))
            return replace(ping, digest=showing)
        return ping
