"""The buttons of a challenge, and those of a finished game that make the next one."""

from bot.core.discord.cogs import Cog
from bot.core.discord.replies import Reply, Tap
from bot.core.refusals import NotAllowed, refusal
from bot.core.services import needs
from bot.features.boards.cog.showing import Showing
from bot.features.boards.cog.updater import BoardUpdater
from bot.features.boards.model import Verb
from bot.features.boards.views.screens import view_of
from bot.features.challenges import views
from bot.features.challenges.cog import places
from bot.features.challenges.cog.starting import Starter
from bot.features.challenges.service.challenges import Challenges
from bot.features.challenges.service.lobbies import Lobbies
from bot.features.matches.cog import match_button
from bot.features.matches.model.match import Match
from bot.features.matches.model.stored import CHANNEL, Sequel
from bot.games.levels import Level


class ChallengeButtons(Cog):
    _challenges = needs(Challenges)
    _lobbies = needs(Lobbies)
    _starter = needs(Starter)
    _boards = needs(BoardUpdater)

    @match_button(Verb.ACCEPT, Verb.START, Verb.FILL, Verb.DECLINE, Verb.LEAVE, Verb.CANCEL)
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
        if verb in (Verb.DECLINE, Verb.LEAVE, Verb.CANCEL):
            await self._lobbies.withdraw(number, reply.user_id, leaving=verb == Verb.LEAVE)
            return
        place = await places.here(self.db, reply)
        if verb == Verb.ACCEPT:
            await self._lobbies.join(number, place.asker, self._starter.open_thread)
        elif verb == Verb.START:
            await self._lobbies.start_short(number, reply.user_id, self._starter.open_thread)
        else:
            await self._starter.fill(reply, number)

    @match_button(Verb.REMATCH, Verb.STAY_ON)
    async def _follow(self, tap: Tap, last: Match) -> None:
        reply, sequel = (
            tap.reply,
            Sequel.REMATCH if tap.press.verb == Verb.REMATCH else Sequel.STAY_ON,
        )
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
            await self._boards.show(match.number, CHANNEL)  # a thread needs it to hang from
            match = await self._lobbies.join(match.number, person, self._starter.open_thread)
            await self._boards.show(match.number, CHANNEL)
            if reply.guild_id or not match.started:  # in a DM the new board is the answer
                await self._starter.point_to(reply, match)
        else:
            await reply.note(views.already_followed(view_of(match), await self._boards.link(match)))
