"""Who is let in: each event once, nobody too often, and no more than the bot can answer."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

import discord
from cachetools import LRUCache, TTLCache

from bot.core.discord.activity import ChannelActivity
from bot.core.discord.messages import tolerating
from bot.core.discord.replies import ON_ANSWERING, ON_PRIVATE_NOTE, answering
from bot.core.discord.traffic import Traffic
from bot.core.i18n import current_locale, phrase, say
from bot.core.limits import limit
from bot.core.refusals import NotAllowed, refusal
from bot.core.services import Core, Service

log = logging.getLogger(__name__)

MOST_ACTIONS, MOMENT_SECONDS = 20, 5
"""Taps, commands and DMs together. Nobody who reads the board taps so fast."""
MOST_UNANSWERED = 128
"""Members who wait for an answer. It is about half a second's work."""
MOST_OF_ONE = 32
"""One member's interactions that wait, as they may behind each other's slow uploads."""
LONGEST_LINE = 400
"""Of requests that wait for their turn: about nine seconds' worth."""
REMEMBERED = 4096
WARNING_SECONDS = 60
BUSY = phrase("I am very busy, so nothing has changed. Please try again in a moment.")


class Admission(Service):
    """The database does not rely on it: a repeated tap has an old prompt, a transfer a used key."""

    _actions = limit("too_fast", MOST_ACTIONS, MOMENT_SECONDS)
    _keystrokes = limit("too_fast", MOST_ACTIONS, MOMENT_SECONDS)

    def __init__(self, core: Core, traffic: Traffic, activity: ChannelActivity) -> None:
        super().__init__(core)
        self.seen: LRUCache[int, bool] = LRUCache(REMEMBERED)
        """The ids of the latest events. A gateway that resumes can deliver one again."""
        self.language_of: Callable[[int, str | None], Awaitable[str]]
        """From a user and their client's locale, which a DM does not tell. A feature sets it."""
        self.turned_away = 0
        self._traffic = traffic
        self._activity = activity
        self._unanswered: dict[int, set[int]] = {}
        self._warned: TTLCache[int, bool] = TTLCache(REMEMBERED, MOMENT_SECONDS, timer=core.clock)
        self._logged_at = 0

    @property
    def waiting(self) -> int:
        """How many members wait for an answer."""
        return len(self._unanswered)

    async def admits(self, interaction: discord.Interaction) -> bool:
        """If not, it has been told why. The rest of the task is in its sender's language."""
        if not self._is_new(interaction.id):
            return False
        current_locale.set(await self.language_of(interaction.user.id, interaction.locale.value))
        interaction.extras[ON_PRIVATE_NOTE] = self._activity.answered
        typing = interaction.type is discord.InteractionType.autocomplete
        if not (objection := self._objection(interaction.user.id, typing=typing)):
            self._await_answer(interaction)
        elif typing:
            with tolerating("suggestions"):
                await interaction.response.autocomplete([])
        else:
            async with answering(interaction) as reply:
                await reply.note(objection)
        return not objection

    async def admits_dm(self, message: discord.Message) -> bool:
        """An answer counts against the bot's requests, so whoever keeps on gets none."""
        if not self._is_new(message.id):
            return False
        current_locale.set(await self.language_of(message.author.id, None))
        objection = self._objection(message.author.id)
        if objection and message.author.id not in self._warned:
            self._warned[message.author.id] = True
            with tolerating("an answer to a DM"):
                await message.channel.send(objection)
        return not objection

    def _is_new(self, event_id: int) -> bool:
        self.core.background.join(asked=True)
        known, self.seen[event_id] = event_id in self.seen, True
        return not known

    def _objection(self, user_id: int, *, typing: bool = False) -> str:
        if self.core.background.stopping:
            return say("I am being restarted, so nothing has changed. Try again when I am back.")
        try:
            (self._keystrokes if typing else self._actions).count(user_id)
        except NotAllowed as refused:
            return refusal(refused)
        if len(self._unanswered.get(user_id, ())) >= MOST_OF_ONE:
            return say(BUSY)
        if self.waiting < MOST_UNANSWERED and self._traffic.waiting < LONGEST_LINE:
            return ""
        self.turned_away += 1
        if (now := self.clock()) >= self._logged_at + WARNING_SECONDS:
            self._logged_at = now
            log.warning(
                "too busy, so members are turned away: %d wait for an answer, %d requests to go",
                self.waiting,
                self._traffic.waiting,
            )
        return say(BUSY)

    def _await_answer(self, interaction: discord.Interaction) -> None:
        number, user_id = interaction.id, interaction.user.id

        def answered(*_: object) -> None:
            self._unanswered.get(user_id, set()).discard(number)
            if not self._unanswered.get(user_id):
                self._unanswered.pop(user_id, None)

        self._unanswered.setdefault(user_id, set()).add(number)
        interaction.extras[ON_ANSWERING] = answered
        if task := asyncio.current_task():
            task.add_done_callback(answered)
