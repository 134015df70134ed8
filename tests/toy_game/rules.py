"""Hop one square (north) or two (east). Whoever lands on the last square wins."""

from dataclasses import dataclass, replace

from bot.games import Direction, Ending, Illegal, Outcome, Position

HOPS = {Direction.NORTH: 1, Direction.EAST: 2}


@dataclass(frozen=True)
class Hopscotch(Position):
    game, rules, seats = "hopscotch", 1, range(1, 3)

    length: int
    at: int = 0
    mover: int = 1
    outcome: Outcome | None = None

    @classmethod
    def start(cls, options):
        return cls(options.get("length", 7))

    @property
    def options(self):
        return {"length": self.length}

    @property
    def waiting(self):
        return () if self.outcome else (self.mover,)

    def legal(self, seat):
        fitting = (way for way, far in HOPS.items() if self.at + far <= self.length)
        return tuple(fitting) if seat in self.waiting else ()

    def summary(self):
        return {"at": self.at}

    def seating(self, experience, dice):
        return [0, 1]

    def winnings(self, wager):
        winners = self.outcome.winners if self.outcome else ()
        return tuple(wager.stake * (1 if s in winners else -1) * bool(winners) for s in self.seats)

    def _after(self, action):
        if action.move is Ending.VOID:
            return replace(self, outcome=Outcome((), "void"))
        if isinstance(action.move, Ending):
            return replace(self, outcome=Outcome((3 - action.seat,), action.move.value))
        if action.move not in self.legal(action.seat):
            raise Illegal("no_such_hop")
        at = self.at + HOPS[action.move]
        outcome = Outcome((action.seat,), "last_square") if at == self.length else None
        return replace(self, at=at, mover=3 - action.seat, outcome=outcome)


def choose_hop(view, seat, level, budget):
    """It leaves a multiple of three if it can."""
    return (min(view.legal(seat), key=lambda way: (view.length - view.at - HOPS[way]) % 3),)
