"""The computer's turns, and its hints."""

from bot.computer.budget import LONGEST_SECONDS
from bot.core.errors import NotAllowed
from bot.core.limits import Limit
from bot.features.computer.thinking import Question, Thinking
from bot.features.matches.model.match import Match
from bot.features.matches.service.matches import Matches
from bot.features.matches.service.recorder import Recorder
from bot.games import Action
from bot.games.actions import Move
from bot.games.levels import Level
from bot.stores import Store

HINT_SECONDS = 0.5


class Computer:
    """Whose turn it is follows from the stored game, so nothing about a thought is stored."""

    def __init__(self, store: Store, matches: Matches, recorder: Recorder, hints: Limit) -> None:
        self._store = store
        self._matches = matches
        self._recorder = recorder
        self._hints = hints
        self.thinking = Thinking()
        self.seconds = LONGEST_SECONDS

    async def games(self) -> tuple[int, ...]:
        """The running games in which it has a seat."""
        return await self._store.matches.with_computers()

    async def move(self, number: int) -> bool:
        """Take one turn, if one is due. Returns whether one was."""
        seen = await self._matches.get(number)
        if not (seat := seen.computer_due) or not (level := seen.stored.terms.level):
            return False
        moves = await self._think(seen, seat, level, self.seconds)

        async def attempt(match: Match) -> Match:
            game = match.game
            # Another's hand leaves the prompt as it is. A drop-out or the end does not.
            if match.stored.prompt != seen.stored.prompt or seat not in game.position.waiting:
                return match
            for move in moves:
                game = game.play(Action(seat, move))
            return await self._recorder.save(match, game)

        await self._matches.change(number, attempt)
        return True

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
        seed = self._recorder.dice.getrandbits(64)
        question = Question(match.view(seat), seat, level, seed, seconds)
        return await self.thinking.ask(question, match.number)
