"""Blockade, rules 1: a turn is a step and then a bagball."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from random import Random
from typing import NamedTuple, Self

from bot.games.actions import Action, Ending, Move
from bot.games.blockade.pitch import Pitch
from bot.games.errors import Illegal
from bot.games.options import Value
from bot.games.position import Outcome, Position, Wager, with_seat
from bot.games.squares import Direction, Square

BAGBALLS = 15
TURN_LIMIT = 200
DEFAULT_CAP = 30
RUN = "run"
VOID = Outcome((), "void", 0)


class Turn(NamedTuple):
    """What a seat did, or has done so far, in one turn."""

    seat: int
    source: Square
    step: Direction | None = None
    bagball: Square | None = None


def other(seat: int) -> int:
    return 3 - seat


@dataclass(frozen=True)
class Blockade(Position):
    game = "blockade"
    rules = 1
    winner_stays_on = True
    default_cap = DEFAULT_CAP
    retractable = (Direction, Square)

    pitch: Pitch
    tokens: tuple[Square, ...]
    bagballs: Mapping[Square, int] = field(default_factory=dict)
    """Each with the seat that dropped it."""
    balls_left: tuple[int, ...] = (BAGBALLS, BAGBALLS)
    turns: int = 0
    """How many are complete."""
    bagball_due: bool = False
    recent: tuple[Turn, ...] = ()
    """The last two turns, of which the later may be under way."""
    begun: tuple[tuple[tuple[Square, ...], int], ...] = ()
    """The positions that began a turn since the last bagball. No earlier one can come again."""
    outcome: Outcome | None = None

    @classmethod
    def start(cls, options: Mapping[str, object]) -> Self:
        pitch = Pitch.read(options)
        return cls(pitch, pitch.starts)._begin_turn()

    @property
    def options(self) -> dict[str, Value]:
        return asdict(self.pitch)

    @property
    def seats(self) -> range:
        return range(1, 3)

    @property
    def mover(self) -> int:
        return self.turns % 2 + 1

    @property
    def waiting(self) -> tuple[int, ...]:
        return () if self.outcome else (self.mover,)

    @property
    def turn(self) -> int:
        return self.turns

    @property
    def repeated(self) -> bool:
        """Whether this position has begun a turn before, so that once more ends the game."""
        return self.begun.count((self.tokens, self.mover)) > 1

    @cached_property
    def ways(self) -> tuple[tuple[Square, ...], ...]:
        """By seat, the tiles of one shortest route."""
        ends = enumerate(self.tokens, 1)
        return tuple(self.pitch.route(at, self.pitch.goal(s), self._open_tiles) for s, at in ends)

    @cached_property
    def _open_tiles(self) -> int:
        return self.pitch.open_tiles(self.bagballs)

    def route(self, seat: int) -> int:
        return len(self.ways[seat - 1])

    def score(self, seat: int) -> int:
        return -self.route(seat)

    @cached_property
    def steps(self) -> dict[Direction, Square]:
        """Where each of the mover's legal steps lands."""
        landings = {direction: self._landing(direction) for direction in Direction}
        return {d: tile for d, tile in landings.items() if isinstance(tile, Square)}

    def legal(self, seat: int) -> tuple[Move, ...]:
        if seat not in self.waiting:
            return ()
        return self._legal

    @cached_property
    def _legal(self) -> tuple[Move, ...]:
        return tuple(self._free_tiles() if self.bagball_due else self.steps)

    @property
    def last_bagball(self) -> Square | None:
        """That of the turn just ended, until the next step."""
        return self.recent[-1].bagball if self.recent else None

    def jumped(self, turn: Turn) -> bool:
        """Whether the step of one of the `recent` turns went over the other token."""
        return turn.step is not None and turn.source.toward(turn.step) != self.tokens[turn.seat - 1]

    def can_undo(self, seat: int) -> bool:
        return seat in self.waiting and self.bagball_due and self.recent[-1].step is not None

    @property
    def only_steps_left(self) -> bool:
        return not self.outcome and not any(self.balls_left)

    @cached_property
    def in_the_way(self) -> bool:
        """Whether a shortest route of the mover's starts through the other token."""
        token, opponent = self.tokens[self.mover - 1], self.tokens[other(self.mover) - 1]
        goal = self.pitch.goal(self.mover)
        if opponent == goal or opponent not in map(token.toward, Direction):
            return False
        return len(self.pitch.route(opponent, goal, self._open_tiles)) < self.route(self.mover)

    def orders(self, seat: int) -> tuple[str, ...]:
        held_up = seat == self.mover and self.in_the_way
        return (RUN,) if self.only_steps_left and not held_up else ()

    def check_order(self, order: str, seat: int) -> None:
        if order == RUN and not self.orders(seat):
            raise (
                Illegal("token_in_the_way") if self.only_steps_left else Illegal("too_soon_to_run")
            )
        super().check_order(order, seat)

    def follow(self, order: str, seat: int, dice: Random) -> Move:
        return next(step for step, tile in self.steps.items() if tile == self.ways[seat - 1][0])

    def summary(self) -> dict[str, object]:
        return {
            "tokens": [str(token) for token in self.tokens],
            "balls_left": list(self.balls_left),
            "routes": [self.route(seat) for seat in self.seats],
        }

    def seating(self, experience: Sequence[int], dice: Random) -> list[int]:
        return sorted(range(len(experience)), key=experience.__getitem__)

    def winnings(self, wager: Wager) -> tuple[int, ...]:
        if not self.outcome or not self.outcome.margin:
            return (0, 0)
        crowns = min(wager.stake * self.outcome.margin, wager.hold)
        return (crowns, -crowns) if self.outcome.winners == (1,) else (-crowns, crowns)

    def _after(self, action: Action) -> Self:
        match action:
            case Action(None, Ending.VOID):
                return replace(self, outcome=VOID)
            case Action(int(seat), Ending.RESIGN | Ending.TIMEOUT as how):
                return replace(self, outcome=self._forfeit(seat, how))
            case Action(int(), Direction() as direction) if not self.bagball_due:
                return self._step(direction)
            case Action(int(), Square() as tile) if self.bagball_due:
                return self._drop(tile)
        raise Illegal("bagball_due") if self.bagball_due else Illegal("step_due")

    def _landing(self, direction: Direction) -> Square | Illegal:
        tile = self.tokens[self.mover - 1].toward(direction)
        if not self.pitch.grid.holds(tile):
            return Illegal("step_off_pitch")
        if tile in self.bagballs:
            return Illegal("step_onto_bagball", square=tile)
        if tile != self.tokens[other(self.mover) - 1] or tile == self.pitch.goal(self.mover):
            return tile
        behind = tile.toward(direction)
        if not self.pitch.grid.holds(behind):
            return Illegal("jump_off_pitch")
        if behind in self.bagballs:
            return Illegal("jump_onto_bagball", square=behind)
        return behind

    def _step(self, direction: Direction) -> Self:
        tile, seat = self._landing(direction), self.mover
        if isinstance(tile, Illegal):
            raise tile
        moved = replace(self._noted(direction), tokens=with_seat(self.tokens, seat, tile))
        if tile == self.pitch.goal(seat):
            return replace(moved, outcome=Outcome((seat,), "goal", moved.route(other(seat))))
        return moved._on_to_bagball()

    def _noted(self, step: Direction | None) -> Self:
        turn = Turn(self.mover, self.tokens[self.mover - 1], step)
        return replace(self, recent=(*self.recent[-1:], turn))

    def _on_to_bagball(self) -> Self:
        # Not by `_free_tiles`, whose ways would be most of the cost of replaying a game.
        if self.balls_left[self.mover - 1] and not all(
            map(self._objection, self.pitch.grid.squares())
        ):
            return replace(self, bagball_due=True)
        return self._end_turn()

    def _free_tiles(self) -> Iterator[Square]:
        # After the first turns a tile that holds nothing, and is on neither way, needs no thought.
        doubtful = {*self.tokens, *self.bagballs, *self.pitch.starts, *self.ways[0], *self.ways[1]}
        return (
            tile
            for tile in self.pitch.grid.squares()
            if (self.turns >= 2 and tile not in doubtful) or not self._objection(tile)
        )

    def _objection(self, tile: Square) -> Illegal | None:
        """Why the mover's bagball may not go on a tile, if it may not."""
        if not self.pitch.grid.holds(tile):
            return Illegal("off_board", square=tile, last=self.pitch.grid.last)
        if tile in self.tokens:
            return Illegal("bagball_on_token", square=tile)
        if tile in self.bagballs:
            return Illegal("bagball_on_bagball", square=tile)
        if tile in self.pitch.starts:
            return Illegal("bagball_on_start", square=tile)
        if self.turns < 2 and self.pitch.near_a_start(tile):
            return Illegal("bagball_near_start", square=tile)
        if self._cuts_off(other(self.mover), tile):
            return Illegal("cuts_off_opponent", square=tile)
        if self._cuts_off(self.mover, tile):
            return Illegal("cuts_off_self", square=tile)
        return None

    def _cuts_off(self, seat: int, tile: Square) -> bool:
        token, goal = self.tokens[seat - 1], self.pitch.goal(seat)
        return self.pitch.cuts(tile, token, goal, self._open_tiles)

    def _drop(self, tile: Square) -> Self:
        if objection := self._objection(tile):
            raise objection
        seat = self.mover
        return replace(
            self,
            bagballs={**self.bagballs, tile: seat},
            balls_left=with_seat(self.balls_left, seat, self.balls_left[seat - 1] - 1),
            recent=(*self.recent[:-1], self.recent[-1]._replace(bagball=tile)),
            begun=(),
        )._end_turn()

    def _end_turn(self) -> Self:
        return replace(self, turns=self.turns + 1, bagball_due=False)._begin_turn()

    def _begin_turn(self) -> Self:
        position = (self.tokens, self.mover)
        if self.begun.count(position) == 2 or self.turns == TURN_LIMIT:
            return replace(self, outcome=self._race())
        begun = replace(self, begun=(*self.begun, position))
        return begun if begun.steps else begun._noted(None)._on_to_bagball()

    def _race(self) -> Outcome:
        lead = self.route(other(self.mover)) - self.route(self.mover)
        if lead >= 0:
            return Outcome((self.mover,), "race", lead + 1)
        return Outcome((other(self.mover),), "race", -lead)

    def _forfeit(self, loser: int, how: Ending) -> Outcome:
        if self.turns < 2:
            return VOID
        winner = other(loser)
        if held := self.balls_left[winner - 1]:
            margin = self.route(loser) + 2 * held
        else:
            margin = 1 + max(0, self.route(loser) - self.route(winner))
        return Outcome((winner,), how.value, margin)
