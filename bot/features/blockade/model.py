"""What a turn does to the routes: the facts from which a hint or a review gives its reason."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from typing import NamedTuple

from bot.games import Action, Direction, Square
from bot.games.actions import Move
from bot.games.blockade.rules import Blockade, other


class Block(NamedTuple):
    tile: Square | None = None
    longer: int = 0
    """By how much it lengthens the route that it is aimed at."""


def best_block(view: Blockade, seat: int) -> Block:
    """The bagball of the seat's next turn that most lengthens the other's route over its own."""
    if view.outcome:
        return Block()
    if view.mover != seat:
        view = replace(view, turns=view.turns + 1, bagball_due=False)
    stepped = [view] if view.bagball_due else [view.play(Action(seat, way)) for way in view.steps]
    rival, found = other(seat), []
    for before in (each for each in stepped if each.mover == seat and each.bagball_due):
        for tile in sorted({*before.ways[rival - 1]}.intersection(before.legal(seat))):
            after = before.play(Action(seat, tile))
            own, theirs = (after.route(each) - before.route(each) for each in (seat, rival))
            if theirs > own:
                found.append((theirs - after.route(seat), Block(tile, theirs)))
    return max(found, key=lambda each: each[0], default=(0, Block()))[1]


@dataclass(frozen=True)
class TurnFacts:
    before: Blockade
    moves: Sequence[Move]

    @property
    def seat(self) -> int:
        return self.before.mover

    @property
    def step(self) -> Direction | None:
        return next((move for move in self.moves if isinstance(move, Direction)), None)

    @property
    def tile(self) -> Square | None:
        return next((move for move in self.moves if isinstance(move, Square)), None)

    @cached_property
    def stepped(self) -> Blockade:
        return self.before.play(Action(self.seat, self.step)) if self.step else self.before

    @cached_property
    def after(self) -> Blockade:
        return reduce(Blockade.play, (Action(self.seat, each) for each in self.moves), self.before)

    @property
    def winner(self) -> int | None:
        return self.after.outcome.winners[0] if self.after.outcome else None

    @property
    def jumps(self) -> bool:
        token = self.before.tokens[self.seat - 1]
        return bool(self.step and self.before.steps[self.step] != token.toward(self.step))

    @property
    def to_go(self) -> int:
        """After the step."""
        return self.stepped.route(self.seat)

    def lengthens(self, seat: int) -> int:
        """What the bagball does to that seat's route."""
        return self.after.route(seat) - self.stepped.route(seat)

    @cached_property
    def threat(self) -> Block:
        """The opponent's best block after it."""
        return best_block(self.after, other(self.seat))

    @cached_property
    def follow_up(self) -> Block:
        """The player's own, in their next turn."""
        return best_block(self.after, self.seat)

    @property
    def reply_gains(self) -> int:
        """How much nearer the opponent's best step then brings them: 2 by a jump, -1 if blocked."""
        after, rival = self.after, other(self.seat)
        if after.outcome or after.mover != rival or after.bagball_due:
            return 0
        return after.route(rival) - min(
            after.play(Action(rival, step)).route(rival) for step in after.steps
        )
