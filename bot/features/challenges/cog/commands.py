"""Each game's slash command, the buttons of a challenge, and those that make one."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import discord

from bot.core.discord.cogs import Cog, Command, button, command_with
from bot.core.discord.replies import Reply, Tap
from bot.core.i18n import phrase
from bot.core.options import Option
from bot.core.refusals import NotAllowed, refusal
from bot.core.services import needs
from bot.features.boards.cog.showing import Showing
from bot.features.boards.cog.updater import BoardUpdater
from bot.features.boards.model import Verb
from bot.features.boards.views.game_spec import GAMES, GameSpec
from bot.features.boards.views.screens import view_of
from bot.features.challenges import views
from bot.features.challenges.cog import places
from bot.features.challenges.cog.finding import Finder
from bot.features.challenges.cog.starting import Starter
from bot.features.challenges.service.challenges import Challenges
from bot.features.challenges.service.lobbies import Lobbies
from bot.features.challenges.settings import CLOCK_OPTION, CLOCKS, default_clock
from bot.features.matches.cog import match_button
from bot.features.matches.model.match import Match
from bot.features.matches.model.stored import CHANNEL, Sequel, Terms
from bot.features.members.cog import Someone, person_of
from bot.games import new_game
from bot.games.levels import Level

_OPPONENT = phrase("Who to play. Choose me to play the computer. Default: anyone may join.")
_LEVEL = phrase("How well the computer plays, if it takes a seat. Default: normal.")
_TERMS = {"opponent", "stake", "cap", "clock", "level"}
"""The options that are of the challenge, and not of the game's rules."""
_GIVING_UP = (Verb.DECLINE, Verb.LEAVE, Verb.CANCEL)


class ChallengesCog(Cog):
    _challenges = needs(Challenges)
    _lobbies = needs(Lobbies)
    _boards = needs(BoardUpdater)
    _starter = needs(Starter)
    _finder = needs(Finder)

    def built_commands(self) -> Iterator[Command]:
        for game, spec in GAMES.items():
            yield command_with(
                game,
                spec.description,
                partial(self._command, spec),
                Option("opponent", Someone, _OPPONENT),
                *spec.options,
                CLOCK_OPTION,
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
        seconds, increment = CLOCKS[clock] if clock else default_clock(place.settings)
        cap, chosen = cap or start.default_cap, Level(level) if level else None
        # The options are kept as they were asked for: a lobby that starts short needs fewer forced.
        terms = Terms(game, start.rules, options, stake, cap, seconds, chosen, increment)
        venue, by = place.venue(seconds), place.asker
        if opponent is None:
            await self._finder.challenge_anyone(reply, venue, terms, by)
            return
        if opponent == self.client.user:
            match = await self._challenges.issue_to_computers(venue, terms, by, opponent.id)
        elif opponent.bot:
            raise NotAllowed("challenged_bot")
        elif isinstance(opponent, discord.Member):
            match = await self._challenges.issue(venue, terms, by, person_of(reply, opponent))
        else:
            raise NotAllowed("challenged_stranger", name=opponent.display_name)
        await self._starter.post(reply, match)

    @match_button(Verb.ACCEPT, Verb.START, Verb.FILL, Verb.HERE, Verb.KEEP_OPEN, *_GIVING_UP)
    async def _on_the_challenge(self, tap: Tap, match: Match) -> None:
        try:
            await self._act(tap.reply, tap.press.verb, match.number)
        except NotAllowed as refused:
            await tap.reply.note(refusal(refused))
            if refused.reason in ("challenge_taken", "challenge_withdrawn"):
                await self._boards.clear(match.number, tap.reply.pressed_id, was_challenge=True)
        else:
            await self._boards.show(match.number, CHANNEL, Showing(tap.reply))

    async def _act(self, reply: Reply, verb: str, number: int) -> None:
        if verb in _GIVING_UP:
            await self._lobbies.withdraw(number, reply.user_id, leaving=verb == Verb.LEAVE)
            return
        place = await places.here(self.db, reply)
        if verb == Verb.ACCEPT:
            await self._lobbies.join(number, place.asker, self._starter.open_thread)
        elif verb == Verb.HERE:
            await self._lobbies.confirm(number, reply.user_id, self._starter.open_thread)
        elif verb == Verb.KEEP_OPEN:
            await self._lobbies.keep_open(number, reply.user_id)
        elif verb == Verb.START:
            await self._lobbies.start_short(number, reply.user_id, self._starter.open_thread)
        else:
            await self._starter.fill(reply, number)

    @match_button(Verb.COMPUTER_INSTEAD)
    async def _play_the_computer(self, tap: Tap, expired: Match) -> None:
        reply, stored, bot = tap.reply, expired.stored, self.client.user
        assert bot
        if not any(e.joined and e.member.user_id == reply.user_id for e in stored.entrants):
            raise NotAllowed("not_yours_to_fill", name=stored.challenger.name)
        place, terms = await places.here(self.db, reply), replace(stored.terms, stake=0)
        venue = place.venue(terms.clock)
        match = await self._challenges.issue_to_computers(venue, terms, place.asker, bot.id)
        await self._starter.post(reply, match)

    @match_button(Verb.REMATCH, Verb.STAY_ON)
    async def _follow(self, tap: Tap, last: Match) -> None:
        reply = tap.reply
        sequel = Sequel.REMATCH if tap.press.verb == Verb.REMATCH else Sequel.STAY_ON
        if reply.guild_id:
            place = await places.here(self.db, reply)
        else:
            place = await places.of_game(self.db, reply, last)
        person, venue = place.asker, place.venue(last.stored.terms.clock, last)
        level = next((each for each in Level if each == tap.press.argument), None)
        match, is_new = await self._challenges.follow(last.number, sequel, person, venue, level)
        if is_new:
            await self._starter.post(reply, match)
        elif match.awaits(reply.user_id) and not match.started:
            # Asking for the rematch that one has been offered is agreeing to it.
            match = await self._starter.join(match.number, person)
            if reply.guild_id or not match.started:  # in a DM the new board is the answer
                await self._starter.point_to(reply, match)
        else:
            await reply.note(views.already_followed(view_of(match), await self._boards.link(match)))
