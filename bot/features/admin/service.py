"""What admins do. Whether someone is one is for the caller to check."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from bot.core.db.errors import BalanceLimit, InsufficientCrowns
from bot.core.errors import NotAllowed, no_room
from bot.core.paging import Page
from bot.features.admin.model import AdminAction, AdminRequest
from bot.features.crowns.model import MOST_CROWNS, Balance
from bot.features.matches.model.match import Match
from bot.features.matches.model.stored import VoidReason
from bot.features.matches.service.matches import Matches
from bot.features.matches.service.recorder import Recorder
from bot.features.members.model import Person
from bot.features.servers.model import MOST_CHANNELS, ServerSettings
from bot.stores import Store

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Edit:
    """A change to the settings, made to whatever they are when it is stored."""

    values: Mapping[str, Any] = field(default_factory=dict)
    add_channel: int | None = None
    remove_channel: int | None = None

    def __call__(self, old: ServerSettings) -> ServerSettings:
        new = replace(old, **self.values)
        if self.remove_channel and self.remove_channel not in old.channels:
            raise NotAllowed("channel_not_listed", channel_id=self.remove_channel)
        channels = dict.fromkeys((*new.channels, self.add_channel))
        kept = tuple(each for each in channels if each and each != self.remove_channel)
        if len(kept) > MOST_CHANNELS:
            raise NotAllowed("too_many_channels", most=MOST_CHANNELS)
        return replace(new, channels=kept)


class Admin:
    def __init__(self, store: Store, matches: Matches, recorder: Recorder) -> None:
        self._store = store
        self._matches = matches
        self._recorder = recorder
        self._clock = recorder.clock

    async def grant(self, order: AdminRequest, to: Person, crowns: int) -> Balance:
        if not 0 < abs(crowns) <= MOST_CROWNS:
            raise NotAllowed("grant_out_of_range", high=MOST_CROWNS)
        try:
            balance = await self._store.acts.grant(order, to, crowns, self._clock())
        except InsufficientCrowns as short:
            raise NotAllowed("cannot_take", name=to.name, spendable=short.spendable) from None
        except BalanceLimit as full:
            raise no_room(full, to.name) from None
        log.info("server %d: an admin granted %d crowns", to.guild_id, crowns)
        return balance

    async def hide(self, order: AdminRequest, whom: Person, *, hidden: bool) -> bool:
        """Returns whether that changed anything."""
        if changed := await self._store.acts.hide(order, whom, hidden, self._clock()):
            log.info("server %d: an admin %s a member", whom.guild_id, "hid" if hidden else "unhid")
        return changed

    async def void(self, order: AdminRequest, number: int) -> Match:
        """End a running game at nobody's cost, or reverse a finished one."""

        async def attempt(match: Match) -> Match:
            stored, outcome, acts = match.stored, match.game.outcome, self._store.acts
            if stored.guild_id != order.admin.guild_id:
                raise NotAllowed("no_such_game")
            if not match.started:
                raise NotAllowed("never_started", number=number)
            if stored.reversal is not None or (outcome and outcome.void):
                raise NotAllowed("already_void", number=number)
            if outcome:
                return Match(await acts.reverse(order, stored, self._clock()), match.game)
            game, progress = self._recorder.voided(match, VoidReason.BY_ADMIN)
            return Match(await acts.void(order, stored, progress, self._clock()), game)

        try:
            match = await self._matches.change(number, attempt)
        except NotAllowed as refused:
            if refused.reason == "no_such_game":
                raise NotAllowed("no_such_number", number=number) from None
            raise
        log.info("game %d: voided by an admin", number)
        return match

    async def finish_rerating(self) -> None:
        """After a reversal. Other work gets the database between its steps."""
        while await self._store.acts.rerate_some():
            pass

    async def voidable(self, guild_id: int, begun: str, count: int) -> list[Match]:
        numbers = await self._store.matches.latest(guild_id, begun, count)
        return [await self._matches.get(number) for number in numbers]

    async def change_settings(
        self, order: AdminRequest, edit: Edit
    ) -> tuple[ServerSettings, Mapping[str, object]]:
        if edit == Edit():  # a look-up, which must not need a write
            return await self._store.servers.settings(order.admin.guild_id), {}
        settings, changes = await self._store.acts.change_settings(order, edit, self._clock())
        if changes:
            log.info("server %d: an admin set %s", order.admin.guild_id, ", ".join(changes))
        return settings, changes

    async def log(self, guild_id: int, page: int, length: int) -> Page[AdminAction]:
        return await self._store.acts.log(guild_id, page, length)
