"""The computer's turns, and its hints."""

from bot.computer.budget import LONGEST_SECONDS
from bot.core.limits import limit
from bot.core.refusals import NotAllowed
from bot.core.services import Core, Service, needs
from bot.features.boards.views.game_spec import GAMES
from bot.features.computer.service.thinking import Question, Thinking
from bot.features.matches.model.match import Match
from bot.features.matches.service.matches import Matches
from bot.features.matches.service.writer import MatchWriter
from bot.games import Action
from bot.games.actions import Move
from bot.games.levels import Level

HINT_SECONDS = 0.5
HINTS = 20
"""In a minute. Each takes time from the computer's games in all servers."""


class Computer(Service):
    """Whose turn it is follows from the stored game, so nothing about a thought is stored."""

    _matches = needs(Matches)
    _writer = needs(MatchWriter)
    _hints = limit("too_many_hints", HINTS)

    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self.thinking = Thinking()
        self.seconds = LONGEST_SECONDS

    async def move(self, number: int) -> None:
        """Take one turn, if one is due."""
        seen = await self._matches.get(number)
        if not (seat := seen.computer_due) or not (level := seen.stored.terms.level):
            return
        moves = await self._think(seen, seat, level, self.seconds)

        async def attempt(match: Match) -> Match:
            game = match.game
            # Another's hand leaves the prompt as it is. A drop-out or the end does not.
            if match.stored.prompt != seen.stored.prompt or seat not in game.position.waiting:
                return match
            for move in moves:
                game = game.play(Action(seat, move))
            return await self._writer.save(match, game)

        await self._matches.change(number, attempt)

    async def hint(self, number: int, user_id: int) -> tuple[Match, tuple[Move, ...]]:
        """What `hard` would do in the asker's seat, and the match that it was thought out for."""
        match = await self._matches.get(number)
        seat = match.acting_seat(user_id)
        if not match.is_alone(seat):
            raise NotAllowed("no_hints")
        if seat not in match.game.position.waiting:
            raise NotAllowed("too_soon_for_a_hint")
        with self._hints.counting(user_id):
            seconds = min(HINT_SECONDS, self.seconds)
            return match, await self._think(match, seat, Level.HARD, seconds)

    async def _think(
        self, match: Match, seat: int, level: Level, seconds: float
    ) -> tuple[Move, ...]:
        # A seed of its own, so that it can tell nothing of the rolls to come.
        seed = self.core.dice.getrandbits(64)
        player = GAMES[match.stored.terms.game].player
        question = Question(player, match.view(seat), seat, level, seed, seconds)
        return await self.thinking.ask(question, match.number)
