"""A stored match together with the game that its actions make."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.core.calendar import HOUR
from bot.core.refusals import NotAllowed
from bot.features.matches.model.countdown import Stage
from bot.features.matches.model.stored import (
    Entrant,
    Sequel,
    Settlement,
    Status,
    StoredMatch,
    TakeBack,
)
from bot.features.standings.model import Result
from bot.games import BadRecord, Ending, Game, Outcome, Position, RefusedAction, new_game, replay
from bot.games.levels import DEFAULT_LEVEL
from bot.games.position import Wager


class Conflict(Exception):
    """The match has changed since it was read."""


class Damaged(Exception):
    """A stored game cannot be replayed. The message is a sentence for the operator."""


@dataclass(frozen=True)
class Match:
    stored: StoredMatch
    game: Game

    @classmethod
    def replayed(cls, stored: StoredMatch) -> "Match":
        terms = stored.terms
        record = {"game": terms.game, "rules": terms.rules, "options": terms.options}
        # No action is quoted, since it might be a hand that nobody has been shown.
        try:
            return cls(stored, replay({**record, "actions": stored.actions}))
        except RefusedAction as refused:
            raise Damaged(
                f"Game {stored.id}: the rules refuse its action {refused.number}."
            ) from None
        except BadRecord:
            raise Damaged(f"Game {stored.id}: its rules or options are unknown.") from None

    @property
    def number(self) -> int:
        return self.stored.id

    @property
    def started(self) -> bool:
        return self.stored.started

    @property
    def wager(self) -> Wager:
        return Wager(self.stored.terms.stake, self.stored.terms.cap)

    @property
    def sequel(self) -> Sequel | None:
        return self.stored.follows[0] if self.stored.follows else None

    @property
    def is_rematch(self) -> bool:
        return self.sequel is Sequel.REMATCH

    @property
    def free_seats(self) -> int:
        """Of a challenge: those that anyone may take."""
        return len(self.game.position.seats) - len(self.stored.entrants)

    @property
    def is_full(self) -> bool:
        """Of a challenge: whether it waits for nobody, as when all the others are computers."""
        return not self.free_seats and all(each.joined for each in self.stored.entrants)

    @property
    def unready(self) -> tuple[Entrant, ...]:
        """Of a challenge: those whom a ready check waits for."""
        countdown = self.stored.countdown
        asked = self.stored.entrants if countdown and countdown.stage is Stage.READY_CHECK else ()
        return tuple(each for each in asked if each.joined and not each.ready)

    @property
    def computers(self) -> tuple[int, ...]:
        return tuple(n for n, seat in enumerate(self.stored.seats, 1) if seat.member.is_computer)

    @property
    def people(self) -> tuple[int, ...]:
        """The seats still in that are not computers'."""
        return tuple(seat for seat in self.game.position.still_in if seat not in self.computers)

    @property
    def computer_due(self) -> int | None:
        return next((seat for seat in self.computers if seat in self.game.position.waiting), None)

    @property
    def is_solo(self) -> bool:
        """One person against the computer."""
        return len(self.stored.seats) - len(self.computers) == 1

    @property
    def orders(self) -> dict[int, str | None]:
        return {seat: each.standing_order for seat, each in enumerate(self.stored.seats, 1)}

    @property
    def calling_off(self) -> tuple[int, ...]:
        return tuple(seat for seat, each in enumerate(self.stored.seats, 1) if each.calling_off)

    @property
    def late(self) -> tuple[int, ...]:
        countdown, waiting = self.stored.countdown, self.game.position.waiting
        if not countdown or countdown.stage is not Stage.LATE:
            return ()
        return tuple(seat for seat in waiting if self.deadline_of(seat) == countdown.deadline)

    @property
    def on_the_clock(self) -> tuple[int, ...]:
        """The people who are waited for. A computer never runs out of time."""
        return tuple(seat for seat in self.game.position.waiting if seat not in self.computers)

    @property
    def absent(self) -> tuple[int, ...]:
        """In a tournament, the seats that have yet to move."""
        return tuple(
            seat
            for seat, each in enumerate(self.stored.seats, 1)
            if each.absent
            and all(a.seat != seat or isinstance(a.move, Ending) for a in self.game.actions)
        )

    @property
    def times_a_first_move(self) -> bool:
        """Whether the countdown is of `FIRST_MOVE_SECONDS`, and not of the game's own clock."""
        is_quick = self.stored.terms.clock < HOUR
        return is_quick and any(seat in self.game.position.waiting for seat in self.absent)

    def deadline_of(self, seat: int) -> int:
        """Of a waiting seat. The countdown's is that of the person who has the least time."""
        assert self.stored.countdown
        if not self.stored.terms.increment or seat not in self.on_the_clock:
            return self.stored.countdown.deadline
        left = {each: self.stored.seats[each - 1].time_left for each in self.on_the_clock}
        return self.stored.countdown.deadline + left[seat] - min(left.values())

    def may_take_back(self, seat: int) -> bool:
        if self.stored.tournament:
            return False
        # Where the rules have the bot lay everything out, nobody may come to lay by hand.
        return self.game.can_take_back(seat) and not self.game.position.opening_order(self.wager)

    def taking_back(self, part: TakeBack) -> tuple[int, ...]:
        return tuple(n for n, seat in enumerate(self.stored.seats, 1) if seat.take_back is part)

    @property
    def is_asking(self) -> bool:
        """Whether its messages hold a question that a move may settle, such as an offer."""
        return bool(self.late or self.calling_off or any(s.take_back for s in self.stored.seats))

    @property
    def may_give_time(self) -> bool:
        """With more than two it is given once in a turn, or two friends could hold up the rest."""
        return len(self.game.position.still_in) == 2 or not self.stored.time_given_by

    def as_it_would_start(self, entrants: Sequence[Entrant]) -> "Match":
        """A challenge, with just those who have joined. A computer brings a level, and no stake."""
        terms, joined = self.stored.terms, tuple(each for each in entrants if each.joined)
        # The newest rules, though the challenge or the game that it follows had older ones.
        game = new_game(terms.game, self.view().short_handed(terms.options, len(joined)))
        terms = replace(terms, rules=game.position.rules, options=game.position.options, level=None)
        if any(each.member.is_computer for each in joined):
            terms = replace(terms, stake=0, level=self.stored.terms.level or DEFAULT_LEVEL)
        return Match(replace(self.stored, terms=terms, entrants=joined), game)

    def is_alone(self, seat: int) -> bool:
        """Whether all the others still in are computers."""
        return {seat, *self.computers}.issuperset(self.game.position.still_in)

    def computer_plays_on(self, seat: int) -> bool:
        """Whether it declines to call the game off, which would keep a loss off the record."""
        position = self.game.position
        if not self.is_alone(seat) or position.cost_of_resigning(seat, self.wager) is None:
            return False
        return max(map(position.score, position.still_in)) > position.score(seat)

    def awaits(self, user_id: int) -> bool:
        """Whether it is waiting for the user's move, or for their answer to its challenge."""
        asked = [self.stored.seats[s - 1] for s in self.game.position.waiting if self.started]
        members = [each.member for each in asked]
        invited = [each for each in self.stored.entrants if not each.joined]
        members += [each.member for each in self.unready or invited]
        return any(member.user_id == user_id for member in members)

    def view(self, seat: int | None = None) -> Position:
        return self.game.view(seat)

    def seat_of(self, user_id: int) -> int:
        for number, seat in enumerate(self.stored.seats, 1):
            if seat.member.user_id == user_id:
                return number
        raise NotAllowed("not_a_player")

    def acting_seat(self, user_id: int, prompt: int | None = None) -> int:
        """The seat of a user who may act in this match, on the buttons of `prompt` if given."""
        if self.stored.status is not Status.RUNNING:
            raise NotAllowed("game_over")
        seat = self.seat_of(user_id)
        if seat not in self.game.position.still_in:
            raise NotAllowed("dropped_out")
        if self.stored.has_hard_deadline and self.late:
            raise NotAllowed("time_has_run_out")
        if prompt not in (None, self.stored.prompt):
            raise NotAllowed("old_button")
        return seat


