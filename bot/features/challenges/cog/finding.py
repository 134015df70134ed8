"""Bringing together members who each want a game against anyone."""

from contextlib import suppress

from bot.core.discord.cogs import Cog
from bot.core.discord.custom_ids import number_in
from bot.core.discord.replies import Reply, Tap
from bot.core.locks import Locks
from bot.core.refusals import NotAllowed
from bot.core.services import Core, needs
from bot.features.boards.cog.updater import BoardUpdater
from bot.features.boards.model import Verb
from bot.features.boards.views.screens import lobby, view_of
from bot.features.challenges import views
from bot.features.challenges.cog.starting import Starter
from bot.features.challenges.service.challenges import Challenges
from bot.features.challenges.service.lobbies import Lobbies
from bot.features.challenges.settings import check_channel
from bot.features.challenges.store.checks import open_to_anyone
from bot.features.matches.cog import match_button, may_see
from bot.features.matches.model.match import Match
from bot.features.matches.model.stored import Terms, Venue
from bot.features.matches.service import Matches
from bot.features.members.cog import person_of
from bot.features.members.model import Person
from bot.features.servers.store import settings_of
from bot.games import new_game


class Finder(Cog):
    _matches = needs(Matches)
    _challenges = needs(Challenges)
    _lobbies = needs(Lobbies)
    _boards = needs(BoardUpdater)
    _starter = needs(Starter)

    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self._locks = Locks()
        """By channel, so that of two challenges sent together the second finds the first."""

    async def challenge_anyone(self, reply: Reply, venue: Venue, terms: Terms, by: Person) -> None:
        """Join one with the same terms. Or else post it, and tell what else is waiting."""
        async with self._locks[venue.channel_id]:
            found = await self.db.read(open_to_anyone, by.guild_id, by.user_id)
            seen = (number for number, where in found.items() if may_see(reply.interaction, where))
            waiting = [await self._matches.get(number) for number in seen]
            for twin in [each for each in waiting if _is_twin(each, venue, terms)]:
                try:
                    await reply.note(await self._join(twin.number, by, was_twin=True))
                    return
                except NotAllowed as refused:
                    if refused.reason == "seat_lost":  # another's: this member has joined
                        raise
                    waiting.remove(twin)  # if the cause is the member's own, `issue` tells it
            own = await self._challenges.issue(venue, terms, by, None)
        await self._starter.post(reply, own)
        if waiting:
            waiting.sort(key=lambda match: match.stored.terms.game != terms.game)
            shown = [(view_of(each), lobby(each)) for each in waiting[: views.MOST_LISTED]]
            await reply.note(views.also_waiting(shown, view_of(own)))

    @match_button(Verb.JOIN_INSTEAD)
    async def _join_instead(self, tap: Tap, match: Match) -> None:
        reply, venue, own = tap.reply, match.stored.venue, number_in(tap.press.argument)
        if not may_see(reply.interaction, venue):
            raise NotAllowed("challenge_hidden")
        if (await self._matches.get(own)).started:
            raise NotAllowed("own_challenge_taken")
        settings = await self.db.read(settings_of, reply.guild_id)
        check_channel(settings, [venue.channel_id, venue.parent_id or 0])
        joined = await self._join(match.number, person_of(reply), was_twin=False)
        with suppress(NotAllowed):  # it has closed
            await self._lobbies.withdraw(own, reply.user_id, leaving=True)
        await reply.replace(joined)

    async def _join(self, number: int, person: Person, *, was_twin: bool) -> str:
        match = await self._starter.join(number, person)
        link = await self._boards.link(match)
        return views.joined(lobby(match), link, was_twin=was_twin)


def _is_twin(match: Match, venue: Venue, terms: Terms) -> bool:
    """With no stake the cap does not matter, nor a level without computers."""
    other = match.stored.terms
    return (
        match.stored.venue.channel_id == venue.channel_id
        and terms.stake == other.stake == 0
        and (terms.game, terms.clock, terms.increment) == (other.game, other.clock, other.increment)
        and new_game(terms.game, terms.options).position.options == match.view().options
    )
