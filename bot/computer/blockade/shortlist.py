"""Which of the hundreds of possible turns are worth searching, and in what order."""

from collections.abc import Iterator
from math import inf
from random import Random

from bot.computer.blockade.terrain import NO_WAY, Terrain, Way, bits
from bot.games.blockade import Blockade

Turn = tuple[int, int]
"""Where the token lands, and the bagball's tile or 0."""

DEEP = 3
"""With so many turns to go, quieter tiles are tried too."""


def _breadth(ply: int, depth: int) -> int:
    """How many tiles are tried with each step."""
    if not ply:
        return 50 if depth >= DEEP else 24
    return 5 + 2 * depth if depth > 1 else 6


class Shortlist:
    """`ply` counts the turns since the view, and `depth` those still to be searched."""

    def __init__(self, view: Blockade, terrain: Terrain, dice: Random) -> None:
        self._view, self._terrain, self._side = view, terrain, view.mover - 1
        self._merits: tuple[dict[int, int], ...] = ({}, {})
        """By side, how often a tile has refuted something."""
        self._refuters: dict[int, int] = {}
        self._luck = {tile: dice.random() for tile in bits(view.pitch.open_tiles(view.bagballs))}

    def note_refuter(self, tile: int, ply: int, depth: int) -> None:
        merits = self._merits[self._side ^ ply & 1]
        merits[tile] = merits.get(tile, 0) + depth * depth
        self._refuters[ply] = tile

    def turns(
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
            yield self._terrain.goals[side], 0, NO_WAY, theirs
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
        walls = terrain.around(terrain.tiles ^ clear)
        gaps, near = terrain.gaps(clear), terrain.beside(other)
        likely = free & (chokes | narrows | paths & walls | near | gaps | known | refuter)
        if depth >= DEEP:
            likely |= free & (walls | paths)
        if likely.bit_count() < 3 or (not ply and sum(self._view.balls_left) <= 2):
            likely = free
        merits, luck = self._merits[self._side ^ ply & 1], self._luck
        ranked = []
        # The points were fitted by self-play.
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
