"""What each level does with a thing, a hand and a direction."""

from collections.abc import Iterator
from contextlib import suppress

from bot.computer.budget import OutOfTime, SearchBudget
from bot.computer.sales import crowd, hands, plan, trail
from bot.computer.sales.aisles import PIPS
from bot.computer.sales.layout import hardest_square
from bot.computer.sales.outlook import THROWN_AWAY, Outlook, glance, rivals, sensible_directions
from bot.games import Direction, Hand
from bot.games.actions import Move
from bot.games.levels import Level
from bot.games.sales import Sales
from bot.games.sales.rules import Due

_EASY_SLIPS = 0.45
"""How often `easy` takes its second choice of direction."""


def choose_in_sales(view: Sales, seat: int, level: Level, budget: SearchBudget) -> tuple[Move, ...]:
    if view.due is Due.HANDS:
        return (_hand(view, seat, level, budget),)
    if view.due is Due.DIRECTION:
        return (_direction(view, seat, level, budget),)
    if level is Level.HARD:
        return (hardest_square(view, seat, budget.dice),)
    return (budget.dice.choice(view.floor.free_squares()),)


def _hand(view: Sales, seat: int, level: Level, budget: SearchBudget) -> Hand:
    if len(view.still_in) == 2:
        return hands.drawn(mix_of_hands(view, seat, level, budget), budget.dice)
    habits = [_habit(view, each, level) for each in rivals(view, seat)]
    own = _outlook(view, seat, level, budget, 0.8)
    return hands.hand_in_a_crowd(view, own, habits, budget.dice)


def mix_of_hands(view: Sales, seat: int, level: Level, budget: SearchBudget) -> dict[Hand, float]:
    """The weight that a level gives each hand, against one rival."""
    (rival,) = rivals(view, seat)
    own = _outlook(view, seat, level, budget, 0.3)
    theirs = _outlook(view, rival, level, budget, 0.4)
    return hands.mix_in_a_duel(view, own, theirs, _habit(view, rival, level), budget)


def _habit(view: Sales, rival: int, level: Level) -> hands.Habit:
    # A first-timer often has a habit, and `easy` does not hold it against them.
    return hands.habit(view, rival, noticed=level is not Level.EASY)


def _direction(view: Sales, seat: int, level: Level, budget: SearchBudget) -> Direction:
    dashes, dice = _outlook(view, seat, level, budget, 1).dashes, budget.dice
    lengths = [view.reveal.hands[seat].fingers] if view.reveal else PIPS
    sensible = sensible_directions(view.floor, seat)
    chances = {
        way: [each[steps - 1] for steps in lengths]
        for way, each in dashes.items()
        if way in sensible
    }
    safe = [way for way, each in chances.items() if THROWN_AWAY not in each] or list(chances)
    dice.shuffle(safe)  # so that ties fall at random
    best, *rest = sorted(safe, key=lambda way: -sum(chances[way]))
    return rest[0] if level is Level.EASY and rest and dice.random() < _EASY_SLIPS else best


def _outlook(view: Sales, seat: int, level: Level, budget: SearchBudget, share: float) -> Outlook:
    outlook, part = glance(view, seat), budget.part(share)
    if level is Level.HARD and not part.is_over:
        with suppress(OutOfTime):
            for better in _plans(view, seat, part):
                outlook = better
        budget.positions += part.positions
    return outlook


def _plans(view: Sales, seat: int, budget: SearchBudget) -> Iterator[Outlook]:
    if view.shop.trail:
        return trail.plans(view, seat, budget)
    if len(view.still_in) > 2 and not view.shop.morra:
        return crowd.plans(view, seat, budget)
    return plan.plans(view, seat, budget)
