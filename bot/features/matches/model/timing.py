"""What a move does to the clocks.

A waiting seat's time is read from the countdown, and stored with the seat only when its turn ends.
So putting off the countdown gives time back to all who are waited for.
"""

from collections.abc import Sequence
from dataclasses import replace

from bot.features.matches.model.countdown import FIRST_MOVE_SECONDS, Countdown
from bot.features.matches.model.match import Match
from bot.games import Game


def _seconds_left(match: Match, seat: int, now: int) -> int:
    """Of a seat that is waited for."""
    countdown, at_the_start = match.stored.countdown, match.stored.seats[seat - 1].time_left
    if not countdown or match.times_a_first_move:
        return at_the_start
    if not match.stored.terms.increment:
        return countdown.seconds_left(now)
    return min(at_the_start, max(0, match.deadline_of(seat) - now))


def fresh_countdown(match: Match, now: int, time_left: Sequence[int] = ()) -> Countdown:
    """For the whole of the turn that is due. `time_left` is by seat, if it is not yet stored."""
    terms, seats = match.stored.terms, match.stored.seats
    if match.times_a_first_move:
        return Countdown.for_turn(FIRST_MOVE_SECONDS, now)
    if not terms.increment:
        return Countdown.for_turn(
            terms.clock, now, (seats[s - 1].sleep for s in match.on_the_clock)
        )
    left = time_left or [seat.time_left for seat in seats]
    seconds = min((left[seat - 1] for seat in match.on_the_clock), default=terms.clock)
    return Countdown.for_turn(seconds, now)


def time_left_after(match: Match, game: Game, now: int) -> tuple[int, ...]:
    """By seat, once the match has gone on to that game."""
    left, position = [seat.time_left for seat in match.stored.seats], game.position
    acted = {action.seat for action in game.actions[len(match.game.actions) :]}
    for seat in match.on_the_clock if match.stored.turn else ():
        if position.turn != match.game.position.turn or seat not in position.waiting:
            added = match.stored.terms.increment if seat in acted else 0
            left[seat - 1] = _seconds_left(match, seat, now) + added
    return tuple(left)


def countdown_after(
    match: Match, game: Game, time_left: Sequence[int], now: int
) -> tuple[int, Countdown | None]:
    """The number of the turn and its countdown, once the match has gone on to that game."""
    stored, after = match.stored, Match(match.stored, game)
    turn, countdown, position = stored.turn, stored.countdown, game.position
    if game.outcome or not countdown:
        return turn + 1, None
    has_come = match.times_a_first_move and not after.times_a_first_move
    if not turn or has_come or position.turn != match.game.position.turn:
        return turn + 1, fresh_countdown(after, now, time_left)
    if match.late == position.still_in != position.waiting:
        # All were late, so nobody could claim. Whoever has now moved gets a period to decide.
        claim_at = countdown.sleep.after(now, stored.terms.clock)
        return turn, replace(countdown, since=now, wake_at=claim_at)
    # The hand that has come in may be that of the player who had the least time.
    deadline = min(map(match.deadline_of, after.on_the_clock), default=countdown.deadline)
    return turn, replace(countdown, deadline=deadline)


def after_take_back(
    match: Match, game: Game, time_left: Sequence[int], now: int
) -> tuple[tuple[int, ...], Countdown]:
    """Each seat's time and the countdown, back at that game. Time that was spent stays spent."""
    after, terms, position = Match(match.stored, game), match.stored.terms, match.game.position
    if terms.increment:
        undone = {action.seat for action in match.game.actions[len(game.actions) :]}
        finished = {seat for seat in match.people if seat in undone and not position.can_undo(seat)}
        # What those turns added goes again, though never all that a player has.
        left = tuple(
            max(seconds - terms.increment, min(seconds, terms.increment))
            if seat in finished
            else seconds
            for seat, seconds in enumerate(time_left, 1)
        )
        return left, fresh_countdown(after, now, left)
    (asker,) = after.on_the_clock
    seconds = time_left[asker - 1]
    if asker not in match.on_the_clock:
        # Or the others could allow it while the asker is away, and claim at once.
        seconds = max(seconds, terms.clock // 4)
    return tuple(time_left), Countdown.for_turn(seconds, now, [match.stored.seats[asker - 1].sleep])
