"""Recomputing the ledger, and each game's result, payments and ratings, to check the file."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from bot.core.db.sql import Sql
from bot.features.audit import store
from bot.features.audit.model import Account, Payment
from bot.features.crowns.model import Reason
from bot.features.matches.model.match import Damaged, Match, settlement
from bot.features.matches.model.stored import Settlement, Status, StoredMatch
from bot.features.matches.store.reading import load_match
from bot.features.seasons.store.checks import season_problems
from bot.features.standings.model import RatingChange
from bot.features.standings.store import stats
from bot.features.tournaments.model.standings import standings
from bot.features.tournaments.model.tournament import Tournament
from bot.features.tournaments.store.checks import tournament_problems
from bot.features.tournaments.store.reading import load_tournament, tournament_numbers
from bot.games import BadRecord

MOST_LISTED = 1000
UNREADABLE = (ValueError, LookupError, TypeError, ArithmeticError)
"""How a value of the wrong kind shows, since SQLite stores anything anywhere."""

Track = Callable[..., Iterable[Any]]
"""It passes items on and may show how far it has got, as rich's `Progress.track` does."""


@dataclass
class Audit:
    problems: list[str] = field(default_factory=list)
    """The first of them, since a ruined file could have millions."""
    problem_count: int = 0
    games: int = 0
    members: int = 0
    held: int = 0
    being_rerated: set[int] = field(default_factory=set)
    """Servers whose ratings and standings cannot be checked just now."""

    def add(self, problems: Iterable[str]) -> None:
        for problem in problems:
            self.problem_count += 1
            if self.problem_count <= MOST_LISTED:
                self.problems.append(problem)


def stored_match(sql: Sql, number: int) -> Match:
    try:
        return Match.replayed(load_match(sql, number))
    except UNREADABLE:
        raise Damaged(f"Game {number}: what is stored of it cannot be read.") from None


def stored_tournament(sql: Sql, number: int) -> Tournament:
    try:
        tournament = load_tournament(sql, number)
        standings(tournament)  # which finds a pairing of someone who is not in it
    except (*UNREADABLE, BadRecord):
        raise Damaged(f"Tournament {number}: what is stored of it cannot be read.") from None
    return tournament


def audit(sql: Sql, track: Track = lambda items, **_: items) -> Audit:
    report = Audit(being_rerated=store.being_rerated(sql))
    for check in track([store.damage], description="File"):
        report.add(f"The file is damaged: {each}." for each in check(sql))
    accounts, transfers, matches = store.sizes(sql)
    _audit_accounts(sql, report, track(store.accounts(sql), total=accounts, description="Accounts"))
    for transfer, proper in track(store.transfers(sql), total=transfers, description="Transfers"):
        if not proper:
            report.add([f"Transfer {transfer} does not fit its reason."])
    for problem, find in {
        "Transfer {} is a second daily in one day.": store.second_dailies,
        "Transfer {} is not noted as claimed by its receiver.": store.forgotten_payments,
        "Admin act {} is a grant that was not paid exactly once.": store.grants_not_paid_once,
        "Server {}: its leaderboards' places are miscounted.": store.miscounted_servers,
        "Game {}: it has a deadline and no timer, so it would never end.": store.without_timers,
        "User {} has preferences that cannot be read.": store.unreadable_preferences,
        "Member {} is not hidden or shown as the admin log says.": store.wrongly_hidden,
        "Member {} is deleted, and still has data of their own.": store.not_wholly_deleted,
        "Member {} has a puzzle result that no try could give.": store.impossible_puzzle_days,
        "Practice {} cannot be played on.": store.unreadable_practices,
        "Game {}: its kept review does not fit it.": store.misfitting_reviews,
    }.items():
        report.add(map(problem.format, find(sql)))
    report.add(season_problems(sql))
    for number in tournament_numbers(sql):
        report.add(_tournament_problems(sql, number))
    for number in track(store.match_numbers(sql), total=matches, description="Games"):
        try:
            match = stored_match(sql, number)
            report.games += match.started
            was_reset = store.was_reversed_after_a_reset(sql, number)
            found = list(_match_problems(match, store.payments(sql, number), was_reset))
            if match.stored.guild_id not in report.being_rerated:
                found += _rating_problems(sql, match)
            report.add(f"Game {number}: {each}." for each in found)
        except Damaged as damage:
            report.add([str(damage)])
        except UNREADABLE:
            report.add([f"Game {number}: its payments or ratings cannot be read."])
    return report