def settlement(position: Position, wager: Wager) -> Settlement | None:
    if (outcome := position.outcome) is None:
        return None
    results = tuple(_result(outcome, seat) for seat in position.seats)
    return Settlement(outcome.to_json(), results, position.winnings(wager))


def _result(outcome: Outcome, seat: int) -> Result:
    if outcome.void:
        return Result.VOID
    if seat not in outcome.winners:
        return Result.LOST
    return Result.WON if len(outcome.winners) == 1 else Result.SHARED


def exported(match: Match) -> dict[str, object]:
    """Its public record, as `chalkyard export` prints it."""
    stored = match.stored
    played_in = stored.tournament
    user_ids = [seat.member.user_id or seat.member.bot_id for seat in stored.seats]
    return {
        "id": stored.id,
        "guild": str(stored.guild_id),
        **match.game.record(),
        "players": [None if user_id is None else str(user_id) for user_id in user_ids],
        "stake": stored.terms.stake,
        **({} if stored.terms.cap is None else {"cap": stored.terms.cap}),
        **({} if stored.terms.level is None else {"level": stored.terms.level}),
        **({"tournament": played_in.number, "round": played_in.round} if played_in else {}),
        "outcome": stored.outcome,
        **({} if stored.reversal is None else {"reversed": True}),
    }
