"""The shop: a game's options, and the corners that follow from them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from bot.games.options import YES_OR_NO, check_options
from bot.games.squares import Grid, Square

SIDES = range(8, 17)
PLAYERS = range(2, 5)
MOVES = ("dice", "morra", "quick-morra")


@dataclass(frozen=True)
class Shop:
    side: int = 8
    players: int = 2
    moves: str = "dice"
    trail: bool = False
    return_home: bool = False
    one_leg: bool = False

    @classmethod
    def read(cls, options: Mapping[str, Any]) -> "Shop":
        switches = dict.fromkeys(("trail", "return_home", "one_leg"), YES_OR_NO)
        check_options(options, {"side": SIDES, "players": PLAYERS, "moves": MOVES, **switches})
        shop = cls(**options)
        return replace(shop, return_home=True) if shop.players > 2 else shop

    @cached_property
    def grid(self) -> Grid:
        return Grid(self.side, self.side)

    @cached_property
    def starts(self) -> tuple[Square, ...]:
        far = self.side - 1
        return (Square(0, 0), Square(far, far), Square(far, 0), Square(0, far))[: self.players]

    def exit(self, seat: int) -> Square:
        return self.starts[seat - 1 if self.return_home else 2 - seat]

    @property
    def things_each(self) -> int:
        return self.side // 2

    @property
    def morra(self) -> bool:
        return self.moves != "dice"

    @property
    def quick(self) -> bool:
        return self.moves == "quick-morra"

    def seats_from(self, first: int) -> list[int]:
        """Every seat in order, going round from `first`, which may be any number."""
        return [(first - 1 + step) % self.players + 1 for step in range(self.players)]
