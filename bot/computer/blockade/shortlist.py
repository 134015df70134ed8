"""Which of the hundreds of possible turns are worth searching, and in what order."""

from collections.abc import Iterable, Iterator
from itertools import islice
from random import Random

from bot.computer.blockade.evaluation import Evaluation
from bot.computer.blockade.terrain import Terrain, bits
from bot.computer.blockade.weights import Weights
from bot.games.blockade import Blockade

Turn = tuple[int, int]
"""Where the token lands, and the bagball's tile or 0."""
NO_TURN: Turn = (0, 0)

DEEP = 3
"""With so many turns to go, quieter tiles are tried too."""
_FIRST_TILES, _FIRST_TILES_ASIDE = 50, 8
"""Tried at the first turn with a step that shortens the route, and with any other."""
_LUCK, _MERIT = 0.05, 0.25
"""What chance can add to a tile's rank, and what each doubling of its refutations adds."""

TILE_FEATURES = (
    "on their ways",
    "their choke",
    "one of two on their ways",
    "their next step",
    "on their detour",
    "beside their token",
    "within two of their token",
    "beside their goal",
    "around their goal",
    "own choke",
    "beside own ways",
    "on own detour",
    "gap that closes own detour",
    "gap",
    "beside a bagball",
    "around a bagball",
    "within two of a bagball",
)


