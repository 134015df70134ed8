"""Taking and giving up places in a challenge, until its game can start."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.core.refusals import NotAllowed
from bot.core.services import Service, needs
from bot.features.boards.store import note_post, posts_of
from bot.features.challenges.model import explained, needs_ready_check, ready_seconds
from bot.features.challenges.service.seating import OpenThread, Seating
from bot.features.challenges.store import lobbies
from bot.features.challenges.store.checks import check_start
from bot.features.crowns.store.accounts import enrol
from bot.features.matches.model.countdown import KEPT_OPEN, Countdown, Stage
from bot.features.matches.model.match import Match
from bot.features.matches.model.stored import (
    CHANNEL,
    Entrant,
    Status,
)
from bot.features.matches.service import Matches, MatchWriter
from bot.features.members.model import CannotJoin, Person
from bot.features.members.store import computers


class Lobbies(Service):
    _matches = needs(Matches)
    _writer = needs(MatchWriter)
    _seating = needs(Seating)

    async def join(self, number: int, person: Person, open_thread: OpenThread) -> Match:
        """Take a seat. With the last, the crowns are held and the game starts, or neither."""

        async def attempt(match: Match) -> Match:
            entrants, own = list(match.stored.entrants), _own_entry(match, person.user_id)
            _check_no_ready_check(match, own)
            if own and own.joined:
                hosting = own.member == match.stored.challenger
                raise NotAllowed("own_challenge") if hosting else NotAllowed("already_joined")
            if not own and not match.free_seats:
                names = [e.member.name for e in entrants if not e.member.is_computer]
                raise NotAllowed("not_invited", names=names[1:] or names)
            member = await self.db.write(enrol, person, self.clock(), acting=True)
            seated = Entrant(member, True, named=bool(own), seen_at=self.clock())
            entrants = [*(each for each in entrants if each is not own), seated]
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
            _check_no_ready_check(match, own)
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
            _check_no_ready_check(match, own)
            entrants = [each for each in stored.entrants if each.joined]
            if empty := len(match.view().seats) - len(entrants):
                if match.is_rematch:
                    raise NotAllowed("too_few_to_start")
                others = await self.db.write(computers, stored.guild_id, bot_id, empty)
                entrants += [Entrant(each, True) for each in others]
            return await self._start(match, entrants, user_id, open_thread)

        return await self._matches.change(number, attempt)

    async def keep_open(self, number: int, user_id: int) -> Match:
        async def attempt(match: Match) -> Match:
            stored, own, now = match.stored, _own_entry(match, user_id), self.clock()
            if not own or own.member != stored.challenger:
                raise NotAllowed("not_yours_to_keep", name=stored.challenger.name)
            _check_no_ready_check(match, own)
            if stored.kept_open:
                return match
            entrants = _with(stored.entrants, user_id, seen_at=now)
            countdown = Countdown.until(now + KEPT_OPEN, now)
            return await self._store(match, entrants, countdown, kept_open=True)

        return await self._matches.change(number, attempt)

    async def confirm(self, number: int, user_id: int, open_thread: OpenThread) -> Match:
        """Answer the ready check. With the last answer the game starts."""

        async def attempt(match: Match) -> Match:
            stored, own = match.stored, _own_entry(match, user_id)
            if not match.unready:
                raise NotAllowed("no_ready_check")
            if not own or not own.joined:
                raise NotAllowed("not_your_challenge", name=stored.challenger.name)
            if own.ready:
                raise NotAllowed("already_here")
            entrants = _with(stored.entrants, user_id, ready=True, seen_at=self.clock())
            if match.unready == (own,):
                return await self._start(match, entrants, user_id, open_thread)
            return await self._store(match, entrants, stored.countdown)

        return await self._matches.change(number, attempt)

    async def stop_waiting(self, match: Match) -> Match:
        """The challenge expires; or its ready check ends, as if those who are absent had left."""
        post, stored = (await self.db.look_up(posts_of, match.number))[CHANNEL], match.stored
        if match.unready and post.behind and post.prompt != stored.prompt:  # nobody has been called
            return await self._store(match, stored.entrants, self._ready_countdown(match))
        if match.unready and _goes_on_without(match, match.unready):
            return await self._regroup(match, _without(match, match.unready))
        absent = match.unready[0].member if match.unready else None
        return await self._writer.close(match, Status.EXPIRED, absent)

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
            if (leaving or not hosting) and _goes_on_without(match, [own]):
                return await self._regroup(match, _without(match, [own]))
            if hosting:
                return await self._writer.close(match, Status.CANCELLED)
            return await self._writer.close(match, Status.DECLINED, own.member)

        return await self._matches.change(number, attempt)

    async def _regroup(self, match: Match, entrants: Sequence[Entrant]) -> Match:
        """It waits for players again, if it was in a ready check."""
        countdown = match.stored.countdown
        if countdown and match.unready:
            countdown = Countdown.until(countdown.deadline, self.clock())
            entrants = [replace(e, ready=False) for e in entrants if not e.member.is_computer]
        return await self._store(match, entrants, countdown)

    async def _store(
        self, match: Match, entrants: Sequence[Entrant], countdown: Countdown | None, **more: object
    ) -> Match:
        stored = await self.db.write(lobbies.regroup, match.stored, entrants, countdown, **more)
        return Match(stored, match.game)

    async def _start(
        self, match: Match, entrants: Sequence[Entrant], asker: int, open_thread: OpenThread
    ) -> Match:
        """Or first ask its players if they are there."""
        stored, now = match.stored, self.clock()
        entrants = _with(entrants, asker, seen_at=now)
        agreed = match.as_it_would_start(entrants)
        terms = agreed.stored.terms
        try:
            if match.unready or not needs_ready_check(terms, entrants, now, kept=stored.kept_open):
                return await self._seating.start(agreed, open_thread)
            await self.db.read(check_start, agreed)  # so that nobody is called for nothing
            return await self._begin_ready_check(match, entrants, asker)
        except CannotJoin as cannot:
            stays = cannot.member.user_id in (asker, stored.challenger.user_id)
            gone = [each for each in entrants if each.member.id == cannot.member.id]
            if stays or not _goes_on_without(match, gone):
                raise explained(cannot, asker, match.wager) from None
            # They joined, and have since gone to play elsewhere. The lobby must not wait for that.
            rest = [each for each in entrants if each not in gone and not each.member.is_computer]
            await self._regroup(match, rest)
            raise NotAllowed("seat_lost", name=cannot.member.name) from None

    async def _begin_ready_check(
        self, match: Match, entrants: Sequence[Entrant], asker: int
    ) -> Match:
        by = next(each.member for each in entrants if each.member.user_id == asker)
        countdown = self._ready_countdown(match)
        begun = await self.db.write(
            lobbies.begin_ready_check, match.stored, entrants, by, countdown
        )
        return Match(begun, match.game)

    def _ready_countdown(self, match: Match) -> Countdown:
        now, old = self.clock(), match.stored.countdown
        until = now + ready_seconds(match.stored.terms)
        return Countdown(Stage.READY_CHECK, now, max(until, old.deadline if old else 0), until)


def _own_entry(match: Match, user_id: int) -> Entrant | None:
    """A user's place in a challenge, which must still be open."""
    if match.started:
        raise NotAllowed("challenge_taken")
    if match.stored.status is not Status.OPEN:
        raise NotAllowed("challenge_withdrawn")
    return next((e for e in match.stored.entrants if e.member.user_id == user_id), None)


def _check_no_ready_check(match: Match, own: Entrant | None) -> None:
    if match.unready:
        raise NotAllowed("in_ready_check") if own and own.joined else NotAllowed("seats_taken")


def _with(entrants: Sequence[Entrant], user_id: int, **changes: Any) -> list[Entrant]:
    return [replace(e, **changes) if e.member.user_id == user_id else e for e in entrants]


def _without(match: Match, gone: Sequence[Entrant]) -> list[Entrant]:
    """The first who has joined is then the challenger."""
    return sorted((e for e in match.stored.entrants if e not in gone), key=lambda e: not e.joined)


def _goes_on_without(match: Match, gone: Sequence[Entrant]) -> bool:
    """A lobby does while a person is left in it. A game for two, only without one who just came."""
    if match.is_rematch:
        return False
    if len(match.view().seats) == 2:
        return not any(each.named or each.member == match.stored.challenger for each in gone)
    return any(each.joined and not each.member.is_computer for each in _without(match, gone))
