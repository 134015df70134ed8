"""Recomputing the ledger and the games' results, to compare with what is stored."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from bot.play.errors import Damaged
from bot.play.match import Match, settlement
from bot.store.books import Account, Books, Payment
from bot.store.rows import Settlement, Status


@dataclass
class Audit:
    problems: list[str] = field(default_factory=list)
    games: int = 0
    held: int = 0
    balances: dict[int, dict[int, int]] = field(default_factory=dict)
    """Spendable crowns, by server and user."""


async def stored_match(books: Books, number: int) -> Match:
    try:
        return Match.replayed(await books.match(number))
    except (ValueError, KeyError):
        raise Damaged(f"Game {number}: what is stored of it cannot be read.") from None


async def audit(books: Books) -> Audit:
    report = Audit([f"The file is damaged: {each}." for each in await books.damage()])
    totals: Counter[int] = Counter()
    async for account in books.accounts():
        totals[account.guild_id] += account.balance
        report.problems += _account_problems(account)
        if account.kind == "escrow":
            report.held += account.recomputed
        elif account.user_id is not None:
            report.balances.setdefault(account.guild_id, {})[account.user_id] = account.recomputed
    report.problems += [
        f"Server {guild}: its accounts sum to {total}, not to zero."
        for guild, total in totals.items()
        if total
    ]
    report.problems += [
        f"Transfer {transfer} is neither a starting balance nor part of a game's wager."
        for transfer in await books.stray_transfers()
    ]
    async for number in books.match_numbers():
        try:
            match = await stored_match(books, number)
        except Damaged as damage:
            report.problems.append(str(damage))
            continue
        report.games += match.started
        found = _match_problems(match, await books.payments(number))
        report.problems += [f"Game {number}: {problem}." for problem in found]
    return report


def _account_problems(account: Account) -> Iterator[str]:
    owner = {
        "member": f"user {account.user_id}",
        "escrow": f"the escrow of game {account.match_id}",
    }
    name = f"Server {account.guild_id}, {owner.get(account.kind, 'the mint')}"
    if account.balance != account.recomputed:
        yield f"{name}: the balance is {account.balance}; the transfers give {account.recomputed}."
    if account.recomputed < 0 and account.kind != "mint":
        yield f"{name}: the transfers give {account.recomputed}, which is below zero."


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
    made, owed = Counter(payments), Counter(_payments_due(match, due))
    for payment in owed - made:
        yield f"a payment is missing ({payment.reason}, {abs(payment.crowns)} crowns)"
    for payment in made - owed:
        yield f"a payment was not due ({payment.reason}, {abs(payment.crowns)} crowns)"


def _payments_due(match: Match, due: Settlement | None) -> Iterator[Payment]:
    hold = match.wager.hold
    for index, seat in enumerate(match.stored.seats):
        amounts = {"hold": -hold}
        if due:
            back = hold + due.crowns[index]
            amounts |= {"refund": min(back, hold), "winnings": max(back - hold, 0)}
        yield from (Payment(why, seat.member.id, n) for why, n in amounts.items() if n)
