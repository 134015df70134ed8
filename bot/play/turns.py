"""What players do in a running game. Each call stores all of its actions or none."""

import logging
from collections.abc import Callable, Mapping, Sequence
from random import Random

from bot.games import Action, Ending, Game
from bot.games.actions import Move
from bot.play.crowns import Clock
from bot.play.errors import NotAllowed
from bot.play.match import Match, settlement
from bot.play.matches import Matches
from bot.store import Store
from bot.store.rows import Progress

log = logging.getLogger(__name__)


class Turns:
    def __init__(self, store: Store, matches: Matches, clock: Clock, dice: Random) -> None:
        self._store = store
        self._matches = matches
        self._clock = clock
        self._dice = dice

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

    async def order(self, number: int, user_id: int, prompt: int, order: str) -> Match:
        """Give a standing order, which the bot follows whenever the seat's turn comes."""

        def decide(match: Match, seat: int) -> Game:
            # Players often give this order together, and the first must not spoil the other's.
            if not any(each.standing_order for each in match.stored.seats):
                match.acting_seat(user_id, prompt)
            if order not in match.game.position.orders(seat):
                raise NotAllowed("no_such_order")
            return match.game

        return await self._act(number, user_id, None, decide, order)

    async def resign(self, number: int, user_id: int, agreed_cost: int | None) -> Match:
        """Resign at the cost that the player was shown, and at no other."""

        def decide(match: Match, seat: int) -> Game:
            if match.view(seat).cost_of_resigning(seat, match.wager) != agreed_cost:
                raise NotAllowed("cost_changed")
            return match.game.play(Action(seat, Ending.RESIGN))

        return await self._act(number, user_id, None, decide)

    async def _act(
        self,
        number: int,
        user_id: int,
        prompt: int | None,
        decide: Callable[[Match, int], Game],
        order: str | None = None,
    ) -> Match:
        async def attempt(match: Match) -> Match:
            seat = match.acting_seat(user_id, prompt)
            orders = {n: each.standing_order for n, each in enumerate(match.stored.seats, 1)}
            orders[seat] = order or orders[seat]
            game = self._carry_on(decide(match, seat), orders)
            progress = _progress(match, game, orders)
            stored = await self._store.matches.save(match.stored, progress, self._clock())
            if game.outcome:
                log.info("game %d: over by %s", number, game.outcome.reason)
            return Match(stored, game)

        return await self._matches.change(number, attempt)

    def _carry_on(self, game: Game, orders: Mapping[int, str | None]) -> Game:
        """Play what needs nobody: the die, and standing orders."""
        while action := game.position.chance(self._dice) or self._ordered(game, orders):
            game = game.play(action)
        return game

    def _ordered(self, game: Game, orders: Mapping[int, str | None]) -> Action | None:
        for seat in game.position.waiting:
            if (order := orders[seat]) and order in game.position.orders(seat):
                return Action(seat, game.view(seat).follow(order, seat, self._dice))
        return None


def _progress(match: Match, game: Game, orders: Mapping[int, str | None]) -> Progress:
    position = game.position
    # While hands are coming in, the other players' buttons stay good.
    moved_on = len(game.actions) != len(match.game.actions) and not position.sealed
    return Progress(
        actions=tuple(map(str, game.actions)),
        prompt=match.stored.prompt + moved_on,
        playing=tuple(not game.outcome and seat in position.still_in for seat in position.seats),
        standing_orders=tuple(
            order if order in position.orders(seat) else None for seat, order in orders.items()
        ),
        settlement=settlement(position, match.wager),
    )
