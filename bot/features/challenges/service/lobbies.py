"""Taking and giving up places in a challenge, and the start of its game."""

import logging
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace

from bot.core.db.sql import Sql
from bot.core.refusals import NotAllowed
from bot.core.services import Service, needs, transaction
from bot.features.boards.store import note_post, posts_of
from bot.features.challenges import store
from bot.features.challenges.model import explained
from bot.features.crowns.settings import check_stake
from bot.features.crowns.store.accounts import enrol
from bot.features.matches.model.match import Match
from bot.features.matches.model.stored import (
    CHANNEL,
    Entrant,
    Sequel,
    Status,
    Terms,
)
from bot.features.matches.service import Matches, MatchWriter
from bot.features.matches.store import load_match, save_progress
from bot.features.members.model import CannotJoin, Member, Person
from bot.features.members.store import computers
from bot.features.servers.store import settings_of
from bot.games import new_game
from bot.games.levels import DEFAULT_LEVEL
from bot.games.position import Wager

log = logging.getLogger(__name__)

OpenThread = Callable[[Match], Awaitable[int | None]]
"""Gives a game's thread, or `None` if it can have none. It may be asked twice for one game."""


class Lobbies(Service):
    _matches = needs(Matches)
    _writer = needs(MatchWriter)

    async def join(self, number: int, person: Person, open_thread: OpenThread) -> Match:
        """Take a seat. With the last, the crowns are held and the game starts, or neither."""

        async def attempt(match: Match) -> Match:
            entrants, own = list(match.stored.entrants), _own_entry(match, person.user_id)
            if own and own.joined:
                hosting = own.member == match.stored.challenger
                raise NotAllowed("own_challenge") if hosting else NotAllowed("already_joined")
            if not own and not match.free_seats:
                names = [e.member.name for e in entrants if not e.member.is_computer]
                raise NotAllowed("not_invited", names=names[1:] or names)
            member = await self.db.write(enrol, person, self.clock(), acting=True)
            entrants = [*(each for each in entrants if each is not own), Entrant(member, True)]
            try:
                if sum(each.joined for each in entrants) == len(match.view().seats):
                    return await self._start(match, entrants, person.user_id, open_thread)
                return await self._regroup(match, entrants)
            except CannotJoin as cannot:
                raise explained(cannot, person.user_id, match.wager) from None

        return await self._matches.change(number, attempt)

    async def start_short(self, number: int, user_id: int, open_thread: OpenThread) -> Match:
        """The challenger starts with those who have joined."""

        async def attempt(match: Match) -> Match:
            own = _own_entry(match, user_id)
            if not own or own.member != match.stored.challenger:
                raise NotAllowed("not_yours_to_start", name=match.stored.challenger.name)
            if match.is_rematch or sum(each.joined for each in match.stored.entrants) < 2:
                raise NotAllowed("too_few_to_start")
            return await self._start(match, match.stored.entrants, user_id, open_thread)

        return await self._matches.change(number, attempt)

    async def fill(self, number: int, user_id: int, bot_id: int, open_thread: OpenThread) -> Match:
        """The challenger starts with computers in the seats that nobody has taken."""

        async def attempt(match: Match) -> Match:
            stored, own = match.stored, _own_entry(match, user_id)
            if not own or own.member != stored.challenger:
                raise NotAllowed("not_yours_to_fill", name=stored.challenger.name)
            entrants = [each for each in stored.entrants if each.joined]
            if empty := len(match.view().seats) - len(entrants):
                if match.is_rematch:
                    raise NotAllowed("too_few_to_start")
                others = await self.db.write(computers, stored.guild_id, bot_id, empty)
                entrants += [Entrant(each, True) for each in others]
            return await self._start(match, entrants, user_id, open_thread)

        return await self._matches.change(number, attempt)

    async def discard(self, number: int, user_id: int) -> None:
        """Cancel a challenge that has not been posted, so that it never is."""
        match = await self.withdraw(number, user_id, leaving=False)
        post = (await self.db.look_up(posts_of, number))[CHANNEL]
        await self.db.write(note_post, post, match.stored.version)

    async def withdraw(self, number: int, user_id: int, *, leaving: bool) -> Match:
        """Give up one's place. A lobby goes on without it, unless its challenger cancels."""

        async def attempt(match: Match) -> Match:
            stored, own = match.stored, _own_entry(match, user_id)
            if not own:
                raise NotAllowed("not_your_challenge", name=stored.challenger.name)
            hosting = own.member == stored.challenger
            rest = sorted((e for e in stored.entrants if e is not own), key=lambda e: not e.joined)
            is_lobby = len(match.view().seats) > 2 and not match.is_rematch
            has_a_host = any(each.joined and not each.member.is_computer for each in rest)
            if is_lobby and (leaving or not hosting) and has_a_host:
                return await self._regroup(match, rest)
            if hosting:
                return await self._writer.close(match, Status.CANCELLED)
            return await self._writer.close(match, Status.DECLINED, own.member)

        return await self._matches.change(number, attempt)

    async def _regroup(self, match: Match, entrants: Sequence[Entrant]) -> Match:
        stored = await self.db.write(store.regroup, match.stored, entrants, match.wager.hold)
        return Match(stored, match.game)

    async def _start(
        self, match: Match, entrants: Sequence[Entrant], asker: int, open_thread: OpenThread
    ) -> Match:
        stored, members = match.stored, [each.member for each in entrants if each.joined]
        terms = _agreed(match, members)
        hold = Wager(terms.stake, terms.cap).hold
        # An admin may have changed the limits since the challenge was made.
        check_stake(await self.db.read(settings_of, stored.guild_id), terms.stake)
        try:
            thread_id = None
            if stored.venue.threaded:
                # Asked first, so that a refusal leaves no empty thread behind.
                await self.db.read(store.check_fit, stored.venue, members, hold)
                thread_id = await open_thread(match)
            started = await self._seat(match, terms, members, thread_id)
        except CannotJoin as cannot:
            stays = cannot.member.user_id in (asker, stored.challenger.user_id)
            if stays or match.is_rematch:
                raise explained(cannot, asker, match.wager) from None
            # They joined, and have since gone to play elsewhere. The lobby must not wait for that.
            rest = (each for each in entrants if each.member.id != cannot.member.id)
            await self._regroup(match, [each for each in rest if not each.member.is_computer])
            raise NotAllowed("seat_lost", name=cannot.member.name) from None
        log.info("game %d: started, %d crowns held from each", stored.id, hold)
        return started

    @transaction
    def _seat(
        self, sql: Sql, match: Match, terms: Terms, members: list[Member], thread_id: int | None
    ) -> Match:
        # The newest rules, though the challenge or the game that it follows had older ones.
        game = new_game(terms.game, match.view().short_handed(terms.options, len(members)))
        start, now = game.position, self.clock()
        if match.sequel is Sequel.STAY_ON:
            members.reverse()  # the newcomer counts as the challenger
        experience = [store.experience(sql, each, terms.game) for each in members]
        if match.is_rematch and match.stored.follows:
            ids, last = [each.id for each in members], load_match(sql, match.stored.follows[1])
            before = [ids.index(seat.member.id) for seat in last.seats]
            order = start.reseating(before, experience, self.core.dice)
        else:
            order = start.seating(experience, self.core.dice)
        first_game = {members[index]: not experience[index] for index in order}
        terms = replace(terms, rules=start.rules, options=start.options)
        stored = store.start(
            sql, match.stored, terms, first_game, thread_id, start.has_secrets, now
        )
        seated = Match(stored, game)
        orders = dict.fromkeys(start.seats, start.opening_order(seated.wager))
        game, progress = self._writer.carry_on(seated, game, orders)
        return Match(save_progress(sql, stored, progress, now), game)


def _agreed(match: Match, members: Sequence[Member]) -> Terms:
    """A game with a computer has a level and no stake. Any other has no level."""
    terms = match.stored.terms
    if any(member.is_computer for member in members):
        return replace(terms, stake=0, level=terms.level or DEFAULT_LEVEL)
    return replace(terms, level=None)


def _own_entry(match: Match, user_id: int) -> Entrant | None:
    """A user's place in a challenge, which must still be open."""
    if match.started:
        raise NotAllowed("challenge_taken")
    if match.stored.status is not Status.OPEN:
        raise NotAllowed("challenge_withdrawn")
    return next((e for e in match.stored.entrants if e.member.user_id == user_id), None)
