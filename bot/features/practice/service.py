"""A practice's turns. The computer's answer is stored with each, so none is ever owed."""

from bot.computer.budget import LONGEST_SECONDS
from bot.core.services import Service, needs
from bot.features.computer.service import LEAST_SECONDS, Computer
from bot.features.practice.model import Practice
from bot.games import Game
from bot.games.actions import Move


class Practising(Service):
    _computer = needs(Computer)

    async def move(self, practice: Practice, moves: tuple[Move, ...]) -> Game:
        game = practice.game.play_turn(practice.seat, moves)
        return await self._answered(practice, game, LONGEST_SECONDS)

    async def follow(self, practice: Practice, order: str) -> Game:
        """Move by a standing order, such as running for the flag, for as long as it holds."""
        game, seat = practice.game, practice.seat
        game.position.check_order(order, seat)
        while order in game.position.orders(seat):
            game = game.play_turn(seat, [game.view(seat).follow(order, seat, self.core.dice)])
            game = await self._answered(practice, game, LEAST_SECONDS)
        return game

    async def _answered(self, practice: Practice, game: Game, seconds: float) -> Game:
        while not game.outcome and practice.seat not in game.position.waiting:
            if roll := game.position.chance(self.core.dice):
                game = game.play(roll)
            else:
                (seat,) = game.position.waiting
                moves = await self._computer.think(game, seat, practice.level, seconds)
                game = game.play_turn(seat, moves)
        return game
