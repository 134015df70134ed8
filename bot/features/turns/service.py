"""What players do in a running game. Each call stores all of its actions or none."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.core.refusals import NotAllowed
from bot.core.services import Service, needs
from bot.features.matches.model.match import Match
from bot.features.matches.model.stored import PingKind, VoidReason
from bot.features.matches.service import Matches, MatchWriter
from bot.games import Action, Ending, Game
from bot.games.actions import Move


class Turns(Service):
    _matches = needs(Matches)
    _writer = needs(MatchWriter)

    async def move(self, number: int, user_id: int, prompt: int, moves: Sequence[Move]) -> Match:
        def decide(match: Match, seat: int) -> Game:
            # No die is rolled until all are accepted, or a refusal would be a free second roll.
            game = match.game.play(Action(seat, moves[0]))
            for move in moves[1:]:
                if game.outcome:
                    break  # a winning step stands, whatever was typed after it
                if not game.position.can_undo(seat):
                    raise NotAllowed("nothing_follows")
                game = game.play(Action(seat, move))
            return game

        return await self._act(number, user_id, prompt, decide)

    async def undo(self, number: int, user_id: int, prompt: int) -> Match:
        def decide(match: Match, seat: int) -> Game:
            match.game.position.check_turn(seat)
            return match.game.undo(seat)

        return await self._act(number, user_id, prompt, decide)

    async def resign(self, number: int, user_id: int, agreed_cost: int | None) -> Match:
        """Resign at the cost that the player was shown, and at no other."""

        def decide(match: Match, seat: int) -> Game:
            if match.view(seat).cost_of_resigning(seat, match.wager) != agreed_cost:
                raise NotAllowed("cost_changed")
            return match.game.play(Action(seat, Ending.RESIGN))

        return await self._act(number, user_id, None, decide)

    async def order(self, number: int, user_id: int, prompt: int, order: str | None) -> Match:
        """Give or cancel a standing order, which the bot follows whenever the seat's turn comes."""

        async def attempt(match: Match) -> Match:
            # Neither another's order nor a computer's quick move must spoil this one.
            hurried = match.computers or any(match.orders.values())
            seat = match.acting_seat(user_id, None if hurried else prompt)
            if order:
                match.game.position.check_order(order, seat)
            elif not match.orders[seat]:
                raise NotAllowed("no_order_to_cancel")
            return await self._writer.save(match, match.game, {**match.orders, seat: order})

        return await self._matches.change(number, attempt)

    async def call_off(self, number: int, user_id: int, *, agree: bool) -> Match:
        """Offer to call the game off, or take the offer back. Once all people agree it is void."""

        async def attempt(match: Match) -> Match:
            seat, position = match.acting_seat(user_id), match.game.position
            if match.stored.tournament:
                raise NotAllowed("tournament_game")
            if agree and match.computer_plays_on(seat):
                raise NotAllowed("computer_plays_on")
            agreed = {*match.calling_off, seat} if agree else {*match.calling_off} - {seat}
            if agreed.union(match.computers).issuperset(position.still_in):
                return await self._writer.void(match, VoidReason.CALLED_OFF)
            by_seat = tuple(each in agreed for each in position.seats)
            # Each seat's offer notifies once in a turn, however often it is made and cancelled.
            # If it is cancelled after others have agreed, theirs stands in its place.
            is_news = agreed and not (agree and match.calling_off)
            pings = ((PingKind.OFFER, min(agreed)),) if is_news else ()
            progress = replace(self._writer.unchanged(match), calling_off=by_seat, pings=pings)
            return await self._writer.write(match, match.game, progress)

        return await self._matches.change(number, attempt)

    async def _act(
        self, number: int, user_id: int, prompt: int | None, decide: Callable[[Match, int], Game]
    ) -> Match:
        async def attempt(match: Match) -> Match:
            game = decide(match, match.acting_seat(user_id, prompt))
            return await self._writer.save(match, game)

        return await self._matches.change(number, attempt)
