"""The shop floor: tokens, things and trail, and how a token moves among them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from bot.games.errors import Illegal
from bot.games.position import with_seat
from bot.games.sales.shop import Shop
from bot.games.squares import Direction, Square


@dataclass(frozen=True)
class Dash:
    """One token's move."""

    seat: int
    heading: Direction
    steps: int
    path: tuple[Square, ...]
    """Where it began, then each square entered."""
    bounce: Square | None = None
    collected: tuple[tuple[Square, int], ...] = ()
    """Each thing taken, with the seat that laid it."""
    left_by: Direction | None = None


@dataclass(frozen=True)
class Floor:
    shop: Shop
    tokens: tuple[Square | None, ...]
    collected: tuple[int, ...]
    things: Mapping[Square, int] = field(default_factory=dict)
    """Each with the seat that laid it."""
    trail: Mapping[Square, int] = field(default_factory=dict)

    def free_squares(self) -> list[Square]:
        taken = {*self.things, *self.shop.starts}
        return [square for square in self.shop.grid.squares() if square not in taken]

    def lay(self, seat: int, square: Square) -> "Floor":
        if not self.shop.grid.holds(square):
            raise Illegal("off_board", square=square, last=self.shop.grid.last)
        if square in self.things:
            raise Illegal("thing_on_thing", square=square)
        if square in self.shop.starts:
            raise Illegal("thing_on_corner", square=square)
        return replace(self, things={**self.things, square: seat})

    def without(self, seat: int) -> "Floor":
        return replace(self, tokens=with_seat(self.tokens, seat, None))

    def exit_open(self, seat: int) -> bool:
        return (
            not self.shop.return_home
            or self.collected[seat - 1] >= self.shop.players
            or all(owner == seat for owner in self.things.values())
        )

    def directions(self, seat: int) -> tuple[Direction, ...]:
        token = self.tokens[seat - 1]
        return tuple(d for d in Direction if token and not self.obstacle(seat, token, d))

    def leaves(self, seat: int, square: Square, heading: Direction) -> bool:
        """Whether a step from `square` takes the seat out of the shop."""
        outside = not self.shop.grid.holds(square.toward(heading))
        return outside and square == self.shop.exit(seat) and self.exit_open(seat)

    def obstacle(self, seat: int, square: Square, heading: Direction) -> Illegal | None:
        """What stops a step from `square`. Only with `trail` can anything."""
        if not self.shop.trail or self.leaves(seat, square, heading):
            return None
        ahead = square.toward(heading)
        if not self.shop.grid.holds(ahead):
            return Illegal("wall_ahead")
        if ahead in self.trail:
            return Illegal("trail_ahead", square=ahead)
        if self.things.get(ahead) == seat:
            return Illegal("own_thing_ahead", square=ahead)
        return None

    def token(self, seat: int) -> Square:
        if (token := self.tokens[seat - 1]) is None:
            raise Illegal("dropped_out")
        return token

    def dash(self, seat: int, heading: Direction, steps: int) -> tuple["Floor", Dash]:
        floor, dash = self, Dash(seat, heading, steps, (self.token(seat),))
        for _ in range(steps):
            square = dash.path[-1]
            if floor.leaves(seat, square, heading):
                return floor.without(seat), replace(dash, left_by=heading)
            if floor.obstacle(seat, square, heading):
                break
            if not self.shop.grid.holds(square.toward(heading)):
                heading, dash = heading.opposite, replace(dash, bounce=square)
            square = square.toward(heading)
            dash = replace(dash, path=(*dash.path, square))
            if (owner := floor.things.get(square, seat)) != seat:
                dash = replace(dash, collected=(*dash.collected, (square, owner)))
                floor = floor._take(seat, square)
            floor = floor._enter(seat, square)
        return floor, dash

    def _take(self, seat: int, square: Square) -> "Floor":
        return replace(
            self,
            things={at: owner for at, owner in self.things.items() if at != square},
            collected=with_seat(self.collected, seat, self.collected[seat - 1] + 1),
        )

    def _enter(self, seat: int, square: Square) -> "Floor":
        marks = self.shop.trail and square not in self.shop.starts
        trail = {**self.trail, square: seat} if marks else self.trail
        return replace(self, tokens=with_seat(self.tokens, seat, square), trail=trail)
