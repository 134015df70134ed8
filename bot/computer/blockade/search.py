"""Alpha-beta search of the turns that have a bagball."""

from math import inf

from bot.computer.blockade.evaluation import Evaluation
from bot.computer.blockade.shortlist import NO_TURN, Shortlist, Turn
from bot.computer.blockade.terrain import Terrain
from bot.computer.blockade.weights import WEIGHTS, Weights
from bot.computer.budget import SearchBudget
from bot.games.blockade import Blockade

WON = 1_000_000
_LEAST_GAIN = 0.001
_HOPELESS, _ASSURED = 0.6, 0.3
"""A last turn is not searched if the position is this far below, or above, what could matter."""
_MOST_REMEMBERED = 20_000
"""Only a search of many seconds gets there."""


class Search:
    """For a view with bagballs in hand."""

    def __init__(self, view: Blockade, budget: SearchBudget, weights: Weights = WEIGHTS) -> None:
        pitch, self._side = view.pitch, view.mover - 1
        self.budget, self._terrain = budget, Terrain(pitch)
        self._clear = pitch.open_tiles(view.bagballs)
        token, self._other = (pitch.bit(view.tokens[s]) for s in (self._side, 1 - self._side))
        self._table: dict[tuple[int, int, int, int], tuple[int, float, float, Turn]] = {}
        """By position: the depth searched, its least and greatest worth, and the best turn."""
        self._evaluation = Evaluation(self._terrain, weights)
        self._shortlist = Shortlist(view, self._terrain, self._evaluation, weights, budget.dice)
        self._balls = self._shortlist.balls
        self.turns = self._shortlist.first_turns(self._clear, token, self._other)
        """Those that are searched, the most promising first."""
        self.best = self.turns[0]
        """So far, even if a search was cut short: each tries the last one's best turn first."""
        self.depth, self.worth = 0, 0.0
        """Of the deepest search that was finished. The worth is to the mover."""

    @property
    def is_finished(self) -> bool:
        """Whether it has seen to the end of the game, or of the bagballs."""
        return abs(self.worth) > WON / 2 or not self._balls[self.depth]

    def deepen(self, deepest: int) -> None:
        """Until it is finished or that depth is reached. Raises `OutOfTime`."""
        while self.depth < deepest and not self.is_finished:
            hopeful = self.best
            self.worth = self._search_first_turns(self.depth + 1)
            self.depth += 1
            if self.worth < -WON / 2 and self.depth > 1:
                self.best = hopeful  # every turn loses, and the opponent may not see how

    def worth_of(self, turn: Turn) -> float:
        """Of any legal turn, searched as deeply as the best was. Raises `OutOfTime`."""
        return self._after(self._clear, self._other, turn, 0, self.depth, -inf, inf)

    def _search_first_turns(self, depth: int) -> float:
        best, worths = -inf, {}
        for tried, turn in enumerate(self.turns):
            # The less promising are searched less deeply, unless they then look good.
            less = (tried >= 5) + (tried >= 20) if depth >= 3 else 0
            if less and depth - less < 2:
                break
            worth = self._try(self._clear, self._other, turn, 0, depth, less, best, inf)
            worths[turn] = worth
            if worth > best:
                best, self.best = worth, turn
        self.turns[: len(worths)] = sorted(worths, key=worths.__getitem__, reverse=True)
        return best

    def _try(
        self,
        clear: int,
        other: int,
        turn: Turn,
        ply: int,
        depth: int,
        less: int,
        alpha: float,
        beta: float,
    ) -> float:
        """Asks only whether a turn beats `alpha`, which is quicker, and then by how much."""
        if depth > 1 and alpha > -inf:
            worth = self._after(clear, other, turn, ply, depth - less, alpha, alpha + _LEAST_GAIN)
            if worth <= alpha or (worth >= beta and not less):
                return worth
        return self._after(clear, other, turn, ply, depth, alpha, beta)

    def _after(
        self, clear: int, other: int, turn: Turn, ply: int, depth: int, alpha: float, beta: float
    ) -> float:
        """The worth of a turn to its player."""
        self.budget.spend(1)
        landing, tile = turn
        terrain, side, clear = self._terrain, self._side ^ ply & 1, clear ^ tile
        if landing == terrain.goals[side]:
            return WON - ply
        if self._wins_at_once(clear, other, landing, 1 - side):
            return ply + 1 - WON
        if depth <= 1:
            return -self._evaluation.worth(clear, other, landing, 1 - side, self._balls[ply + 1])
        return -self._search(clear, other, landing, ply + 1, depth - 1, -beta, -alpha)

    def _wins_at_once(self, clear: int, token: int, other: int, side: int) -> bool:
        terrain = self._terrain
        return bool((token | other) & terrain.around_goals[side]) and (
            terrain.goals[side] in terrain.landings(clear, token, other, side)
        )

    def _search(
        self, clear: int, token: int, other: int, ply: int, depth: int, alpha: float, beta: float
    ) -> float:
        """The worth of a position to the player of `token`, whose turn it is."""
        side, balls = self._side ^ ply & 1, self._balls[ply]
        key = clear, token, other, side
        searched, least, most, known = self._table.get(key) or (0, 0, 0, NO_TURN)
        if searched >= depth and (least >= beta or least == most or most <= alpha):
            return least if least >= beta else most
        if depth == 1 and balls > 2:
            worth = self._evaluation.worth(clear, token, other, side, balls)
            if not alpha - _HOPELESS < worth < beta + _ASSURED:
                return worth
        floor, best, choice = alpha, -inf, NO_TURN
        for tried, turn in enumerate(self._shortlist.turns(clear, token, other, ply, depth, known)):
            if tried and depth > 1:
                less = (tried >= 2) + (depth >= 5 and tried >= 9)
                worth = self._try(clear, other, turn, ply, depth, less, alpha, beta)
            else:
                worth = self._after(clear, other, turn, ply, depth, alpha, beta)
            if worth > best:
                best, choice, alpha = worth, turn, max(alpha, worth)
                self._shortlist.best_tiles[ply] = turn[1]
            if worth >= beta:
                self._shortlist.note_refuter(turn, ply, depth)
                break
        least, most = best if best > floor else -inf, best if best < beta else inf
        if len(self._table) > _MOST_REMEMBERED:
            self._table.clear()
        self._table[key] = depth, least, most, choice
        return best
