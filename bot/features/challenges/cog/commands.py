"""Each game's slash command, and the buttons that make a challenge with no options."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

import discord

from bot.core.discord.cogs import Cog, Command, button, command_with
from bot.core.discord.replies import Reply, Tap
from bot.core.i18n import phrase
from bot.core.options import Option
from bot.core.refusals import NotAllowed
from bot.core.services import needs
from bot.features.boards.views.game_spec import GAMES, GameSpec
from bot.features.challenges import views
from bot.features.challenges.cog import places
from bot.features.challenges.cog.starting import Starter
from bot.features.challenges.service.challenges import Challenges
from bot.features.challenges.settings import CLOCKS, DEFAULT_CLOCK
from bot.features.matches.model.stored import Terms
from bot.features.members.cog import Someone, person_of
from bot.games import new_game
from bot.games.levels import Level

_OPPONENT = phrase("Who to play. Choose me to play the computer. Default: anyone may join.")
_CLOCK = phrase("The time for each turn. Default: 5 minutes, unless an admin has set another.")
_LEVEL = phrase("How well the computer plays, if it takes a seat. Default: normal.")
_TERMS = {"opponent", "stake", "cap", "clock", "level"}
"""The options that are of the challenge, and not of the game's rules."""


class ChallengeCommands(Cog):
    _challenges = needs(Challenges)
    _starter = needs(Starter)

    def built_commands(self) -> Iterator[Command]:
        for game, spec in GAMES.items():
            yield command_with(
                game,
                spec.description,
                partial(self._command, spec),
                Option("opponent", Someone, _OPPONENT),
                *spec.options,
                Option("clock", str, _CLOCK, choices={each: each for each in CLOCKS}),
                Option("level", str, _LEVEL, choices={each.value: each.value for each in Level}),
            )

    async def _command(self, spec: GameSpec, reply: Reply, /, **given: Any) -> None:
        terms = {name: given.pop(name) for name in given.keys() & _TERMS}
        await self._challenge(reply, spec.game, spec.read_options(given), **terms)

    @button(views.HOST)
    async def _host(self, tap: Tap) -> None:
        await self._challenge(tap.reply, tap.press.argument, {})

    @button(views.SOLO)
    async def _host_alone(self, tap: Tap) -> None:
        await self._challenge(tap.reply, tap.press.argument, {}, self.client.user, level=Level.EASY)

    async def _challenge(
        self,
        reply: Reply,
        game: str,
        options: Mapping[str, object],
        opponent: Someone | discord.ClientUser | None = None,
        stake: int = 0,
        cap: int | None = None,
        clock: str | None = None,
        level: str | None = None,
    ) -> None:
        place, start = await places.here(self.db, reply), new_game(game, options).position
        seconds = CLOCKS[clock] if clock else place.settings[DEFAULT_CLOCK]
        cap, chosen = cap or start.default_cap, Level(level) if level else None
        # The options are kept as they were asked for: a lobby that starts short needs fewer forced.
        terms = Terms(game, start.rules, options, stake, cap, seconds, chosen)
        venue, by = place.venue(seconds), place.asker
        if opponent is None:
            match = await self._challenges.issue(venue, terms, by, None)
        elif opponent == self.client.user:
            match = await self._challenges.issue_to_computers(venue, terms, by, opponent.id)
        elif opponent.bot:
            raise NotAllowed("challenged_bot")
        elif isinstance(opponent, discord.Member):
            match = await self._challenges.issue(venue, terms, by, person_of(reply, opponent))
        else:
            raise NotAllowed("challenged_stranger", name=opponent.display_name)
        await self._starter.post(reply, match)
