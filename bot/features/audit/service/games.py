"""Recomputing one game's result, holds, payments and ratings from its actions."""

import math
from collections import Counter
from collections.abc import Iterator

from bot.core.db.sql import Sql
from bot.features.audit import store
from bot.features.audit.model import Payment
from bot.features.crowns.model import Reason
from bot.features.matches.model.match import Match, settlement
from bot.features.matches.model.stored import Settlement, Status, StoredMatch
from bot.features.standings.model.ratings import RatingChange


def game_problems(sql: Sql, match: Match) -> list[str]:
    return list(_match_problems(match, store.payments(sql, match.number)))


def rating_problems(sql: Sql, match: Match) -> list[str]:
    due = {each.member_id: each.change for each in store.ratings_due(sql, match.number)}
    return [
        f"seat {number}'s rating does not follow from the result and the ratings before it"
        for number, seat in enumerate(match.stored.seats, 1)
        if not _same(seat.rating, due.get(seat.member.id))
    ]


def _same(stored: RatingChange | None, due: RatingChange | None) -> bool:
    """Another machine's arithmetic can differ in the last digits."""
    if not stored or not due:
        return stored == due
    one, other = [(c.before, c.repeat, *vars(c.after).values()) for c in (stored, due)]
    return all(map(math.isclose, one, other))


def _match_problems(match: Match, payments: list[Payment]) -> Iterator[str]:
    stored, position = match.stored, match.game.position
    due = settlement(position, match.wager)
    if len(stored.seats) != (len(position.seats) if match.started else 0):
        yield f"it is {stored.status} with {len(stored.seats)} seats taken"
        return
    if stored.outcome != (due and due.outcome) or (stored.status is Status.OVER) != bool(due):
        yield (
            f"it is stored as {stored.status} with the outcome {stored.outcome}, "
            f"but its actions give {due and due.outcome}"
        )
    if bool(stored.countdown) != (stored.status in (Status.OPEN, Status.RUNNING)):
        yield f"it is {stored.status} with {'a' if stored.countdown else 'no'} deadline"
    if match.started and bool(match.computers) != bool(stored.terms.level):
        yield (
            "it has a computer and no level"
            if match.computers
            else "it has a level and no computer"
        )
    for index, seat in enumerate(stored.seats):
        if seat.held != match.wager.hold:
            yield f"seat {index + 1} has a hold of {seat.held}, not of {match.wager.hold}"
        if seat.playing != (not due and index + 1 in position.still_in):
            yield f"seat {index + 1} is wrongly marked as {'playing' if seat.playing else 'done'}"
        result, crowns = (due.results[index], due.crowns[index]) if due else (None, None)
        if (seat.result, seat.crowns) != (result, crowns):
            yield (
                f"seat {index + 1} has the result {seat.result} and {seat.crowns} crowns, "
                f"but its actions give {result} and {crowns}"
            )
    undone = list(_reversal_due(stored, payments)) if stored.reversal is not None else []
    if stored.reversal not in (None, cost := sum(each.crowns for each in undone)):
        yield f"its reversal cost the mint {stored.reversal} crowns, but its payments give {cost}"
    made, owed = Counter(payments), Counter([*_payments_due(match, due), *undone])
    for payment in owed - made:
        yield f"a payment is missing ({payment.reason}, {abs(payment.crowns)} crowns)"
    for payment in made - owed:
        yield f"a payment was not due ({payment.reason}, {abs(payment.crowns)} crowns)"


def _payments_due(match: Match, due: Settlement | None) -> Iterator[Payment]:
    hold = match.wager.hold
    for index, seat in enumerate(match.stored.seats):
        amounts = {Reason.HOLD: -hold}
        if due:
            back = hold + due.crowns[index]
            amounts |= {Reason.REFUND: min(back, hold), Reason.WINNINGS: max(back - hold, 0)}
        yield from (Payment(why, seat.member.id, n) for why, n in amounts.items() if n)


def _reversal_due(stored: StoredMatch, payments: list[Payment]) -> Iterator[Payment]:
    """A winner may pay back less only by paying all that they had. The deleted get nothing."""
    made = {(each.reason, each.member_id): each for each in payments}
    for seat in stored.seats:
        won, member = seat.crowns or 0, seat.member
        if won < 0 and (member.user_id or (Reason.UNLOST, member.id) in made):
            yield Payment(Reason.UNLOST, member.id, -won)
        elif won > 0 and (paid := made.get((Reason.UNWON, member.id))):
            yield Payment(Reason.UNWON, member.id, -won if paid.left else max(paid.crowns, -won))
