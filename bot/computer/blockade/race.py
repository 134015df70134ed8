"""Search of the turns that are only a step, where tokens jump and block and positions repeat."""

from collections import Counter
from math import inf

from bot.computer.blockade.terrain import Terrain
from bot.computer.budget import SearchBudget
from bot.games.blockade import Blockade
from bot.games.blockade.rules import TURN_LIMIT

_WON = 1_000_000
_TURN = 1000
"""What a turn's delay takes from a win. It outweighs any margin."""


class Race:
    def __init__(self, view: Blockade, budget: SearchBudget) -> None:
        pitch, self._side = view.pitch, view.mover - 1
        self._thought, self._terrain = budget, Terrain(pitch)
        self._clear = pitch.open_tiles(view.bagballs)
        self._routes = [self._terrain.distances(self._clear, side) for side in (0, 1)]
        self._turns_left = TURN_LIMIT - view.turns
        self._begun = Counter(
            (pitch.bit(tokens[mover - 1]), pitch.bit(tokens[2 - mover]), mover - 1)
            for tokens, mover in view.begun
        )
        self._token, self._other = (pitch.bit(view.tokens[s]) for s in (self._side, 1 - self._side))
        self._cut_short = False
        self.best = self._landings(self._token, self._other, self._side)[0]

    def deepen(self, deepest: int) -> None:
        """Until the game is decided or that depth is reached. Raises `OutOfTime`."""
        landings = self._landings(self._token, self._other, self._side)
        if len(landings) == 1 or self._is_out_of_reach(self._token, self._other, self._side):
            return
        for depth in range(deepest):
            alpha, self._cut_short = -inf, False
            for landing in sorted(landings, key=lambda each: each != self.best):
                worth = -self._worth(self._other, landing, 1, depth, -inf, -alpha)
                if worth > alpha:
                    alpha, self.best = worth, landing
            if alpha > _WON / 2 or not self._cut_short:
                return

    def _landings(self, token: int, other: int, side: int) -> list[int]:
        landings = self._terrain.landings(self._clear, token, other, side)
        return sorted(landings, key=self._routes[side].__getitem__)

    def _worth(
        self, token: int, other: int, ply: int, depth: int, alpha: float, beta: float
    ) -> float:
        """To the player of `token`, whose turn is about to begin."""
        self._thought.spend(1)
        side = self._side ^ ply & 1
        own, theirs = self._routes[side], self._routes[1 - side]
        lead, position = theirs[other] - own[token] + 0.5, (token, other, side)
        if not theirs[other]:
            return self._ended(lead, ply, ply)
        if self._begun[position] == 2 or ply == self._turns_left:
            # However far behind it is, it does not end the game against itself.
            return _WON if ply == 1 and lead > 0 else self._ended(lead, ply, ply)
        if self._is_out_of_reach(token, other, side):
            return self._ended(lead, ply, ply + min(2 * own[token] - 1, 2 * theirs[other]))
        if not depth:
            self._cut_short = True
            return lead
        self._begun[position] += 1
        for landing in self._landings(token, other, side):
            alpha = max(alpha, -self._worth(other, landing, ply + 1, depth - 1, -beta, -alpha))
            if alpha >= beta:
                break
        self._begun[position] -= 1
        return alpha

    def _is_out_of_reach(self, token: int, other: int, side: int) -> bool:
        """Whether the one behind is well behind on the leader's way too, and so cannot block."""
        own, theirs = self._routes[side], self._routes[1 - side]
        if own[token] <= theirs[other]:
            return own.get(other, inf) > own[token] + 2
        return theirs.get(token, inf) > theirs[other] + 3

    def _ended(self, lead: float, ply: int, last_ply: int) -> float:
        """A loss counts only for its margin, or it would walk the wrong way just to put one off."""
        searcher = -1 if ply & 1 else 1
        return lead + searcher * (_WON - _TURN * last_ply if lead * searcher > 0 else -0.25)
