"""Routes on bitboards.

A tile is one bit, and `clear` is the tiles with no bagball. A side is a seat less one.
"""

from collections.abc import Iterator

from bot.games.blockade.pitch import Pitch

Way = tuple[int, int, int, int, int]
"""A player's route: its length, or 0 if there is none; the tiles between the token and the goal on
any shortest way; those that all such ways cross; those that have one alternative; and the number
of tiles no further from the goal than the token."""

NO_WAY: Way = (0, 0, 0, 0, 0)


def bits(tiles: int) -> Iterator[int]:
    while tiles:
        tile = tiles & -tiles
        yield tile
        tiles ^= tile


class Terrain:
    """It remembers what it has worked out, since a search meets each position many times."""

    def __init__(self, pitch: Pitch) -> None:
        self.stride = pitch.stride
        self.tiles = pitch.open_tiles(())
        self.goals = pitch.bit(pitch.goal(1)), pitch.bit(pitch.goal(2))
        self.starts = self.goals[0] | self.goals[1]
        self.around_goals = self.around(self.goals[0]), self.around(self.goals[1])
        self._span = self.tiles.bit_length()
        self._ways: tuple[dict[int, Way], ...] = ({}, {})
        self._gaps: dict[int, int] = {}

    def forget(self) -> None:
        self._ways, self._gaps = ({}, {}), {}

    def beside(self, tiles: int) -> int:
        return (tiles << 1 | tiles >> 1 | tiles << self.stride | tiles >> self.stride) & self.tiles

    def around(self, tiles: int) -> int:
        """Diagonals included, and the tiles themselves."""
        across = (tiles | tiles << 1 | tiles >> 1) & self.tiles
        return (across | across << self.stride | across >> self.stride) & self.tiles

    def landings(self, clear: int, token: int, other: int, side: int) -> list[int]:
        """Where a step can end. With none, the token stays put."""
        stride = self.stride
        ends = [token << 1, token >> 1, token << stride, token >> stride]
        if other in ends and other != self.goals[side]:
            way = ends.index(other)
            ends[way] = (other << 1, other >> 1, other << stride, other >> stride)[way]
        return [end for end in ends if end & clear] or [token]

    def distances(self, clear: int, side: int) -> dict[int, int]:
        """From every tile that has a route."""
        found, ring, steps = dict[int, int](), self.goals[side], 0
        while ring:
            found |= dict.fromkeys(bits(ring), steps)
            clear &= ~ring
            ring, steps = self.beside(ring) & clear, steps + 1
        return found

    def route(self, clear: int, token: int, side: int) -> int:
        """For a token that is not on its goal; 0 if there is none."""
        stride, slant, ring, steps = self.stride, self.stride - 1, self.goals[side], 0
        clear ^= ring
        while not ring & token:
            # As `beside`, in fewer operations: west and south, then each moved north-east.
            ring = ring >> 1 | ring << stride
            if not (ring := (ring | ring >> slant) & clear):
                return 0
            clear ^= ring
            steps += 1
        return steps

    def way(self, clear: int, token: int, side: int) -> Way:
        key, known = token << self._span | clear, self._ways[side]
        if way := known.get(key):
            return way
        stride, slant, ring, rings = self.stride, self.stride - 1, self.goals[side], []
        unseen = clear ^ ring
        while not ring & token:
            rings.append(ring)
            ring = ring >> 1 | ring << stride
            if not (ring := (ring | ring >> slant) & unseen):
                known[key] = NO_WAY
                return NO_WAY
            unseen ^= ring
        paths = chokes = narrows = 0
        for ring in rings[:0:-1]:
            token = token >> 1 | token << stride
            token = (token | token >> slant) & ring
            paths |= token
            if (width := token.bit_count()) == 1:
                chokes |= token
            elif width == 2:
                narrows |= token
        way = known[key] = len(rings), paths, chokes, narrows, (clear ^ unseen).bit_count()
        return way

    def gaps(self, clear: int) -> int:
        """The tiles where a bagball would join two obstacles, the pitch's edge being one."""
        if (gaps := self._gaps.get(clear)) is None:
            n, s, w, e = clear << self.stride, clear >> self.stride, clear << 1, clear >> 1
            nw, ne, sw, se = n << 1, n >> 1, s << 1, s >> 1
            gaps = self._gaps[clear] = clear & (
                w & e & ~(nw & n & ne | sw & s & se)
                | n & s & ~(nw & w & sw | ne & e & se)
                | n & (w & ~(nw | e & s & se) | e & ~(ne | w & s & sw))
                | s & (w & ~(sw | e & n & ne) | e & ~(se | w & n & nw))
            )
        return gaps
