"""Alpha-beta search of the turns that have a bagball. It tries only the likeliest few tiles."""

from collections.abc import Iterator
from math import inf

from bot.computer.blockade.terrain import Terrain, Way, bits
from bot.computer.thought import Thought
from bot.games.blockade import Blockade

WON = 1_000_000
Turn = tuple[int, int]
"""Where the token lands, and the bagball's tile or 0."""

_DEEP = 3
"""With so many turns to go, quieter tiles are tried too."""
_SEARCHED_IN_FULL = 3
"""Turns after so many are searched less deeply, unless they then look good."""
_MOST_REMEMBERED = 20_000
"""Only a search of many seconds gets there."""
_NO_TURN: Turn = (0, 0)


def _breadth(ply: int, depth: int) -> int:
    """How many tiles are tried with each step."""
    if not ply:
        return 50 if depth >= _DEEP else 24
    return 5 + 2 * depth if depth > 1 else 6


class Search:
    def __init__(self, view: Blockade, thought: Thought) -> None:
        pitch, self._side = view.pitch, view.mover - 1
        self._view, self._thought, self._terrain = view, thought, Terrain(pitch)
        self._clear = pitch.open_tiles(view.bagballs)
        self._balls = sum(view.balls_left)
        self._table: dict[tuple[int, int, int, int], tuple[int, float, float, Turn]] = {}
        """By position: the depth searched, its least and greatest worth, and the best turn."""
        self._merits: tuple[dict[int, int], ...] = ({}, {})
        """By side, how often a tile has refuted something."""
        self._refuters: dict[int, int] = {}
        self._luck = {tile: thought.dice.random() for tile in bits(self._clear)}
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
        turns = self._turns(
            clear, token, other, own, theirs, ply, depth, known if ply else self.best
        )
        for tried, (landing, tile, own_then, theirs_then) in enumerate(turns):
            if not own_then[0]:
                return WON - ply
            after = clear ^ tile, other, landing, theirs_then, own_then, ply + 1
            if tried and depth > 1:
                skimped = (depth >= _DEEP and tried >= _SEARCHED_IN_FULL) + (
                    depth >= 5 and tried > 8
                )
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
                self._merits[side][tile] = self._merits[side].get(tile, 0) + depth * depth
                self._refuters[ply] = tile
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
        return lead + to_come * 1.75 * balls / (balls + 15)

    def _turns(
        self,
        clear: int,
        token: int,
        other: int,
        own: Way,
        theirs: Way,
        ply: int,
        depth: int,
        known: Turn,
    ) -> Iterator[tuple[int, int, Way, Way]]:
        """The likeliest first, each with the routes after it. A win has a route of no length."""
        side, way = self._side ^ ply & 1, self._terrain.way
        landings = self._landings(clear, token, other, own, ply, known[0])
        if self._terrain.goals[side] in landings:
            yield self._terrain.goals[side], 0, (0, 0, 0, 0, 0), theirs
            return
        tiles = self._tiles(clear, other, own, theirs, ply, depth, known[1])
        for number, landing in enumerate(landings):
            stepped = way(clear, landing, side)
            room = _breadth(ply, depth)
            if number and stepped[0] >= own[0]:
                room = (room + 1) // 2
            for tile in tiles:
                if tile == landing:
                    continue
                theirs_then = way(clear ^ tile, other, 1 - side) if tile & theirs[1] else theirs
                if not theirs_then[0]:
                    continue
                own_then = way(clear ^ tile, landing, side) if tile & stepped[1] else stepped
                if own_then[0]:
                    yield landing, tile, own_then, theirs_then
                    if not (room := room - 1):
                        break

    def _landings(
        self, clear: int, token: int, other: int, own: Way, ply: int, known: int
    ) -> list[int]:
        """Only the first turn may step away from the goal."""
        if not ply and self._view.bagball_due:
            return [token]
        terrain, side = self._terrain, self._side ^ ply & 1
        onward = own[1] | ~terrain.beside(token)  # a jump is always worth a look
        landings = terrain.landings(clear, token, other, side)
        if ply:
            landings = [landing for landing in landings if landing & onward] or landings
        if len(landings) > 1:
            luck = self._luck
            landings.sort(key=lambda at: (at != known, not at & onward, luck[at]))
        return landings

    def _tiles(
        self, clear: int, other: int, own: Way, theirs: Way, ply: int, depth: int, known: int
    ) -> list[int]:
        """The tiles worth a bagball, the likeliest first."""
        terrain, refuter = self._terrain, self._refuters.get(ply, 0)
        free = clear & ~(other | terrain.starts)
        if self._view.turns + ply < 2:
            free &= ~terrain.around(terrain.starts)
        _, paths, chokes, narrows, _ = theirs
        walls, gaps, near = (
            terrain.around(terrain.tiles ^ clear),
            terrain.gaps(clear),
            terrain.beside(other),
        )
        likely = free & (chokes | narrows | paths & walls | near | gaps | known | refuter)
        if depth >= _DEEP:
            likely |= free & (walls | paths)
        if likely.bit_count() < 3 or (not ply and self._balls <= 2):
            likely = free
        merits, luck = self._merits[self._side ^ ply & 1], self._luck
        ranked = []
        for tile in bits(likely):
            rank = luck[tile] + 10 * merits.get(tile, 0).bit_length()
            if tile & paths:
                rank += 98 if tile & chokes else 31 if tile & narrows else 14
            if tile & own[1]:
                rank -= 50 if tile & own[2] else 19
            if tile & walls:
                rank += 15
            if tile & gaps:
                rank += 47
            if tile & near:
                rank += 47
            if tile == refuter:
                rank += 69
            ranked.append((inf if tile == known else rank, tile))
        ranked.sort(reverse=True)
        return [tile for _, tile in ranked]
