"""Alpha-beta search of the turns that have a bagball."""

from math import inf

from bot.computer.blockade.shortlist import DEEP, Shortlist, Turn
from bot.computer.blockade.terrain import Terrain, Way
from bot.computer.budget import SearchBudget
from bot.games.blockade import Blockade

WON = 1_000_000
_SKIMPING = ((DEEP, 3), (5, 9))
"""From each depth, the turns after so many are searched less deeply, unless they then look good."""
_MOST_REMEMBERED = 20_000
"""Only a search of many seconds gets there."""
_NO_TURN: Turn = (0, 0)


class Search:
    def __init__(self, view: Blockade, budget: SearchBudget) -> None:
        pitch, self._side = view.pitch, view.mover - 1
        self._view, self._thought, self._terrain = view, budget, Terrain(pitch)
        self._clear = pitch.open_tiles(view.bagballs)
        self._balls = sum(view.balls_left)
        self._table: dict[tuple[int, int, int, int], tuple[int, float, float, Turn]] = {}
        """By position: the depth searched, its least and greatest worth, and the best turn."""
        self._shortlist = Shortlist(view, self._terrain, budget.dice)
        self.best = _NO_TURN
        """So far, even if a search was cut short: each tries the last one's best turn first."""

    def deepen(self, deepest: int) -> None:
        """Until the game is decided or that depth is reached. Raises `OutOfTime`."""
        side, clear, way = self._side, self._clear, self._terrain.way
        tokens = list(map(self._view.pitch.bit, self._view.tokens))
        token, other = tokens[side], tokens[1 - side]
        ways = way(clear, token, side), way(clear, other, 1 - side)
        for depth in range(1, min(deepest, self._balls) + 1):
            hopeful = self.best
            worth = self._search(clear, token, other, *ways, 0, depth, -inf, inf)
            if worth < -WON / 2 and depth > 1:
                self.best = hopeful  # every turn loses, and the opponent may not see how
            if abs(worth) > WON / 2:
                return

    def _search(
        self,
        clear: int,
        token: int,
        other: int,
        own: Way,
        theirs: Way,
        ply: int,
        depth: int,
        alpha: float,
        beta: float,
    ) -> float:
        """The worth of a position to the player of `token`, whose turn it is."""
        self._thought.spend(1)
        side = self._side ^ ply & 1
        if own[0] == 1 and ply:
            return WON - ply
        if depth <= 0:
            return self._judge(clear, token, other, own, theirs, ply)
        key = clear, token, other, side
        searched, least, most, known = self._table.get(key) or (0, 0, 0, _NO_TURN)
        if ply and searched >= depth and (least >= beta or least == most or most <= alpha):
            return least if least >= beta else most
        floor, best, choice = alpha, -inf, _NO_TURN
        known = known if ply else self.best
        turns = self._shortlist.turns(clear, token, other, own, theirs, ply, depth, known)
        for tried, (landing, tile, own_then, theirs_then) in enumerate(turns):
            if not own_then[0]:
                return WON - ply
            after = clear ^ tile, other, landing, theirs_then, own_then, ply + 1
            if tried and depth > 1:
                skimped = sum(depth >= deep and tried >= late for deep, late in _SKIMPING)
                worth = -self._search(*after, depth - 1 - skimped, -alpha - 1, -alpha)
                if worth > alpha and (skimped or worth < beta):
                    worth = -self._search(*after, depth - 1, -beta, -alpha)
            else:
                worth = -self._search(*after, depth - 1, -beta, -alpha)
            if worth > best:
                best, choice, alpha = worth, (landing, tile), max(alpha, worth)
                if not ply:
                    self.best = choice
            if worth >= beta:
                self._shortlist.note_refuter(tile, ply, depth)
                break
        if choice is _NO_TURN:
            return self._judge(clear, token, other, own, theirs, ply)
        least, most = best if best > floor else -inf, best if best < beta else inf
        if len(self._table) > _MOST_REMEMBERED:
            self._table.clear()
            self._terrain.forget()
        self._table[key] = depth, least, most, choice
        return best

    def _judge(self, clear: int, token: int, other: int, own: Way, theirs: Way, ply: int) -> float:
        lead = 100 * (theirs[0] - own[0]) + 50
        if (balls := self._balls - ply) <= 0:
            return lead
        side, trouble = self._side ^ ply & 1, self._terrain.trouble
        to_come = trouble(clear, other, 1 - side, theirs) - trouble(clear, token, side, own)
        # It fades as the bagballs run out.
        return lead + to_come * 1.75 * balls / (balls + 15)