class Shortlist:
    """`ply` counts the turns since the view, and `depth` those still to be searched."""

    def __init__(
        self,
        view: Blockade,
        terrain: Terrain,
        evaluation: Evaluation,
        weights: Weights,
        dice: Random,
    ) -> None:
        self._view, self._terrain, self._side = view, terrain, view.mover - 1
        self._evaluation, self._weights = evaluation, weights
        self.balls = _balls_by_ply(view)
        """Those in both hands at each ply, until there are none."""
        self._merits: tuple[dict[int, int], ...] = ({}, {})
        """By side, how often a tile has refuted something."""
        self._refuters = [NO_TURN] * len(self.balls)
        self.best_tiles = [0] * len(self.balls)
        """By ply, the best so far in the position being searched. The search keeps it."""
        self._luck = {tile: _LUCK * dice.random() for tile in bits(terrain.tiles)}

    def note_refuter(self, turn: Turn, ply: int, depth: int) -> None:
        merits = self._merits[self._side ^ ply & 1]
        merits[turn[1]] = merits.get(turn[1], 0) + depth * depth
        self._refuters[ply] = turn

    def first_turns(self, clear: int, token: int, other: int) -> list[Turn]:
        """Those of the view itself, where any step and any tile may be among them."""
        terrain, side = self._terrain, self._side
        landings = (
            [token] if self._view.bagball_due else terrain.landings(clear, token, other, side)
        )
        if terrain.goals[side] in landings:
            return [(terrain.goals[side], 0)]
        tiles = self._ranked(clear, token, other, 0, self._free(clear, other, 0))
        routes = {at: terrain.way(clear, at, side)[0] for at in landings}
        turns = []
        for landing in sorted(landings, key=lambda at: routes[at] + self._luck[at]):
            many = _FIRST_TILES if routes[landing] == min(routes.values()) else _FIRST_TILES_ASIDE
            legal = list(islice(self._legal(clear, landing, other, side, tiles), many))
            turns += [(landing, tile) for tile in legal or [0]]
        return turns

    def turns(
        self, clear: int, token: int, other: int, ply: int, depth: int, known: Turn
    ) -> Iterator[Turn]:
        """Those of a later position: the likeliest step with many tiles, and others with a few."""
        side = self._side ^ ply & 1
        first, *others = self._onward(clear, token, other, side, known[0] or self._refuters[ply][0])
        tiles, tried = self._tiles(clear, token, other, ply, depth, known[1]), []
        many, few = (5 + 2 * depth, 3) if depth > 1 else (6, 2)
        for tile in islice(self._legal(clear, first, other, side, tiles), many):
            tried.append(tile)
            yield first, tile
        if not tried:
            yield first, 0
        for landing in others:
            again = dict.fromkeys([self.best_tiles[ply], *tried])
            for tile in islice(self._legal(clear, landing, other, side, again), few):
                yield landing, tile

    def tile_features(self, clear: int, token: int, other: int, ply: int) -> tuple[int, ...]:
        """The tiles that have each of the `TILE_FEATURES`."""
        terrain, side, balls = self._terrain, self._side ^ ply & 1, self.balls[ply]
        way, beside, around, part = (
            terrain.way,
            terrain.beside,
            terrain.around,
            self._evaluation.part,
        )
        _, own_paths, own_chokes, _, _ = way(clear, token, side)
        _, paths, chokes, narrows, _ = way(clear, other, 1 - side)
        own_detour = way(clear ^ part(clear, token, side, balls, True)[1], token, side)
        detour = way(clear ^ part(clear, other, 1 - side, balls, False)[1], other, 1 - side)
        gaps, bagballs = terrain.gaps(clear), terrain.tiles ^ clear
        return (
            paths,
            chokes,
            narrows,
            beside(other) & paths,
            detour[1] & ~paths,
            beside(other),
            around(around(other)),
            beside(terrain.goals[1 - side]),
            terrain.around_goals[1 - side],
            own_chokes,
            beside(own_paths) & ~own_paths,
            own_detour[1] & ~own_paths,
            own_detour[2] & ~own_paths & gaps,
            gaps,
            beside(bagballs),
            around(bagballs),
            around(around(bagballs)),
        )

    def _onward(self, clear: int, token: int, other: int, side: int, known: int) -> list[int]:
        """The steps along a shortest route, and any jump."""
        terrain = self._terrain
        onward = terrain.way(clear, token, side)[1] | ~terrain.beside(token)
        landings = terrain.landings(clear, token, other, side)
        landings = [landing for landing in landings if landing & onward] or landings
        if len(landings) > 1:
            landings.sort(key=lambda at: -1 if at == known else self._luck[at])
        return landings

    def _free(self, clear: int, other: int, ply: int) -> int:
        terrain = self._terrain
        if self.balls[ply] == self.balls[ply + 1]:
            return 0
        barred = terrain.around(terrain.starts) if self._view.turns + ply < 2 else terrain.starts
        return clear & ~(other | barred)

    def _tiles(
        self, clear: int, token: int, other: int, ply: int, depth: int, known: int
    ) -> Iterator[int]:
        """Those that did well before come first, and often spare the cost of ranking the rest."""
        terrain, free = self._terrain, self._free(clear, other, ply)
        for tile in (known, self._refuters[ply][1]):
            if tile & free:
                free ^= tile
                yield tile
        _, paths, chokes, narrows, _ = terrain.way(clear, other, 1 - (self._side ^ ply & 1))
        if self.balls[ply] == 1:
            # Only a choke can lengthen their route.
            yield from bits(free & chokes)
            yield from bits(free & ~chokes)
            return
        walls = terrain.around(terrain.tiles ^ clear)
        likely = chokes | narrows | paths & walls | terrain.beside(other) | terrain.gaps(clear)
        if depth >= DEEP:
            likely |= walls | paths
        likely = free & likely if (free & likely).bit_count() >= 3 else free
        yield from self._ranked(clear, token, other, ply, likely)

    def _ranked(self, clear: int, token: int, other: int, ply: int, tiles: int) -> list[int]:
        merits, luck = self._merits[self._side ^ ply & 1], self._luck
        features = self.tile_features(clear, token, other, ply)
        weighted = zip(features, self._weights.tiles[self.balls[ply]], strict=True)
        present = [(having, weight) for having, weight in weighted if having & tiles]
        ranks = {}
        for tile in bits(tiles):
            rank = luck[tile] + _MERIT * merits.get(tile, 0).bit_length()
            for having, weight in present:
                if tile & having:
                    rank += weight
            ranks[tile] = rank
        return sorted(ranks, key=ranks.__getitem__, reverse=True)

    def _legal(
        self, clear: int, landing: int, other: int, side: int, tiles: Iterable[int]
    ) -> Iterator[int]:
        """Those of the free tiles that leave both players a route after that step."""
        way, gaps = self._terrain.way, self._terrain.gaps(clear)
        for tile in tiles:
            if tile != landing and (
                not tile & gaps
                or (way(clear ^ tile, other, 1 - side)[0] and way(clear ^ tile, landing, side)[0])
            ):
                yield tile


def _balls_by_ply(view: Blockade) -> list[int]:
    held, side = list(view.balls_left), view.mover - 1
    balls = [sum(held)]
    while balls[-1]:
        held[side] = max(0, held[side] - 1)
        balls.append(sum(held))
        side = 1 - side
    return balls
