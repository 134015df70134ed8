"""Asking for a turn back, and answering. Neither pings anyone or stops a clock."""

from dataclasses import replace

from bot.core.refusals import NotAllowed
from bot.core.services import Service, needs
from bot.features.matches.model.match import Match
from bot.features.matches.model.stored import TakeBack
from bot.features.matches.model.timing import after_take_back
from bot.features.matches.service import Matches, MatchWriter
from bot.games.position import with_seat


class TakeBacks(Service):
    _matches = needs(Matches)
    _writer = needs(MatchWriter)

    async def ask(self, number: int, user_id: int, prompt: int) -> Match:
        async def attempt(match: Match) -> Match:
            seat = match.acting_seat(user_id, prompt)
            if match.game.position.can_undo(seat):  # their last turn is this one
                return await self._writer.save(match, match.game.undo(seat))
            if not match.may_take_back(seat):
                raise NotAllowed("nothing_to_take_back")
            if seat in match.late:
                raise NotAllowed("too_late_to_take_back")
            if seat in match.taking_back(TakeBack.REFUSED):
                raise NotAllowed("take_back_refused")
            if asking := match.taking_back(TakeBack.ASKED):
                raise (
                    NotAllowed("own_take_back") if seat in asking else NotAllowed("other_take_back")
                )
            return await self._agree(match, seat, seat)

        return await self._matches.change(number, attempt)

    async def answer(
        self, number: int, user_id: int, prompt: int, asker: int, *, allow: bool
    ) -> Match:
        async def attempt(match: Match) -> Match:
            seat = match.acting_seat(user_id)
            if prompt != match.stored.prompt or asker not in match.taking_back(TakeBack.ASKED):
                raise NotAllowed("take_back_lapsed")
            if seat == asker:
                raise NotAllowed("own_take_back")
            if allow:
                return await self._agree(match, asker, seat)
            refused = (asker, *match.taking_back(TakeBack.REFUSED))
            seats = match.game.position.seats
            parts = tuple(TakeBack.REFUSED if each in refused else None for each in seats)
            return await self._note(match, parts)

        return await self._matches.change(number, attempt)

    async def _agree(self, match: Match, asker: int, seat: int) -> Match:
        """The turn is taken back once all the people agree. Computers always do."""
        if {asker, seat, *match.taking_back(TakeBack.ALLOWED)}.issuperset(match.people):
            return await self._take_back(match, asker)
        parts = tuple(each.take_back for each in match.stored.seats)
        part = TakeBack.ASKED if seat == asker else TakeBack.ALLOWED
        return await self._note(match, with_seat(parts, seat, part))

    async def _note(self, match: Match, parts: tuple[TakeBack | None, ...]) -> Match:
        progress = replace(self._writer.unchanged(match), take_backs=parts)
        return await self._writer.write(match, match.game, progress)

    async def _take_back(self, match: Match, asker: int) -> Match:
        # A standing order of the asker's would make the same move again.
        orders = {**match.orders, asker: None}
        game, progress = self._writer.carry_on(match, match.game.take_back(asker), orders)
        time_left, countdown = after_take_back(match, game, progress.time_left, self.clock())
        progress = replace(
            progress,
            countdown=countdown,
            time_left=time_left,
            calling_off=(False,) * len(time_left),
            take_backs=with_seat(progress.take_backs, asker, TakeBack.DONE),
            assisted=True,
        )
        return await self._writer.write(match, game, progress)