def _tournament_problems(sql: Sql, number: int) -> list[str]:
    try:
        found = tournament_problems(sql, stored_tournament(sql, number))
        return [f"Tournament {number}: {each}." for each in found]
    except Damaged as damage:
        return [str(damage)]
    except UNREADABLE:
        return [f"Tournament {number}: its rounds or payments cannot be read."]


def _audit_accounts(sql: Sql, report: Audit, accounts: Iterable[Account]) -> None:
    totals: Counter[int] = Counter()
    for account in accounts:
        totals[account.guild_id] += account.balance
        report.members += account.user_id is not None
        report.held += account.recomputed if account.kind in ("escrow", "pot") else 0
        found = list(_account_problems(account))
        if account.guild_id not in report.being_rerated:
            found += _standing_problems(sql, account)
        report.add(f"Server {account.guild_id}, {_owner(account)}: {each}." for each in found)
    report.add(
        f"Server {guild}: its accounts sum to {total}, not to zero."
        for guild, total in totals.items()
        if total
    )


def _owner(account: Account) -> str:
    if account.kind == "member":
        return f"user {account.user_id}" if account.user_id else "a deleted member"
    if account.tournament_id:
        return f"the pot of tournament {account.tournament_id}"
    return f"the escrow of game {account.match_id}" if account.match_id else "the mint"


def _account_problems(account: Account) -> Iterator[str]:
    if account.balance != account.recomputed:
        yield f"the balance is {account.balance}; the transfers give {account.recomputed}"
    if account.recomputed < 0 and account.kind != "mint":
        yield f"the transfers give {account.recomputed}, which is below zero"
    if account.recomputed and account.kind == "member" and not account.user_id:
        yield f"{account.recomputed} crowns did not go back to the mint"
    if account.wrong_line:
        yield f"the statement is wrong from line {account.wrong_line}"
    if account.lines_missing:
        yield "the statement does not have one line for each transfer"


def _standing_problems(sql: Sql, account: Account) -> list[str]:
    if not account.member_id:
        return []
    try:
        stored, due = stats.stored(sql, account.member_id), stats.counted(sql, account.member_id)
    except UNREADABLE:
        return ["what is stored of their games cannot be read"]
    due = stats.with_wealth(due, account.recomputed + account.held) if account.user_id else {}
    wrong = {board.name for board in {*stored, *due} if stored.get(board) != due.get(board)}
    return [
        f"the {name} standing does not follow from the games and the ledger"
        for name in sorted(wrong)
    ]


def _rating_problems(sql: Sql, match: Match) -> list[str]:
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


def _match_problems(match: Match, payments: list[Payment], was_reset: bool) -> Iterator[str]:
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
        if due and seat.sleep:
            yield f"it is over, and seat {index + 1} still has its player's hours of sleep"
        if seat.playing != (not due and index + 1 in position.still_in):
            yield f"seat {index + 1} is wrongly marked as {'playing' if seat.playing else 'done'}"
        result, crowns = (due.results[index], due.crowns[index]) if due else (None, None)
        if (seat.result, seat.crowns) != (result, crowns):
            yield (
                f"seat {index + 1} has the result {seat.result} and {seat.crowns} crowns, "
                f"but its actions give {result} and {crowns}"
            )
    is_undone = stored.reversal is not None and not was_reset
    undone = list(_reversal_due(stored, payments)) if is_undone else []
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
