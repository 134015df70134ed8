"""Throwing a hand that no habit can beat."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from math import lgamma, log
from operator import mul
from random import Random
from typing import NamedTuple

from bot.computer.budget import SearchBudget
from bot.computer.sales.outlook import Outlook, chance
from bot.games import Hand
from bot.games.sales import Sales, morra
from bot.games.sales.shop import Shop

_FEWEST_ROUNDS, _MOST_ROUNDS = 10, 100
_BLIND = 0.15
"""The share of throws that are left to chance alone, so that no hand can be ruled out."""
_MIXES = 3.0
"""The log odds, before any hand is shown, that a player has no habit."""
_PRIOR = 0.3


class Habit(NamedTuple):
    shares: dict[int, float]
    """How often a player shows each number of fingers."""
    sure: float
    """The chance that this is no accident."""


def habit(view: Sales, seat: int, *, noticed: bool) -> Habit:
    fingers, reveals = morra.fingers(view.shop), view.reveals if noticed else ()
    shown = Counter(each.hands[seat].fingers for each in reveals if seat in each.hands)
    weight = shown.total() + _PRIOR * len(fingers)
    if_a_habit = lgamma(_PRIOR * len(fingers)) - lgamma(weight)
    if_a_habit += sum(lgamma(shown[count] + _PRIOR) - lgamma(_PRIOR) for count in fingers)
    if_mixing = -shown.total() * log(len(fingers))
    shares = {count: (shown[count] + _PRIOR) / weight for count in fingers}
    return Habit(shares, chance(if_a_habit - if_mixing - _MIXES))


def hand_in_a_crowd(view: Sales, outlook: Outlook, others: Sequence[Habit], dice: Random) -> Hand:
    """Fingers that are the likelier the more they gain, and one of the likeliest totals."""
    gains = {count: max(0, gain) for count, gain in _gains(view, outlook).items()}
    least = _BLIND * max(gains.values()) or 1
    (own,) = dice.choices(list(gains), [gain + least for gain in gains.values()])
    totals = {own: 1.0}
    for shares, sure in others:
        before, totals = totals, {}
        for total, so_far in before.items():
            for count, share in shares.items():
                odds = sure * share + (1 - sure) / len(shares)
                totals[total + count] = totals.get(total + count, 0) + so_far * odds
    (guess,) = dice.choices(list(totals), [odds**4 for odds in totals.values()])
    return Hand(own, guess)


def hand_in_a_duel(
    view: Sales, own: Outlook, theirs: Outlook, rival: Habit, budget: SearchBudget
) -> Hand:
    return drawn(mix_in_a_duel(view, own, theirs, rival, budget), budget.dice)


def drawn(mix: Mapping[Hand, float], dice: Random) -> Hand:
    if dice.random() < _BLIND:
        return dice.choice(list(mix))
    return dice.choices(list(mix), list(mix.values()))[0]


def mix_in_a_duel(
    view: Sales, own: Outlook, theirs: Outlook, rival: Habit, budget: SearchBudget
) -> dict[Hand, float]:
    """The round's equilibrium, leaning on the rival's habit as far as they have one."""
    hands = morra.possible_hands(view.shop, 2)
    gains, losses = _gains(view, own), _gains(view, theirs)
    # Only their fingers are counted on. Against their guesses it still mixes.
    usual = [rival.sure * rival.shares[other.fingers] / len(rival.shares) for other in hands]
    payoffs = []
    for by_other in steps_in_a_duel(view.shop):
        row = [gains.get(mine, 0) - losses.get(other, 0) for mine, other in by_other]
        leaning = sum(map(mul, row, usual))
        payoffs.append([leaning + (1 - 0.8 * rival.sure) * each for each in row])
    return dict(zip(hands, equilibrium(payoffs, budget), strict=True))


@cache
def steps_in_a_duel(shop: Shop) -> list[list[tuple[int, int]]]:
    """For each possible hand against each, the steps that the two players get."""

    def steps(own: Hand, other: Hand) -> tuple[int, int]:
        best = morra.reveal(shop, 1, {1: own, 2: other}).best
        return own.fingers * (1 in best), other.fingers * (2 in best)

    hands = morra.possible_hands(shop, 2)
    return [[steps(own, other) for other in hands] for own in hands]


def _gains(view: Sales, outlook: Outlook) -> dict[int, float]:
    """By fingers. Moving at all is worth a little, or a seat with no good move would never try."""
    fingers = morra.fingers(view.shop)
    return {n: max(0, outlook.best(n)) - outlook.staying + (0.01 if n else 0) for n in fingers}


def equilibrium(payoffs: Sequence[Sequence[float]], budget: SearchBudget) -> list[float]:
    """The weights for the rows that do best against the best reply, by regret matching."""
    costs = [[-each for each in column] for column in zip(*payoffs, strict=True)]
    regrets = [[0.0] * len(payoffs), [0.0] * len(costs)]
    mixes = [[1 / len(each)] * len(each) for each in regrets]
    weights = [0.0] * len(payoffs)
    for number in range(1, _MOST_ROUNDS + 1):
        for side, matrix in enumerate((payoffs, costs)):
            worth = [sum(map(mul, row, mixes[1 - side])) for row in matrix]
            got = sum(map(mul, worth, mixes[side]))
            regrets[side] = [max(0, r + w - got) for r, w in zip(regrets[side], worth, strict=True)]
            if total := sum(regrets[side]):
                mixes[side] = [regret / total for regret in regrets[side]]
        weights = [weight + number * each for weight, each in zip(weights, mixes[0], strict=True)]
        if number >= _FEWEST_ROUNDS and budget.is_over:
            break
    return weights
