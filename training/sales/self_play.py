"""Games between the computer's levels, which depend on a seed and not on the machine's speed.

None of them uses the weights, so a fit does not depend on the one before it.
"""

from collections.abc import Sequence
from itertools import count
from random import Random

from bot.computer.budget import SearchBudget
from bot.computer.sales import hands
from bot.computer.sales.player import choose_in_sales, mix_of_hands
from bot.games import Action, Hand
from bot.games.levels import Level
from bot.games.sales import Sales
from bot.games.sales.rules import Due
from bot.games.sales.shop import SIDES, Shop

Choices = dict[str, Sequence[object]]
"""By option, the values to draw from."""

_EVERY_KIND: Choices = {
    "side": (*[SIDES[0]] * 24, *SIDES[1:]),
    "return_home": (False, False, True),
}
_LEVELS = {Level.EASY: 3, Level.NORMAL: 4, Level.HARD: 3}
_LOOKS, _LOOKS_WITH_A_TRAIL = 40, 200
"""How often `hard` may look at its clock in a turn. Either takes a few milliseconds."""


def any_game(choices: Choices, seed: str) -> list[Sales]:
    """The position at the start and after each action, with options and levels drawn at random."""
    dice = Random(seed)
    position = Sales.start({name: dice.choice(of) for name, of in (_EVERY_KIND | choices).items()})
    levels = dice.choices(list(_LEVELS), list(_LEVELS.values()), k=position.shop.players)
    positions, mixes = [position], dict[int, dict[Hand, float]]()
    while not position.outcome:
        if not (action := position.chance(dice)):
            seat = position.waiting[0]
            view, level = position.view(seat), levels[seat - 1]
            budget = SearchBudget(dice, _looks(view.shop, level), count().__next__)
            if position.due is Due.HANDS:
                # In most rounds nobody moves, and working out the mix again is the slow part.
                mixes[seat] = mixes.get(seat) or mix_of_hands(view, seat, level, budget)
                action = Action(seat, hands.drawn(mixes[seat], dice))
            else:
                mixes.clear()
                action = Action(seat, *choose_in_sales(view, seat, level, budget))
        positions.append(position := position.play(action))
    return positions


def _looks(shop: Shop, level: Level) -> int:
    """With none, `hard` lays its things as ever, and heads as `normal` does."""
    if level is not Level.HARD or shop.players > 2:
        return 0
    if shop.trail:
        return _LOOKS_WITH_A_TRAIL
    return _LOOKS if shop.side == SIDES[0] else 0  # planning a larger shop is too slow
