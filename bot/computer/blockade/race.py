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
_LONGEST_PROOF = 150
"""In turns. It keeps within Python's limit on recursion."""


class Race:
    def __init__(self, view: Blockade, budget: SearchBudget) -> None:
        pitch, self._side = view.pitch, view.mover - 1
        self._budget, self._terrain = budget, Terrain(pitch)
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
        self.lead = self._lead(self._token, self._other, self._side)
        """The mover's, in tiles, as far as `decide` has looked. Moving first is half a tile."""
        self.is_decided = False
        """Whether the sign of `lead` is certain."""

    def decide(self) -> None:
        """Until it is known who wins. Raises `OutOfTime`."""
        self.is_decided = self._leader_stays_ahead()
        for depth in range(1, TURN_LIMIT):
            if self.is_decided:
                return
            self._cut_short = False
            self.lead = self._best_step(depth)
            self.is_decided = self.lead > _WON / 2 or not self._cut_short

    def deepen(self, deepest: int) -> None:
        """Until the game is decided or that depth is reached. Raises `OutOfTime`."""
        landings = self._landings(self._token, self._other, self._side)
        if len(landings) == 1 or self._is_out_of_reach(self._token, self._other, self._side):
            return
        for depth in range(deepest):
            self._cut_short = False
            if self._best_step(depth) > _WON / 2 or not self._cut_short:
                return

    def _best_step(self, depth: int) -> float:
        """Sets `best`, and returns its worth."""
        alpha, landings = -inf, self._landings(self._token, self._other, self._side)
        for landing in sorted(landings, key=lambda each: each != self.best):
            worth = -self._worth(self._other, landing, 1, depth, -inf, -alpha)
            if worth > alpha:
                alpha, self.best = worth, landing
        return alpha

    def _leader_stays_ahead(self) -> bool:
        """Whether it can be ahead after every turn, and so wins however the game ends."""
        leader = self._side if self.lead > 0 else 1 - self._side
        overtaken, seen = set[tuple[int, int, int]](), set[tuple[int, int, int]]()

        def stays_ahead(token: int, other: int, side: int, ply: int) -> bool:
            self._budget.spend(1)
            position = token, other, side
            if position in overtaken or (self._lead(*position) > 0) != (side == leader):
                return False
            if position in seen or not self._routes[1 - side][other]:
                return True
            seen.add(position)
            if self._is_out_of_reach(*position):
                return True
            after = (stays_ahead(other, at, 1 - side, ply + 1) for at in self._landings(*position))
            if ply > _LONGEST_PROOF or not (any(after) if side == leader else all(after)):
                overtaken.add(position)
            return position not in overtaken

        # A position met again is taken as safe, so look again if any proved not to be.
        while True:
            known = len(overtaken)
            seen.clear()
            ahead = stays_ahead(self._token, self._other, self._side, 0)
            if not ahead or len(overtaken) == known:
                return ahead

    def _lead(self, token: int, other: int, side: int) -> float:
        return self._routes[1 - side][other] - self._routes[side][token] + 0.5

    def _landings(self, token: int, other: int, side: int) -> list[int]:
        landings = self._terrain.landings(self._clear, token, other, side)
        return sorted(landings, key=self._routes[side].__getitem__)

    def _worth(
        self, token: int, other: int, ply: int, depth: int, alpha: float, beta: float
    ) -> float:
        """To the player of `token`, whose turn is about to begin."""
        self._budget.spend(1)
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
