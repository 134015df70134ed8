"""Season Sales: whose turn it is, and how the game ends."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from enum import Enum
from random import Random
from typing import Self

from bot.games.actions import Action, Ending, Hand, Move, Roll
from bot.games.errors import Illegal
from bot.games.options import Value
from bot.games.position import Outcome, Position, Wager
from bot.games.sales import morra
from bot.games.sales.floor import Dash, Floor
from bot.games.sales.shop import Shop
from bot.games.squares import Direction, Square

MOVES_A_SEAT = 100
ROUND_LIMIT = 300
REMEMBERED_REVEALS = 20
SCATTER = "scatter"
THROW_AT_RANDOM = "throw"
VOID = Outcome((), "void")


class Due(Enum):
    """What the game is waiting for. The value is the reason given for anything else."""

    THING = "thing_due"
    HANDS = "hand_due"
    DIRECTION = "direction_due"
    ROLL = "roll_due"


@dataclass(frozen=True)
class Sales(Position):
    game = "sales"
    rules = 2
    retractable = (Square,)

    floor: Floor
    due: Due = Due.THING
    mover: int = 1
    dropped: frozenset[int] = frozenset()
    played: int = 0
    """Moves made with the die, or rounds of morra that are complete."""
    heading: Direction | None = None
    """Chosen, with the die still to be rolled."""
    hands: Mapping[int, Hand | None] = field(default_factory=dict, repr=False)
    """This round's, by seat. In a view, a hand that the viewer may not see is `None`."""
    reveal: morra.Reveal | None = None
    owed: tuple[int, ...] = ()
    """The seats that move after the mover in this round."""
    dashes: tuple[Dash, ...] = ()
    """The last move with the die, or the moves since the last reveal."""
    outcome: Outcome | None = None
    lap: tuple[Dash, ...] = ()
    """The last moves, as many as there are seats."""
    reveals: tuple[morra.Reveal, ...] = ()
    """The last few, which all have seen and may remember."""

    @classmethod
    def start(cls, options: Mapping[str, object]) -> Self:
        shop = Shop.read(options)
        return cls(Floor(shop, shop.starts, (0,) * shop.players))

    @property
    def shop(self) -> Shop:
        return self.floor.shop

    @property
    def options(self) -> dict[str, Value]:
        return asdict(self.shop)

    @property
    def seats(self) -> range:
        return range(1, self.shop.players + 1)

    @property
    def still_in(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.seats if seat not in self.dropped)

    def score(self, seat: int) -> int:
        return self.floor.collected[seat - 1]

    @property
    def round(self) -> int:
        return self.played + 1

    @property
    def waiting(self) -> tuple[int, ...]:
        if self.outcome or self.due is Due.ROLL:
            return ()
        if self.due is Due.HANDS:
            return tuple(seat for seat in self.still_in if seat not in self.hands)
        return (self.mover,)

    @property
    def turn(self) -> Hashable:
        if self.due is Due.THING:
            return len(self.floor.things)
        # A drop-out has the hands thrown again. A mover's turn goes on.
        return self.played, self.due, self.mover, self.due is Due.HANDS and self.dropped

    @property
    def limit(self) -> int:
        """When `played` reaches it, the shop closes."""
        return ROUND_LIMIT if self.shop.morra else MOVES_A_SEAT * len(self.seats)

    def to_lay(self, seat: int) -> int:
        if self.due is not Due.THING:
            return 0
        return self.shop.things_each - list(self.floor.things.values()).count(seat)

    @property
    def last_laid(self) -> Square | None:
        """The newest thing, while they are still being laid out."""
        return [None, *self.floor.things][-1] if self.due is Due.THING else None

    def legal(self, seat: int) -> tuple[Move, ...]:
        if seat not in self.waiting:
            return ()
        if self.due is Due.THING:
            return tuple(self.floor.free_squares())
        if self.due is Due.HANDS:
            return morra.possible_hands(self.shop, len(self.still_in))
        return self.floor.directions(seat)

    @property
    def has_secrets(self) -> bool:
        return self.shop.morra

    @property
    def sealed(self) -> tuple[int, ...]:
        return tuple(sorted(self.hands))

    def view(self, seat: int | None) -> Self:
        return replace(self, hands={s: self.hands[s] if s == seat else None for s in self.sealed})

    def chance(self, dice: Random) -> Action | None:
        if self.due is Due.ROLL and not self.outcome:
            return Action(None, Roll(dice.randint(1, 6)))
        return None

    def orders(self, seat: int) -> tuple[str, ...]:
        if self.outcome:
            return ()
        if self.to_lay(seat):
            return (SCATTER,)
        return (THROW_AT_RANDOM,) if self.shop.morra and self.boxed_in(seat) else ()

    def boxed_in(self, seat: int) -> bool:
        playing = self.due is not Due.THING and not self.outcome and seat in self.still_in
        return self.shop.trail and playing and not self.floor.directions(seat)

    def check_order(self, order: str, seat: int) -> None:
        if order == THROW_AT_RANDOM and order not in self.orders(seat):
            raise Illegal("not_boxed_in")
        super().check_order(order, seat)

    def opening_order(self, wager: Wager) -> str | None:
        # Or two friends could lay their things at each other's feet.
        return SCATTER if wager.stake and self.shop.players > 2 else None

    def follow(self, order: str, seat: int, dice: Random) -> Move:
        return dice.choice(self.legal(seat))

    def summary(self) -> dict[str, object]:
        return {
            "tokens": [token and str(token) for token in self.floor.tokens],
            "collected": list(self.floor.collected),
        }

    def seating(self, experience: Sequence[int], dice: Random) -> list[int]:
        return dice.sample(range(len(experience)), len(experience))

    def reseating(
        self, before: Sequence[int], experience: Sequence[int], dice: Random
    ) -> list[int]:
        return [*before[1:], before[0]]

    @classmethod
    def short_handed(cls, options: Mapping[str, object], players: int) -> Mapping[str, object]:
        return {**options, "players": players}

    def winnings(self, wager: Wager) -> tuple[int, ...]:
        if not self.outcome or self.outcome.void:
            return (0,) * len(self.seats)
        winners = self.outcome.winners
        share, odd = divmod(wager.hold * len(self.seats), len(winners))
        return tuple(
            share * (seat in winners) + odd * (seat == winners[0]) - wager.hold
            for seat in self.seats
        )

    def _after(self, action: Action) -> Self:
        match action, self.due:
            case Action(None, Ending.VOID), _:
                return replace(self, outcome=VOID, hands={})
            case Action(int(seat), Ending.RESIGN | Ending.TIMEOUT as how), _:
                return self._drop_out(seat, how)
            case Action(int(seat), Square() as square), Due.THING:
                return self._lay(seat, square)
            case Action(int(seat), Hand() as hand), Due.HANDS:
                return self._throw(seat, hand)
            case Action(int(seat), Direction() as heading), Due.DIRECTION:
                return self._head(seat, heading)
            case Action(None, Roll(pips)), Due.ROLL if self.heading:
                if not 1 <= pips <= 6:
                    raise Illegal("no_such_roll", pips=pips)
                return replace(self, dashes=(), played=self.played + 1)._dash(self.heading, pips)
        raise Illegal(self.due.value)

    def _lay(self, seat: int, square: Square) -> Self:
        laid = replace(self, floor=self.floor.lay(seat, square), mover=seat % len(self.seats) + 1)
        return laid if laid.to_lay(laid.mover) else laid._begin(first=1)

    def _begin(self, first: int) -> Self:
        """Begin a round of morra, or the turn of the next seat from `first` that can move."""
        fresh = replace(self, heading=None, hands={}, owed=(), due=Due.DIRECTION)
        able = [seat for seat in self.shop.seats_from(first) if self.floor.directions(seat)]
        if not able:
            return fresh._count_things("stuck")
        if self.played == self.limit:
            return fresh._count_things("limit")
        return replace(fresh, due=Due.HANDS) if self.shop.morra else replace(fresh, mover=able[0])

    def _throw(self, seat: int, hand: Hand) -> Self:
        morra.check_hand(self.shop, len(self.still_in), hand)
        hands = {**self.hands, seat: hand}
        known = {each: thrown for each, thrown in hands.items() if thrown}
        if len(known) < len(self.still_in):
            return replace(self, hands=hands)
        reveal = morra.reveal(self.shop, self.round, known)
        owed = tuple(each for each in reveal.best if known[each].fingers)
        shown = replace(self, reveal=reveal, reveals=(*self.reveals, reveal)[-REMEMBERED_REVEALS:])
        return replace(shown, hands={}, owed=owed, dashes=())._next_owed()

    def _next_owed(self) -> Self:
        for index, seat in enumerate(self.owed):
            if self.floor.directions(seat):
                return replace(self, due=Due.DIRECTION, mover=seat, owed=self.owed[index + 1 :])
        return replace(self, played=self.played + 1)._begin(first=1)

    def _head(self, seat: int, heading: Direction) -> Self:
        if obstacle := self.floor.obstacle(seat, self.floor.token(seat), heading):
            raise obstacle
        if self.reveal:
            return self._dash(heading, self.reveal.hands[seat].fingers)
        return replace(self, due=Due.ROLL, heading=heading)

    def _dash(self, heading: Direction, steps: int) -> Self:
        floor, dash = self.floor.dash(self.mover, heading, steps)
        lap = (*self.lap, dash)[-len(self.seats) :]
        moved = replace(self, floor=floor, dashes=(*self.dashes, dash), lap=lap, heading=None)
        if dash.left_by:
            return moved._count_things("exit", leaver=self.mover)
        return moved._next_owed() if self.shop.morra else moved._begin(first=self.mover + 1)

    def _count_things(self, reason: str, leaver: int | None = None) -> Self:
        most = max(self.floor.collected[seat - 1] for seat in self.still_in)
        tied = tuple(seat for seat in self.still_in if self.floor.collected[seat - 1] == most)
        winners = (leaver,) if leaver in tied else tied
        return replace(self, outcome=Outcome(winners, reason))

    def _drop_out(self, seat: int, how: Ending) -> Self:
        if self.due is Due.THING:
            return replace(self, outcome=VOID)
        rest = replace(self, floor=self.floor.without(seat), dropped=self.dropped | {seat})
        if len(rest.still_in) == 1:
            return replace(rest, outcome=Outcome(rest.still_in, how.value), hands={})
        return rest._go_on_without(seat)

    def _go_on_without(self, seat: int) -> Self:
        if self.due is Due.HANDS:
            return self._begin(first=1)
        if seat != self.mover:
            return replace(self, owed=tuple(each for each in self.owed if each != seat))
        return self._next_owed() if self.shop.morra else self._begin(first=seat + 1)


class SalesRules1(Sales):
    """In morra a drop-out starts the round again, even once the hands are shown."""

    rules = 1

    def _go_on_without(self, seat: int) -> Self:
        return self._begin(first=1) if self.shop.morra else super()._go_on_without(seat)
