"""The pitch: its tiles, its start tiles and the routes across it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from bot.games.errors import BadRecord
from bot.games.options import YES_OR_NO, check_options
from bot.games.squares import Grid, Square

LONG_SIDES = (10, 12, 14, 16)
SHORT_SIDES = (7, 9, 11)
SIZES = tuple((long, short) for long in LONG_SIDES for short in SHORT_SIDES if long > short)


@dataclass(frozen=True)
class Pitch:
    """Sets of tiles are bitboards. A spare bit ends each row, so that a shift cannot wrap."""

    long: int = 14
    short: int = 9
    bandages: bool = False

    @classmethod
    def read(cls, options: Mapping[str, Any]) -> "Pitch":
        check_options(options, {"long": LONG_SIDES, "short": SHORT_SIDES, "bandages": YES_OR_NO})
        pitch = cls(**options)
        if (pitch.long, pitch.short) not in SIZES:
            raise BadRecord("long_side_not_longer", long=pitch.long, short=pitch.short)
        return pitch

    @cached_property
    def grid(self) -> Grid:
        return Grid(self.long + 2 * self.bandages, self.short + 2 * self.bandages)

    @cached_property
    def starts(self) -> tuple[Square, Square]:
        paces, middle = 2 + self.bandages, self.grid.rows // 2
        return Square(paces, middle), Square(self.grid.columns - 1 - paces, middle)

    def goal(self, seat: int) -> Square:
        return self.starts[2 - seat]

    def near_a_start(self, tile: Square) -> bool:
        return any(
            abs(tile.column - start.column) <= 1 and abs(tile.row - start.row) <= 1
            for start in self.starts
        )

    def open_tiles(self, bagballs: Iterable[Square]) -> int:
        return self._all_tiles & ~sum(map(self.bit, bagballs))

    def route(self, source: Square, goal: Square, open_tiles: int) -> tuple[Square, ...]:
        """A shortest way, from the tile after `source` to `goal`. The rules always leave one."""
        stride, at, tiles = self.stride, self.bit(source), []
        for ring in reversed(self._rings(source, goal, open_tiles) or []):
            # North, south, east or west, in that order.
            at = ring & at >> stride or ring & at << stride or ring & at << 1 or at >> 1
            tiles.append(self.tile(at))
        return tuple(tiles)

    def cuts(self, tile: Square, source: Square, goal: Square, open_tiles: int) -> bool:
        """Whether a bagball on `tile` would leave no way from `source` to `goal`."""
        bit = self.bit(tile)
        row = bit | bit << 1 | bit >> 1
        if not (row | row << self.stride | row >> self.stride) & self._all_tiles & ~open_tiles:
            return False  # with no bagball beside it, there is a way round
        return self._rings(source, goal, open_tiles & ~bit) is None

    def _rings(self, source: Square, goal: Square, open_tiles: int) -> list[int] | None:
        """The tiles at each distance from `goal`, up to that of `source`, if it can be reached."""
        stride, target = self.stride, self.bit(source)
        rings, ring = [], self.bit(goal)
        unseen = open_tiles & ~ring
        while not ring & target:
            rings.append(ring)
            ring = (ring << 1 | ring >> 1 | ring << stride | ring >> stride) & unseen
            if not ring:
                return None
            unseen ^= ring
        return rings

    def bit(self, tile: Square) -> int:
        return 1 << (tile.row * self.stride + tile.column)

    def tile(self, bit: int) -> Square:
        return _by_bit(self.grid)[bit]

    @cached_property
    def stride(self) -> int:
        return self.grid.columns + 1

    @cached_property
    def _all_tiles(self) -> int:
        return sum(_by_bit(self.grid))


@cache
def _by_bit(grid: Grid) -> dict[int, Square]:
    return {1 << (tile.row * (grid.columns + 1) + tile.column): tile for tile in grid.squares()}
